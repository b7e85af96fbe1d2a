"""The options that launch files and nodes share, checked alike as launch arguments and as ROS parameters."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import voluptuous as vol

from soccer_brains.files.reader import BadInput, Validator, for_setting, number, one_of, validate
from soccer_brains.native import setting
from soccer_bringup.cli.options import check_output
from soccer_sim.match import MAX_DURATION, MAX_SEED


class Option(NamedTuple):
    default: Any
    meaning: str
    check: Validator = str


def _flag(default: bool, meaning: str) -> Option:
    return Option(default, meaning, for_setting(bool, setting(0, 1, meaning)))


def _namespace(given: Any) -> str:
    if not re.fullmatch(r"/?([A-Za-z]\w*(/|$))*", given, re.ASCII) or len(given) > 100:
        raise vol.Invalid(f"expected letters, digits and underscores, starting with a letter, not '{given}'")
    return given.strip("/")


OPTIONS = {
    "red": Option("swarm", "The red team: a shipped name or a team file"),
    "blue": Option("coach", "The blue team: a shipped name or a team file"),
    "team": Option("swarm", "The team: a shipped name or a team file"),
    "side": Option("red", "The side that it plays on: red or blue", one_of(("red", "blue"))),
    "pitch": Option("aiwc", "A shipped pitch or a pitch file"),
    "senses": Option("perfect", "What the players can see: perfect, camera, onboard or a senses file"),
    "hardware": Option("", "The hardware file: the pitch, the camera and the real robots"),
    "seed": Option(0, "Seed of all that is random", number(0, MAX_SEED, int)),
    "duration": Option(600.0, "Playing time over both halves, in seconds", number(0.1, MAX_DURATION)),
    "lockstep": _flag(False, "Play each frame as soon as every robot has answered, so that the match is repeatable"),
    "speed": Option(1.0, "Seconds played for each real second, when not in lock-step", number(0.001, 1000)),
    "wait": Option(600.0, "Longest wait for all robots before kick-off, in seconds", number(0, MAX_DURATION)),
    "paused": _flag(False, "Start paused"),
    "stay": _flag(False, "Keep running after full time, ready for a reset"),
    "result": Option("", "A file to write the result to, as JSON"),
    "force": _flag(False, "Overwrite the result file if there is one"),
    "params_file": Option("", "A ROS parameter file with tactic parameters"),
    "namespace": Option("", "Namespace of all nodes and topics, to run matches side by side", _namespace),
    "one_process": _flag(False, "Run the players and the simulator in one process"),
    "network": _flag(False, "Let other machines take part. Real robots on the same topics will move"),
    "viewer": _flag(True, "Serve the live page on 127.0.0.1"),
    "port": Option(0, "The live page's port; 0 takes a free one", number(0, 65535, int)),
    "markers": _flag(True, "Publish TF and markers"),
    "rviz": _flag(False, "Start RViz"),
}


def checked(name: str, given: Any) -> Any:
    """The option's value. Numbers may be given as text."""
    option = OPTIONS[name]
    if isinstance(given, str) and type(option.default) in (int, float):
        with suppress(ValueError):
            given = int(given) if given.isdecimal() else float(given)
    return validate(name, option.check, given)


def result_path(given: str, force: bool) -> Path | None:
    """Refuse, before the match, a file that cannot be written or that holds something."""
    if not given:
        return None
    path = Path(given).expanduser()
    check_output("result", path)
    if path.is_dir():
        raise BadInput(f"result: {path} is a folder")
    if occupied(path) and not force:
        raise BadInput(f"result: {path} exists; choose another name, or add force:=true")
    return path


def occupied(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0
