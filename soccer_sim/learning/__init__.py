"""Environments for reinforcement learning. They need the `learning` extra."""

from soccer_sim.learning.batched import BatchedEnv
from soccer_sim.learning.parallel import SoccerEnv, env, parallel_env

__all__ = ["BatchedEnv", "SoccerEnv", "env", "parallel_env"]
