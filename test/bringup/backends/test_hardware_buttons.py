"""The emergency stop's buttons and its record, and rival publishers, without ROS and in simulated time."""

import itertools
import math
import random

import pytest

from soccer_bringup.backends.hardware.buttons import Buttons
from soccer_bringup.backends.hardware.stop_record import StopRecord
from soccer_bringup.nodes.publisher_conflicts import second_driver, second_player, second_source

STEP = 0.005


class Wire:
    """One topic, on which buttons speak once or repeat themselves with jitter. It is watched ten times a second."""

    def __init__(self, *names, required=False, seed=0):
        self.buttons, self.graph, self.rng = Buttons(required), {name: name for name in names}, random.Random(seed)
        self.steps, self.losses, self.repeats = 0, [], {}
        self.run(1)

    @property
    def now(self):
        return self.steps * STEP

    def say(self, pressed):
        self.buttons.on_graph(dict(self.graph), self.now)
        self.buttons.on_message(pressed, self.now)

    def repeat(self, name, pressed, rate=10):
        due = self.repeats[name][2] if name in self.repeats else self.now + self.rng.random() / rate
        self.repeats[name] = pressed, rate, due

    def run(self, seconds):
        for _ in range(round(seconds / STEP)):
            self.steps += 1
            for name, (pressed, rate, due) in self.repeats.items():
                if self.now >= due + self.rng.uniform(0, 0.02):
                    self.say(pressed)
                    self.repeats[name] = pressed, rate, due + 1 / rate
            if self.steps % 20 == 0:
                self.buttons.on_graph(dict(self.graph), self.now)
                self.losses += [self.now] * self.buttons.lost(self.now)

    def held(self):
        self.buttons.on_graph(dict(self.graph), self.now)
        return self.buttons.holders(self.now)

    def stays_held(self, seconds):
        return all(self.run(0.05) or "a" in self.held() for _ in range(round(seconds / 0.05)))


def test_a_lone_button_holds_the_stop_until_it_lets_go():
    wire = Wire("a")
    for _ in range(2):
        wire.say(True)
        assert wire.stays_held(30)
        wire.say(False)
        assert not wire.held()
        wire.run(5)
        assert not wire.held() and not wire.losses


@pytest.mark.parametrize("late", [False, True], ids=["there before", "joins later"])
@pytest.mark.parametrize("rate", [0.3, 1, 10, 50])
def test_another_buttons_false_releases_nothing_until_the_pressed_one_is_gone(late, rate):
    wire = Wire(*"a" if late else "ab")
    wire.say(True)
    wire.run(1)
    wire.graph["b"] = "b"
    wire.repeat("b", False, rate)
    assert wire.stays_held(10)
    del wire.graph["a"]
    wire.run(4)
    assert not wire.held()


@pytest.mark.parametrize("shown_after", [-1, 0.1])
def test_a_passing_false_releases_nothing_and_the_button_can_let_go_after_it(shown_after):
    wire = Wire("a")
    wire.say(True)
    wire.run(1)
    if shown_after < 0:
        wire.graph["b"] = "b"
    wire.say(False)
    wire.run(0.1)
    wire.graph["b"] = "b"
    assert wire.stays_held(0.3)
    del wire.graph["b"]
    wire.say(False)  # Its last message, read after it has left.
    assert wire.stays_held(3)
    wire.say(False)
    assert not wire.held()


def test_a_press_is_held_by_a_publisher_that_the_graph_shows_late():
    wire = Wire()
    wire.say(True)
    assert wire.held()
    wire.run(0.05)
    wire.graph["a"] = "a"
    assert wire.stays_held(5)


RATES = [(10, 10), (20, 5), (5, 20), (1, 1), (2, 10), (50, 50)]


@pytest.mark.parametrize(("rates", "seed"), list(itertools.product(RATES, range(3))))
def test_of_two_buttons_that_repeat_only_the_pressed_one_can_let_go(rates, seed):
    wire = Wire("a", "b", seed=seed)
    wire.repeat("a", True, rates[0])
    wire.repeat("b", False, rates[1])
    wire.run(1)
    assert wire.stays_held(5)
    wire.repeat("a", False, rates[0])
    wire.run(max(6 / min(rates), 0.5))
    assert not wire.held()
    wire.repeat("a", True, rates[0])
    wire.run(5)
    del wire.repeats["a"]  # It says no more, and is still there.
    assert wire.stays_held(10)


def test_a_silent_third_button_keeps_the_stop_in_doubt():
    wire = Wire("a", "b", "c")
    wire.repeat("b", False)
    wire.repeat("c", True)
    wire.run(1)
    wire.say(True)
    wire.run(1)
    wire.repeat("c", False)
    assert wire.stays_held(5)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rates", [(2,), (10,), (100,), (10, 10), (20, 10), (10, 20), (10, 10, 10)])
def test_a_button_that_repeated_false_is_missed_within_a_second_and_once(rates, seed):
    wire = Wire(*"abc"[: len(rates)], seed=seed)
    for name, rate in zip("abc", rates, strict=False):
        wire.repeat(name, False, rate)
    wire.run(20)
    del wire.repeats["a"]
    killed = wire.now
    wire.run(10)
    del wire.graph["a"]  # DDS gives it up only now.
    wire.run(5)
    assert len(wire.losses) == 1 and 0 < wire.losses[0] - killed <= 1 and not wire.held()


def test_a_button_of_one_message_a_second_is_missed_when_the_next_is_overdue():
    wire = Wire("a")
    wire.repeat("a", False, 1)
    wire.run(10)
    due = wire.repeats.pop("a")[2]
    wire.run(5)
    assert len(wire.losses) == 1 and 0 < wire.losses[0] - due < 0.4


def test_a_slow_button_beside_a_fast_one_is_missed_when_it_leaves_the_graph():
    wire = Wire("a", "b")
    wire.repeat("a", False, 1)
    wire.repeat("b", False, 50)
    wire.run(10)
    del wire.repeats["a"], wire.graph["a"]
    wire.run(0.1)
    assert len(wire.losses) == 1


def test_a_button_that_speaks_only_on_a_change_or_in_short_bursts_is_not_missed():
    wire = Wire("a")
    for count, pressed in itertools.product((1, 1, 5), (True, False)):
        for _ in range(count):
            wire.say(pressed)
            wire.run(0.1)
        wire.run(1)
    wire.run(10)
    assert not wire.losses


def test_a_required_button_is_missed_until_it_speaks_and_whenever_it_stops():
    wire = Wire(required=True)
    assert wire.buttons.missing(wire.now) and not wire.losses
    wire.graph["a"] = "a"
    wire.say(False)
    assert not wire.buttons.missing(wire.now)
    wire.run(1)
    assert wire.buttons.missing(wire.now) and len(wire.losses) == 1
    wire.repeat("a", False, 2)
    wire.run(10)
    assert not wire.buttons.missing(wire.now) and len(wire.losses) == 1 and wire.buttons.missing(math.inf)


def test_a_stop_outlives_its_launch_for_the_same_robots_until_it_is_released(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_state_dir", lambda name: tmp_path / name)
    crashed, restarted = StopRecord(), StopRecord()
    assert not crashed.meet(["one", "two"])
    crashed.save()
    assert not StopRecord().meet(["three"])
    assert restarted.meet(["two", "three"]) and restarted.meet(["one"])
    restarted.clear()
    assert not StopRecord().meet(["one", "two", "three"])


def test_rival_publishers_are_named():
    ours = ["/robots", "/brake"]
    assert second_driver("/drive", ours, ours) == ""
    assert second_driver("/drive", [*ours, "/teleop"], ours) == "/drive is also driven by /teleop"
    assert second_driver("/drive", [*ours, "/robots"], ours) == "/drive is also driven by /robots"
    assert second_source("/state", ["/robots"]) == "" and "/bag" in second_source("/state", ["/robots", "/bag"])
    assert second_player("/red_1/command", ["/red_1", "/red_1"]) == ""
    assert "/mine and /red_1" in second_player("/red_1/command", ["/red_1", "/mine"])
