"""The Gymnasium tasks, and the options that shape a task."""

import numpy as np
import pytest

pytest.importorskip("pettingzoo", reason="needs the learning extra")
pytest.importorskip("numba", reason="thousands of frames take too long uncompiled")

import gymnasium
from command import ROOT
from gymnasium.utils.env_checker import check_env

from soccer_brains.errors import BadInput
from soccer_brains.pitch import Restart
from soccer_brains.policy import Skill
from soccer_sim.learning import BatchedEnv, parallel_env
from soccer_sim.learning.registration import TASKS
from soccer_sim.scenario import Scenario


def make(name, **options):
    return gymnasium.make(f"SwarmSoccer/{name}-v0", **options)


def episode(env, action, seed):
    """The sum of the rewards and of each term, and the last info."""
    env.reset(seed=seed)
    total, terms, over = 0.0, 0.0, False
    while not over:
        _, reward, terminated, truncated, info = env.step(action)
        total, terms, over = total + reward, terms + env.unwrapped.terms(), terminated or truncated
    return total, dict(zip(env.unwrapped.term_names, terms, strict=True)), info


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"pitch": "vsss3", "senses": "lab"}])
@pytest.mark.parametrize("name", TASKS)
def test_gymnasium_accepts_each_task_and_its_vector_form_plays_alike(name, options):
    check_env((single := make(name, render_mode="rgb_array", **options)).unwrapped)
    vector = gymnasium.make_vec(f"SwarmSoccer/{name}-v0", 2, **options)
    assert isinstance(vector, BatchedEnv)
    assert np.array_equal(vector.reset(seed=4)[0][1], single.reset(seed=5)[0])
    actions = vector.action_space.sample()
    assert np.array_equal(vector.step(actions)[0][1], single.step(actions[1])[0])


def test_the_drills_pay_for_what_their_names_say():
    def mean(name, skill):
        env = make(name, controls="skills")
        return np.mean([episode(env, skill, seed)[0] for seed in range(20)])

    assert mean("EmptyGoal", Skill.SHOOT_CENTRE) > max(0.7, mean("Shoot", Skill.SHOOT_CENTRE))
    assert mean("EmptyGoal", Skill.STAND) == 0 and mean("Pass", Skill.STAND) < 0
    assert mean("Pass", Skill.PASS + 3) > 0 and mean("Keep", Skill.STAND) < -0.2


@pytest.mark.parametrize("senses", ["perfect", "lab"])
def test_with_one_player_a_side_the_others_are_zeros(senses):
    game = parallel_env(players=1, learners="all", senses=senses, end_on_goal=False, controls="skills")
    game.reset(seed=0)
    assert game.agents == ["red_4", "blue_4"]
    others = [name.startswith(("teammate", "opponent")) and "opponent_4" not in name for name in game.feature_names]
    while game.agents:
        seen, *_, infos = game.step(dict.fromkeys(game.agents, Skill.SHOOT_CENTRE))
        assert not seen["red_4"][others].any()
    assert sum(infos["red_4"]["score"]) > 0


def test_a_reward_is_the_weighted_sum_of_its_terms():
    weights = {"goal": 3, "shot": 0.5, "time": -0.1, "effort": -0.2, "touch": 0.01, "progress": 2}
    total, terms, info = episode(make("EmptyGoal", controls="skills", reward=weights), Skill.SHOOT_CENTRE, 0)
    assert total == pytest.approx(sum(weight * terms[name] for name, weight in weights.items()))
    assert (terms["goal"], terms["shot"]) == (info["score"][0], info["stats"]["shots"][0]) == (1, 1)
    assert terms["time"] == pytest.approx(info["frames"] * 0.05)
    assert 0 < terms["effort"] < terms["time"] and 0 < terms["possession"] < terms["time"] and terms["progress"] > 0


def test_a_batch_keeps_the_terms_of_a_step_that_began_new_episodes():
    batch = BatchedEnv(2, duration=0.1, reward={"time": 1})
    batch.reset(seed=0)
    _, rewards, _, truncated, _ = batch.step(batch.action_space.sample())
    assert truncated.all() and rewards.all()
    assert batch.terms()[:, batch.term_names.index("time")] == pytest.approx(rewards)


def test_an_episode_starts_as_one_of_its_scenarios():
    loose, penalty = Scenario(), Scenario()
    loose.place_ball(1.0, 0.5, velocity=(1.5, 0.0))
    penalty.award(Restart.PENALTY, "red")
    for each in (loose, penalty):
        each.remove("blue_1")
    env = make("Match", start=[loose, penalty])
    names = env.unwrapped.feature_names
    starts = [dict(zip(names, env.reset(seed=seed)[0].tolist(), strict=True)) for seed in range(12)]
    kinds = {(each["game.penalty"], round(each["game.ball_velocity.x"], 3)) for each in starts}
    assert kinds == {(1, 0), (0, 1.5 / loose.pitch.kicker.top_speed)}
    assert not any(each["opponent_1.facing.x"] or each["opponent_1.facing.y"] for each in starts)
    with pytest.raises(BadInput, match="start: the scenario is on another pitch"):
        make("Match", start=loose, pitch="vsss3")


def test_a_camera_shows_a_scattered_start_from_the_first_observation():
    exact, sensed = (make("TwoOnOne", senses=senses) for senses in ("perfect", "camera"))
    places = [name.endswith(("position.x", "offset.y", "ball.x")) for name in exact.unwrapped.feature_names]
    for seed in (1, None):
        true, seen = exact.reset(seed=seed)[0][places], sensed.reset(seed=seed)[0][places]
        assert seen == pytest.approx(true, abs=0.05) and not np.array_equal(seen, true)


def test_lab_senses_draw_other_robots_for_each_episode():
    game, speeds = parallel_env(senses="lab"), set()
    for seed in (1, None, None):
        game.reset(seed=seed)
        speeds.add(game._episode.simulator.scene.bodies[4].build.top_speed / game.task.pitch.builds[4].top_speed)
    assert len(speeds) == 3 and all(0.8 <= each <= 1.2 for each in speeds)


@pytest.mark.parametrize("options", [{"blue": "adaptive"}, {"pitch": "vsss3", "senses": "lab"}])
def test_a_restored_state_plays_on_alike_even_after_another_seed(options):
    def play_on():
        return [batch.step(actions)[0].tobytes() for _ in range(60)]

    batch = BatchedEnv(2, duration=2, start="scattered", learners="red_striker", **options)
    batch.reset(seed=0)
    actions = batch.action_space.sample()
    play_on()
    saved, course = batch.save_state(), play_on()
    assert play_on() != course
    batch.reset(seed=9)
    batch.restore_state(saved)
    del saved
    assert play_on() == course


def test_a_state_is_refused_where_it_could_not_be_whole():
    game, other = parallel_env(), parallel_env(blue=f"{ROOT}/examples/striker.py:Striker")
    game.reset(), other.reset()
    with pytest.raises(BadInput, match="this environment's save_state"):
        other.restore_state(game.save_state())
    with pytest.raises(BadInput, match=r"use copy\.deepcopy"):
        other.save_state()


def test_record_video_works_without_a_display(tmp_path):
    pytest.importorskip("moviepy", reason="needs the video extra")
    env = gymnasium.wrappers.RecordVideo(make("Shoot", duration=1, render_mode="rgb_array"), str(tmp_path / "videos"))
    env.reset(seed=0)
    for _ in range(10):
        env.step(env.action_space.sample())
    env.close()
    assert [file.stat().st_size > 1000 for file in (tmp_path / "videos").glob("*.mp4")] == [True]
