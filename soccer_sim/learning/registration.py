"""The Gymnasium tasks for one learner, in rising difficulty. Each is a set of options, which a user may override."""

from typing import Any

import gymnasium

from soccer_brains.files.reader import one_of, validate
from soccer_sim.learning.batched import BatchedEnv

_DRILL = {"start": "attack", "duration": 20.0, "end_on": ["stoppage"]}
TASKS: dict[str, dict[str, Any]] = {
    "EmptyGoal": _DRILL | {"robots": ["red_striker"]},
    "Shoot": _DRILL | {"robots": ["red_striker", "blue_keeper"]},
    "Keep": _DRILL
    | {
        "start": "defence",
        "robots": ["red_keeper", "blue_striker"],
        "learners": "red_keeper",
        "end_on": ["save", "stoppage"],
        "reward": {"save": 1.0},
    },
    "Pass": _DRILL
    | {"robots": ["red_attackers", "blue_striker"], "end_on": ["pass", "stoppage"], "reward": {"pass": 1.0, "goal": 0}},
    "Duel": {"players": 1, "start": "scattered", "duration": 30.0, "end_on": ["stoppage"]},
    "TwoOnOne": _DRILL | {"robots": ["red_attackers", "blue_keeper", "blue_striker"]},
    "Match": {},
}


def task_options(task: str) -> dict[str, Any]:
    """The options of a task, given its id or its short name."""
    known = {name.lower(): options for name, options in TASKS.items()}
    name = validate("task", one_of(known), task.removeprefix("SwarmSoccer/").removesuffix("-v0"))
    return {"learners": "red_striker"} | known[name]


def vector_env(num_envs: int = 1, autoreset: str = "next_step", **options: Any) -> BatchedEnv:
    """The batch behind `gymnasium.make_vec`, with Gymnasium's usual autoreset."""
    return BatchedEnv(num_envs, autoreset=autoreset, **options)


def register() -> None:
    for name in TASKS:
        gymnasium.register(
            f"SwarmSoccer/{name}-v0",
            entry_point="soccer_sim.learning.single:SingleEnv",
            vector_entry_point=f"{__name__}:vector_env",
            kwargs=task_options(name),
        )
