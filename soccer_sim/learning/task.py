"""The learning task: the options that both environments take."""

from os import PathLike
from typing import Any, NamedTuple

import numpy as np
import voluptuous as vol
from gymnasium import spaces

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.reader import number, one_of, section, validate
from soccer_brains.files.team_file import load_team
from soccer_brains.observation import Side, robot_name
from soccer_brains.pitch import Pitch
from soccer_brains.policy import WHEELS, Policy, feature_names
from soccer_brains.policy.controls import CHECKS, skill_count
from soccer_brains.policy.features import state_names
from soccer_brains.team.lineup import Team

MAX_EPISODE = 3600.0
DEFAULTS = {
    "red": "swarm",
    "blue": "chaser",
    "learners": "red",
    "pitch": "aiwc",
    "controls": Policy.controls,
    "frame_skip": Policy.frame_skip,
    "duration": 60.0,
    "end_on_goal": True,
    "start": "kick_off",
    "progress_reward": 0.0,
    "approach_reward": 0.0,
}


class Learner(NamedTuple):
    side: Side
    shirt: int


class Task(NamedTuple):
    red: Team
    blue: Team
    learners: dict[str, Learner]  # By name, in the order of the robots.
    pitch: Pitch
    controls: str
    frame_skip: int
    duration: float
    end_on_goal: bool
    start: str
    progress_reward: float
    approach_reward: float

    def observation_space(self) -> spaces.Box:
        return _box(len(feature_names(self.pitch.players)))

    def state_space(self) -> spaces.Box:
        return _box(len(state_names(self.pitch.players)))

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(skill_count(self.pitch.players)) if self.controls == "skills" else _box(len(WHEELS))


def _box(size: int) -> spaces.Box:
    return spaces.Box(-1.0, 1.0, (size,), np.float32)


def new_task(options: dict[str, Any]) -> Task:
    given = validate("", _OPTIONS, DEFAULTS | {name: plain(each) for name, each in options.items()})
    players = given["pitch"].players
    learners = validate("learners", lambda names: _learners(names, players), given["learners"])
    return Task(**given | {"learners": learners})


def plain(given: Any) -> Any:
    """Convert a numpy scalar to a Python one."""
    return given.item() if isinstance(given, np.generic) else given


def _learners(given: Any, players: int) -> dict[str, Learner]:
    robots = {robot_name(side, shirt): Learner(side, shirt) for side in Side for shirt in range(players)}
    groups = {name: [name] for name in robots} | {"all": list(robots)}
    for side in Side:
        team = [name for name, robot in robots.items() if robot.side == side]
        groups |= {side.name.lower(): team, f"{side.name.lower()}_outfield": team[1:]}
    names = [given] if isinstance(given, str) else given
    if not isinstance(names, list | tuple | set) or not names:
        raise vol.Invalid("expected a name such as 'red' or 'red_4', or a list of them")
    chosen = {robot for name in names for robot in groups[one_of(groups)(name)]}
    return {name: robot for name, robot in robots.items() if name in chosen}


def _loaded(kind: type, load: Any) -> Any:
    def check(given: Any) -> Any:
        if not isinstance(given, kind | str | PathLike):
            raise vol.Invalid(f"expected a name, a file or a {kind.__name__}")
        try:
            return given if isinstance(given, kind) else load(str(given))
        except BadInput as error:
            raise vol.Invalid(str(error)) from None

    return check


_OPTIONS = section(
    {
        "red": _loaded(Team, load_team),
        "blue": _loaded(Team, load_team),
        "learners": object,
        "pitch": _loaded(Pitch, load_pitch),
        **CHECKS,
        "duration": number(0.1, MAX_EPISODE),
        "end_on_goal": vol.All(bool, msg="expected True or False"),
        "start": one_of(("kick_off", "scattered")),
        "progress_reward": number(-1000, 1000),
        "approach_reward": number(-1000, 1000),
    }
)
