"""One match as a PettingZoo environment."""

from typing import Any

import numpy as np
from gymnasium import Space
from gymnasium.error import ResetNeeded
from pettingzoo import AECEnv, ParallelEnv
from pettingzoo.utils.conversions import parallel_to_aec

from soccer_brains.errors import BadInput
from soccer_brains.native import Copyable
from soccer_brains.policy.features import feature_names, state_names
from soccer_sim.learning.matches import RENDER_MODES, Matches, SavedState
from soccer_sim.learning.rewards import TERMS
from soccer_sim.learning.task import new_task
from soccer_sim.simulator import result

Infos = dict[str, dict[str, Any]]

HIDDEN_END = ". If SuperSuit's black_death_v3 hid the episode's end, leave it out: all agents end together"


class SoccerEnv(ParallelEnv, Copyable):
    """Each learner is an agent, named as its robot is. `task.DEFAULTS` lists the options."""

    metadata = {"name": "swarm_soccer_v0", "render_modes": RENDER_MODES, "is_parallelizable": True}  # noqa: RUF012
    derived = ("_episode", "_rewards")

    def __init__(self, *, render_mode: str | None = None, **options: Any) -> None:
        self.task = task = new_task(options)
        self.render_mode, self.term_names = render_mode, TERMS
        self.metadata = self.metadata | {"render_fps": task.steps_a_second}
        self.possible_agents = list(task.learners)
        self.agents: list[str] = []
        self.observation_spaces = {agent: task.observation_space() for agent in task.learners}
        self.action_spaces = {agent: task.action_space() for agent in task.learners}
        self.state_space = task.state_space()
        self.feature_names, self.state_names = feature_names(task.pitch.players), state_names(task.pitch.players)
        self.np_random = np.random.default_rng()  # For wrappers. The match has rng of its own.
        self._matches = Matches(task, 1, render_mode)
        self.derive()

    def derive(self) -> None:
        self._episode, self._rewards = self._matches.runners[0].episode, self._matches.rewards[0]

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[dict[str, np.ndarray], Infos]:
        seen = self._matches.reset(seed)
        if seed is not None:
            self.np_random = np.random.default_rng(int(seed))
        self.agents = list(self.possible_agents)
        return self._by_agent(seen[0]), {agent: {} for agent in self.agents}

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[dict[str, np.ndarray], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """The last step's infos hold the result, as `soccer match --json` gives it."""
        agents, episode = self.agents, self._episode
        if not agents:
            raise ResetNeeded("no episode is under way: call reset()" + ("" if actions else HIDDEN_END))
        if actions.keys() != self.action_spaces.keys():
            raise BadInput(f"actions: expected one each for {', '.join(agents)}, not for {list(actions)}")
        seen = self._matches.step([actions[agent] for agent in agents])
        terminated, truncated = episode.terminated, episode.truncated
        observations, rewards = self._by_agent(seen[0]), self._by_agent(self._rewards.tolist())
        infos = {agent: result(episode.simulator) if terminated or truncated else {} for agent in agents}
        if terminated or truncated:
            self.agents = []
        return observations, rewards, dict.fromkeys(agents, terminated), dict.fromkeys(agents, truncated), infos

    def state(self) -> np.ndarray:
        return self._matches.state()[0]

    def terms(self) -> dict[str, np.ndarray]:
        """Each agent's reward terms of the last step, unweighted, in the order of `term_names`."""
        return dict(zip(self.possible_agents, self._matches.terms[0].copy(), strict=True))

    def save_state(self) -> SavedState:
        return self._matches.save_state()

    def restore_state(self, state: SavedState) -> None:
        self._matches.restore_state(state)
        self.agents = [] if self._episode.terminated or self._episode.truncated else list(self.possible_agents)

    def render(self) -> Any:
        """A picture of the match, or a replay page of the episode so far."""
        return self._matches.pictures()[0] if self.render_mode == "rgb_array" else self._matches.reels()[-1].page()

    def _by_agent(self, rows: Any) -> dict[str, Any]:
        return dict(zip(self.agents, rows, strict=False))


parallel_env = SoccerEnv


def env(**options: Any) -> AECEnv:
    """The same environment with PettingZoo's AEC interface, in which the agents act in turn."""
    return parallel_to_aec(SoccerEnv(**options))
