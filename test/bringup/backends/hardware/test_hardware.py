"""Real robots without ROS: the hardware file, the packets and the guard, in simulated time."""

import math
import random
import socket
import struct
import time
from xml.etree import ElementTree

import pytest

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.reader import config_folder, read_yaml
from soccer_brains.geometry import Vec
from soccer_brains.observation import Command
from soccer_brains.pitch import Dive
from soccer_bringup.backends.hardware.description import Camera
from soccer_bringup.backends.hardware.file import load_hardware
from soccer_bringup.backends.hardware.safety.guard import Guard
from soccer_bringup.backends.hardware.urdf import controllers, urdf
from soccer_bringup.backends.hardware.vision.sightings import Vision
from soccer_bringup.backends.hardware.vision.ssl_vision import Receiver, packet_class

pytest.importorskip("google.protobuf", reason="camera packets need protobuf")

ROBOTS = "robots: {red_0: {id: 0, topic: a}, red_1: {id: 1, topic: b}}"
LEAST = f"pitch: vsss3\ncamera:\n{ROBOTS}\n"
FRAME = 0.05  # The longest that a hardware file allows.


@pytest.fixture
def described(tmp_path):
    def described(text=LEAST):
        (tmp_path / "lab.yaml").write_text(text)
        return load_hardware(str(tmp_path / "lab.yaml"))

    return described


def packet(yellow=(), balls=(), stamp=0.0, camera=0):
    """Of robots as (id, x, y, heading) and balls as (x, y), in metres."""
    made = packet_class()()
    frame = made.detection
    frame.t_capture, frame.camera_id = stamp, camera
    for number, x, y, heading in yellow:
        frame.robots_yellow.add(robot_id=number, x=1000 * x, y=1000 * y, orientation=heading)
    for x, y in balls:
        frame.balls.add(x=1000 * x, y=1000 * y)
    return made.SerializeToString()


def test_a_hardware_file_is_slow_and_stamped_unless_it_says_otherwise(described, tmp_path):
    (tmp_path / "small.yaml").write_text("base: vsss3\nplayers: 2\n")
    hardware = described("pitch: small.yaml\ncamera: {red: blue}\nrobots: {red_1: {id: 7, topic: a}, blue_0: {id: 7}}")
    assert hardware.speed_cap == 0.5 and hardware.pitch.players == 2
    assert [(each.index, each.marker) for each in hardware.robots] == [(1, "blue 7"), (2, "yellow 7")]
    assert [(each.name, each.drive) for each in hardware.driven] == [("red_1", "twist_stamped")]
    assert len(load_hardware("vsss3").driven) == 3


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (LEAST + "format: 2", "format: this release reads format 1"),
        (LEAST + "speed_cap: .nan", "speed_cap: expected a number"),
        (LEAST + "speedcap: 1", "did you mean 'speed_cap'"),
        (LEAST + "drive: wheels", "wheels_time_out: must be true"),
        (LEAST + "poses: {ball: c}", "either camera or poses"),
        (LEAST + "origin: [1, 2]", r"origin: expected \[x, y"),
        (LEAST.replace("camera:", "camera: {address: lab}"), "camera.address: expected an IPv4 address"),
        (LEAST.replace("camera:", "poses: {ball: c}"), "robots.red_0: id: unknown key"),
        (LEAST.replace("vsss3", "vss3"), "pitch: .*no such file"),
        (LEAST.replace("red_1", "red_3"), "robots.red_3: no such robot"),
        (LEAST.replace("id: 1", "id: 0"), "'yellow 0' is already used for red_0"),
        (LEAST.replace("topic: b", "topic: a"), "'a' is already used for red_0"),
        (LEAST.replace("topic: b", "topic: 1 b"), "robots.red_1: topic: expected a topic's name"),
        (LEAST.replace("topic: b", "topic: /red_1/teleop"), "robots.red_1: topic: .* is kept for driving by hand"),
        (LEAST + "buttons: /door", "buttons: expected a list of topics"),
        (LEAST + "buttons: [a]", "'a' is already used for a button"),
        ("pitch: vsss3\ncamera:\nrobots: {red_0: {id: 0}}", "none has a topic"),
    ],
)
def test_a_bad_hardware_file_is_refused_by_name(described, text, complaint):
    with pytest.raises(BadInput, match=f"lab.yaml: .*{complaint}"):
        described(text)


@pytest.fixture
def vision(described):
    log = []
    vision = Vision(described(), log.append)
    vision.log = log
    return vision


def test_a_packet_put_together_by_hand_from_the_leagues_field_numbers_is_read(vision):
    def single(number, value):
        return bytes([number << 3 | 5]) + struct.pack("<f", value)

    def nested(number, content):
        return bytes([number << 3 | 2, len(content)]) + content

    robot = single(1, 0.9) + b"\x10\x03" + single(3, 250) + single(4, -500) + single(5, 1.5) + single(6, 9)
    ball = single(1, 0.9) + b"\x10\x50" + single(3, -125) + single(4, 500)
    frame = b"\x08\x01\x11" + struct.pack("<d", 1.7e9) + b"\x20\x00" + nested(5, ball) + nested(7, robot)
    vision.add_packet(nested(1, frame) + nested(2, nested(1, b"\x08\xa8\x46\x10\xf0\x2e")), 1.0)
    assert vision.markers["blue 3"][:3] == (Vec(0.25, -0.5), 1.5, 1.0)
    assert vision.balls(0.0) == [(Vec(-0.125, 0.5), 1.0)]
    assert vision.log == ["vision: the camera's pitch is 9 by 6 m, and ours 1.5 by 1.3"]


def test_rubbish_changes_nothing_and_is_logged_once(vision):
    good, rng = packet([(0, 0.1, 0.2, 0.3)], [(0.4, 0.5)], stamp=5.0), random.Random(1)
    vision.add_packet(good, 1.0)
    before = dict(vision.markers)
    wild = [packet([(0, math.nan, 0, 0), (1, 0, 0, math.inf)], [(1e30, 0)], stamp=6.0 + each) for each in range(3)]
    for data in [good[:cut] for cut in range(len(good))] + [rng.randbytes(40) for _ in range(2000)] + wild:
        vision.add_packet(data, 1.1)
    assert vision.markers == before and vision.balls(1.0) == []
    assert len(vision.log) == 2 and "cut short" in vision.log[0] and "NaN" in vision.log[1]


def test_overlapping_cameras_give_one_steady_robot_and_one_ball(vision):
    for step in range(20):
        camera, at = step % 2, step / 120
        off = 0.02 * camera  # Their calibrations differ.
        vision.add_packet(packet([(0, off, 0, 0), (1 + camera, 0.5, 0, 0)], [(0.3 + off, 0)], 9 + at, camera), at)
        assert vision.markers["yellow 0"].position.x == 0
        assert [round(ball.x, 3) for ball, _ in vision.balls(at - 0.001)] == [0.3] * (camera == 0)
    vision.add_packet(packet([(0, 0.02, 0, 0)], [(0.32, 0)], 9.3, camera=1), 0.3)
    assert vision.markers["yellow 0"].at == 0.3 and len(vision.balls(0.2)) == 1 and len(vision.markers) == 3
    assert vision.log == ["vision: merging the pictures of several cameras"]


@pytest.mark.parametrize("clock", [-3600, 0.001, 3600])
def test_a_second_sender_of_one_cameras_packets_is_named_until_it_stops(vision, clock):
    for step in range(120):
        at = step / 60
        vision.add_packet(packet([(0, 0, 0, at)], stamp=1e6 + at), at, "vision")
        if step < 30:
            vision.add_packet(packet([(0, 0.5, 0, at)], stamp=1e6 + at + clock), at, "log")
        if 0 < step < 30:
            assert vision.conflicts(at) == ["camera 0 has more than one sender: log and vision"]
    assert not vision.conflicts(at)


def test_a_second_camera_a_second_route_and_a_restarted_vision_system_are_no_conflict(vision):
    for step in range(60):
        at = step / 60
        for route in ("wired", "wireless"):
            vision.add_packet(packet([(0, 0, 0, at)], stamp=1e6 + at), at, route)
        vision.add_packet(packet([(1, 0, 0, at)], stamp=1e6 + at, camera=1), at, "old" if step < 30 else "new")
        assert not vision.conflicts(at)


def test_a_repeated_or_late_packet_is_not_news_but_a_repeated_stamp_is(vision):
    for step in range(10):
        vision.add_packet(packet([(0, 0, 0, 0)], stamp=100 + step / 60), step / 60)
    vision.add_packet(packet([(0, 0, 0, 0)], stamp=100.15), 0.17)
    vision.add_packet(packet([(0, 0.5, 0, 0)], stamp=100.05), 0.18)
    assert vision.markers["yellow 0"].at == 0.15
    vision.add_packet(packet([(0, 0.01, 0, 0)], stamp=100.05), 0.19)
    assert vision.markers["yellow 0"].at == 0.19


@pytest.mark.parametrize("step", [-3600, 3600])
def test_pictures_are_used_again_after_the_cameras_clock_is_set(vision, step):
    for picture in range(600):
        at = picture / 60
        vision.add_packet(packet([(0, 0, 0, at)], stamp=1e6 + at + step * (at > 5)), at)
        assert vision.markers["yellow 0"].at > at - 0.02


@pytest.mark.parametrize(("pace", "stale"), [(0.97, True), (0.999, False)])
def test_pictures_that_fall_slowly_behind_become_stale_but_a_clock_may_drift(vision, pace, stale):
    for picture in range(2000):
        at = picture / 10
        vision.add_packet(packet([(0, 0, 0, at)], stamp=1e6 + pace * at), at)
    assert vision.markers["yellow 0"].at < 10 if stale else vision.markers["yellow 0"].at == at


def test_poses_are_brought_into_the_pitchs_frame(described):
    text = "pitch: vsss3\nposes: {ball: ball}\norigin: [2, 1, 90]\nrobots: {red_0: {pose: p, topic: a, turned: 45}}"
    vision = Vision(described(text), print)
    vision.add_pose("p", Vec(2.0, 1.5), math.pi, 7.0, 1.0)
    vision.add_pose("ball", Vec(1.75, 1.0), 0.0, 7.0, 1.0)
    assert (*vision.markers["p"].position, vision.markers["p"].heading) == pytest.approx(
        (0.5, 0, math.pi / 4), abs=1e-6
    )
    assert vision.balls(0.0)[0][0] == pytest.approx((0, 0.25), abs=1e-6)


def test_the_receiver_tells_how_long_a_packet_has_waited():
    with socket.socket(type=socket.SOCK_DGRAM) as camera:
        camera.bind(("127.0.0.1", 0))
        address = camera.getsockname()
        with pytest.raises(BadInput, match="camera: cannot listen"):
            Receiver(Camera(*address))
    receiver = Receiver(Camera(*address))
    time.sleep(0.05)  # Linux takes a moment to begin stamping.
    with socket.socket(type=socket.SOCK_DGRAM) as camera:
        camera.sendto(b"picture", address)
        port = camera.getsockname()[1]
    time.sleep(0.1)
    [(data, waited, sender)] = receiver.packets()
    receiver.close()
    assert data == b"picture" and waited >= 0.1 and sender == f"127.0.0.1:{port}"


class Lab:
    """Two robots that are seen and commanded in every frame, until something is done to the first."""

    def __init__(self, hardware):
        self.log, self.now, self.hung = [], 0.0, False
        self.vision = Vision(hardware, print)
        self.guard = Guard(hardware, self.vision.markers, self.log.append)
        self.seen, self.thinks, self.frozen, self.y, self.wanted = True, True, False, 0.0, Command(left=1.0, right=2.0)
        self.run(FRAME)

    def run(self, seconds):
        """Give each robot's last command."""
        for _ in range(round(seconds / FRAME)):
            self.now += FRAME
            first = [(0, 0.0, self.y, 0.0 if self.frozen else self.now)] * self.seen
            self.picture = self.picture if self.hung else packet([*first, (1, 0.3, 0.0, self.now)])
            self.vision.add_packet(self.picture, self.now)
            if self.thinks:
                self.guard.want(0, self.wanted, self.now)
            self.guard.want(1, Command(left=0.2, right=0.2), self.now)
            self.sent = [self.guard.allowed(index, self.now) for index in (0, 1)]
        return [(each.left, each.right) for each in self.sent]


DRIVING, HALTED = [(0.25, 0.5), (0.2, 0.2)], [(0, 0), (0.2, 0.2)]
FAULTS = {
    "not seen": ("seen", False),
    "no commands": ("thinks", False),
    "NaN": ("wanted", Command(left=math.nan, right=0.3)),
    "is NaN": ("wanted", Command(left=0.3, kick=math.inf)),
    "cannot be read": ("wanted", None),
    "off the pitch": ("y", 0.66),
    "very same pose": ("frozen", True),
}


@pytest.fixture
def lab(described):
    lab = Lab(described())
    assert lab.run(1) == [(0, 0), (0, 0)]  # Disarmed.
    lab.guard.arm(lab.now)
    assert lab.run(1) == DRIVING  # Capped, on the same curve.
    return lab


@pytest.mark.parametrize("words", FAULTS)
def test_a_fault_halts_its_robot_in_time_and_disarms_it_if_it_lasts(lab, words):
    name, faulty = FAULTS[words]
    sound = getattr(lab, name)
    for lasts, then in ((0.5, DRIVING), (1.5, HALTED)):
        setattr(lab, name, faulty)
        assert lab.run(0.25) == HALTED
        assert all(lab.run(FRAME) == HALTED for _ in range(round(lasts / FRAME)))
        setattr(lab, name, sound)
        assert lab.run(1) == then
    assert [words in line for line in lab.log] == [True, True] and "disarmed" in lab.log[1]
    assert lab.guard.arm(lab.now) == [] and lab.run(FRAME) == DRIVING


@pytest.mark.parametrize("speeds", [(0.05, 0.05), (0.5, 0.0)], ids=["slowly", "in jerks"])
def test_a_robot_does_not_creep_on_under_a_frozen_pose(lab, speeds):
    def drive(frames):
        for speed in speeds * (frames // 2):
            lab.wanted = Command(left=speed)
            yield lab.run(FRAME)

    assert [sent[0][0] for sent in drive(40)] == list(speeds) * 20
    lab.frozen = True
    assert list(drive(20))[14:] == [HALTED] * 6


def test_a_frozen_picture_halts_even_a_robot_that_stood_still(lab):
    lab.wanted = Command()
    lab.run(1)
    lab.hung = True
    lab.run(0.2)
    lab.wanted = Command(left=0.5)
    assert lab.run(FRAME) == [(0, 0), (0, 0)] and "red_0 halts: it is in a picture that has frozen" in lab.log


def test_the_emergency_stop_latches(lab):
    lab.guard.emergency_stop()
    assert lab.run(FRAME) == [(0, 0), (0, 0)]
    with pytest.raises(BadInput, match="latched"):
        lab.guard.arm(lab.now)
    lab.guard.release()
    assert lab.run(1) == [(0, 0), (0, 0)]
    lab.guard.arm(lab.now)
    assert lab.run(FRAME) == DRIVING


def test_robots_do_not_drive_on_after_the_program_was_suspended(lab):
    lab.now += 5
    assert lab.run(1) == [(0, 0), (0, 0)]


def test_a_robot_with_a_fault_is_not_armed(described):
    lab = Lab(described())
    lab.seen = False
    lab.run(1)
    assert lab.guard.arm(lab.now) == ["red_0 is not seen (yellow 0)"]
    lab.seen = True
    assert lab.run(0.5) == HALTED


@pytest.mark.parametrize(("pitch", "devices"), [("aiwc", (2.0, Dive.HOP, True)), ("vsss3", (0.0, Dive.NONE, False))])
def test_kicks_are_capped_and_go_only_to_robots_that_kick(described, pitch, devices):
    lab = Lab(described(LEAST.replace("vsss3", pitch)))
    lab.wanted = Command(kick=7.0, dive=Dive.HOP, dribble=True)
    lab.guard.arm(lab.now)
    lab.run(FRAME)
    assert (lab.sent[0].kick, lab.sent[0].dive, lab.sent[0].dribble) == devices


def test_the_shipped_urdf_and_controller_are_those_of_the_pitch():
    build, folder = load_pitch("vsss3").builds[1], config_folder() / "robot"
    assert (folder / "vsss.urdf").read_text() == urdf(build), "write it again with soccer urdf --pitch vsss3"
    assert (folder / "vsss_controllers.yaml").read_text() == controllers(build)
    drive = read_yaml(folder / "vsss_controllers.yaml")["/**/diff_drive_controller"]["ros__parameters"]
    robot = ElementTree.parse(folder / "vsss.urdf")
    left, right = (robot.find(f"joint[@name='{drive[f'{side}_wheel_names'][0]}']/origin") for side in ("left", "right"))
    assert float(left.get("xyz").split()[1]) - float(right.get("xyz").split()[1]) == drive["wheel_separation"]
    assert sum(float(mass.get("value")) for mass in robot.iter("mass")) == pytest.approx(build.mass)
    assert 0 < drive["cmd_vel_timeout"] <= 0.25
