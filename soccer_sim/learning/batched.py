"""Many matches as one Gymnasium vector environment."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from soccer_brains.files.reader import number, one_of, validate
from soccer_brains.native import Copyable
from soccer_brains.policy.features import feature_names, state_names
from soccer_sim.learning.episode import MAX_MATCHES
from soccer_sim.learning.matches import RENDER_MODES, Matches, SavedState
from soccer_sim.learning.rewards import TERMS
from soccer_sim.learning.task import new_task, plain

AUTORESETS = {"same_step": AutoresetMode.SAME_STEP, "next_step": AutoresetMode.NEXT_STEP}


class BatchedEnv(VectorEnv[np.ndarray, np.ndarray, np.ndarray], Copyable):
    """Each learner of each match is one row, match by match. `task.DEFAULTS` lists the options."""

    def __init__(
        self, matches: int = 64, *, autoreset: str = "same_step", render_mode: str | None = None, **options: Any
    ) -> None:
        self.matches = validate("matches", number(1, MAX_MATCHES, int), plain(matches))
        mode = AUTORESETS[validate("autoreset", one_of(AUTORESETS), autoreset)]
        self.task = task = new_task(options)
        self.metadata = {"autoreset_mode": mode, "render_modes": RENDER_MODES, "render_fps": task.steps_a_second}
        self.render_mode = render_mode
        self.agents = list(task.learners)
        self.num_envs = self.matches * len(self.agents)
        self.single_observation_space, self.single_action_space = task.observation_space(), task.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.state_space = batch_space(task.state_space(), self.matches)
        self.feature_names, self.state_names = feature_names(task.pitch.players), state_names(task.pitch.players)
        self.term_names = TERMS
        self._at_once = mode == AutoresetMode.SAME_STEP
        self._matches = Matches(task, self.matches, render_mode)
        self._ended_terms: np.ndarray | None = None  # The last step's terms, if it began new episodes.

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[np.ndarray, dict[str, Any]]:
        self._ended_terms = None
        return self._matches.reset(seed).reshape(self.num_envs, -1), {}

    def step(self, actions: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, dict[str, Any]]:
        matches, learners = self._matches, len(self.agents)
        waiting = [] if self._at_once else self._over()
        observations = matches.step(actions)
        self._ended_terms = None
        for index in waiting:
            matches.start(index, observations[index])
        rewards = matches.rewards.astype(np.float32).ravel()
        terminated, truncated = matches.terminated.repeat(learners), matches.truncated.repeat(learners)
        infos: dict[str, Any] = {}
        if over := self._over():
            ended = terminated | truncated
            infos = {"score": matches.goals.repeat(learners, axis=0), "_score": ended}
            if self._at_once:
                self._ended_terms = matches.terms.copy()
                final = self._restart(over, observations)
                infos = {"final_obs": final, "_final_obs": ended, "final_info": infos, "_final_info": ended}
        return observations.reshape(self.num_envs, -1), rewards, terminated, truncated, infos

    def state(self) -> np.ndarray:
        """The global state, with one row for each match."""
        return self._matches.state()

    def terms(self) -> np.ndarray:
        """The last step's reward terms, unweighted: a row for each learner, and a column for each of `term_names`."""
        terms = self._matches.terms if self._ended_terms is None else self._ended_terms
        return terms.reshape(self.num_envs, -1).copy()

    def save_state(self) -> SavedState:
        return self._matches.save_state()

    def restore_state(self, state: SavedState) -> None:
        self._matches.restore_state(state)
        self._ended_terms = None

    def render(self) -> tuple[Any, ...]:
        """A picture of each match, or a replay page of the first one's last whole episode."""
        if self.render_mode == "rgb_array":
            return tuple(self._matches.pictures())
        return (self._matches.reels()[0].page(),)

    def _over(self) -> list[int]:
        return (self._matches.terminated | self._matches.truncated).nonzero()[0].tolist()

    def _restart(self, over: list[int], observations: np.ndarray) -> np.ndarray:
        """Replace those matches' observations by their next episodes' first. Gives the old ones, and None elsewhere."""
        final, learners = np.empty(self.num_envs, object), len(self.agents)
        for index in over:
            final[index * learners : (index + 1) * learners] = list(observations[index].copy())
            self._matches.start(index, observations[index])
        return final
