"""What a brain draws and believes, in RViz's markers and on the page that the launch serves."""

import re
import signal

import pytest
from browser import Tab, launched

from soccer_bringup.messages import topics

pytestmark = pytest.mark.usefixtures("full_ros")

ARTIST = """
class Artist:
    calls = 0

    def act(self, me, world):
        self.calls += 1
        if self.calls < 40:
            me.draw_line((2, 1), (4, 1), "cyan")
            me.draw_text((0, 0), "here")
        return me.drive(0.5, -0.5)
"""


@pytest.fixture
def artist(tmp_path):
    (tmp_path / "artist.py").write_text(ARTIST)
    return f"{tmp_path}/artist.py:Artist"


def test_a_drawing_reaches_rviz_in_the_pitchs_frame_and_is_then_deleted(harness, artist):
    harness.add("markers")
    harness.add("blue_0", blue=artist)
    heard = harness.hear(topics.MARKERS)
    harness.add("simulator", paused=True)
    harness.call("resume")

    def drawn(action):
        return [
            each for array in heard for each in array.markers if (each.ns, each.action) == ("blue_0/drawing", action)
        ]

    harness.until(lambda: drawn(0) and drawn(2))
    line, text = drawn(0)[:2]
    assert [(point.x, point.y) for point in line.points] == [(-2, -1), (-4, -1)]
    assert (text.text, round(255 * line.color.r)) == ("here", 0x5A)
    assert {each.id for each in drawn(2)} == {0, 1}


def test_the_launchs_page_shows_a_players_drawing_belief_and_wheels_and_full_time(start, harness, artist, tmp_path):
    settings = f"pitch:={harness.pitch}", f"red:={artist}", "blue:=idle", "senses:=camera", "duration:=4", "stay:=true"
    launch = start("ros2", "launch", "swarm_soccer", "match.launch.py", *settings, "port:=0")
    harness.until(lambda: "watch the match at" in launch.output)
    url = re.search(r"watch the match at (\S+)", launch.output)[1]
    with launched() as browser:
        tab = Tab(browser.new_page(viewport={"width": 1900, "height": 1200}), tmp_path)
        tab.page.set_default_timeout(120_000)
        tab.visit(url)
        tab.page.wait_for_selector("#status:text('Full time')")
        tab.visit(f"{url}#t=1.4&player=red1")
        assert tab.colour(3, 1) == (90, 240, 240)
        tab.shows("#errors", "knows 3 of 3")
        tab.shows("#wheels", "left 0.50 right -0.50")
        launch.send_signal(signal.SIGINT)
        launch.ends()
