"""The learning environments under random actions, beside VMAS's football and frondori-football."""

import itertools
import tempfile
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from tools.benchmark.table import RATIO, Row, Target, pace
from tools.benchmark.timing import SEEDS, Work, race

HOLD = 0.5  # Seconds that each random action lasts for.
DRAWS = 16  # Actions are drawn beforehand, so that drawing them is not timed.
SETTLE = 6.0  # Seconds played before timing, since a kick-off is cheaper than open play.
VMAS_BATCHES = (4096, 16_384, 32_768)
VMAS_STEP = 0.1


def _held(draws: list[Any], step: float) -> Iterator[Any]:
    return itertools.cycle([actions for actions in draws for _ in range(round(HOLD / step))])


def _step_time(env: Any) -> float:
    return env.task.frame_skip * env.task.pitch.frame


def _vmas(worlds: int) -> Work:
    """Five a side, all with random actions, which is quicker than its own AI. It is never reset."""
    import torch
    import vmas

    torch.set_num_threads(1)
    sides = {"n_blue_agents": 5, "n_red_agents": 5, "ai_blue_agents": False, "ai_red_agents": False}
    env = vmas.make_env("football", num_envs=worlds, device="cpu", seed=next(SEEDS), **sides)
    assert env.world.dt == VMAS_STEP
    actions = _held([env.get_random_actions() for _ in range(DRAWS)], VMAS_STEP)

    def step() -> int:
        env.step(next(actions))
        return worlds

    return step


def _batch(matches: int, **options: Any) -> tuple[Work, float]:
    from soccer_sim.learning import BatchedEnv

    env = BatchedEnv(matches, **options)
    env.reset(seed=next(SEEDS))
    env.action_space.seed(next(SEEDS))
    actions = _held([env.action_space.sample() for _ in range(DRAWS)], _step_time(env))

    def step() -> int:
        env.step(next(actions))
        return matches

    for _ in range(round(SETTLE / _step_time(env))):
        step()
    return step, _step_time(env)


def _saved_opponent() -> Any:
    """A team whose every shirt is a network with two hidden layers of 64."""
    from soccer_brains.files.team_file import load_team
    from soccer_brains.policy import WHEELS, feature_names
    from soccer_sim.learning import save_policy

    random, widths = np.random.default_rng(next(SEEDS)), (len(feature_names()), 64, 64, len(WHEELS))
    layers = [(random.normal(0, 0.2, (after, before)), np.zeros(after)) for before, after in itertools.pairwise(widths)]
    with tempfile.TemporaryDirectory() as folder:
        save_policy(file := f"{folder}/opponent.npz", layers)
        return load_team(file)


def batched() -> Iterator[Row]:
    target = Target(least=2)
    rows: list[tuple[str, int, dict[str, Any], Target]] = [
        ("`BatchedEnv(16)`", 16, {}, target),
        ("`BatchedEnv(64)`", 64, {}, target),
        ("`BatchedEnv(1024)`", 1024, {}, target),
        ('`BatchedEnv(64, learners="all")`', 64, {"learners": "all"}, target),
        ('`BatchedEnv(64, blue="swarm")`', 64, {"blue": "swarm"}, RATIO),
        ('`BatchedEnv(64, controls="skills")`', 64, {"controls": "skills"}, RATIO),
        ('`BatchedEnv(64, senses="lab")`', 64, {"senses": "lab"}, RATIO),
        ("`BatchedEnv(64)` against five saved policies", 64, {"blue": _saved_opponent()}, RATIO),
    ]
    peers = [_vmas(worlds) for worlds in VMAS_BATCHES]
    batches = [_batch(matches, **options) for _, matches, options, _ in rows]
    rates = race(*(work for work, _ in batches), *peers, seconds=0.4, rounds=3)
    theirs, worlds = max(zip(rates[len(batches) :], VMAS_BATCHES, strict=True))
    beside = f"VMAS, {worlds:,} worlds {pace(theirs, VMAS_STEP)}"
    for (what, *_, target), (_, step), ours in zip(rows, batches, rates, strict=False):
        yield Row(what, pace(ours, step), beside, ours * step / (theirs * VMAS_STEP), target)


def _parallel(env: Any, step: float) -> Work:
    env.reset(seed=next(SEEDS))
    spaces = {agent: env.action_space(agent) for agent in env.possible_agents}
    for space in spaces.values():
        space.seed(next(SEEDS))
    actions = _held([{agent: space.sample() for agent, space in spaces.items()} for _ in range(DRAWS)], step)

    def play(steps: int = 100) -> int:
        for _ in range(steps):
            env.step(next(actions))
            if not env.agents:
                env.reset()
        return steps

    return play


def gymnasium_task() -> Iterator[Row]:
    """Each of a task's calls, beside its step."""
    import gymnasium

    import soccer_sim.learning  # noqa: F401 - it registers the tasks

    env: Any = gymnasium.make("SwarmSoccer/Match-v0", render_mode="rgb_array").unwrapped
    env.reset(seed=next(SEEDS))
    actions, saved = _held([env.action_space.sample() for _ in range(DRAWS)], _step_time(env)), env.save_state()

    def step() -> None:
        if any(env.step(next(actions))[2:4]):
            env.reset()

    calls = {"save_state": env.save_state, "restore_state": lambda: env.restore_state(saved), "render": env.render}
    steps, *rates = race(*(partial(_once, call) for call in (step, *calls.values())))
    for name, rate in zip(calls, rates, strict=True):
        yield Row(f"`{name}()` of `Match-v0`", f"{1e6 / rate:.0f} µs", f"a step {1e6 / steps:.0f} µs", steps / rate)


def _once(call: Any) -> int:
    call()
    return 1


def pettingzoo() -> Iterator[Row]:
    from frondori_football import FootballEnv

    from soccer_sim.learning import parallel_env

    peer = FootballEnv(players_per_team=5)
    peer_step = 1 / peer.metadata["render_fps"]
    envs = {
        "`parallel_env()`": parallel_env(),
        '`parallel_env(learners="all")`': parallel_env(learners="all"),
        '`parallel_env(controls="skills")`': parallel_env(controls="skills"),
    }
    theirs, *rates = race(_parallel(peer, peer_step), *(_parallel(env, _step_time(env)) for env in envs.values()))
    for (what, env), ours in zip(envs.items(), rates, strict=True):
        beside = f"frondori {pace(theirs, peer_step)}"
        yield Row(what, pace(ours, _step_time(env)), beside, ours / theirs, Target(least=2))
