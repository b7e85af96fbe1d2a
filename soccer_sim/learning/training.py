"""The recipe behind `soccer train`: PPO from Stable-Baselines3, on a batch. It needs the `train` extra."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecNormalize

from soccer_sim.learning.batched import BatchedEnv
from soccer_sim.learning.registration import task_options
from soccer_sim.learning.sb3 import SoccerVecEnv

ROWS = 256  # Learners that play side by side.
ACTION_TIME = {"skills": 0.25, "wheels": 0.1}  # In s.
ROLLOUT_TIME = 4.0  # Seconds of play between updates.
FORESIGHT = 12.0  # The discount's time constant, in s.
NOISE_TIME = 1.0  # Seconds for which the same exploration noise holds.
LEARNING_RATE = 1e-3  # It falls to zero over the run.
SHAPING = {"progress": 0.5, "approach": 1.0, "foul": -0.3, "stoppage": -0.1}
NETWORK = {"net_arch": [64, 64], "activation_fn": torch.nn.Tanh, "log_std_init": -2.0}
TEST_SEEDS = 2**40  # The test's seeds are this far from the training's.


class Training:
    """`options` are those of the environments, and must include `pitch` as a `Pitch`, and `controls`."""

    def __init__(self, task: str, options: dict[str, Any], seed: int) -> None:
        torch.set_num_threads(1)  # The network is too small to gain by more, and a seed then gives the same policy.
        step = ACTION_TIME[options["controls"]]
        options = task_options(task) | options | {"frame_skip": max(round(step / options["pitch"].frame), 1)}
        self._options, self._seed = options, seed
        shaped = options | {"reward": SHAPING | options.get("reward", {})}
        matches, discount = ROWS // BatchedEnv(1, **options).num_envs, 1.0 - step / FORESIGHT
        self._env = VecNormalize(SoccerVecEnv(task, matches, **shaped), gamma=discount, clip_obs=np.inf)
        horizon = 8 * round(ROLLOUT_TIME / step / 8)
        self.model = PPO(
            "MlpPolicy",
            self._env,
            learning_rate=lambda left: LEARNING_RATE * max(left, 0.0),
            n_steps=horizon,
            batch_size=self._env.num_envs * horizon // 8,
            n_epochs=4,
            gamma=discount,
            policy_kwargs=NETWORK,
            use_sde=options["controls"]
            != "skills",  # Noise that lasts moves a robot, where white noise only shakes it.
            sde_sample_freq=round(NOISE_TIME / step),
            seed=seed,
            device="cpu",
        )

    def learn(self, steps: int, report: Callable[[int], None]) -> None:
        """`report` is told the number of steps done so far."""

        def after_step(*_: Any) -> bool:
            report(min(self.model.num_timesteps, steps))
            return True

        self.model.learn(steps, callback=after_step)

    def test(self, episodes: int) -> dict[str, float]:
        """The mean of each reward term over fresh episodes, for the first learner, with the most likely actions."""
        batch = BatchedEnv(episodes, **self._options)
        seen, _ = batch.reset(seed=self._seed + TEST_SEEDS)
        playing, totals = np.arange(batch.num_envs) % len(batch.agents) == 0, np.zeros(len(batch.term_names))
        while playing.any():
            actions, _ = self.model.predict(self._env.normalize_obs(seen), deterministic=True)
            seen, _, terminated, truncated, _ = batch.step(actions)
            totals += batch.terms()[playing].sum(axis=0)
            playing &= ~(terminated | truncated)
        return dict(zip(batch.term_names, (totals / episodes).round(3).tolist(), strict=True))
