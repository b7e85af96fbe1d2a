"""The hardware file: which robots there are, how they are seen and how they are driven."""

import ipaddress
import math
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

import voluptuous as vol

from soccer_brains.errors import BadInput, suggestion
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.reader import (
    for_setting,
    header_keys,
    locate,
    number,
    one_of,
    read_yaml,
    section,
    shipped,
    validate,
)
from soccer_brains.geometry import Vec
from soccer_brains.native import setting
from soccer_brains.observation import robot_names
from soccer_brains.pitch import Build, Pitch, Spot
from soccer_brains.senses import MAX_DELAY

FORMAT = 1
LONGEST_FRAME = 0.05  # The guard runs once a frame, and must halt a robot within 0.25 s.
MAX_ID = 255
COLOURS = ("yellow", "blue")
DRIVES = {
    "twist_stamped": "geometry_msgs/msg/TwistStamped",
    "twist": "geometry_msgs/msg/Twist",
    "wheels": "std_msgs/msg/Float64MultiArray",
}
POSES = {
    "pose_stamped": "geometry_msgs/msg/PoseStamped",
    "pose_with_covariance_stamped": "geometry_msgs/msg/PoseWithCovarianceStamped",
    "transform_stamped": "geometry_msgs/msg/TransformStamped",
}


class Camera(NamedTuple):
    """The address on which SSL-Vision's packets arrive."""

    address: str = "224.5.23.2"
    port: int = 10006
    interface: str = "0.0.0.0"  # The address of the network card on which to join a multicast group.
    red: str = "yellow"  # The colour that red wears.


class Poses(NamedTuple):
    """Pose topics in place of a camera."""

    ball: str
    type: str = "pose_stamped"


class Robot(NamedTuple):
    name: str
    index: int  # type: ignore[assignment]  # In an observation.
    build: Build
    marker: str  # Its id in the vision system: a colour and an id, such as "yellow 2", or a pose topic.
    turned: float  # The angle from its front to the marker's, anticlockwise.
    topic: str  # The topic of its commands. It is empty for a robot that is tracked and not driven.
    drive: str


class Hardware(NamedTuple):
    pitch_name: str  # As `load_pitch` takes it.
    pitch: Pitch
    robots: tuple[Robot, ...]
    camera: Camera | None
    poses: Poses | None
    origin: Spot  # The centre spot, and the way that red attacks first, in the frame of the camera or the poses.
    speed_cap: float = 0.5
    kick_cap: float = 2.0
    delay: float = 0.06
    position_noise: float = 0.002
    heading_noise: float = 0.02
    buttons: tuple[str, ...] = ()  # Topics of emergency stop buttons that must never fall silent.

    @property
    def driven(self) -> list[Robot]:
        return [robot for robot in self.robots if robot.topic]

    @property
    def driven_sides(self) -> list[int]:
        return sorted({robot.index // self.pitch.players for robot in self.driven})


def load_hardware(name: str) -> Hardware:
    """The shipped example or the hardware file of that name."""
    if not name:
        raise BadInput(f"hardware: missing; copy {shipped('hardware')['vsss3']} and describe your robots in it")
    path = locate("hardware", name)
    data = validate(path, _FILE, read_yaml(path))
    if ("camera" in data) == ("poses" in data):
        raise BadInput(f"{path}: expected either camera or poses")
    pitch_name, pitch = _pitch(path, data["pitch"])
    camera = Camera(**data["camera"]) if "camera" in data else None
    x, y, degrees = data.get("origin", (0.0, 0.0, 0.0))
    hardware = Hardware(
        pitch_name,
        pitch,
        robots=tuple(_robot(path, data, name, pitch, camera) for name in data["robots"]),
        camera=camera,
        poses=None if camera else Poses(**data["poses"]),
        origin=Spot(Vec(x, y), math.radians(degrees)),
        **{key: data[key] for key in Hardware._field_defaults if key in data},
    )
    _check_together(path, hardware, data.get("wheels_time_out", False))
    return hardware


def _pitch(path: Path, given: str) -> tuple[str, Pitch]:
    """A path starts from the hardware file's folder."""
    name = given if given in shipped("pitches") else str(path.absolute().parent / os.path.expanduser(given))
    try:
        return name, load_pitch(name)
    except BadInput as error:
        raise BadInput(f"{path}: pitch: {error}") from None


def _robot(path: Path, data: dict[str, Any], name: Any, pitch: Pitch, camera: Camera | None) -> Robot:
    names, place = robot_names(pitch.players), f"{path}: robots.{name}"
    if name not in names:
        raise BadInput(f"{place}: no such robot on this pitch{suggestion(name, names)}")
    seen_by = {"id": number(0, MAX_ID, int)} if camera else {"pose": _topic}
    given = validate(place, section(seen_by | _ROBOT, required=seen_by), data["robots"][name])
    side, shirt = divmod(names.index(name), pitch.players)
    return Robot(
        name,
        names.index(name),
        pitch.builds[shirt],
        marker=f"{COLOURS[COLOURS.index(camera.red) ^ side]} {given['id']}" if camera else given["pose"],
        turned=math.radians(given.get("turned", 0.0)),
        topic=given.get("topic", ""),
        drive=given.get("drive", data.get("drive", "twist_stamped")),
    )


def _check_together(path: Path, hardware: Hardware, wheels_time_out: bool) -> None:
    frame = hardware.pitch.frame
    if not hardware.driven:
        raise BadInput(f"{path}: robots: none has a topic to be driven on")
    if frame > LONGEST_FRAME:
        raise BadInput(f"{path}: pitch: its frame of {frame:g} s is more than the {LONGEST_FRAME} s that is safe")
    if hardware.delay / frame > MAX_DELAY - 1:
        raise BadInput(f"{path}: delay: {hardware.delay:g} is more than {MAX_DELAY - 1} of this pitch's frames")
    owners = {hardware.poses.ball: "the ball"} if hardware.poses else {}
    owners |= dict.fromkeys(hardware.buttons, "a button")
    for robot in hardware.robots:
        if re.search(r"(^|/)(red|blue)_\d+/teleop$", robot.topic):
            raise BadInput(f"{path}: robots.{robot.name}: topic: '{robot.topic}' is kept for driving by hand")
        for used in filter(None, (robot.marker, robot.topic)):
            if used in owners:
                raise BadInput(f"{path}: robots.{robot.name}: '{used}' is already used for {owners[used]}")
            owners[used] = robot.name
        if robot.topic and robot.drive == "wheels" and not wheels_time_out:
            raise BadInput(
                f"{path}: wheels_time_out: must be true with drive: wheels. forward_command_controller holds its last "
                "speeds for ever, so first make each robot stop by itself when its commands do"
            )


def _text(given: Any) -> str:
    if not isinstance(given, str) or not given.strip():
        raise vol.Invalid(f"expected a name, not '{given}'")
    return given.strip()


def _topic(given: Any) -> str:
    if not re.fullmatch(r"/?[A-Za-z_]\w*(/[A-Za-z_]\w*)*", _text(given), re.ASCII) or len(given) > 200:
        raise vol.Invalid(f"expected a topic's name, such as /red_1/base/cmd_vel, not '{given}'")
    return given.strip()


def _topics(given: Any) -> tuple[str, ...]:
    if not isinstance(given, list):
        raise vol.Invalid("expected a list of topics, such as [/door/emergency_stop]")
    return tuple(map(_topic, given))


def _address(given: Any) -> str:
    try:
        return str(ipaddress.IPv4Address(str(given).strip()))
    except ValueError:
        raise vol.Invalid(f"expected an IPv4 address, such as 224.5.23.2, not '{given}'") from None


def _origin(given: Any) -> list[float]:
    if not isinstance(given, list) or len(given) != 3:
        raise vol.Invalid("expected [x, y, heading in degrees]")
    return [number(-1000, 1000)(each) for each in given]


def _names(given: Any) -> dict[Any, Any]:
    if not isinstance(given, dict):
        raise vol.Invalid("expected a line for each robot, such as 'red_0: {id: 0, topic: /red_0/base/cmd_vel}'")
    return given


_ROBOT = {"topic": _topic, "drive": one_of(DRIVES), "turned": number(-360, 360)}
_FILE = section(
    {
        **header_keys(FORMAT),
        "pitch": _text,
        "camera": section(
            {"address": _address, "port": number(1, 65535, int), "interface": _address, "red": one_of(COLOURS)}
        ),
        "poses": section({"ball": _topic, "type": one_of(POSES)}, required=["ball"]),
        "origin": _origin,
        "speed_cap": number(0.05, 10),
        "kick_cap": number(0, 30),
        "delay": number(0, 0.3),
        "position_noise": number(0, 0.2),
        "heading_noise": number(0, 0.5),
        "drive": one_of(DRIVES),
        "wheels_time_out": for_setting(bool, setting(0, 1, "")),
        "buttons": _topics,
        "robots": _names,
    },
    required=["pitch", "robots"],
)
