"""The page, in a real browser, and what serves it."""

import http.client
import math
import random
import signal
import subprocess

import pytest
from browser import PHONE
from command import ROOT, SOCCER
from sim.viewer.reels import BLUE, GOLD, KEEPER, PITCH, RED, WHITE, is_grass, line_up, minute, still

from soccer_brains.errors import BadInput
from soccer_brains.files.team_file import load_team
from soccer_brains.geometry import Vec
from soccer_brains.intent import Action, Intent
from soccer_brains.native import append
from soccer_brains.native.compiler import compiling
from soccer_brains.observation import NOBODY, Phase
from soccer_brains.pitch import Build, Goal, Pitch
from soccer_brains.signals import Signal
from soccer_brains.thought import Thought
from soccer_sim.match import Match
from soccer_sim.physics.scene import Call, Event
from soccer_sim.viewer import Reel, film
from soccer_sim.viewer import reel as reel_module
from soccer_sim.viewer import server as server_module
from soccer_sim.viewer.server import Server


def test_page_needs_nothing_but_itself_and_plays(tab):
    asked = []
    tab.page.on("request", lambda request: asked.append(request.url))
    tab.open(minute(), "")
    tab.page.wait_for_function("() => document.body.dataset.frame >= 20")
    assert {url.partition("#")[0] for url in asked if not url.startswith(("about:", "data:"))} <= {tab.file.as_uri()}


@pytest.mark.parametrize("time", ["25.5", "0:25.5"])
def test_fragment_opens_the_page_paused_at_that_time(tab, time):
    page = tab.open(minute(), f"t={time}")
    page.wait_for_timeout(200)
    assert page.get_attribute("body", "data-frame") == "510"
    assert [page.inner_text(f"#{name}") for name in ("score", "clock", "period")] == ["0 – 1", "00:25.50", "1st half"]


def test_scrubbing_and_keys_move_through_the_match(tab):
    page = tab.open(minute())
    page.fill("#scrub", "700")
    tab.shows("#period", "2nd half")
    page.locator("#scrub").blur()
    keys = {"ArrowLeft": 600, ",": 599, "ArrowUp": 400, ".": 401, "ArrowDown": 600, "ArrowRight": 700, "End": 1200}
    for key, frame in {**keys, "Home": 0}.items():
        page.keyboard.press(key)
        tab.reaches(frame)
    for key in "++++ ":
        page.keyboard.press(key)
    assert page.input_value("#speed") == "16"
    tab.reaches(1200)  # Long before the minute that normal speed would take, and after which this gives up.


def test_event_list_jumps_to_an_event(tab):
    page = tab.open(minute())
    rows = [" ".join(row.split()) for row in page.locator("#events li").all_text_contents()]
    assert rows == ["00:19Shot Bees 3", "00:20Goal Bees 30–1", "00:30Half-time"]
    page.click("#events .goal button")
    tab.reaches(400)
    tab.shows("#caption", "Goal Bees 3")
    page.check("#every-event")
    tab.shows("#events li:first-child", "Pass Ants 1")


def test_robots_are_drawn_where_they_stand_and_face(tab):
    seen = line_up()
    seen.robots[8].heading = math.pi / 2
    tab.open(still(seen))
    assert tab.colour(1 - 0.055, 1) == RED
    assert tab.colour(1 + 0.065, 1) == WHITE
    assert tab.colour(1, -1 - 0.055) == BLUE
    assert tab.colour(1, -1 + 0.065) == WHITE


def test_a_dive_stretches_the_keeper_to_that_side(tab):
    seen = line_up()
    seen.robots[0].lean = 1.5
    tab.open(still(seen))
    assert tab.colour(-2, 1.3) == KEEPER
    assert is_grass(tab.colour(-2, 0.7))


def test_what_is_in_the_air_leaves_its_shadow(tab):
    seen = line_up()
    seen.ball.position, seen.ball.height, seen.robots[3].height = Vec(3.0, -2.0), 0.8, 0.5
    tab.open(still(seen))
    assert tab.colour(3.02, -2.02)[1] < 100
    assert WHITE in [tab.colour(3 + step / 100, -2 + 0.6 * 0.8) for step in range(6)]
    assert tab.colour(1, 1)[1] < 120
    assert tab.colour(1 - 0.07, 1 + 0.6 * 0.5) == RED


@pytest.mark.parametrize(("half", "end"), [(1, 1), (2, -1)])
def test_overlay_turns_an_intent_from_the_teams_frame_to_the_pitchs(tab, half, end):
    shot = Thought(Intent(Action.SHOOT, "far post", Vec(4.0, 2.0)), Signal(mark=NOBODY))
    page = tab.open(still(line_up(half=half), [None, shot]))
    assert tab.colour(3 * end, 1.5 * end) == pytest.approx(GOLD, abs=40)
    assert is_grass(tab.colour(-3 * end, -1.5 * end))
    page.keyboard.press("i")
    page.wait_for_timeout(200)
    assert is_grass(tab.colour(3 * end, 1.5 * end))


def test_paint_and_the_chosen_players_reasons_are_shown(tab):
    thought = Thought(Intent(Action.MARK, "covering", other=3), Signal(mark=1, openness=2))
    reel = still(line_up(), [None, thought])
    tab.open(reel, "t=0&paint=0&intent=0")
    assert is_grass(tab.colour(-1, 0))
    page = tab.open(reel, "t=0&intent=0")
    assert not is_grass(tab.colour(-1, 0))
    page.click("#pitch", position=tab.spot(-1, 1))
    tab.shows("#thought", "Ants 1")
    assert page.locator("#thought dd").all_text_contents() == ["Ants 1", "mark Bees 3", "covering", "Bees 1", "2 of 3"]


def test_names_stay_text(tab):
    name, why = '</script><img src=x onerror="x()"><!--', "<b>$match</b> ${style} é"
    reel = Reel(PITCH, name, why)
    thought = Thought(Intent(Action.RUN, why), Signal(), [(name, 1.0)])
    reel.add(line_up(), [Event(Call.GOAL, 0, 1)], [thought])
    page = tab.open(reel, "t=0&player=red0")
    assert (page.text_content("#red-name"), page.text_content("#blue-name")) == (name, why)
    for place, text in {"#caption": name, "#events": name, "#rivals": name, "#thought": why}.items():
        assert text in page.text_content(place)
    assert page.locator("img").count() == 0


def test_a_pitch_in_pixels_shows_point_players_and_turns(tab):
    arena = Pitch(length=598, width=336, players=5, frame=1, pixel=1, turn=1, goal=Goal(width=100))
    for _ in range(arena.players):
        append(arena.builds, Build(reach=10))
    seen = line_up(750, arena)
    seen.robots[0].position = Vec(-200.0, 100.0)
    page = tab.open(still(seen, pitch=arena), "t=750")
    assert (page.inner_text("#clock"), page.inner_text("#period")) == ("750", "turns")
    assert tab.colour(-192, 100, arena) == RED
    assert is_grass(tab.colour(-209, 109, arena))


def test_a_filmed_match_ends_with_its_result(tab):
    def new_match():
        return Match(load_team("swarm"), load_team("coach"), PITCH, seed=3, duration=600 if compiling() else 5)

    result = new_match().play()
    page = tab.open(film(new_match()), "t=600")
    assert tab.file.stat().st_size < 3_000_000
    assert page.get_attribute("body", "data-frame") == str(result["frames"])
    assert page.inner_text("#score") == "{} – {}".format(*result["score"])
    assert page.locator("#events .goal").count() == sum(result["score"])


def test_live_page_follows_the_reel_and_outlives_its_server(tab):
    reels = [None]
    with Server(lambda: reels[-1]) as server:
        tab.page.goto(server.url)
        tab.shows("body", "Waiting for a match")
        reels.append(Reel(PITCH, "Ants", "Bees"))
        tab.shows("#red-name", "Ants")
        for frame in range(450):
            reels[-1].add(line_up(frame), [Event(Call.SHOT, 0, 1)] if frame % 100 == 0 else [])
            if frame % 149 == 0:
                tab.reaches(frame)
        tab.reaches(449)
        tab.shows("#status", "Live")
        assert tab.page.locator("#events li").count() == 5
        reels.append(minute("Cats"))
        tab.shows("#red-name", "Cats")
        tab.reaches(1200)
        tab.page.set_viewport_size(PHONE)
    tab.shows("#status", "connection lost")
    assert tab.page.is_visible("#status")
    tab.page.keyboard.press("ArrowUp")
    tab.reaches(600)


def test_a_page_gets_the_end_of_the_match_from_a_server_that_is_closing(tab, monkeypatch):
    monkeypatch.setattr(server_module, "LAST_POLL", 60)
    reel = still(line_up())
    with Server(lambda: reel) as server:
        tab.visit(server.url)
        reel.add(line_up(1))
        tab.reaches(1)
        reel.add(line_up(2, phase=Phase.FULL_TIME))
    tab.shows("#status", "Full time")


def test_watch_plays_live_until_interrupted(tab):
    command = [*SOCCER, "watch", "chaser", "idle", "--duration", "2", "--no-browser"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as watch:
        try:
            url = watch.stdout.readline().split()[2]
            assert url.startswith("http://127.0.0.1:")
            tab.visit(url)
            tab.shows("#period", "Full-time")
            tab.shows("#status", "Full time")
            assert watch.stdout.readline().startswith("chaser ")
        finally:
            watch.send_signal(signal.SIGINT)
        assert "Traceback" not in watch.communicate()[1]
        assert watch.returncode == 0


@pytest.mark.parametrize(
    ("path", "host", "status"),
    [
        ("/", "localhost:80", 200),
        ("/", "other.example", 403),
        ("/page.py", "localhost", 404),
        ("/frames?since=x", "localhost", 404),
    ],
)
def test_server_gives_only_the_page_and_only_under_local_names(path, host, status):
    with Server(lambda: still(line_up())) as server:
        connection = http.client.HTTPConnection(*server.server_address)
        connection.request("GET", path, headers={"Host": host})
        assert connection.getresponse().status == status
        connection.close()


def test_a_port_in_use_is_bad_input():
    with Server(lambda: None) as first, pytest.raises(BadInput, match=f"127.0.0.1:{first.server_port}: Address"):
        Server(lambda: None, first.server_port)


def test_a_long_reel_forgets_its_start(monkeypatch):
    monkeypatch.setattr(reel_module, "MAX_FRAMES", 400)
    clips = minute().export()["clips"]
    assert [(clip["start"], clip["end"]) for clip in clips] == [(800, 1000), (1000, 1200), (1200, 1201)]


def test_an_export_from_any_frame_holds_all_that_follow():
    reel, rng = Reel(PITCH, "Ants", "Bees"), random.Random(1)
    for frame in range(450):
        reel.add(line_up(frame))
        since = rng.randint(0, frame + 1)
        frames = [each for clip in reel.export(since)["clips"] for each in range(clip["start"], clip["end"])]
        assert [each for each in frames if each >= since] == list(range(since, frame + 1))
