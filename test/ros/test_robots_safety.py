"""Second launches, publishers and buttons, beside the real robots' node.

The nodes run on a clock of the test's, so that a slow machine trips no guard.
"""

from types import SimpleNamespace

import pytest
from doubles.radio import SECTION

from soccer_bringup.messages import topics
from soccer_bringup.messages.topics import Topic

HARDWARE = """
pitch: pitch.yaml
poses: {ball: /NS/ball}
robots: {red_1: {pose: /NS/forward, topic: /NS/DRIVE, drive: twist}}
"""
FRAME = 0.05


class Lab:
    """One robot, whose camera, player and motors are the test."""

    def __init__(self, harness, folder, monkeypatch):
        from soccer_bringup.backends.hardware.ros import backend, interlock, ros_io

        self.harness, self.folder, self.now, self.others = harness, folder, 0.0, []
        for module in (interlock, backend, ros_io):
            monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: self.now))
        monkeypatch.setenv("XDG_STATE_HOME", str(folder))
        (folder / "pitch.yaml").write_text("players: 2\nrules: {deadlock_time: 1000, crowd_time: 1000}")
        self.repeating, self.ball, self.sent = {}, True, None
        self.travel = 0.0

    def launch(self, more="", drive="drive", namespace=None):
        file = self.folder / f"lab {len(list(self.folder.iterdir()))}.yaml"
        file.write_text(HARDWARE.replace("NS", self.harness.namespace).replace("DRIVE", drive) + more)
        node = self.harness.add("robots", remap=[f"__ns:=/{namespace}"] if namespace else [], hardware=str(file))
        if not namespace:
            self.node, self.drive = node, node.backend.motors.topics[0]
            self.sent = self.harness.hear(self.drive) if self.sent is None else self.sent
            self.harness.until(lambda: node.count_subscribers(self.drive.name) > 1 and node.backend.game.frame >= 0)
            self.settle()
        return node

    def settle(self):
        for _ in range(4):
            self.node.backend._check_safety()
            self.now += 0.5

    def publisher(self, name, topic, reliable=True):
        """A node of its own with one publisher, once the robots' node knows of it."""
        from soccer_bringup.nodes.base import message_class, qos_profile

        other = self.harness.rclpy.create_node(name, namespace=self.harness.namespace, start_parameter_services=False)
        self.others.append(other)
        publisher = other.create_publisher(message_class(topic.type), topic.name, qos_profile(topic, 1, reliable))
        self.harness.until(lambda: f"/{self.harness.namespace}/{name}" in self.node.publishers_of(topic)[1])
        self.harness.until(publisher.get_subscription_count)

        def leave():
            other.destroy_publisher(publisher)
            self.harness.until(lambda: f"/{self.harness.namespace}/{name}" not in self.node.publishers_of(topic)[1])

        return SimpleNamespace(publish=publisher.publish, leave=leave)

    def button(self, name, topic="emergency_stop", latched=False, reliable=True):
        from std_msgs.msg import Bool

        button = self.publisher(name, Topic(topic, "std_msgs/msg/Bool", latched), reliable)
        button.say = lambda pressed: button.publish(Bool(data=pressed))
        return button

    def run(self, seconds):
        for _ in range(round(seconds / FRAME)):
            self._frame()

    def _frame(self):
        from geometry_msgs.msg import PoseStamped
        from sensor_msgs.msg import JointState

        def seen():
            for name, x in [("ball", 0.0)] * self.ball + [("forward", -1.0 + self.now / 1000 + self.travel)]:
                pose = PoseStamped()
                pose.pose.position.x = x
                self.harness.send(Topic(name, ""), pose)
            return [each.at for each in self.node.backend.game.vision.markers.values()] == [self.now]

        self.now += FRAME
        self.travel += self.sent[-1].linear.x * FRAME if self.sent else 0.0
        for repeat in self.repeating.values():
            repeat()
        self.harness.until(seen)
        self.harness.send(topics.command("red_1"), JointState(name=["left", "right"], velocity=[0.2, 0.2]))
        frame = round((self.now - self.node.backend.game.time_of(0)) / FRAME)
        self.harness.until(lambda: self.node.backend.game.frame >= frame)
        self.node.backend._check_safety()  # Its timer keeps real time.

    def get_going(self, service="play_on"):
        began = self.now
        while not (reply := self.harness.call(service)).success:
            assert self.now < began + 2, reply.message
            self.run(FRAME)
        self.run(2 * FRAME)
        self.harness.until(lambda: self.moving)

    @property
    def moving(self):
        return bool(self.sent and (self.sent[-1].linear.x or self.sent[-1].angular.z))

    def halts(self):
        self.harness.until(lambda: not self.moving and not self.node.backend.game.guard.armed)

    def refusal(self, service):
        reply = self.harness.call(service)
        assert not reply.success
        return reply.message


@pytest.fixture
def lab(harness, tmp_path, monkeypatch):
    lab = Lab(harness, tmp_path, monkeypatch)
    yield lab
    for node in lab.others:
        node.destroy_node()


def twist(speed):
    from geometry_msgs.msg import Twist, Vector3

    return Twist(linear=Vector3(x=speed))


def test_a_stop_binds_a_launch_in_another_namespace_and_neither_starts_beside_the_other(lab, harness, monkeypatch):
    lab.launch()
    lab.get_going()
    assert harness.call("emergency_stop").success
    monkeypatch.setenv("XDG_STATE_HOME", str(lab.folder / "another machine"))
    second = lab.launch("speed_cap: 1", namespace=f"{harness.namespace}/b")
    harness.until(lambda: second.backend.game.guard.latched)
    harness.until(lambda: f"also driven by /{harness.namespace}/robots" in lab.refusal("b/start"))
    assert harness.call("release").success and harness.call("b/release").success
    harness.until(lambda: f"also driven by /{harness.namespace}/b/robots" in lab.refusal("start"))
    assert harness.call("b/emergency_stop").success
    harness.until(lambda: lab.node.backend.game.guard.latched)
    harness.remove(second)
    harness.until(lambda: "driven" not in lab.refusal("play_on"))
    assert harness.call("release").success
    lab.get_going()


def test_a_stop_outlives_a_crash(lab, harness):
    lab.launch()
    lab.get_going()
    assert harness.call("emergency_stop").success
    harness.remove(lab.node)
    lab.launch()
    harness.until(lambda: harness.said("an earlier launch left these robots stopped"))
    assert harness.call("release").success
    harness.remove(lab.node)
    lab.launch()
    lab.get_going()


@pytest.mark.parametrize("topic", ["drive", "state", "pose", "command"])
def test_a_second_publisher_disarms_the_robots_is_named_and_bars_start_until_it_goes(lab, harness, topic):
    lab.launch()
    lab.get_going()
    known = {"drive": lab.drive, "state": topics.STATE, "pose": lab.node.backend.vision_input.topics[1]}
    harness.hear(topics.STATE)
    intruder = lab.publisher("intruder", known.get(topic, topics.command("red_1")))
    lab.halts()
    harness.until(lambda: harness.said("/intruder"))
    assert "/intruder" in lab.refusal("start") and "/intruder" in lab.refusal("play_on")
    intruder.leave()
    lab.run(0.2)
    assert not lab.moving
    lab.get_going()


def test_a_start_that_waited_for_the_launch_to_begin_or_to_be_resumed_is_refused(lab, harness):
    lab.settle = lambda: None
    lab.launch()
    for _ in range(2):
        lab.run(0.5)
        assert "red_1 has only just connected" in lab.refusal("play_on")
        lab.get_going()
        lab.now += 60
    assert harness.said("playing")


def test_a_robot_that_is_switched_on_or_plugged_in_again_does_not_set_off(lab, harness):
    from geometry_msgs.msg import Twist

    lab.launch()
    lab.get_going()
    [old] = (each for each in harness.user.subscriptions if each.msg_type is Twist)
    new = harness.user.create_subscription(Twist, lab.drive.name, lab.sent.append, 1000)  # DDS still shows the old one.
    harness.until(lambda: harness.said("red_1 halts: it has only just connected"))
    lab.run(2)
    lab.halts()
    lab.get_going()
    for each in (old, new):
        harness.user.destroy_subscription(each)
    harness.until(lambda: harness.said("red_1 halts: it does not listen"))
    assert "red_1 does not listen" in lab.refusal("play_on")


def test_a_command_sent_straight_to_a_stopped_robot_is_overridden_at_once(lab, harness):
    lab.launch(drive="red_1/cmd_vel")
    assert harness.call("emergency_stop").success
    keyboard = lab.publisher("keyboard", lab.drive)
    harness.until(lambda: keyboard.publish(twist(2.0)) or any(each.linear.x for each in lab.sent))
    harness.until(lambda: not lab.moving)  # The clock stands still, so this is no routine zero.


@pytest.mark.parametrize("topic", [topics.teleop("red_1"), topics.cmd_vel("red_1")], ids=["teleop", "cmd_vel"])
def test_driving_by_hand_is_capped_and_stopped(lab, harness, topic):
    lab.launch()
    keyboard = lab.publisher("keyboard", topic)
    lab.repeating["keys"] = lambda: keyboard.publish(twist(-2.0))
    lab.run(0.3)
    assert not any(each.linear.x for each in lab.sent)
    lab.get_going()
    harness.until(lambda: lab.sent[-1].linear.x == -0.5)
    assert harness.call("emergency_stop").success
    lab.run(0.3)
    lab.halts()
    assert min(each.linear.x for each in lab.sent) == -0.5


def test_a_cmd_vel_that_something_else_listens_to_is_not_taken_for_a_hand(lab, harness):
    lab.launch()
    keyboard = lab.publisher("multiplexer", topics.cmd_vel("red_1"))
    harness.hear(topics.cmd_vel("red_1"))
    harness.until(lambda: lab.node.count_subscribers("red_1/cmd_vel") == 2)
    lab.repeating["keys"] = lambda: keyboard.publish(twist(-2.0))
    lab.get_going()
    harness.until(lambda: harness.said("drive by hand on red_1/teleop"))
    assert min(each.linear.x for each in lab.sent) == 0


@pytest.mark.parametrize("kind", ["once", "latched", "repeating", "best effort"])
def test_a_button_holds_the_stop_whatever_another_says(lab, harness, kind):
    lab.launch()
    a, b = (lab.button(name, latched=kind == "latched", reliable=kind != "best effort") for name in "ab")

    def say(button, pressed):
        if kind in ("repeating", "best effort"):
            lab.repeating[id(button)] = lambda: button.say(pressed)
        else:
            button.say(pressed)
        lab.run(0.6)

    lab.get_going()
    say(a, True)
    lab.halts()
    for _ in range(2):
        say(b, False)
        assert f"/{harness.namespace}/a" in lab.refusal("release") and "latched" in lab.refusal("play_on")
    if kind == "once":
        a.leave()
        lab.run(0.3)  # A false that came sooner might be the last one of the button that has left.
    say(b if kind == "once" else a, False)
    assert harness.call("release").success
    lab.get_going()


@pytest.mark.parametrize("buttons", ["a", "ab"])
def test_a_button_that_falls_silent_stops_the_robots_within_a_second(lab, harness, buttons):
    lab.launch()
    for name in buttons:
        lab.repeating[name] = lambda button=lab.button(name): button.say(False)  # noqa: B008
    lab.get_going()
    lab.run(2.5)
    assert lab.moving
    del lab.repeating["a"]
    lab.run(1)
    lab.halts()
    harness.until(lambda: harness.said("has fallen silent"))
    assert harness.call("release").success
    lab.get_going()


def test_a_button_that_the_hardware_file_names_must_be_heard(lab, harness):
    lab.launch("buttons: [door]")
    lab.run(0.3)
    assert "door is silent" in lab.refusal("play_on")
    door = lab.button("door", "door")
    lab.repeating["door"] = lambda: door.say(False)
    lab.get_going()
    del lab.repeating["door"]
    lab.run(1)
    lab.halts()
    assert "door is silent" in lab.refusal("release")


def test_the_absolute_topic_stops_a_launch_in_a_namespace(lab):
    lab.launch()
    button = lab.button("a", "/emergency_stop")
    lab.get_going()
    button.say(True)
    lab.halts()
    assert "still pressed" in lab.refusal("release")


def test_a_ball_that_is_picked_up_halts_a_line_up(lab):
    lab.launch()
    lab.get_going("start")
    lab.ball = False
    lab.run(0.25)
    lab.harness.until(lambda: not lab.moving)
    lab.run(1.2)
    lab.halts()


def test_the_deadlock_timer_starts_afresh_after_a_stop(lab, harness):
    (lab.folder / "pitch.yaml").write_text("players: 2\nrules: {deadlock_time: 1.5}")
    lab.launch()
    for _ in range(2):
        lab.get_going()
        lab.run(1)
        assert lab.node.backend.game.guard.armed and harness.call("stop").success
    lab.get_going()
    lab.run(1.6)
    harness.until(lambda: harness.said("free ball"))


def test_the_simulator_names_a_stranger_on_a_command_topic_and_takes_teleop(harness):
    from sensor_msgs.msg import JointState

    harness.add("red_1")
    simulator = harness.add("simulator", wait=0)
    harness.user.create_publisher(JointState, topics.command("red_1").name, 1)
    harness.until(lambda: harness.said(f"more than one player: /{harness.namespace}/red_1 and"))
    robot = simulator.backend.controls.robots[0]
    harness.until(lambda: harness.send(topics.teleop("red_0"), twist(0.3)) or robot.command().left == 0.3)


def test_a_stop_binds_a_launch_that_names_the_same_radio_even_if_it_cannot_hear_it(lab, harness):
    from soccer_bringup.backends.hardware.radios import station_ids
    from soccer_bringup.backends.hardware.safety.stop_record import StopRecord

    text = "pitch: pitch.yaml\nposes: {ball: ball}\nrobots: {red_1: {pose: pose, radio_id: 1}}\ndrive: serial"
    (lab.folder / "radio.yaml").write_text(f"{text}{SECTION}  address: {lab.folder}/absent")
    backend, other = harness.add("robots", hardware=str(lab.folder / "radio.yaml")).backend, StopRecord()
    harness.until(lambda: "cannot be reached" in backend.game.guard.link_faults.get(1, ""))
    other.add_robots(station_ids(backend.game.hardware))
    other.save()
    harness.until(lambda: backend.game.guard.latched)
    assert harness.call("release").success and not other.holds(station_ids(backend.game.hardware))
