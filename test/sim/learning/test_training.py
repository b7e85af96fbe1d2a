"""Training with Stable-Baselines3."""

import numpy as np
import pytest

pytest.importorskip("stable_baselines3", reason="needs the train extra")
pytest.importorskip("numba", reason="thousands of frames take too long uncompiled")

import gymnasium
from click.testing import CliRunner
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecNormalize

from soccer_bringup.cli.commands.train import command
from soccer_sim.learning import load_policy
from soccer_sim.learning.sb3 import SoccerVecEnv, export_policy


def outputs(policy, values):
    for weights, biases in policy.layers[:-1]:
        values = np.tanh(values @ weights.T + biases)
    return values @ policy.layers[-1][0].T + policy.layers[-1][1]


def test_a_short_run_learns_to_score_and_its_file_plays(tmp_path):
    file = tmp_path / "striker.npz"
    done = CliRunner().invoke(command, ["EmptyGoal", "--steps", "24000", "--out", str(file)], catch_exceptions=False)
    assert "fresh episodes" in done.output and load_policy(file).shirts == (4,)
    options = {"red": file, "learners": "red_keeper", "robots": ["red_keeper", "red_striker"]}
    env, goals = gymnasium.make("SwarmSoccer/EmptyGoal-v0", **options), 0
    for seed in range(20):
        env.reset(seed=seed)
        while not (info := env.step(np.zeros(7))[4]):
            pass
        goals += info["score"][0]
    assert goals >= 15


def test_an_exported_policy_takes_raw_observations(tmp_path):
    env = VecNormalize(SoccerVecEnv("SwarmSoccer/Match-v0", 8, start="scattered"), clip_obs=np.inf)
    model = PPO("MlpPolicy", env, n_steps=32, n_epochs=1, seed=0).learn(256)
    export_policy(model, file := tmp_path / "net.npz")
    seen = env.get_original_obs()
    expected, _ = model.predict(env.normalize_obs(seen), deterministic=True)
    assert np.abs(expected).max() > 0.01
    assert outputs(load_policy(file), seen) == pytest.approx(expected, abs=1e-3)


def test_an_episode_that_runs_out_of_time_gives_its_last_observation():
    env = SoccerVecEnv("Shoot", 2, duration=0.1)
    env.seed(0)
    first = env.reset()
    seen, _, ended, infos = env.step(np.zeros((2, 7)))
    assert ended.all() and infos[1]["TimeLimit.truncated"]
    ball = slice(2)  # Nobody has reached it, and the next episode has it elsewhere.
    assert infos[1]["terminal_observation"][ball].tolist() == first[1][ball].tolist() != seen[1][ball].tolist()
