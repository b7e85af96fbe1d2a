"""Many matches as one vector environment."""

import numpy as np
import pytest

pytest.importorskip("pettingzoo", reason="needs the learning extra")
pytest.importorskip("numba", reason="thousands of frames take too long uncompiled")

from gymnasium.wrappers.vector import NormalizeObservation, RecordEpisodeStatistics

from soccer_brains.policy import WHEELS
from soccer_sim.learning import BatchedEnv, parallel_env
from soccer_sim.learning.episode import CHUNK


@pytest.mark.parametrize(
    "options", [{}, {"controls": "skills", "learners": "all", "start": "scattered", "progress_reward": 1}]
)
def test_a_batch_is_single_environments_side_by_side(options):
    batch = BatchedEnv(3, duration=1.5, **options)
    singles = [parallel_env(duration=1.5, **options) for _ in range(3)]
    seen, _ = batch.reset(seed=10)
    rows = np.arange(batch.num_envs).reshape(3, -1)
    for index, single in enumerate(singles):
        assert np.array_equal(seen[rows[index]], list(single.reset(seed=10 + index)[0].values()))
    batch.action_space.seed(0)
    ends = 0
    for _ in range(50):
        actions = batch.action_space.sample()
        seen, rewards, terminated, truncated, infos = batch.step(actions)
        for own, single in zip(rows, singles, strict=True):
            step = [list(each.values()) for each in single.step(dict(zip(batch.agents, actions[own], strict=True)))]
            assert rewards[own] == pytest.approx(step[1], abs=1e-6)
            assert [terminated[own].tolist(), truncated[own].tolist()] == step[2:4]
            if not single.agents:
                assert np.array_equal(np.stack(infos["final_obs"][own]), step[0]) and infos["_final_obs"][own].all()
                assert infos["final_info"]["score"][own[0]].tolist() == step[4][0]["score"]
                step[0], ends = list(single.reset()[0].values()), ends + 1
            assert np.array_equal(seen[own], step[0])
        assert np.array_equal(batch.state(), [single.state() for single in singles])
    assert ends >= 9


def test_a_batch_of_several_chunks_keeps_each_match_in_its_rows():
    batch, last = BatchedEnv(CHUNK + 2, start="scattered"), BatchedEnv(3, start="scattered")
    assert np.array_equal(batch.reset(seed=0)[0][-15:], last.reset(seed=CHUNK - 1)[0])
    for _ in range(5):
        actions = batch.action_space.sample()
        assert np.array_equal(batch.step(actions)[0][-15:], last.step(actions[-15:])[0])


def test_next_step_autoreset_works_under_gymnasiums_wrappers():
    batch = BatchedEnv(2, autoreset="next_step", duration=1, approach_reward=1, start="scattered")
    wrapped = NormalizeObservation(RecordEpisodeStatistics(batch))
    wrapped.reset(seed=0)
    steps = [wrapped.step(np.tile([float(name == "speed") for name in WHEELS], (10, 1))) for _ in range(21)]
    assert [index for index, step in enumerate(steps) if step[3].any()] == [9, 20]
    assert steps[9][1].any() and not steps[10][1].any()
    assert steps[20][4]["episode"]["l"].tolist() == [10] * 10


def test_a_batch_shows_its_last_whole_episode():
    batch = BatchedEnv(2, duration=1, render_mode="html")
    batch.reset(seed=0)
    for _ in range(13):
        batch.step(np.zeros((10, 7)))
    assert '"end":21' in batch.render()[0]
