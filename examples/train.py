"""Teach four outfield players to play against `chaser`, with numpy alone: python examples/train.py [ROUNDS]

All four share one linear softmax policy over the skills, improved by REINFORCE. It is written to policy.npy.
"""

import sys
from pathlib import Path

import numpy as np
from trained import WEIGHTS, Trained, choose, odds

from soccer_sim.learning import BatchedEnv

MATCHES, STEPS = 32, 100  # In each round.
DISCOUNT, TRACE = 0.98, 0.85
RATE = 0.05


def train(rounds: int, seed: int = 0) -> np.ndarray:
    env = BatchedEnv(
        MATCHES,
        blue="chaser",
        learners="red_outfield",
        controls=Trained.controls,
        frame_skip=Trained.frame_skip,
        start="scattered",
        progress_reward=0.5,
    )
    random = np.random.default_rng(seed)
    weights = np.zeros((len(env.feature_names) + 1, env.single_action_space.n), np.float32)
    squares = np.zeros_like(weights)
    seen, _ = env.reset(seed=seed)
    goals = np.zeros(2)
    for done in range(1, rounds + 1):
        history = []
        for _ in range(STEPS):
            chances = odds(weights, seen)
            actions = choose(chances, random.random(env.num_envs))
            chances[np.arange(env.num_envs), actions] -= 1
            after, rewards, terminated, truncated, infos = env.step(actions)
            history.append((seen, -chances, rewards, terminated | truncated))
            seen = after
            if infos:
                goals += infos["final_info"]["score"][terminated].sum(axis=0) / len(env.agents)
        gradient = policy_gradient(*map(np.array, zip(*history, strict=True)))
        squares += (gradient**2 - squares) / min(done, 20)
        weights += RATE * gradient / (np.sqrt(squares) + 1e-8)
        if done % 25 == 0:
            print(f"round {done}: learners {goals[0]:.0f} - {goals[1]:.0f} chaser", flush=True)
            goals[:] = 0
    return weights


def policy_gradient(seen, surprises, rewards, ended):
    """Arrays are by step and learner. Advantages are estimated against a least-squares fit of the returns."""
    inputs = np.concatenate([seen, np.ones_like(seen[..., :1])], axis=-1)
    flat = inputs.reshape(-1, inputs.shape[-1])
    returns = discounted(rewards, DISCOUNT * ~ended)
    values = inputs @ np.linalg.solve(flat.T @ flat + np.eye(flat.shape[1]), flat.T @ returns.ravel())
    errors = rewards + DISCOUNT * ~ended * np.concatenate([values[1:], values[-1:]]) - values
    advantages = discounted(errors, DISCOUNT * TRACE * ~ended).astype(np.float32)
    return flat.T @ (surprises * advantages[..., None]).reshape(len(flat), -1) / len(flat)


def discounted(terms, factors):
    sums = terms.copy()
    for step in reversed(range(len(terms) - 1)):
        sums[step] += factors[step] * sums[step + 1]
    return sums


if __name__ == "__main__":
    if Path(WEIGHTS).exists():
        sys.exit(f"{WEIGHTS} exists: move it away to train again")
    np.save(WEIGHTS, train(int(sys.argv[1]) if len(sys.argv) > 1 else 200))
    print(f"wrote {WEIGHTS}")
