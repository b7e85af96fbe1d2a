"""The learning task: the options that all environments take."""

from os import PathLike
from typing import Any, NamedTuple

import numpy as np
import voluptuous as vol
from gymnasium import spaces

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.policy_file import CHECKS
from soccer_brains.files.reader import number, one_of, section, validate
from soccer_brains.files.senses_file import load_senses
from soccer_brains.files.team_file import load_team
from soccer_brains.observation import Phase, Side, robot_name, robot_names
from soccer_brains.pitch import Pitch
from soccer_brains.policy import Policy, feature_names
from soccer_brains.policy.controls import action_count
from soccer_brains.policy.features import state_names
from soccer_brains.senses import Senses
from soccer_brains.team.lineup import Team, check_shirts
from soccer_sim.learning.rewards import EVENTS, TERMS
from soccer_sim.learning.starts import Start
from soccer_sim.physics.scene import Scene
from soccer_sim.scenario import Scenario

MAX_EPISODE = 3600.0
DEFAULTS: dict[str, Any] = {
    "red": "swarm",
    "blue": "chaser",
    "learners": "red",
    "robots": "all",
    "players": None,
    "pitch": "aiwc",
    "senses": "perfect",
    "controls": Policy.controls,
    "frame_skip": Policy.frame_skip,
    "duration": 60.0,
    "fouls": True,
    "end_on_goal": True,
    "end_on": (),
    "start": "kick_off",
    "reward": {},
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
    absent: int  # A bit mask of robots.
    pitch: Pitch
    senses: Senses
    controls: str
    frame_skip: int
    duration: float
    fouls: bool
    end_on: tuple[str, ...]
    start: Start
    scenarios: tuple[Scene, ...]
    reward: dict[str, float]

    @property
    def team_names(self) -> list[str]:
        learning = {each.side for each in self.learners.values()}
        return ["learners" if side in learning else (self.red, self.blue)[side].name for side in Side]

    @property
    def steps_a_second(self) -> int:
        return max(round(1.0 / (self.frame_skip * self.pitch.frame)), 1)

    def observation_space(self) -> spaces.Box:
        return _box(len(feature_names(self.pitch.players)))

    def state_space(self) -> spaces.Box:
        return _box(len(state_names(self.pitch.players)))

    def action_space(self) -> spaces.Space[Any]:
        count = action_count(self.controls, self.pitch.players)
        return spaces.Discrete(count) if self.controls == "skills" else _box(count)


def _box(size: int) -> spaces.Box:
    return spaces.Box(-1.0, 1.0, (size,), np.float32)


def new_task(options: dict[str, Any]) -> Task:
    given = validate("", _OPTIONS, DEFAULTS | {name: plain(each) for name, each in options.items()})
    pitch = given["pitch"]
    check_shirts([given["red"], given["blue"]], pitch)
    scenarios = validate("start", lambda start: _scenarios(start, pitch), given["start"])
    present = _present(given, scenarios)
    learners = validate("learners", lambda names: _learners(names, present, pitch.players), given["learners"])
    usual_reward = {"goal": 1.0, "conceded": -1.0}
    usual_reward |= {"progress": given["progress_reward"], "approach": given["approach_reward"]}
    worked_out = {
        "learners": learners,
        "absent": sum(1 << index for index, name in enumerate(robot_names(pitch.players)) if name not in present),
        "senses": validate("senses", _loaded(Senses, lambda name: load_senses(name, pitch)), given["senses"]),
        "end_on": (*given["end_on"], *(("goal", "conceded") if given["end_on_goal"] else ())),
        "start": Start.SCENARIO if scenarios else Start[validate("start", one_of(_STARTS), given["start"]).upper()],
        "scenarios": tuple(scenario.scene.copy() for scenario in scenarios),
        "reward": usual_reward | given["reward"],
    }
    return Task(**{name: (given | worked_out)[name] for name in Task._fields})


def plain(given: Any) -> Any:
    """Convert a numpy scalar to a Python one."""
    return given.item() if isinstance(given, np.generic) else given


def _scenarios(start: Any, pitch: Pitch) -> list[Scenario]:
    if isinstance(start, str):
        return []
    scenarios = list(start) if isinstance(start, list | tuple) else [start]
    if not scenarios or not all(isinstance(each, Scenario) for each in scenarios):
        raise vol.Invalid(f"expected one of {', '.join(_STARTS)}, a Scenario or a list of them")
    for each in scenarios:
        if any(getattr(each.pitch, name) != getattr(pitch, name) for name in ("players", "length", "width")):
            raise vol.Invalid("the scenario is on another pitch; give the same `pitch` to both")
        if each.phase in (Phase.STOPPED, Phase.FULL_TIME) or each.scene.game.half != 1:
            raise vol.Invalid("the scenario must be in play or at a set piece, in its first half")
        if each.removed != scenarios[0].removed:
            raise vol.Invalid("the scenarios must all have the same robots on the pitch")
    return scenarios


def _present(given: dict[str, Any], scenarios: list[Scenario]) -> set[str]:
    """The names of the robots that are on the pitch."""
    most = given["pitch"].players
    present = set(validate("robots", lambda names: _robots(names, most), given["robots"]))
    if given["players"] is not None:
        count = validate("players", number(1, most, int), given["players"])
        shirts = [most - 1] if count == 1 else [0, *range(most - count + 1, most)]
        present &= {robot_name(side, shirt) for side in Side for shirt in shirts}
    return present - set(scenarios[0].removed if scenarios else ())


def _learners(names: Any, present: set[str], players: int) -> dict[str, Learner]:
    chosen = _robots(names, players)
    named = {name.strip().lower() for name in ([names] if isinstance(names, str) else names)}
    if missing := sorted(named & chosen.keys() - present) or ([] if chosen.keys() & present else sorted(named)):
        raise vol.Invalid(f"{missing[0]} is not on the pitch")
    return {name: robot for name, robot in chosen.items() if name in present}


def _robots(given: Any, players: int) -> dict[str, Learner]:
    robots = {robot_name(side, shirt): Learner(side, shirt) for side in Side for shirt in range(players)}
    groups = {name: [name] for name in robots} | {"all": list(robots)}
    for side in Side:
        colour, team = side.name.lower(), [name for name, robot in robots.items() if robot.side == side]
        groups |= {colour: team, f"{colour}_outfield": team[1:], f"{colour}_keeper": team[:1]}
        groups |= {f"{colour}_striker": team[-1:], f"{colour}_attackers": team[1:][-2:]}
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


def _events(given: Any) -> list[str]:
    return [one_of(EVENTS)(name) for name in (given if isinstance(given, list | tuple | set) else [given])]


_STARTS = [start.name.lower() for start in Start if start != Start.SCENARIO]
_FLAG, _WEIGHT = vol.All(bool, msg="expected True or False"), vol.All(plain, number(-1000, 1000))
_OPTIONS = section(
    {
        **dict.fromkeys(DEFAULTS, object),  # Those that depend on the pitch are checked later.
        "red": _loaded(Team, load_team),
        "blue": _loaded(Team, load_team),
        "pitch": _loaded(Pitch, load_pitch),
        **CHECKS,
        "duration": number(0.1, MAX_EPISODE),
        "fouls": _FLAG,
        "end_on_goal": _FLAG,
        "end_on": _events,
        "reward": section(dict.fromkeys(TERMS, _WEIGHT)),
        "progress_reward": _WEIGHT,
        "approach_reward": _WEIGHT,
    }
)
