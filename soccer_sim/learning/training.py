"""The recipe behind `soccer train`: PPO from Stable-Baselines3, on a batch. It needs the `train` extra."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecNormalize

from soccer_sim.learning.registration import task_options
from soccer_sim.learning.sb3 import SoccerVecEnv

ROWS = 256  # Learners that play side by side.
HORIZON = 64  # Steps between updates.
DECISIONS = 15  # About this many a second.
DISCOUNT = 0.99
LEARNING_RATE = 1e-3  # It falls to zero over the run.
SHAPING = {"progress": 0.5, "approach": 0.5, "foul": -0.3}
NETWORK = {"net_arch": [64, 64], "activation_fn": torch.nn.Tanh, "log_std_init": -1.0}


def new_model(task: str, options: dict[str, Any], seed: int) -> PPO:
    options = options | {"reward": SHAPING | task_options(task).get("reward", {})}
    learners = SoccerVecEnv(task, 1, **options).num_envs
    env = VecNormalize(SoccerVecEnv(task, ROWS // learners, **options), gamma=DISCOUNT, clip_obs=np.inf)
    return PPO(
        "MlpPolicy",
        env,
        learning_rate=lambda left: LEARNING_RATE * left,
        n_steps=HORIZON,
        batch_size=env.num_envs * HORIZON // 8,
        n_epochs=4,
        gamma=DISCOUNT,
        policy_kwargs=NETWORK,
        seed=seed,
        device="cpu",
    )


def learn(model: PPO, steps: int, report: Callable[[int, list[list[int]]], None]) -> None:
    """After each step, `report` gets the steps done and the scores of the episodes that have just ended."""

    def after_step(variables: dict[str, Any], _: Any) -> bool:
        report(model.num_timesteps, [variables["infos"][row]["score"] for row in np.flatnonzero(variables["dones"])])
        return True

    model.learn(steps, callback=after_step)
