"""Environments for reinforcement learning. They need the `learning` extra. Importing this registers the tasks."""

from soccer_brains.files.policy_file import load_policy, save_policy
from soccer_sim.learning.batched import BatchedEnv
from soccer_sim.learning.parallel import SoccerEnv, env, parallel_env
from soccer_sim.learning.registration import register

__all__ = ["BatchedEnv", "SoccerEnv", "env", "load_policy", "parallel_env", "save_policy"]

register()
