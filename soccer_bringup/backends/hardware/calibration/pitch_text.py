"""The pitch file that a calibration gives: the one in use, with the fitted values laid over it."""

import io
from typing import Any

from ruamel.yaml import YAML

from soccer_brains.files.pitch_file import FORMAT, role_of
from soccer_brains.files.reader import locate, merged, read_yaml, shipped
from soccer_brains.pitch import Build
from soccer_bringup.backends.hardware.calibration.robot_fit import RobotFit
from soccer_bringup.backends.hardware.description import Hardware, Robot
from soccer_bringup.backends.hardware.file import read_calibration
from soccer_bringup.backends.hardware.trim import Trim

HEADER = "# Written by `soccer calibrate`. Name it as the hardware file's pitch.\n"


def pitch_text(hardware: Hardware, robot: Robot | None, fit: RobotFit, ball: dict[str, float]) -> str:
    name = hardware.pitch_name
    data = {"format": FORMAT, "base": name} if name in shipped("pitches") else read_yaml(locate("pitches", name))
    changes: dict[str, Any] = {"ball": _rounded(ball)} if ball else {}
    if robot and fit.values:
        values = _rounded(fit.values)
        # A robot's own controller keeps its axle, so the commands of all keep theirs too.
        trims = {each.name: {"drive_axle": each.drive_axle} for each in hardware.driven}
        trims[robot.name] |= {key: values[key] for key in Trim._fields if key in values}
        changes["robots"] = {role: _build(robot.build, values, fit.fastest) for role in _roles(hardware, robot)}
        changes["calibration"] = {key: values[key] for key in ("delay",) if key in values} | {"robots": trims}
    yaml, text = YAML(typ="safe"), io.StringIO()
    yaml.representer.sort_base_mapping_type_on_output, yaml.width = False, 120
    yaml.dump(merged(data, changes), text)
    return HEADER + text.getvalue()


def _rounded(values: dict[str, float]) -> dict[str, float]:
    return {key: round(float(f"{value:.3g}"), 4) for key, value in values.items()}


def _build(old: Build, values: dict[str, float], fastest: float) -> dict[str, float]:
    """A top speed that was not reached is at least the fastest that was seen."""
    build = {key: value for key, value in values.items() if key in Build.settings}
    build.setdefault("top_speed", max(old.top_speed, round(fastest, 2)))
    build["braking"] = max(build.get("braking", old.braking), build.get("acceleration", old.acceleration))
    return build


def _roles(hardware: Hardware, robot: Robot) -> list[str]:
    """The robot's role, and each other that has robots of its size and weight, none of which has been calibrated."""
    pitch, done = hardware.pitch, read_calibration(hardware.pitch_name).get("robots", {})
    roles = [role_of(pitch, shirt).name.lower() for shirt in range(pitch.players)]
    taken = {roles[each.index % pitch.players] for each in hardware.robots if "gain" in done.get(each.name, ())}
    own, kind = roles[robot.index % pitch.players], (robot.build.size, robot.build.mass)
    alike = (role for role, build in zip(roles, pitch.builds, strict=True) if (build.size, build.mass) == kind)
    return [role for role in dict.fromkeys(alike) if role == own or role not in taken]
