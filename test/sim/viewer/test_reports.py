"""A tournament's report in a real browser, served from its folder."""

import base64
import json
import re
import shutil
import signal
import subprocess
from contextlib import contextmanager

import pytest
from browser import LAPTOP, PHONE
from command import SOCCER, UNCOMPILED, environment, soccer

from soccer_bringup import __version__
from soccer_sim.report import Report
from soccer_sim.tournament.games import add_list
from soccer_sim.tournament.round_robin import Game

LONG = "Équipe très longue de São Paulo & da Übermannschaft Ålesund"
FAULTY = """
class Faulty:
    def act(self, me, world):
        if world.side == 1 and world.frame == 3:
            raise ValueError("tripped")
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    home = tmp_path_factory.mktemp("tournament")
    (home / "long.yaml").write_text(f"name: {LONG}\nbrain: chaser\n", encoding="utf-8")
    (home / "faulty.py").write_text(FAULTY)
    line = "tournament long.yaml faulty.py:Faulty --games 4 --duration 0.5 --pitch vsss3 --jobs 1 --maps --out run"
    assert soccer(line, cwd=home, env=UNCOMPILED).returncode == 1
    return home / "run"


@contextmanager
def served(folder):
    command = [*SOCCER, "replay", folder, "--no-browser"]
    with subprocess.Popen(command, env=environment(UNCOMPILED), stdout=subprocess.PIPE, text=True) as replay:
        try:
            yield replay.stdout.readline().split()[2]
        finally:
            replay.send_signal(signal.SIGINT)
    assert replay.returncode == 0


def test_a_report_opens_with_its_conclusion_its_failures_and_what_was_played(tab, folder):
    page = tab.page
    page.goto((folder / "report.html").as_uri())
    conclusion, failures, played = page.locator("h1 ~ *").all_inner_texts()[:3]
    assert conclusion.startswith("It is not settled whether")
    assert failures.count("ValueError: tripped") == 2
    assert all(fact in played for fact in ("vsss3", "perfect", "0.5 s", "seed", __version__))
    assert page.locator("a[href]").count() == 0  # Only a server can play a game.
    for caption in ("Where the goals came from", "Possession over time", "Faulty: heat maps", "Faulty: passes"):
        assert page.get_by_role("heading", name=caption).count() == 1


@pytest.mark.parametrize("screen", [PHONE, LAPTOP])
def test_plots_can_be_read_and_tables_fit(tab, folder, screen):
    tab.page.set_viewport_size(screen)
    tab.page.goto((folder / "report.html").as_uri())
    images = tab.page.evaluate("[...document.images].map((image) => [image.currentSrc, image.width])")
    assert len(images) == 9
    for source, width in images:
        svg = base64.b64decode(source.partition(",")[2]).decode()
        smallest = min(map(float, re.findall(r"font(?:-size)?: ([\d.]+)px", svg)))
        assert smallest * width / float(re.search(r'viewBox="0 0 ([\d.]+)', svg)[1]) >= 11
    overflowing = "[...document.querySelectorAll('.scroller')].some((table) => table.scrollWidth > table.clientWidth)"
    assert tab.fits() and (screen is PHONE or not tab.page.evaluate(overflowing))


def test_a_click_plays_a_game_up_to_its_failure_and_says_if_it_goes_another_way(tab, folder, tmp_path):
    page, copy = tab.page, shutil.copytree(folder, tmp_path / "copy")
    rows = [json.loads(line) for line in (copy / "games.jsonl").read_text().splitlines()]
    rows[3]["result"]["trace"] = "0"
    (copy / "games.jsonl").write_text("\n".join(map(json.dumps, rows)))
    with served(copy) as url:
        same, other = (f".listing a[href$='{rows[number]['task']['seed']}']" for number in (1, 3))
        for link, notice in ((same, ""), (other, "not how the game went"), (".failures a", "tripped")):
            page.goto(url)
            page.click(link)
            page.wait_for_selector("body[data-frame]")
            assert LONG in page.inner_text("#scoreboard")
            assert notice in page.text_content("#notice") and page.is_visible("#notice") == bool(notice)


def test_games_are_marked_and_sorted(tab):
    scores = [(10, 0), (2, 2), (0, 9), (3, 1), (4, 0), (1, 1), (0, 1), (2, 7)]
    stats = {"shots": [0, 0], "possession": [0.5, 0.5]}
    report = Report("Games")
    add_list(
        report, [(Game("a", "b", seed, None), {"score": score, "stats": stats}) for seed, score in enumerate(scores)]
    )
    tab.file.write_text(report.html(), encoding="utf-8")
    tab.page.goto(tab.file.as_uri())
    for _ in range(2):
        tab.page.get_by_role("button", name="margin").click()
    assert tab.page.locator("td:nth-child(4)").all_text_contents() == ["10", "9", "5", "4", "2", "1", "0", "0"]
    assert tab.page.locator("td:nth-child(5)").all_text_contents() == ["most lopsided"] * 3 + [""] * 2 + ["closest"] * 3
