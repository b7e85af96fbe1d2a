"""Reads and checks a hardware file."""

import ipaddress
import math
import os
import re
from pathlib import Path
from typing import Any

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
from soccer_brains.observation import Command, robot_names
from soccer_brains.pitch import Pitch, RuleSet, Spot
from soccer_brains.senses import MAX_DELAY
from soccer_bringup.backends.hardware.description import (
    COLOURS,
    DRIVES,
    MAX_ID,
    POSES,
    RADIOS,
    SLOWEST_CAP,
    Camera,
    Hardware,
    Poses,
    Robot,
)
from soccer_bringup.backends.hardware.radio.packet import RADIO, TYPES, Receiver, address, layout_of
from soccer_bringup.backends.hardware.radio.ports import BITS, udp_address
from soccer_bringup.backends.hardware.trim import CALIBRATION, LONGEST_DELAY, UNTRIMMED, Trim

FORMAT = 1
LONGEST_FRAME = 0.05  # The guard runs once a frame, and must halt a robot within 0.25 s.


def load_hardware(name: str) -> Hardware:
    """The shipped example or the hardware file of that name."""
    if not name:
        raise BadInput(f"hardware: missing; copy {shipped('hardware')['vsss3']} and describe your robots in it")
    path = locate("hardware", name)
    data = validate(path, _FILE, read_yaml(path))
    if ("camera" in data) == ("poses" in data):
        raise BadInput(f"{path}: expected either camera or poses")
    pitch_name, pitch = _pitch(path, data["pitch"])
    fitted, radio = read_calibration(pitch_name), data.get("radio")
    if "delay" in fitted:
        data.setdefault("delay", fitted["delay"])
    if radio:
        data |= {"packet": layout_of(radio), "baud": radio.get("baud", Hardware._field_defaults["baud"])}
    camera = Camera(**data["camera"]) if "camera" in data else None
    x, y, degrees = data.get("origin", (0.0, 0.0, 0.0))
    hardware = Hardware(
        pitch_name,
        pitch,
        robots=tuple(_robot(path, data, name, pitch, camera, fitted) for name in data["robots"]),
        camera=camera,
        poses=None if camera else Poses(**data["poses"]),
        origin=Spot(Vec(x, y), math.radians(degrees)),
        **{key: data[key] for key in Hardware._field_defaults if key in data},
    )
    _check_together(path, hardware, data.get("wheels_time_out", False))
    for station in {robot.address for robot in hardware.driven} - {""}:
        _check_station(path, hardware, [robot for robot in hardware.driven if robot.address == station])
    return hardware


def read_calibration(pitch_name: str) -> dict[str, Any]:
    """What `soccer calibrate` has written into that pitch file."""
    path = locate("pitches", pitch_name)
    return validate(f"{path}: calibration", CALIBRATION, read_yaml(path).get("calibration"))


def _pitch(path: Path, given: str) -> tuple[str, Pitch]:
    """A path starts from the hardware file's folder."""
    name = given if given in shipped("pitches") else str(path.absolute().parent / os.path.expanduser(given))
    try:
        return name, load_pitch(name)
    except BadInput as error:
        raise BadInput(f"{path}: pitch: {error}") from None


def _robot(path: Path, data: dict[str, Any], name: Any, pitch: Pitch, camera: Camera | None, fitted: Any) -> Robot:
    names, place = robot_names(pitch.players), f"{path}: robots.{name}"
    if name not in names:
        raise BadInput(f"{place}: no such robot on this pitch{suggestion(name, names)}")
    seen_by = {"id": number(0, MAX_ID, int)} if camera else {"pose": _topic}
    given = validate(place, section(seen_by | _ROBOT, required=seen_by), data["robots"][name])
    side, shirt = divmod(names.index(name), pitch.players)
    drive, trim = given.get("drive", data.get("drive", "twist_stamped")), fitted.get("robots", {}).get(name, {})
    return Robot(
        name,
        names.index(name),
        pitch.builds[shirt],
        marker=f"{COLOURS[COLOURS.index(camera.red) ^ side]} {given['id']}" if camera else given["pose"],
        turned=math.radians(given.get("turned", 0.0)),
        topic=given.get("topic", ""),
        drive=drive,
        address=_station(place, given, drive, data.get("radio")),
        radio_id=given.get("radio_id", 0),
        trim=UNTRIMMED._replace(**{key: trim[key] for key in Trim._fields if key in trim}),
        drive_axle=trim.get("drive_axle", pitch.builds[shirt].axle),
    )


def _station(place: str, given: dict[str, Any], drive: str, radio: dict[str, Any] | None) -> str:
    """The address of the robot's base station, or "" if it has none."""
    for key in given.keys() & ({"topic"} if drive in RADIOS else {"radio_id", "address"}):
        raise BadInput(f"{place}: {key}: does not go with drive: {drive}")
    if not given.keys() & {"radio_id", "address"}:
        return ""
    if not radio or not (found := given.get("address", radio.get("address"))):
        raise BadInput(f"{place}: drive: {drive} needs a section 'radio' with an address, a packet and a scale")
    if drive == "serial":
        if not os.path.isabs(found := os.path.expanduser(found)):
            raise BadInput(f"{place}: address: expected a device, such as /dev/ttyUSB0, not '{found}'")
        return found
    try:
        return "{}:{}".format(*udp_address(found))
    except ValueError:
        raise BadInput(f"{place}: address: expected ADDRESS:PORT, such as 192.168.4.1:4210, not '{found}'") from None


def _check_together(path: Path, hardware: Hardware, wheels_time_out: bool) -> None:
    frame = hardware.pitch.frame
    if not hardware.driven:
        raise BadInput(f"{path}: robots: none has a topic or a radio_id to be driven by")
    if frame > LONGEST_FRAME:
        raise BadInput(f"{path}: pitch: its frame of {frame:g} s is more than the {LONGEST_FRAME} s that is safe")
    if hardware.delay / frame > MAX_DELAY - 1:
        raise BadInput(f"{path}: delay: {hardware.delay:g} is more than {MAX_DELAY - 1} of this pitch's frames")
    if hardware.referee and hardware.pitch.rules.name != RuleSet.VSSS:
        raise BadInput(f"{path}: referee: needs a pitch with the league's rules, such as vsss3")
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
        if robot.address and not wheels_time_out:
            raise BadInput(
                f"{path}: wheels_time_out: must be true with drive: {robot.drive}. Nothing here can stop a robot whose "
                "radio is unplugged, so first make each robot stop by itself when its commands do"
            )


def _check_station(path: Path, hardware: Hardware, robots: list[Robot]) -> None:
    """Refuse packets that cannot tell these robots apart, cannot hold their speeds, or overload a serial line."""
    layout, cap = hardware.packet, hardware.speed_cap
    assert layout
    ids = [TYPES[field.type][2] for field in layout.fields if field.name == "id"]
    if len(robots) > 1 and not (ids or layout.repeated):
        raise BadInput(f"{path}: radio.packet: needs an id, since {robots[0].name} and {robots[1].name} share a radio")
    owners: dict[int, str] = {}
    for robot in robots:
        place = f"{path}: robots.{robot.name}: radio_id: {robot.radio_id}"
        if owners.setdefault(robot.radio_id, robot.name) != robot.name:
            raise BadInput(f"{place} is already used for {owners[robot.radio_id]}")
        if any(robot.radio_id > most for most in ids):
            raise BadInput(f"{place} does not fit the packet's id")
        if (fastest := layout.fastest(robot.drive_axle)) < min(cap, robot.build.top_speed):
            raise BadInput(
                f"{path}: radio.packet: holds speeds up to {fastest:.3g} m/s either way, and speed_cap is {cap:g}; "
                "check the types, scale, turn_scale and zero"
            )
    packets = layout.packets(
        [(Receiver(each.radio_id, each.drive_axle), Command(left=-cap, right=-cap)) for each in robots]
    )
    needed = BITS * sum(map(len, packets)) / hardware.pitch.frame
    if robots[0].drive == "serial" and needed > hardware.baud:
        raise BadInput(f"{path}: radio.baud: {hardware.baud} is too slow; a command in each frame needs {needed:.0f}")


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


def _referee(given: Any) -> str:
    try:
        return "{}:{}".format(*udp_address(_text(given)))
    except ValueError:
        raise vol.Invalid(f"expected ADDRESS:PORT, such as 224.5.23.2:10003, not '{given}'") from None


def _origin(given: Any) -> list[float]:
    if not isinstance(given, list) or len(given) != 3:
        raise vol.Invalid("expected [x, y, heading in degrees]")
    return [number(-1000, 1000)(each) for each in given]


def _names(given: Any) -> dict[Any, Any]:
    if not isinstance(given, dict):
        raise vol.Invalid("expected a line for each robot, such as 'red_0: {id: 0, topic: /red_0/base/cmd_vel}'")
    return given


_DRIVE = one_of((*DRIVES, *RADIOS))
_ROBOT = {
    "topic": _topic,
    "drive": _DRIVE,
    "turned": number(-360, 360),
    "radio_id": number(0, 2**31, int),
    "address": address,
}
_FILE = section(
    {
        **header_keys(FORMAT),
        "pitch": _text,
        "camera": section(
            {"address": _address, "port": number(1, 65535, int), "interface": _address, "red": one_of(COLOURS)}
        ),
        "poses": section({"ball": _topic, "type": one_of(POSES)}, required=["ball"]),
        "origin": _origin,
        "speed_cap": number(SLOWEST_CAP, 10),
        "kick_cap": number(0, 30),
        "delay": number(0, LONGEST_DELAY),
        "position_noise": number(0, 0.2),
        "heading_noise": number(0, 0.5),
        "drive": _DRIVE,
        "radio": RADIO,
        "referee": _referee,
        "wheels_time_out": for_setting(bool, setting(0, 1, "")),
        "buttons": _topics,
        "robots": _names,
    },
    required=["pitch", "robots"],
)
