"""One browser for all the tests of pages. TEST_BROWSER=firefox-esr takes that program in place of chromium."""

import os
import shutil
from contextlib import contextmanager

import pytest

from soccer_brains.files.pitch_file import load_pitch

PITCH = load_pitch("aiwc")
READ = "(canvas, spots) => spots.map(({x, y}) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data])"
LAPTOP, PHONE, SIDEWAYS = ({"width": x, "height": y} for x, y in ((1280, 720), (390, 844), (844, 390)))


@contextmanager
def launched():
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    name = os.environ.get("TEST_BROWSER", "chromium")
    if not (program := shutil.which(name)):
        pytest.skip(f"{name} is not on the PATH")
    with playwright.sync_playwright() as driver:
        if "firefox" in name:  # A stock Firefox is driven through WebDriver BiDi.
            yield driver.firefox.launch(channel="moz-firefox", executable_path=program)
        else:
            yield driver.chromium.launch(executable_path=program)


class Tab:
    def __init__(self, page, folder):
        self.page, self.file = page, folder / "match.html"

    def open(self, reel, fragment="t=0"):
        reel.write(self.file)
        return self.visit(f"{self.file.as_uri()}#{fragment}")

    def visit(self, url):
        self.page.goto("about:blank")
        self.page.goto(url)
        self.page.wait_for_selector("body[data-frame]")
        return self.page

    def reaches(self, frame):
        self.page.wait_for_selector(f"body[data-frame='{frame}']")

    def shows(self, selector, text):
        from playwright.sync_api import expect

        expect(self.page.locator(selector)).to_contain_text(text, timeout=20_000)

    def spot(self, x, y, pitch=PITCH):
        return self.spots([(x, y)], pitch)[0]

    def spots(self, points, pitch=PITCH):
        """Where points of the pitch are on the canvas, which is wider than the pitch only by goals and a margin."""
        box = self.page.locator("#pitch").bounding_box()
        scale = box["width"] / (1.04 * pitch.length + 2 * pitch.goal.depth)
        return [{"x": box["width"] / 2 + x * scale, "y": box["height"] / 2 - y * scale} for x, y in points]

    def colour(self, x, y, pitch=PITCH):
        return self.colours([(x, y)], pitch)[0]

    def colours(self, points, pitch=PITCH):
        return [tuple(each[:3]) for each in self.page.locator("#pitch").evaluate(READ, self.spots(points, pitch))]

    def fits(self):
        """Whether the page needs no scrolling sideways."""
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def whitest(self, points, pitch=PITCH):
        """255 if any of those points of the pitch is white."""
        return max(min(colour) for colour in self.colours(points, pitch))
