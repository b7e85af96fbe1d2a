"""The emergency stop's buttons and its record, and rival publishers, without ROS and in simulated time."""

import itertools
import math
import random

import pytest

from soccer_bringup.backends.hardware.safety.buttons import Buttons
from soccer_bringup.backends.hardware.safety.stop_record import StopRecord
from soccer_bringup.nodes.publisher_conflicts import second_driver, second_player, second_source

STEP = 0.005


class ButtonTopic:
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
    topic = ButtonTopic("a")
    for _ in range(2):
        topic.say(True)
        assert topic.stays_held(30)
        topic.say(False)
        assert not topic.held()
        topic.run(5)
        assert not topic.held() and not topic.losses


@pytest.mark.parametrize("late", [False, True], ids=["there before", "joins later"])
@pytest.mark.parametrize("rate", [0.3, 1, 10, 50])
def test_another_buttons_false_releases_nothing_until_the_pressed_one_is_gone(late, rate):
    topic = ButtonTopic(*"a" if late else "ab")
    topic.say(True)
    topic.run(1)
    topic.graph["b"] = "b"
    topic.repeat("b", False, rate)
    assert topic.stays_held(10)
    del topic.graph["a"]
    topic.run(4)
    assert not topic.held()


@pytest.mark.parametrize("shown_after", [-1, 0.1])
def test_a_passing_false_releases_nothing_and_the_button_can_let_go_after_it(shown_after):
    topic = ButtonTopic("a")
    topic.say(True)
    topic.run(1)
    if shown_after < 0:
        topic.graph["b"] = "b"
    topic.say(False)
    topic.run(0.1)
    topic.graph["b"] = "b"
    assert topic.stays_held(0.3)
    del topic.graph["b"]
    topic.say(False)  # Its last message, read after it has left.
    assert topic.stays_held(3)
    topic.say(False)
    assert not topic.held()


def test_a_press_is_held_by_a_publisher_that_the_graph_shows_late():
    topic = ButtonTopic()
    topic.say(True)
    assert topic.held()
    topic.run(0.05)
    topic.graph["a"] = "a"
    assert topic.stays_held(5)


RATES = [(10, 10), (20, 5), (5, 20), (1, 1), (2, 10), (50, 50)]


@pytest.mark.parametrize(("rates", "seed"), list(itertools.product(RATES, range(3))))
def test_of_two_buttons_that_repeat_only_the_pressed_one_can_let_go(rates, seed):
    topic = ButtonTopic("a", "b", seed=seed)
    topic.repeat("a", True, rates[0])
    topic.repeat("b", False, rates[1])
    topic.run(1)
    assert topic.stays_held(5)
    topic.repeat("a", False, rates[0])
    topic.run(max(6 / min(rates), 0.5))
    assert not topic.held()
    topic.repeat("a", True, rates[0])
    topic.run(5)
    del topic.repeats["a"]  # It says no more, and is still there.
    assert topic.stays_held(10)


def test_a_silent_third_button_keeps_the_stop_in_doubt():
    topic = ButtonTopic("a", "b", "c")
    topic.repeat("b", False)
    topic.repeat("c", True)
    topic.run(1)
    topic.say(True)
    topic.run(1)
    topic.repeat("c", False)
    assert topic.stays_held(5)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rates", [(2,), (10,), (100,), (10, 10), (20, 10), (10, 20), (10, 10, 10)])
def test_a_button_that_repeated_false_is_missed_within_a_second_and_once(rates, seed):
    topic = ButtonTopic(*"abc"[: len(rates)], seed=seed)
    for name, rate in zip("abc", rates, strict=False):
        topic.repeat(name, False, rate)
    topic.run(20)
    del topic.repeats["a"]
    killed = topic.now
    topic.run(10)
    del topic.graph["a"]  # DDS gives it up only now.
    topic.run(5)
    assert len(topic.losses) == 1 and 0 < topic.losses[0] - killed <= 1 and not topic.held()


def test_a_button_of_one_message_a_second_is_missed_when_the_next_is_overdue():
    topic = ButtonTopic("a")
    topic.repeat("a", False, 1)
    topic.run(10)
    due = topic.repeats.pop("a")[2]
    topic.run(5)
    assert len(topic.losses) == 1 and 0 < topic.losses[0] - due < 0.4


def test_a_slow_button_beside_a_fast_one_is_missed_when_it_leaves_the_graph():
    topic = ButtonTopic("a", "b")
    topic.repeat("a", False, 1)
    topic.repeat("b", False, 50)
    topic.run(10)
    del topic.repeats["a"], topic.graph["a"]
    topic.run(0.1)
    assert len(topic.losses) == 1


def test_a_button_that_speaks_only_on_a_change_or_in_short_bursts_is_not_missed():
    topic = ButtonTopic("a")
    for count, pressed in itertools.product((1, 1, 5), (True, False)):
        for _ in range(count):
            topic.say(pressed)
            topic.run(0.1)
        topic.run(1)
    topic.run(10)
    assert not topic.losses


def test_a_required_button_is_missed_until_it_speaks_and_whenever_it_stops():
    topic = ButtonTopic(required=True)
    assert topic.buttons.missing(topic.now) and not topic.losses
    topic.graph["a"] = "a"
    topic.say(False)
    assert not topic.buttons.missing(topic.now)
    topic.run(1)
    assert topic.buttons.missing(topic.now) and len(topic.losses) == 1
    topic.repeat("a", False, 2)
    topic.run(10)
    assert not topic.buttons.missing(topic.now) and len(topic.losses) == 1 and topic.buttons.missing(math.inf)


def test_a_stop_outlives_its_launch_for_the_same_robots_until_it_is_released(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_state_dir", lambda name: tmp_path / name)
    crashed, restarted = StopRecord(), StopRecord()
    assert not crashed.add_robots(["one", "two"])
    crashed.save()
    assert not StopRecord().add_robots(["three"])
    assert restarted.add_robots(["two", "three"]) and restarted.add_robots(["one"])
    restarted.clear()
    assert not StopRecord().add_robots(["one", "two", "three"])


def test_rival_publishers_are_named():
    ours = ["/robots", "/brake"]
    assert second_driver("/drive", ours, ours) == ""
    assert second_driver("/drive", [*ours, "/teleop"], ours) == "/drive is also driven by /teleop"
    assert second_driver("/drive", [*ours, "/robots"], ours) == "/drive is also driven by /robots"
    assert second_source("/state", ["/robots"]) == "" and "/bag" in second_source("/state", ["/robots", "/bag"])
    assert second_player("/red_1/command", ["/red_1", "/red_1"]) == ""
    assert "/mine and /red_1" in second_player("/red_1/command", ["/red_1", "/mine"])
