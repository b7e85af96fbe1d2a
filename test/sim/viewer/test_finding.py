"""Finding a moment on the page, and sending it to someone."""

import re

import pytest
from browser import LAPTOP, PHONE, SIDEWAYS
from sim.viewer.reels import PITCH, line_up, minute, still

from soccer_brains.files.team_file import load_team
from soccer_brains.geometry import Vec
from soccer_sim.arena import Game, load_model
from soccer_sim.arena.replay import record_replay
from soccer_sim.physics.scene import Call, Event
from soccer_sim.viewer import Reel

LONG = "Équipe très longue de São Paulo e da Übermannschaft Ålesund"
CLIPBOARD = "navigator.clipboard.writeText = async (text) => { window.copied = text; }; 0"


def busy():
    """A shot in each second of a minute."""
    reel = Reel(PITCH, "Ants", "Bees")
    for frame in range(1200):
        reel.add(line_up(frame), [] if frame % 20 else [Event(Call.SHOT, 0, 1)])
    return reel


def copied(page):
    page.evaluate(CLIPBOARD)
    page.click("#copy")
    return page.wait_for_function("() => window.copied").json_value()


def test_the_address_follows_the_frame_player_and_switches_and_opens_the_same_view(tab):
    page = tab.open(minute(), "t=25.5")
    for key in ".]]ti":
        page.keyboard.press(key)
    page.wait_for_function("() => location.hash === '#t=25.55&player=red1&intent=0&trails=1'")
    assert (page.inner_text("#clock"), page.inner_text("#frame")) == ("00:25.55", "frame 511")
    tab.visit(copied(page))
    tab.shows("#thought", "Ants 1")
    assert page.get_attribute("body", "data-frame") == "511"
    assert page.is_checked("#trails") and not page.is_checked("#intent")


def test_a_link_finds_its_frame_while_the_clock_stands_still(tab):
    reel = Reel(PITCH, "Ants", "Bees")
    for frame in range(420):
        reel.add(line_up(min(frame, 190)))
    page = tab.open(reel)
    page.fill("#scrub", "405")
    tab.reaches(405)
    assert tab.visit(copied(page)).get_attribute("body", "data-frame") == "405"


def test_focused_controls_keep_their_keys_and_the_main_ones_come_first(tab):
    page = tab.open(busy(), "t=10")
    stops = []
    while "every-event" not in stops:
        page.keyboard.press("Tab")
        stops.append(page.evaluate("document.activeElement.id"))
    assert stops[:2] == ["play", "scrub"]
    page.keyboard.press("Space")
    assert page.is_checked("#every-event")
    for key in ("Tab", "ArrowDown", "ArrowDown", "Space"):  # The list is entered at the latest event.
        page.keyboard.press(key)
    tab.reaches(240)
    page.press("#speed", "ArrowDown")
    page.press("#scrub", "ArrowRight")
    tab.reaches(241)
    assert page.input_value("#speed") == "2" and page.locator("#play.playing").count() == 0
    assert page.locator("#events [tabindex='0']").count() == 1
    page.click("#on")  # After a click, the shortcuts work.
    page.wait_for_function("() => document.activeElement === document.body")
    page.keyboard.press("ArrowRight")
    tab.reaches(342)


def test_a_dot_on_the_time_bar_goes_to_its_event(tab):
    tab.open(minute()).click("#marks .goal")
    tab.reaches(400)


def test_the_event_list_follows_play_until_the_reader_moves_it(tab):
    tab.page.set_viewport_size(LAPTOP)
    page = tab.open(busy(), "t=50")
    top = "document.getElementById('events').scrollTop"
    assert page.evaluate(top) > 500
    page.evaluate(f"{top} = 60")
    page.keyboard.press("Space")
    tab.shows("#events .current", "00:51")
    assert page.evaluate(top) == 60
    page.click("#follow")
    assert page.evaluate(top) > 500


def test_a_goal_in_the_arena_is_shown_in_the_net_and_not_at_the_restart(tab):
    game = Game(load_team("swarm"), load_team("coach"), load_model(), seed=1, turns=2500)
    page = tab.open(record_replay(game))
    page.click("#events .goal button")
    tab.shows("#caption", "oal")
    assert re.fullmatch("1 – 0|0 – 1", page.inner_text("#score"))
    end = 1 if page.inner_text("#score") == "1 – 0" else -1
    assert tab.whitest([(end * 306, y) for y in range(-83, 84)], game.pitch) == 255


def test_a_lofted_goal_is_seen_to_go_in(tab):
    seen, post = line_up(), PITCH.goal.width / 2
    seen.ball.position, seen.ball.height = Vec(PITCH.length / 2 + 0.2, post - 0.15), 0.8 * PITCH.goal.height
    tab.open(still(seen))
    x = seen.ball.position.x
    assert tab.whitest([(x + 0.02, post - step / 100) for step in range(5, 25)]) == 255
    assert tab.whitest([(x + 0.02, post + step / 100) for step in range(5, 60)]) < 100


@pytest.mark.parametrize(("screen", "least"), [(SIDEWAYS, (500, 300)), (PHONE, (370, 230)), (LAPTOP, (950, 550))])
def test_the_pitch_and_long_names_fit_any_screen(tab, screen, least):
    tab.page.set_viewport_size(screen)
    page = tab.open(minute(LONG, "W" * 60), "t=20&player=red1")
    pitch, play = (page.locator(each).bounding_box() for each in ("#pitch", "#play"))
    assert pitch["width"] >= least[0] and pitch["height"] >= least[1]
    assert max(each["y"] + each["height"] for each in (pitch, play)) <= screen["height"]
    whole = "node => node.scrollWidth <= node.clientWidth && node.scrollHeight <= node.clientHeight"
    assert all(page.locator(each).evaluate(whole) for each in ("#red-name", "#blue-name", "#scoreboard"))
    assert tab.fits()
