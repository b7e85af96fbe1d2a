"""The real robots' node, on pose topics. It runs on a clock of the test's, so that a slow machine trips no guard."""

from types import SimpleNamespace

import pytest

from soccer_bringup.messages import topics
from soccer_bringup.messages.topics import Topic

HARDWARE = """
pitch: pitch.yaml
poses: {ball: ball}
wheels_time_out: true
robots:
  red_0: {pose: keeper, topic: keeper_drive, drive: wheels}
  red_1: {pose: forward, topic: forward_drive}
"""


def test_poses_and_commands_go_in_and_guarded_speeds_come_out(harness, tmp_path, monkeypatch):
    from geometry_msgs.msg import PoseStamped
    from sensor_msgs.msg import JointState, MultiDOFJointState
    from std_msgs.msg import Bool

    from soccer_bringup.backends.hardware.ros import backend, interlock, ros_io
    from soccer_bringup.backends.hardware.ros.diagnostics import DIAGNOSTICS

    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    for module in (backend, ros_io):
        monkeypatch.setattr(module, "time", clock)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    (tmp_path / "pitch.yaml").write_text("players: 2")
    (tmp_path / "lab.yaml").write_text(HARDWARE)
    node = harness.add("robots", hardware=str(tmp_path / "lab.yaml"))
    wheels, twists = map(harness.hear, node.backend.motors.topics)
    devices = harness.hear(Topic("red_1/devices", topics.command("").type))
    assert "the ball is not seen" in harness.call("start").message

    def seen():
        for name, x in (("ball", 0.0), ("keeper", -4.0), ("forward", -1.0)):
            pose = PoseStamped()
            pose.pose.position.x = x
            harness.send(Topic(name, ""), pose)
        return sum(each.at == clock.now for each in node.backend.game.vision.markers.values()) == 2

    def frame():
        clock.now += 0.05
        harness.until(seen)
        for name in ("red_0", "red_1"):
            harness.send(topics.command(name), JointState(name=["left", "right", "kick"], velocity=[1.0, 2.0, 9.0]))

    while not harness.call("play_on").success:
        assert clock.now < 3
        frame()
    frame()
    harness.until(lambda: any(wheels[-1].data) and twists[-1].twist.linear.x and any(devices[-1].velocity))
    assert list(wheels[-1].data) == pytest.approx([0.25 / 0.04, 0.5 / 0.04])
    assert (twists[-1].twist.linear.x, twists[-1].twist.angular.z) == pytest.approx((0.375, 0.25 / 0.14))
    assert devices[-1].velocity[devices[-1].name.index("kick")] == 2.0

    health = harness.hear(DIAGNOSTICS)
    assert not harness.set("robots/set_parameters_atomically", speed_cap=99.0).successful
    assert harness.set("robots/set_parameters_atomically", speed_cap=0.25).successful
    harness.until(lambda: wheels[-1].data[1] == pytest.approx(0.25 / 0.04))
    harness.until(lambda: "armed" in [each.message for message in health for each in message.status])
    assert [each.hardware_id for each in health[-1].status] == ["guard", "camera", "red_0", "red_1"]

    harness.send(interlock.BUTTON, Bool(data=True))
    harness.until(lambda: not (any(wheels[-1].data) or twists[-1].twist.linear.x or any(devices[-1].velocity)))
    assert "still pressed" in harness.call("release").message and "latched" in harness.call("start").message
    assert "red 0 - 1 blue" in harness.call("goal_blue").message
    assert harness.set("award", restart="penalty", side="red").successful
    assert node.backend.game.referee.awarded.name == "penalty for red"

    harness.user.create_publisher(MultiDOFJointState, topics.STATE.name, 1)
    harness.until(lambda: "a simulator" in harness.call("start").message)
