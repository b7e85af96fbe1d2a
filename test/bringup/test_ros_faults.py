"""What the nodes do about faults and bad options, as far as it needs no ROS."""

import math
import random
from contextlib import suppress
from enum import Enum

import pytest

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.geometry import Vec
from soccer_brains.native import Slots, compiled
from soccer_brains.observation import NOBODY, Command, Phase, Side
from soccer_brains.team.lineup import new_squad
from soccer_brains.team.squad import play_frame
from soccer_brains.world import Signal, new_world
from soccer_bringup.messages import conversions, topics
from soccer_bringup.messages.frame_order import FrameOrder
from soccer_bringup.messages.json_records import fields, plain, restorer
from soccer_bringup.messages.signal_buffer import SignalBuffer
from soccer_bringup.nodes.options import checked, refuse_unknown, result_path, write_result
from soccer_bringup.nodes.parameters import read_params_file, retuned
from soccer_sim.simulator import new_simulator

PITCH = load_pitch("aiwc")
FRAME = conversions.SECOND // 20


@pytest.fixture
def cdr():
    pytest.importorskip("rosbags", reason="rosbags is not installed")
    from soccer_bringup.messages import cdr

    return cdr


@pytest.fixture
def writer(cdr):
    return conversions.Writer(cdr.blank, PITCH)


class Listener:
    """red_0, which hears red_1."""

    def __init__(self, cdr, writer):
        self.signal_buffer = SignalBuffer("red_0", Side.RED, 5, coached=False)
        self._writer, self._world = writer, new_world(PITCH, Side.RED)

    def hear(self, frame, **said):
        self.signal_buffer.receive(self._writer.signal(frame * FRAME, "red_1", Signal(**said)))

    def knows(self, frame):
        self.signal_buffer.update_world(self._world, frame * FRAME)
        return self._world.signals[1].claim, self._world.signals[1].mark


@pytest.fixture
def me(cdr, writer):
    return Listener(cdr, writer)


def test_a_claim_and_paint_lapse_half_a_second_after_the_last_signal(me):
    me.hear(100, claim=True, mark=3)
    assert me.knows(101) == me.knows(110) == (True, 3) and not me.signal_buffer.lost
    assert me.knows(111) == (False, NOBODY) and list(me.signal_buffer.lost) == ["red_1"]
    me.hear(120, mark=2)
    assert me.knows(121) == (False, 2) and not me.signal_buffer.lost


def test_a_dead_teammates_signal_does_not_come_round_again_after_a_reset(me):
    me.hear(100, claim=True, mark=3)
    assert {me.knows(frame) for frame in range(1, 120)} == {(False, NOBODY)}


@pytest.mark.parametrize("stamps", [[100] * 30, range(10, 40)], ids=["stuck", "far behind"])
def test_lock_step_does_not_wait_again_for_a_teammate_that_says_nothing_new(me, stamps):
    me.hear(stamps[0])
    me.signal_buffer.mark_lost("red_1")
    for frame, stamp in enumerate(stamps, 102):
        me.hear(stamp)
        me.knows(frame)
        assert "red_1" not in me.signal_buffer.pending(frame * FRAME)


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ({"pass_to": Vec(math.nan, 0.0)}, "finite"),
        ({"pass_to": Vec(0.0, 1e200)}, "finite"),
        ({"pass_to": Vec(0.0, 1e9)}, "under 1e"),
        ({"mark": 5}, "mark and orders"),
    ],
)
def test_a_wild_signal_is_refused_and_the_last_good_one_stands(me, said, cause):
    me.hear(1, claim=True, mark=1)
    with pytest.raises(BadInput, match=cause):
        me.hear(2, **said)
    assert me.knows(3) == (True, 1)


@pytest.mark.parametrize(
    ("frames", "played"),
    [
        ([50, 52, 51, 53, 53], [50, 52, 53, 53]),  # A straggler, and a repeat.
        ([50, 1, 2], [50, 1, 2]),  # A long way back.
        ([9, 1, 1, 1, 2], [9, 1, 2]),  # A short way back, to stay.
        ([50, 9000, 51], [50, 9000, 51]),  # A wild stamp.
    ],
)
def test_stragglers_are_told_from_time_going_back(frames, played):
    timeline = FrameOrder()
    assert [frame for frame in frames if timeline.accepts(frame * FRAME)] == played


def test_numbers_may_come_as_text():
    assert (checked("speed", "1e-3"), checked("seed", "1e3"), checked("seed", str(2**63 - 1))) == (
        1e-3,
        1000,
        2**63 - 1,
    )
    assert retuned(load_team("swarm"), {"shot_tolerance": "1e-2"}, "red_1").parameters["shot_tolerance"] == 0.01


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("duration", "-5", "duration: must be from 0.1 to 86400, not -5"),
        ("duration", "nan", "duration: expected a number"),
        ("wait", math.inf, "wait: must be from"),
        ("seed", "1.5", "seed: expected a whole number"),
        ("lockstep", "ture", "lockstep: expected true or false"),
        ("side", "bleu", "did you mean 'blue'"),
        ("namespace", "équipe", "namespace: expected letters"),
        ("namespace", "a__b", "single underscores"),
        ("result", 7, "result: expected text, but ROS has read it as 7"),
    ],
)
def test_a_bad_option_is_named_with_its_cause(name, given, message):
    with pytest.raises(BadInput, match=message):
        checked(name, given)


def test_an_argument_is_given_once():
    with pytest.raises(BadInput, match="seed: given twice"):
        refuse_unknown(["seed", "red", "seed"], ["red", "seed"], "argument")


def test_a_result_replaces_another_only_by_force(tmp_path):
    path = result_path(str(tmp_path / "Bärs 1.json"), force=False)
    written = [write_result(path, text, force=False) for text in "abc"]
    assert [(each.name, each.read_text()) for each in written[1:]] == [
        ("Bärs 1-2.json", "b\n"),
        ("Bärs 1-3.json", "c\n"),
    ]
    assert path.read_text() == "a\n"
    assert write_result(path, "d", force=True).read_text() == path.read_text() == "d\n"
    for bad in (path, tmp_path, tmp_path / "no/r.json", tmp_path / ("x" * 300), "~nobody at all/r.json"):
        with pytest.raises(BadInput, match=r"^result: "):
            result_path(str(bad), force=False)


def params(tmp_path, text):
    path = tmp_path / "mes paramètres.yaml"
    path.write_bytes(text.encode())
    teams = {"red_1": load_team("swarm"), "red_2": load_team("swarm")}
    return read_params_file(path, {"namespace": "lab", "pitch": "aiwc"}, teams, topics.node_names(5))


@pytest.mark.parametrize("key", ["red_1", "/red_1", "/**/red_1", "/lab/red_1"])
def test_a_parameter_file_as_windows_saves_it_reaches_a_player_in_a_namespace(tmp_path, key):
    text = f"""\ufeff# Réglages
{key}:
  ros__parameters: {{top_spin: 3, shot_tolerance: 1e-2, runs: no}}
/**: {{ros__parameters: {{top_spin: 9, use_sim_time: true}}}}
/another/red_2: {{ros__parameters: {{top_spin: 1}}}}
blue_1: {{ros__parameters: {{top_spin: 2}}}}
"""
    assert params(tmp_path, text.replace("\n", "\r\n")) == {
        "red_1": {"top_spin": 3, "shot_tolerance": 0.01, "runs": False},
        "red_2": {"top_spin": 9},
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("/**/red1: {ros__parameters: {top_spin: 3}}", "did you mean 'red_1'"),
        ("/**: {ros__parameters: {top_spn: 3}}", "did you mean 'top_spin'"),
        ("/**: {ros__parameters: {top_spin: .nan}}", "top_spin: expected a number"),
        ("/**: {ros__parameters: {top_spin: 3, top_spin: 4}}", "duplicate key"),
        ("/**: {ros_parameters: {top_spin: 3}}", "then ros__parameters"),
        ("simulator: {ros__parameters: {seed: 3}}", "seed: only the players take parameters from this file"),
        ("red_1: {ros__parameters: {pitch: vsss3}}", "pitch: vsss3 here and aiwc in the launch"),
        ("/lob/red_1: {ros__parameters: {top_spin: 3}}", "no key is for a node in the namespace /lab"),
    ],
)
def test_a_bad_parameter_file_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(BadInput, match=message):
        params(tmp_path, text)


def wild(kind, rng):
    """Any value of that type that a message can carry past the checks."""
    if kind in (float, int, bool):
        return rng.choice(
            {float: [0.0, 1e-300, 2.5, 9e5, -9e5], int: [0, 1, 2, 4, 9, -1, 2**62], bool: [False, True]}[kind]
        )
    if issubclass(kind, Enum):
        return rng.choice(list(kind))
    if issubclass(kind, Slots):
        return restorer(kind)([plain(wild(kind.item, rng)) for _ in range(rng.choice([0, 0, 1]))])
    return kind(**{name: wild(each, rng) for name, each in fields(kind).items()})


@pytest.mark.parametrize("team", ["coach", "adaptive"])
def test_any_state_and_signal_that_pass_the_checks_give_a_finite_command(writer, cdr, team):
    rng, played = random.Random(2), 0
    squad = new_squad(load_team(team), PITCH, Side.RED, 0, coach=False)
    buffer, start = SignalBuffer("", Side.RED, 5, coached=True), new_simulator(PITCH, 0, 600).observation
    start.game.phase = Phase.PLAY
    for robot in start.robots:
        robot.active = True
    for frame in range(1, 300):
        seen = start.copy()
        seen.game.frame, seen.game.holder = frame, rng.randrange(-1, 10)
        for part in rng.sample([seen.game, seen.ball, *seen.robots], 4):
            name = rng.choice(list(part.kinds))
            setattr(part, name, wild(part.kinds[name], rng))
        with suppress(BadInput):
            sender = rng.choice(["red_coach", "red_1", "red_4"])
            buffer.receive(writer.signal(frame * FRAME - 1, sender, wild(Signal, rng)))
        with suppress(BadInput):
            seen = conversions.read_observation(PITCH, writer.state(1, seen), writer.game(1, seen))
            buffer.update_world(squad.world, frame * FRAME)
            compiled(play_frame)(squad, seen)
            played += 1
            for player in squad.players:
                assert all(abs(getattr(player.command, name)) < 100 for name in Command.kinds)
    assert played > 250 and len(buffer.known) == 3
