"""What the page shows of one player: its options, belief, wheels, trail and drawings, and its errors."""

import math

import numpy as np
import pytest
from command import UNCOMPILED, soccer
from sim.viewer.reels import PITCH, is_grass, line_up

from soccer_brains.drawing import Colour, Form, Shape
from soccer_brains.files.team_file import load_team
from soccer_brains.geometry import Vec
from soccer_brains.intent import Action, Intent
from soccer_brains.native import Plug, Record
from soccer_brains.observation import Phase
from soccer_brains.player import Player
from soccer_brains.tactics.baselines import stand
from soccer_brains.thought import ThoughtReader
from soccer_sim.match import Match
from soccer_sim.viewer import Capture, Reel, capture_match, film

PINK, CYAN = (255, 138, 216), (90, 240, 240)
ARTISTS = """
from soccer_brains.drawing import Colour, Sketch, draw_line, draw_point, draw_text
from soccer_brains.geometry import Vec
from soccer_brains.intent import Action, Intent
from soccer_brains.native import Record
from soccer_brains.player import Player
from soccer_brains.world import World


class Plain:
    def act(self, me, world):
        if world.frame % 2:
            me.draw_point((1, 2))
            me.draw_line((2, 1), (4, 1), "cyan")
            me.draw_text((0, -2), f"<b>frame {world.frame}")
            me.draw_point((float("nan"), 0))
        if world.frame == 7:
            raise ValueError("<b>tripped")
        return me.drive(0.1 * world.frame, -1.0)


class Artist(Record):
    sketch: Sketch


def paint(artist: Artist, me: Player, world: World) -> Intent:
    if world.frame % 2:
        draw_point(artist.sketch, world, Vec(1.0, 2.0))
        draw_line(artist.sketch, world, Vec(2.0, 1.0), Vec(4.0, 1.0), Colour.CYAN)
        draw_text(artist.sketch, world, Vec(0.0, -2.0), "<b>frame", world.frame)
    return Intent(Action.HOLD, "painting")
"""


@pytest.fixture(scope="module")
def artists(tmp_path_factory):
    path = tmp_path_factory.mktemp("brains") / "artists.py"
    path.write_text(ARTISTS)
    return path


class Contest(Record):
    worth: float

    MEANING = "Expected goals."

    def rivals(self):
        return [("shoot", self.worth), ("pass", 0.25), ("retreat", -math.inf)]


def test_a_frame_shows_the_options_that_were_weighed_in_it(tab):
    player = Player(tactic=Plug(stand, Contest()))
    capture = Capture(Reel(PITCH, "Ants", "Bees"), line_up(), [], [player])
    capture.add_frame()
    for worth, time, why in ((0.5, 0.0, "first"), (0.5, 0.0, "waiting"), (1234.0, 0.1, "again")):
        player.tactic.state.worth, player.intent_time, player.intent = worth, time, Intent(Action.HOLD, why)
        capture.add_frame()
    page = tab.open(capture.reel, "t=0&player=red0")
    assert page.locator("#rivals li").all_text_contents() == ["shoot 0.5", "pass 0.25", "retreat -inf"]
    tab.shows("#thought", "Expected goals.")
    page.keyboard.press(".")
    tab.shows("#thought", "waiting")
    assert page.locator("#rivals li").count() == 0
    page.keyboard.press(".")
    tab.shows("#rivals [aria-current]", "shoot 1230")


def test_the_taker_of_each_restart_has_its_options_and_those_who_wait_have_none():
    match = Match(load_team("playbook"), load_team("playbook"), PITCH, duration=0.5)
    capture, game, restarts = capture_match(match), match.simulator.observation.game, 0
    capture.add_frame()
    while not match.over:
        taker, stopped = game.taker, game.phase == Phase.STOPPED
        match.advance()
        capture.add_frame()
        assert not (stopped and any(thought.rivals for thought in capture.thoughts))
        if taker >= 0:
            (chosen, _), *_ = capture.thoughts[taker].rivals
            assert chosen.split()[1] in capture.thoughts[taker].intent.why
            restarts |= 1 << game.half
    assert restarts == 0b110


def test_the_chosen_players_belief_and_wheels_are_shown_beside_the_truth(tab):
    reel, seen = Reel(PITCH, "Ants", "Bees"), line_up()
    belief = np.array([[0.3, 0.4, 0, 0.5], *([*robot.position, 0, 1] for robot in seen.robots)])
    belief[2, :3], belief[10, 3] = (-1, 2, math.pi / 2), 0
    for frame in range(80):
        reel.add(line_up(frame), wheels=[None, (frame / 50, -1.0)], beliefs=[belief, belief])
    page = tab.open(reel, "t=3.5&player=red1")
    facts = ["50 cm off, 50% sure", "100 cm and 89° off", "knows 8 of 9, up to 1 cm off"]
    assert page.locator("#errors dd").all_inner_texts() == facts
    assert PINK in tab.colours([(-1 - step / 200, 2) for step in range(30)])
    assert (page.inner_text("#left"), page.inner_text("#right")) == ("left 1.40", "right -1.00")
    heights = [float(point.split(",")[1]) for point in page.get_attribute("#left-line", "points").split()]
    assert len(heights) == 61 and heights[0] / heights[-1] == pytest.approx(1.4 / 0.2)
    tab.open(reel, "t=3.5&player=red2")
    assert page.is_hidden("#wheels") and "None was kept" in page.inner_text("#errors")


def test_beliefs_are_kept_in_the_pitchs_frame_for_both_sides_and_halves():
    match = Match(load_team("idle"), load_team("idle"), PITCH, duration=1, senses="camera")
    capture, seen = capture_match(match), match.simulator.observation
    for _ in match.frames():
        capture.add_frame()
        if seen.game.frame in (9, 19):
            truth = np.array([[*robot.position, math.cos(robot.heading)] for robot in seen.robots])
            for belief in capture.beliefs:
                errors = abs(np.column_stack([belief[1:, :2], np.cos(belief[1:, 2])]) - truth)
                assert 0 < errors.max() < 0.1
    assert len(capture.beliefs) == 10


def test_trails_show_where_a_robot_has_just_been(tab):
    reel = Reel(PITCH, "Ants", "Bees")
    for frame in range(101):
        seen = line_up(frame)
        seen.robots[1].position = Vec(frame / 25 - 2, 2.0)
        reel.add(seen)
    tab.open(reel, "t=5")
    assert is_grass(tab.colour(1, 2))
    tab.open(reel, "t=5&trails=1")
    assert not is_grass(tab.colour(1, 2)) and is_grass(tab.colour(-1.5, 2))


@pytest.mark.parametrize("brain", ["Plain", "paint"])
def test_a_brain_draws_for_one_decision_and_only_while_it_is_watched(artists, brain):
    match = Match(load_team(f"{artists}:{brain}"), load_team("idle"), PITCH)
    taker = match.squads[0].players[match.simulator.observation.game.taker]
    match.advance(2)
    reader = ThoughtReader(taker)
    assert not reader.read().drawing
    match.advance(2)
    assert reader.read().drawing == [
        Shape(Form.POINT, Colour.YELLOW, Vec(1, 2)),
        Shape(Form.LINE, Colour.CYAN, Vec(2, 1), Vec(4, 1)),
        Shape(Form.TEXT, Colour.YELLOW, Vec(0, -2), text="<b>frame 3"),
    ]
    match.advance()
    assert not reader.read().drawing


def test_a_drawing_is_shown_in_its_frame_at_its_teams_end(tab, artists):
    reel = film(Match(load_team("idle"), load_team(f"{artists}:Plain"), PITCH, duration=0.3))
    tab.open(reel, "t=0.25")  # Blue kicks off the second half, and attacks +x.
    assert tab.colour(3, 1) == CYAN != tab.colour(-3, -1)
    tab.open(reel, "t=0.2")
    assert tab.colour(3, 1) != CYAN


def test_a_brain_that_raises_leaves_a_page_up_to_that_frame_with_the_error(tab, artists):
    failed = soccer("match", f"{artists}:Plain", "idle", "--html", tab.file, env=UNCOMPILED)
    assert failed.returncode == 2 and "in frame 7" in failed.stderr
    page = tab.visit(tab.file.as_uri())
    assert page.inner_text("#frame") == "frame 7"
    assert page.inner_text("#notice").endswith("ValueError: <b>tripped")
