"""Teammates' signals that are late, lost or out of range."""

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
from soccer_brains.signals import Signal
from soccer_brains.team.lineup import new_squad
from soccer_brains.team.squad import play_frame
from soccer_brains.world import new_world
from soccer_bringup.messages import conversions
from soccer_bringup.messages.json_records import fields, plain, restorer
from soccer_bringup.messages.signal_buffer import SignalBuffer
from soccer_sim.simulator import new_simulator

PITCH = load_pitch("aiwc")
FRAME = conversions.SECOND // 20


@pytest.fixture
def writer():
    pytest.importorskip("rosbags", reason="rosbags is not installed")
    from soccer_bringup.messages.cdr import blank

    return conversions.Writer(blank, PITCH)


class Listener:
    """red_0, which hears red_1."""

    def __init__(self, writer):
        self.signal_buffer = SignalBuffer("red_0", Side.RED, 5, coached=False)
        self._writer, self._world = writer, new_world(PITCH, Side.RED)

    def hear(self, frame, **said):
        self.signal_buffer.receive(self._writer.signal(frame * FRAME, "red_1", Signal(**said)))

    def knows(self, frame):
        self.signal_buffer.update_world(self._world, frame * FRAME)
        return self._world.signals[1].claim, self._world.signals[1].mark


@pytest.fixture
def me(writer):
    return Listener(writer)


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


@pytest.mark.parametrize("team", ["coach", "adaptive"])
def test_any_state_and_signal_that_pass_the_checks_give_a_finite_command(writer, team):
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
