"""Nodes that die, and links that lose, delay, reorder and corrupt, in real time and in lock-step."""

import math
import random
import struct
from collections import deque

import pytest

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.observation import Command, Side
from soccer_brains.signals import Signal
from soccer_bringup.messages import conversions, topics
from soccer_bringup.messages.conversions import SECOND, stamp_of
from soccer_bringup.messages.signal_buffer import SignalBuffer
from soccer_sim.simulator import new_simulator

COMMAND, SIGNALS = topics.command("red_1"), topics.signals(0)

needs_time = pytest.mark.usefixtures("full_ros")
both_modes = pytest.mark.parametrize("lockstep", [False, True])


@pytest.fixture(autouse=True)
def hasty(monkeypatch, ros):
    monkeypatch.setattr("soccer_bringup.backends.sim.backend.REPEAT_PERIOD", 0.1)
    monkeypatch.setattr("soccer_bringup.nodes.base.CLEAR_AFTER", 0.3)


class Link:
    """Carries a topic's bytes to or from one node. `fault` gives what is delivered in place of each message."""

    def __init__(self, harness, topic, inwards):
        from soccer_bringup.nodes.base import message_class, qos_profile

        self.fault, self.remap = None, f"{topic.name}:={topic.name}_end"
        source, sink = (topic.name, f"{topic.name}_end")[:: 1 if inwards else -1]
        kind, qos = message_class(topic.type), qos_profile(topic, 20)
        self.deliver = harness.user.create_publisher(kind, sink, qos).publish
        harness.user.create_subscription(kind, source, self._carry, qos, raw=True)

    def _carry(self, data):
        for each in self.fault(data) if self.fault else [data]:
            self.deliver(each)


def lost(data):
    return []


def cut(data):
    return [data[:40]]


def ending_in(number):
    """Puts it in place of the last number of a command or a state."""
    return lambda data: [data[: len(data) // 8 * 8 - 12] + struct.pack("<d", number) + data[len(data) // 8 * 8 - 4 :]]


def delayed(count):
    queue = deque()

    def fault(data):
        queue.append(data)
        return [queue.popleft()] if len(queue) > count else []

    return fault


def stuck():
    first = []

    def fault(data):
        first.append(data)
        return first[:1]

    return fault


def with_stragglers():
    """After each message, the one before it again."""
    last = deque(maxlen=2)

    def fault(data):
        last.appendleft(data)
        return list(last)

    return fault


class Game:
    """Red against a lone blue keeper, with links on what red_1 hears and says."""

    def __init__(self, harness, lockstep):
        self.harness = harness
        self.state, self.game = Link(harness, topics.STATE, True), Link(harness, topics.GAME, True)
        self.command = Link(harness, COMMAND, False)
        self.keeper = harness.add("red_0")
        self.player = harness.add("red_1", remap=[link.remap for link in (self.state, self.game, self.command)])
        self.simulator = harness.add("simulator", lockstep=lockstep, wait=0)
        self.robot = self.simulator.backend.controls.robots[1]
        harness.until(self.driving)

    def driving(self):
        command = self.simulator.backend.simulator.scene.bodies[1].command
        return bool(command.left or command.right)

    def play(self, frames):
        """The keeper answers throughout."""
        controls = self.simulator.backend.controls
        end = controls.now + frames * SECOND // 20
        self.harness.until(lambda: controls.robots[0].newest >= end)

    def suffer(self, link, fault, cause):
        """red_1 stops while the keeper plays on, it plays again afterwards, and the cause is logged once."""
        before = len(self.harness.said(cause))
        link.fault = fault
        self.harness.until(lambda: len(self.harness.said(cause)) > before)
        self.play(12)
        assert not self.driving()
        link.fault = None
        self.harness.until(lambda: self.driving() and self.harness.settled("red_1 halts", "red_1 has commands again"))
        assert len(self.harness.said(cause)) == before + 1


@both_modes
def test_a_robot_stops_while_its_commands_fail(harness, lockstep):
    game = Game(harness, lockstep)
    game.suffer(game.command, ending_in(math.nan), "expected a finite number")
    game.suffer(game.command, cut, "its bytes are not a")
    game.suffer(game.command, stuck(), "red_1 halts")


@needs_time
@both_modes
def test_a_robot_stops_while_its_states_fail(harness, lockstep):
    game = Game(harness, lockstep)
    game.suffer(game.state, ending_in(1e200), "state: expected numbers under")
    game.suffer(game.game, cut, "its bytes are not a")
    game.suffer(game.state, lost, "red_1 halts")


@needs_time
def test_a_short_delay_is_borne_and_a_long_one_halts_the_robot(harness):
    game = Game(harness, lockstep=False)
    game.command.fault = delayed(1)
    game.play(10)
    assert game.simulator.backend.late and not harness.said("red_1 halts")
    game.suffer(game.command, delayed(8), "red_1 halts")


@needs_time
@both_modes
def test_stragglers_are_not_taken_for_time_going_back(harness, lockstep):
    game = Game(harness, lockstep)
    memory = game.player.squad
    for link in (game.state, game.game, game.command):
        link.fault = with_stragglers()
    game.play(30)
    assert game.player.squad is memory and game.robot.present
    assert len(harness.said("older than the one before")) == 1
    game.state.fault = game.game.fault = None
    game.play(2)
    assert harness.call("reset").success
    harness.until(lambda: len(harness.said("time went back")) == 2 and game.driving())
    assert game.player.squad is not memory


@both_modes
def test_a_dead_coachs_orders_and_a_dead_players_claim_lapse(harness, lockstep):
    keeper, player, coach = (harness.add(name, red="coach") for name in ("red_0", "red_1", "red_coach"))
    harness.add("simulator", lockstep=lockstep, wait=0)
    assert harness.call("pause").success and harness.set("place", ball=[4.0, 2.0], red_1=[-3.0, -2.0]).successful
    harness.until(lambda: keeper.played and player.played)
    assert harness.call("resume").success

    def heard():
        return keeper.squad.world.signals[1].claim, bool(keeper.squad.world.coach.orders)

    harness.until(lambda: all(heard()))
    harness.remove(player)
    harness.remove(coach)
    harness.until(lambda: not any(heard()) and keeper.signal_buffer.lost.keys() == {"red_1", "red_coach"})
    lapsed = keeper.played
    harness.until(lambda: keeper.played > lapsed + SECOND // 2)
    assert [len(harness.said(f"no signal from {name}")) for name in ("red_1", "red_coach")] == [1, 1]
    harness.add("red_coach", red="coach")
    harness.until(lambda: heard() == (False, True) and harness.said("red_coach is heard again"))


@needs_time
def test_a_teammate_fetches_the_ball_that_lies_by_a_dead_player(harness):
    _, doomed = (harness.add(name, pitch="aiwc") for name in ("red_3", "red_4"))
    simulator = harness.add("simulator", pitch="aiwc", wait=0, speed=2)
    harness.until(lambda: all(robot.present for robot in simulator.backend.controls.robots[3:5]))
    harness.remove(doomed)
    harness.until(lambda: harness.said("red_4 halts"))
    assert harness.set("place", ball=[0.0, 2.0], red_4=[-0.5, 2.0], red_3=[0.0, -1.0]).successful
    game = simulator.backend.simulator.scene.game
    placements = game.placements
    harness.until(lambda: game.holder == 3 or game.placements != placements)
    assert game.holder == 3


@needs_time
def test_teammates_who_lose_each_others_signal_in_lock_step_wait_for_a_repeat(harness):
    buffer = harness.add("red_0").signal_buffer, harness.add("red_1").signal_buffer
    simulator = harness.add("simulator", lockstep=True, wait=0)
    harness.until(
        lambda: (
            all(each.known for each in buffer) and all(each.present for each in simulator.backend.controls.robots[:2])
        )
    )
    doomed = simulator.backend.controls.now + SECOND
    for node in harness.executor.get_nodes():
        if hasattr(node, "signals"):
            node.signals = Forgetful(node.signals, doomed)
    harness.until(lambda: simulator.backend.controls.now > doomed + SECOND)
    assert not harness.said("no signal") and not harness.said("no answer")


class Forgetful:
    """A publisher that loses the first message with that stamp."""

    def __init__(self, publisher, stamp):
        self.publisher, self.stamp = publisher, stamp

    def publish(self, message):
        if stamp_of(message) == self.stamp:
            self.stamp = None
        else:
            self.publisher.publish(message)


def test_a_player_that_was_left_behind_in_lock_step_does_not_wait_for_a_dead_teammate(harness):
    player, simulator = harness.add("red_1"), harness.add("simulator", lockstep=True, wait=0)
    harness.until(lambda: simulator.backend.controls.robots[1].answered)
    harness.executor.remove_node(player)
    harness.until(lambda: harness.said("red_1 halts"))
    harness.executor.add_node(player)
    harness.until(lambda: harness.said("red_1 has commands again"))


def test_a_first_frame_that_overtakes_its_seed_waits_for_it(harness, monkeypatch):
    monkeypatch.setattr("soccer_bringup.nodes.player.MAX_REPEATS", math.inf)
    link, held = Link(harness, topics.MATCH, inwards=True), []
    player, simulator = harness.add("red_1", remap=[link.remap]), harness.add("simulator", wait=0)
    harness.until(lambda: player.played > 2 * SECOND)
    link.fault = lambda data: held.append(data) or []
    assert harness.call("pause").success and harness.set("simulator/set_parameters_atomically", seed=5).successful
    assert harness.call("reset").success
    harness.until(lambda: held and player.frame.stamp == simulator.backend.controls.now)
    assert player.played > 2 * SECOND
    link.deliver(held[-1])
    harness.until(lambda: simulator.backend.controls.robots[1].answered)
    assert player.match.seed == 5


def test_corrupt_bytes_are_read_or_refused_and_never_raise_anything_else():
    from rclpy.serialization import serialize_message

    from soccer_bringup.nodes.base import MAX_BYTES, blank, deserialized

    pitch, rng = load_pitch("aiwc"), random.Random(1)
    writer, seen = conversions.Writer(blank, pitch), new_simulator(pitch, 0, 60).observation
    state, game = writer.state(1, seen), writer.game(1, seen)
    for message, read in [
        (state, lambda message: conversions.read_observation(pitch, message, game)),
        (game, lambda message: conversions.read_observation(pitch, state, message)),
        (writer.command(1, Command()), conversions.read_command),
        (writer.signal(1, "red_1", Signal()), SignalBuffer("red_0", Side.RED, 5, coached=False).receive),
    ]:
        data, refused = serialize_message(message), 0
        for _ in range(500):
            at, noise = rng.randrange(4, len(data)), rng.choice([rng.randbytes(4), b"\xff", b"NaN", b"[", b"-9"])
            try:
                read(deserialized(rng.choice([data[:at], data[:at] + noise + data[at + len(noise) :]]), type(message)))
            except BadInput:
                refused += 1
        assert 250 < refused < 500
        with pytest.raises(BadInput, match="larger than the limit"):
            deserialized(data + bytes(MAX_BYTES), type(message))


@needs_time
def test_bytes_that_are_no_message_end_no_node(harness):
    from soccer_bringup.nodes.base import message_class, qos_profile

    nodes = [harness.add(name) for name in ("red_1", "viewer", "markers")]
    simulator = harness.add("simulator", wait=0)
    harness.until(lambda: nodes[0].played)
    heard = [topics.MATCH, topics.STATE, topics.GAME, topics.EVENTS, topics.PLACE_BALL, topics.team(0), SIGNALS]
    for topic in [*heard, COMMAND, topics.cmd_vel("red_0"), topics.intent("red_1")]:
        publisher = harness.user.create_publisher(message_class(topic.type), topic.name, qos_profile(topic, 10))
        harness.until(publisher.get_subscription_count)
        for rubbish in (b"\xff" * 60, b"\xff" * 4):
            publisher.publish(b"\0\1\0\0" + rubbish)
        harness.until(lambda topic=topic: harness.said(f"/{topic.name}: "))
    now = simulator.backend.controls.now
    harness.until(lambda: simulator.backend.controls.robots[1].answered > now)


@needs_time
def test_a_player_says_once_that_its_simulator_has_died_and_plays_with_the_next(harness):
    player, first = harness.add("red_1"), harness.add("simulator", wait=0)
    harness.until(lambda: player.played > SECOND)
    harness.remove(first)
    harness.until(lambda: harness.said("no frame for 3 s"))
    second = harness.add("simulator", wait=0)
    harness.until(lambda: second.backend.controls.robots[1].answered and harness.said("frames are coming again"))
    assert len(harness.said("no frame")) == len(harness.said("time went back")) == 1
