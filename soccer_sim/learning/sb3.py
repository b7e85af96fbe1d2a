"""Stable-Baselines3's way into a batch, and the way from its models to policy files. It needs the `train` extra."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from stable_baselines3.common.on_policy_algorithm import OnPolicyAlgorithm
from stable_baselines3.common.torch_layers import FlattenExtractor
from stable_baselines3.common.vec_env import VecEnv, VecNormalize
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from soccer_brains.errors import BadInput
from soccer_brains.files.policy_file import save_policy
from soccer_sim.learning.batched import BatchedEnv
from soccer_sim.learning.registration import task_options

ACTIVATIONS = {torch.nn.Tanh: "tanh", torch.nn.ReLU: "relu"}


class SoccerVecEnv(VecEnv):
    """A batch of matches of that task, such as "SwarmSoccer/Shoot-v0". Each learner of each is one environment."""

    def __init__(self, task: str = "SwarmSoccer/Match-v0", matches: int = 64, **options: Any) -> None:
        self.batch = batch = BatchedEnv(matches, **task_options(task) | options | {"autoreset": "same_step"})
        super().__init__(batch.num_envs, batch.single_observation_space, batch.single_action_space)
        self._seed: int | None = None

    def seed(self, seed: int | None = None) -> list[int | None]:
        self._seed = seed
        return [seed] * self.num_envs

    def reset(self) -> np.ndarray:
        seed, self._seed = self._seed, None
        return self.batch.reset(seed=seed)[0]

    def step_async(self, actions: np.ndarray) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        seen, rewards, terminated, truncated, final = self.batch.step(self._actions)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for row in np.flatnonzero(ended := terminated | truncated):
            infos[row] = {
                "terminal_observation": final["final_obs"][row],
                "TimeLimit.truncated": bool(truncated[row]),
                "score": final["final_info"]["score"][row].tolist(),
            }
        return seen, rewards, ended, infos

    def get_images(self) -> list[Any]:
        return list(self.batch.render())

    def close(self) -> None:
        self.batch.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return self._for_each(getattr(self.batch, attr_name), indices)

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        setattr(self.batch, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        return self._for_each(getattr(self.batch, method_name)(*args, **kwargs), indices)

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return self._for_each(False, indices)

    def _for_each(self, answer: Any, indices: VecEnvIndices) -> list[Any]:
        return [answer] * (self.num_envs if indices is None else np.size(indices))


def export_policy(model: OnPolicyAlgorithm, path: Path | str) -> None:
    """Write the actor of a PPO or A2C `MlpPolicy` as a policy file, which plays its most likely action."""
    policy, env = model.policy, model.get_env()
    if env is None:
        raise BadInput("export_policy: the model has no environment; load it with `env=`")
    simple = hasattr(policy, "mlp_extractor") and isinstance(policy.pi_features_extractor, FlattenExtractor)
    if not simple or policy.activation_fn not in ACTIVATIONS or policy.squash_output:
        raise BadInput("export_policy: expected PPO or A2C with an MlpPolicy whose activation is Tanh or ReLU")
    linear = [each for each in (*policy.mlp_extractor.policy_net, policy.action_net) if hasattr(each, "weight")]
    layers = [[part.detach().cpu().double().numpy() for part in (each.weight, each.bias)] for each in linear]
    if (normaliser := model.get_vec_normalize_env()) and normaliser.norm_obs:
        layers[0] = _with_scaling(layers[0][0], layers[0][1], normaliser)
    task = env.get_attr("task", 0)[0]
    save_policy(
        path,
        layers,
        controls=task.controls,
        frame_skip=task.frame_skip,
        activation=ACTIVATIONS[policy.activation_fn],
        shirts=sorted({each.shirt for each in task.learners.values()}),
    )


def _with_scaling(weights: np.ndarray, biases: np.ndarray, normaliser: VecNormalize) -> list[np.ndarray]:
    """The first layer for raw observations. An input that never varied in training is left out."""
    moments: Any = normaliser.obs_rms
    weights = weights / np.sqrt(moments.var + normaliser.epsilon) * (moments.var > 1e-6)
    return [weights, biases - weights @ moments.mean]
