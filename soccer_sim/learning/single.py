"""One learner in one match, as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np

from soccer_brains.errors import BadInput
from soccer_sim.learning.matches import RENDER_MODES, SavedState
from soccer_sim.learning.parallel import SoccerEnv


class SingleEnv(gymnasium.Env[np.ndarray, Any]):
    """`task.DEFAULTS` lists the options."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 10}  # noqa: RUF012

    def __init__(self, *, render_mode: str | None = None, **options: Any) -> None:
        self._game = game = SoccerEnv(render_mode=render_mode, **{"learners": "red_striker"} | options)
        if len(game.possible_agents) > 1:
            raise BadInput("learners: this environment has one; parallel_env and BatchedEnv take several")
        self._agent, self.task, self.render_mode = game.possible_agents[0], game.task, render_mode
        self.metadata = self.metadata | {"render_fps": game.task.steps_a_second}
        self.observation_space, self.action_space = game.task.observation_space(), game.task.action_space()
        self.feature_names, self.term_names = game.feature_names, game.term_names

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[np.ndarray, dict[str, Any]]:
        seen, _ = self._game.reset(seed)
        super().reset(seed=seed)
        return seen[self._agent], {}

    def step(self, action: Any) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        """The last step's info holds the result, as `soccer match --json` gives it."""
        agent = self._agent
        seen, rewards, terminated, truncated, infos = self._game.step({agent: action})
        return seen[agent], rewards[agent], terminated[agent], truncated[agent], infos[agent]

    def terms(self) -> np.ndarray:
        """The last step's reward terms, unweighted, in the order of `term_names`."""
        return self._game.terms()[self._agent]

    def save_state(self) -> SavedState:
        return self._game.save_state()

    def restore_state(self, state: SavedState) -> None:
        self._game.restore_state(state)

    def render(self) -> Any:
        return self._game.render()
