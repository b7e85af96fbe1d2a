"""Users' own brains."""

import copy
import ctypes
import math
import sys
from random import Random

import pytest

from soccer_brains.custom import BrainFailed
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.reader import shipped
from soccer_brains.files.team_file import custom_team, load_team, with_parameters, with_players
from soccer_brains.geometry import Vec
from soccer_brains.intent import Action, Intent
from soccer_brains.native import Record, compiled, records, setting
from soccer_brains.observation import Command
from soccer_brains.pitch import Dive
from soccer_brains.player import Player
from soccer_brains.world import Robot, World
from soccer_sim.match import Match
from soccer_sim.scenario import Call, Scenario


def playing(act):
    """A brain that acts so."""
    return type("Brain", (), {"act": staticmethod(act)})


def result(red, blue="chaser", seed=0, duration=3):
    return Match(red, load_team(blue), load_pitch("aiwc"), seed, duration).play()


def lone(act, x=0.0, y=0.0):
    play = Scenario(with_players("idle", {4: playing(act)}), fouls=False)
    play.only("red_4")
    play.place("red_4", x, y)
    play.place_ball(-2.0, 2.0)
    return play


def test_a_raw_command_drives_the_wheels():
    play = lone(lambda me, world: me.drive(0.5, 0.5) if me.position.x < 1 else None)
    play.run(4)
    assert play.robot("red_4").position == pytest.approx((1.0, 0.0), abs=0.05)


def test_a_blue_brain_sees_itself_attacking_to_the_right():
    play = Scenario(blue=with_players("idle", {2: playing(lambda me, world: me.run_to((2, 1), f"at {world.frame}"))}))
    play.only("blue_2")
    play.place_ball(0.0, 0.0)
    play.eventually(lambda: abs(play.robot("blue_2").position - Vec(-2.0, -1.0)) < 0.1, within=4)
    assert play.player("blue_2").intent.why == f"at {play.scene.game.frame - 1}"


def test_a_pass_reaches_a_shipped_teammate_who_is_told():
    def act(me, world):
        return me.pass_to(world.teammates[3]) if me.has_ball else me.stand()

    play = Scenario(with_players("swarm", {4: playing(act)}))
    play.only("red_3", "red_4")
    play.place("red_4", -2.0, 0.0)
    play.place("red_3", 0.0, 1.0)
    play.give_ball("red_4")
    play.eventually(lambda: play.player("red_4").signal.receiver == 3, within=0.1)
    play.eventually(lambda: play.happened(Call.PASS, "red_4"), within=4)


def test_each_player_has_its_own_memory_and_seeded_luck_and_may_keep_worlds():
    made = []

    class Dreamer:
        def __init__(self):
            self.worlds = []
            made.append(self)

        def act(self, me, world):
            self.worlds.append(world)
            return me.drive(me.random.random(), me.random.random())

    traces = [result(custom_team(Dreamer), "idle", seed)["trace"] for seed in (1, 1, 2)]
    assert traces[0] == traces[1] != traces[2]
    assert len(made) == 15
    assert [world.frame for world in made[4].worlds[:5]] == [0, 1, 2, 3, 4]


def test_the_world_slices_and_copies_like_python():
    seen = []
    lone(lambda me, world: seen.extend([copy.deepcopy(world.ball), world.teammates[3:], repr(me)])).step()
    assert (seen[0].position, [mate.shirt for mate in seen[1]]) == ((-2, 2), [3, 4])
    assert "shirt=4" in seen[2]


def test_writing_on_the_world_changes_nothing():
    def vandal(me, world):
        me.build.top_speed = 100.0
        me.signal.claim = True
        ctypes.memset(ctypes.addressof(world), 0x7F, ctypes.sizeof(world))

    teams = [with_players("swarm", {1: playing(act)}) for act in (vandal, lambda me, world: None)]
    assert result(teams[0], duration=10) == result(teams[1], duration=10)


def test_ever_new_reasons_are_not_kept_for_ever():
    play = lone(lambda me, world: me.stand(f"{'é' * 500} {world.frame}" if world.frame % 2 else str(world.frame)))
    kept = records._intern.cache_info().currsize
    play.run(5)
    assert records._intern.cache_info().currsize - kept < 10
    assert play.player("red_4").intent.why == "é" * 100


def test_no_intent_with_sound_numbers_upsets_the_skills():
    luck = Random(0)

    def number():
        return luck.choice([0.0, 0.0, -1.0, 1e-300, 1e5, luck.uniform(-6, 6)])

    def act(me, world):
        target = luck.choice([me.position, world.ball.position, world.their_goal, Vec(number(), number())])
        return Intent(
            luck.choice(list(Action)), "", target, luck.randrange(5), number(), number(), luck.choice(list(Dive))
        )

    play = Scenario(custom_team(playing(act)))
    play.always(lambda: abs(play.ball.position) + sum(abs(body.position) for body in play.scene.bodies) < 70)
    for _ in range(60):
        play.place(name := luck.choice(play.names[:5]), luck.uniform(-4, 4), luck.uniform(-2, 2))
        play.give_ball(name)
        play.run(0.25)


def wrong_signal(me, world):
    me.signal.mark = 9


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda me, world: me.drive(math.nan, 0), "command has NaN.*left=nan"),
        (lambda me, world: me.drive(0, 0, kick=math.inf), "command has NaN.*kick=inf"),
        (lambda me, world: me.run_to((0, math.nan)), "intent has NaN.*y=nan"),
        (lambda me, world: me.shoot(world.their_goal, speed=1e300), "huge number"),
        (lambda me, world: me.shoot(world.their_goal, 3.0), "must be text, not 3.0; for a speed, write speed=3.0"),
        (lambda me, world: me.intercept(world.ball), "must be text, not Ball"),
        (lambda me, world: Intent(Action.MARK), "shirt -1, which nobody wears"),
        (lambda me, world: Intent(Action.PASS, other=5), "shirt 5, which nobody wears"),
        (lambda me, world: Intent(99), "99 is not a valid Action"),
        (lambda me, world: Intent(Action.RUN, target=3), "it returned"),
        (lambda me, world: Intent(Action.JUMP, speed="high"), "it returned"),
        (lambda me, world: Command(dive=40), "40 is not a valid Dive"),
        (lambda me, world: (1.0, 1.0), r"returned \(1.0, 1.0\): expected an intent"),
        (lambda me, world: me.drive(0, 0, kik=1), "kik"),
        (lambda me, world: me.run_to(1.0, 2.0), r"a place is \(x, y\), the ball or a robot, not 1.0"),
        (lambda me, world: me.postion, "no attribute 'postion'"),
        (lambda me, world: sys.exit(0), "SystemExit"),
        (wrong_signal, "mark 9"),
    ],
)
def test_nonsense_is_named_and_its_frame_is_not_played(act, words):
    play = lone(lambda me, world: act(me, world) if world.frame == 3 else me.drive(1, 1))
    play.run(0.15)
    before = bytes(play.match.simulator)
    with pytest.raises(
        BrainFailed, match=rf"(?s)^Brain \(.*test_custom.py, line \d+\) failed as red_4 in frame 3.*{words}"
    ):
        play.step()
    assert bytes(play.match.simulator) == before


def test_a_vector_is_divided_compiled_or_not():
    def halve(robot: Robot) -> None:
        robot.position = robot.position / 2

    robot = Robot(position=Vec(4, -2) / 2)
    compiled(halve)(robot)
    assert robot.position == (1, -0.5)


def test_ctrl_c_is_no_failure_of_the_brain():
    def act(me, world):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        lone(act).step()
    assert sys.stdout is not sys.stderr


class Countdown(Record):
    thoughts: int
    last: int = setting(1, 1000, "the thought that fails", 1000)


def share_left(count: Countdown) -> float:
    return 1.0 / (count.last - count.thoughts)


def scribble(count: Countdown, me: Player, world: World) -> Intent:
    count.thoughts += 1
    world.ball.position = world.teammates[3].position = Vec(math.nan, 0.0)
    world.signals.count = me.shirt = 0
    return Intent(Action.NONE, "scribbling", speed=share_left(count))


def test_a_compiled_function_has_parameters_copies_and_a_traceback_too():
    team = with_players("swarm", {1: scribble})
    assert result(team) == result(with_players("swarm", {1: playing(lambda me, world: None)}))
    with pytest.raises(BrainFailed, match=r"(?s)^scribble .* as red_1.*in scribble.*in share_left.*ZeroDivisionError"):
        result(with_parameters(team, {"last": 5}, "test"), duration=20)


@pytest.mark.parametrize("name", shipped("teams"))
def test_any_shipped_team_takes_a_brain_in_goal_and_outfield(name):
    asked = set()
    brain = playing(lambda me, world: asked.add(me.shirt))
    play = Scenario(with_players(name, {"keeper": brain, 3: brain}))
    play.place_ball(0.5, 2.0)
    play.run(1)
    assert asked == {0, 3}
