"""The options that launch files and nodes share, checked alike as launch arguments and as ROS parameters."""

import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import voluptuous as vol

from soccer_brains.errors import BadInput, suggestion
from soccer_brains.files.reader import Validator, for_setting, number, one_of, validate
from soccer_brains.native import setting
from soccer_sim.match import MAX_DURATION, MAX_SEED

RESTARTS = 3


def _text(given: Any) -> str:
    if not isinstance(given, str):
        raise vol.Invalid(f"expected text, but ROS has read it as {given}; write a file's name as ./NAME")
    return given


class Option(NamedTuple):
    default: Any
    meaning: str
    check: Validator = _text


def _flag(default: bool, meaning: str) -> Option:
    return Option(default, meaning, for_setting(bool, setting(0, 1, meaning)))


def _namespace(given: Any) -> str:
    if not re.fullmatch(r"/?([A-Za-z]\w*(/|$))*", given, re.ASCII) or "__" in given or len(given) > 100:
        raise vol.Invalid(f"expected letters, digits and single underscores, starting with a letter, not '{given}'")
    return given.strip("/")


def _robots(given: Any) -> str:
    names = _text(given).replace(",", " ").lower().split()
    for name in names:
        if not re.fullmatch(r"(red|blue)(_\d+)?", name, re.ASCII):
            raise vol.Invalid(f"expected robots or sides, such as red_4,red_0 or blue, not '{name:.40}'")
    return ",".join(names)


def _restarts(given: Any) -> int:
    """It also takes true and false, as ROS's own `respawn` does."""
    return number(0, 100, int)({"true": RESTARTS, "false": 0}.get(str(given).lower(), given))


OPTIONS = {
    "red": Option("swarm", "The red team: a shipped name, a team file or FILE.py:Name"),
    "blue": Option("coach", "The blue team: a shipped name, a team file or FILE.py:Name"),
    "team": Option("swarm", "The team: a shipped name, a team file or FILE.py:Name"),
    "side": Option("red", "The side that it plays on: red or blue", one_of(("red", "blue"))),
    "pitch": Option("aiwc", "A shipped pitch or a pitch file"),
    "senses": Option("perfect", "What the players can see: perfect, camera, lab, onboard or a senses file"),
    "hardware": Option("", "The hardware file: the pitch, the camera and the real robots"),
    "seed": Option(0, "Seed of all that is random", number(0, MAX_SEED, int)),
    "duration": Option(600.0, "Playing time over both halves, in seconds", number(0.1, MAX_DURATION)),
    "lockstep": _flag(False, "Play each frame as soon as every robot has answered, so that the match is repeatable"),
    "speed": Option(1.0, "Seconds played for each real second, when not in lock-step", number(0.001, 1000)),
    "wait": Option(600.0, "Longest wait for all robots before kick-off, in seconds", number(0, MAX_DURATION)),
    "paused": _flag(False, "Start paused"),
    "stay": _flag(False, "Keep running after full time, ready for a reset"),
    "result": Option("", "A file to write the result to, as JSON"),
    "record": Option("", "A rosbag2 to record the match in: a folder, or one file NAME.mcap"),
    "force": _flag(False, "Overwrite the result file and the recording if they exist"),
    "outside": Option("", "Robots or sides to leave to your own nodes, such as red_4,red_0", _robots),
    "respawn": Option(RESTARTS, "How often a player that crashes is started again", _restarts),
    "params_file": Option("", "A ROS parameter file with tactic parameters"),
    "namespace": Option("", "Namespace of all nodes and topics, to run matches side by side", _namespace),
    "one_process": _flag(False, "Run the players and the simulator in one process"),
    "network": _flag(False, "Let other machines take part. Real robots on the same topics will move"),
    "viewer": _flag(True, "Serve the live page on 127.0.0.1"),
    "port": Option(0, "The live page's port; 0 takes a free one", number(0, 65535, int)),
    "operator_port": Option(0, "The port of the operator's page; 0 takes a free one", number(0, 65535, int)),
    "markers": _flag(True, "Publish TF and markers"),
    "rviz": _flag(False, "Start RViz"),
    "use_sim_time": _flag(True, "Have RViz follow the match's clock. The match's own nodes always do"),
    "colour": Option("blue", "The team's colour in the VSSS league: blue or yellow", one_of(("blue", "yellow"))),
    "travesim": _flag(False, "Send the wheel commands to TraveSim's port for the colour"),
    "wait_for_referee": _flag(False, "Stand still until the league's referee starts play"),
    "vision": Option("", "Address of the league simulator's states (224.0.0.1:10002)"),
    "commands": Option("", "Address of the league simulator's wheel commands (127.0.0.1:20011)"),
    "referee": Option("", "Address of the league referee's commands (224.5.23.2:10003)"),
    "placements": Option("", "Address of the league referee's placements (224.5.23.2:10004)"),
    "gui": _flag(True, "Show the match in Webots' window"),
    "webots_port": Option(0, "Webots' TCP port; 0 takes a free one", number(0, 65535, int)),
}
# Options that a launch file acts on. To a node they would mean nothing.
LAUNCH_ONLY: tuple[str, ...] = (
    "team",
    "side",
    "params_file",
    "namespace",
    "one_process",
    "network",
    "viewer",
    "markers",
    "rviz",
)
LAUNCH_ONLY += ("outside", "respawn")


def checked(name: str, given: Any) -> Any:
    """The option's value."""
    return validate(name, OPTIONS[name].check, given)


def refuse_unknown(given: Iterable[str], known: Collection[str], what: str) -> None:
    seen = set()
    for name in given:
        if name not in known:
            raise BadInput(f"{name}: unknown {what}{suggestion(name, known)}")
        if name in seen:
            raise BadInput(f"{name}: given twice")
        seen.add(name)


def user_path(given: str) -> Path:
    return Path(os.path.expanduser(given))  # Path's own raises for an unknown user.
