"""The learning environments, and a policy as a brain."""

import copy
import math
import pickle
import re

import numpy as np
import pytest
from command import ROOT

pytest.importorskip("pettingzoo", reason="needs the learning extra")
pytest.importorskip("numba", reason="thousands of frames take too long uncompiled")

from gymnasium.error import ResetNeeded
from pettingzoo import test as conformance
from pettingzoo.utils.conversions import aec_to_parallel

from soccer_brains.custom import BrainFailed
from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.reader import shipped
from soccer_brains.files.team_file import load_team, with_players
from soccer_brains.pitch import Dive
from soccer_brains.policy import WHEELS, Policy, Skill, feature_names
from soccer_sim.learning import BatchedEnv, env, parallel_env
from soccer_sim.match import Match

AT = {name: index for index, name in enumerate(feature_names())}
RED_KICKS_OFF, BLUE_KICKS_OFF = 0, 1  # Seeds.
SETUPS = [{}, {"controls": "skills", "learners": "all", "start": "scattered", "progress_reward": 1}]


def wheels(**given):
    return np.array([given.get(name, 0.0) for name in WHEELS], np.float32)


def chase(seen):
    """Wheels: take the ball, turn to goal and kick."""
    aim = "their_goal" if seen[AT["me.has_ball"]] else "ball"
    ahead, left = seen[AT[f"{aim}.bearing.x"]], seen[AT[f"{aim}.bearing.y"]]
    kick = seen[AT["their_goal.bearing.x"]] > 0.99
    return wheels(speed=max(ahead, 0), turn=0.1 * math.atan2(left, ahead), dribble=1, kick=kick)


def attack(seen):
    """Skills: take the ball, carry it up the pitch and shoot."""
    if not seen[AT["me.has_ball"]]:
        return Skill.INTERCEPT if seen[AT["shirt"]] > 0.6 else Skill.STAND
    return Skill.SHOOT_LEFT if seen[AT["me.position.x"]] > 0.4 or not seen[AT["me.speed"]] else Skill.NORTH


def play(game, decide, seed=None):
    """Each step of one episode."""
    seen, _ = game.reset(seed=seed)
    steps = []
    while game.agents:
        steps.append(game.step({agent: decide(seen[agent]) for agent in game.agents}))
        seen = steps[-1][0]
    return steps


def still(_):
    return wheels()


@pytest.mark.parametrize("options", SETUPS)
@pytest.mark.filterwarnings("error")
def test_pettingzoo_accepts_it(options):
    conformance.parallel_api_test(parallel_env(duration=10, **options))
    conformance.parallel_seed_test(lambda: parallel_env(**options))
    conformance.api_test(env(duration=5, **options))
    conformance.seed_test(lambda: env(**options), 50)
    conformance.state_test(env(**options), parallel_env(**options))


@pytest.mark.parametrize(("controls", "decide"), [("wheels", chase), ("skills", attack)])
@pytest.mark.parametrize(
    ("side", "place", "frame_skip", "senses"),
    [("red", "outfield", 3, "perfect"), ("blue", "keeper", 2, "lab"), ("blue", "outfield", 2, "onboard")],
)
def test_a_policy_plays_a_match_exactly_as_it_played_in_training(controls, decide, side, place, frame_skip, senses):
    learners = f"{side}_{'outfield' if place == 'outfield' else 0}"
    options = {"controls": controls, "frame_skip": frame_skip}
    game = parallel_env(blue="swarm", learners=learners, end_on_goal=False, duration=60, senses=senses, **options)
    steps = play(game, decide, RED_KICKS_OFF)
    trained_on = {seen.tobytes() for step in steps for seen in step[0].values()}
    trained_on |= {seen.tobytes() for seen in game.reset(seed=RED_KICKS_OFF)[0].values()}
    shown = []

    def remember(self, seen):
        shown.append(seen.tobytes())
        return decide(seen)

    teams = {"red": load_team("swarm"), "blue": load_team("swarm")}
    teams[side] = with_players("swarm", {place: type("Learned", (Policy,), {**options, "decide": remember})})
    match = Match(teams["red"], teams["blue"], load_pitch("aiwc"), RED_KICKS_OFF, senses=senses)
    match.advance(1200)
    assert next(iter(steps[-1][4].values()))["trace"] == match.result()["trace"]
    assert len(shown) > 300 and set(shown) <= trained_on


def test_both_sides_see_a_kick_off_alike():
    game = parallel_env(learners="all")
    red, blue = game.reset(seed=RED_KICKS_OFF)[0], game.reset(seed=BLUE_KICKS_OFF)[0]
    assert red["red_4"][AT["me.has_ball"]] == blue["blue_4"][AT["me.has_ball"]] == 1
    for shirt in range(5):
        assert red[f"red_{shirt}"] == pytest.approx(blue[f"blue_{shirt}"], abs=1e-3)


def test_features_are_what_their_names_say():
    game = parallel_env(start="scattered", learners="red_2")
    seen = dict(zip(game.feature_names, game.reset(seed=3)[0]["red_2"], strict=True))
    state, pitch = dict(zip(game.state_names, game.state(), strict=True)), game.task.pitch

    def metres(name):
        return complex(state[f"{name}.x"] * (pitch.length / 2 + pitch.goal.depth), state[f"{name}.y"] * pitch.width / 2)

    def from_me(name):
        return (metres(name) - metres("red_2.position")) / complex(seen["me.facing.x"], seen["me.facing.y"])

    ball = complex(seen["ball.bearing.x"], seen["ball.bearing.y"]) * seen["ball.distance"]
    assert ball * pitch.length == pytest.approx(from_me("game.ball"), abs=1e-3)
    for other, robot in (("teammate_1", "red_1"), ("teammate_2", "red_3"), ("opponent_4", "blue_4")):
        offset = complex(seen[f"{other}.offset.x"], seen[f"{other}.offset.y"])
        assert offset * pitch.length == pytest.approx(from_me(f"{robot}.position"), abs=1e-3)


def test_a_goal_terminates_and_is_the_only_reward():
    steps = play(parallel_env(controls="skills", learners="all", duration=600), attack, 1)
    _, rewards, terminated, truncated, infos = steps[-1]
    red, blue = infos["red_0"]["score"]
    assert red + blue == 1 and all(terminated.values()) and not any(truncated.values())
    assert rewards == {agent: red - blue if "red" in agent else blue - red for agent in rewards}
    assert not any(reward for step in steps[:-1] for reward in step[1].values())


def test_time_truncates_and_rewards_add_up_to_the_score():
    steps = play(parallel_env(end_on_goal=False, duration=200.05, frame_skip=4), still, 1)
    _, _, terminated, truncated, infos = steps[-1]
    red, blue = infos["red_0"]["score"]
    assert all(truncated.values()) and not any(terminated.values()) and infos["red_0"]["frames"] == 4001
    assert blue > 1 and sum(step[1]["red_0"] for step in steps) == red - blue


def test_shaping_pays_for_ground_gained_but_not_for_the_referees_work():
    game = parallel_env(blue="idle", learners="red_4", red="idle", start="scattered", duration=1, approach_reward=2)
    start = game.reset(seed=2)[0]["red_4"][AT["ball.distance"]]
    steps = play(game, chase, 2)
    gained = start - steps[-1][0]["red_4"][AT["ball.distance"]]
    assert gained > 0.05 and sum(step[1]["red_4"] for step in steps) == pytest.approx(2 * gained, abs=1e-5)

    steps = play(parallel_env(blue="idle", start="scattered", duration=10, progress_reward=1), still, 2)
    assert steps[-1][4]["red_0"]["stats"]["deadlocks"] and not any(step[1]["red_0"] for step in steps)

    steps = play(parallel_env(learners="red_0", blue="idle", duration=4, progress_reward=1), still, RED_KICKS_OFF)
    upfield = steps[-1][0]["red_0"][AT["game.ball.x"]]
    assert sum(step[1]["red_0"] for step in steps) * upfield > 0


@pytest.mark.parametrize(
    ("shirt", "action", "field", "expected"),
    [
        (4, {"speed": 5}, "right", 2.55),
        (4, {"speed": 1, "turn": 0.25}, "left", 1.275),
        (4, {"kick": 0.5}, "kick", 3.75),
        (4, {"kick": -1}, "kick", 0),
        (4, {"jump": 0.4}, "jump", 0),
        (4, {"jump": 1, "dive": 1}, "jump", 2.73),
        (0, {"dive": 1}, "dive", Dive.LOW_LEFT),
        (0, {"dive": -1, "jump": 1}, "dive", Dive.HIGH_RIGHT),
    ],
)
def test_wheels(shirt, action, field, expected):
    game = parallel_env(learners=f"red_{shirt}", start="scattered")
    game.reset(seed=0)
    game.step({f"red_{shirt}": wheels(**action)})
    assert getattr(game._matches.runners[0].players[shirt].command, field) == pytest.approx(expected, abs=1e-3)


def test_skills_move_the_named_way_and_pass_to_the_named_teammate():
    game = parallel_env(red="idle", blue="idle", learners="blue_3", controls="skills", start="scattered", duration=1)
    for skill, axis, way in ((Skill.NORTH, "x", 1), (Skill.WEST, "y", 1), (Skill.SOUTH, "x", -1)):
        start, end = game.reset(seed=5)[0], play(game, lambda _, skill=skill: skill, 5)[-1][0]
        assert (end["blue_3"] - start["blue_3"])[AT[f"me.position.{axis}"]] * way > 0.05
    game = parallel_env(learners="red_4", controls="skills")
    for index in range(4):
        game.reset(seed=RED_KICKS_OFF)
        game.step({"red_4": Skill.PASS + index})
        assert game._matches.runners[0].players[4].signal.receiver == index


@pytest.mark.parametrize("team", [*shipped("teams"), f"{ROOT}/examples/striker.py:Striker"])
def test_every_team_can_be_played_against_and_seeds_repeat(team):
    game = parallel_env(blue=team, duration=8, start="scattered")
    runs = [[play(game, chase, each)[-1][4]["red_0"]["trace"] for each in (seed, None)] for seed in (7, 7, 8)]
    assert runs[0] == runs[1] and len({*runs[0], *runs[2]}) == 4


@pytest.mark.parametrize(
    ("team", "options"), [*((team, {}) for team in shipped("teams")), ("swarm", {"pitch": "vsss5", "senses": "lab"})]
)
def test_nothing_but_the_rng_is_carried_into_the_next_episode(team, options):
    game = parallel_env(red=team, blue=team, learners="red_4", duration=20, end_on_goal=False, **options)
    game.reset(seed=1)
    runner = game._matches.runners[0]
    first, traces = [rng.state for rng in runner._rng], []
    for _ in range(2):
        for rng, state in zip(runner._rng, first, strict=True):
            rng.state = state
        traces.append(play(game, chase)[-1][4]["red_4"]["trace"])
    assert traces[0] == traces[1]


def test_a_side_that_only_learns_its_wheels_plays_as_its_whole_squad_would():
    """Rendering needs the squad's thoughts, and so takes no short cut."""
    options = {"learners": "all", "duration": 30, "end_on_goal": False}
    traces = []
    for game in (parallel_env(**options), parallel_env(**options, render_mode="html")):
        random = np.random.default_rng(1)
        traces.append(play(game, lambda seen, random=random: chase(seen) + random.normal(0, 0.25, 7), 1)[-1][4])
    assert traces[0] == traces[1]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_is_an_environment_of_its_own(clone):
    """Wrappers that run several environments make them so."""
    game, batch = parallel_env(duration=1, start="scattered"), BatchedEnv(2, duration=1, start="scattered")
    trace, seen = play(game, chase, 1)[-1][4]["red_0"]["trace"], batch.reset(seed=1)[0]
    state, twin = batch.state(), clone(batch)
    assert np.array_equal(twin.reset(seed=1)[0], seen)
    assert not np.array_equal(twin.step(np.tile(wheels(speed=1), (10, 1)))[0], seen)
    assert np.array_equal(batch.state(), state)
    assert play(clone(game), chase, 1)[-1][4]["red_0"]["trace"] == trace


def test_the_turn_based_form_converts_back():
    assert len(play(aec_to_parallel(env(duration=1)), still, 1)) == 10


@pytest.mark.parametrize("players", [2, 5, 11])
@pytest.mark.parametrize("controls", ["wheels", "skills"])
def test_random_play_stays_in_the_spaces(players, controls, tmp_path):
    (pitch := tmp_path / "pitch.yaml").write_text(f"players: {players}\n")
    batch = BatchedEnv(4, pitch=pitch, controls=controls, learners="all", start="scattered", duration=10)
    assert batch.reset(seed=0)[0] in batch.observation_space
    batch.action_space.seed(0)
    for _ in range(150):
        assert batch.step(batch.action_space.sample())[0] in batch.observation_space
        assert batch.state() in batch.state_space


@pytest.mark.parametrize(
    ("controls", "action", "message"),
    [
        ("wheels", wheels(turn=math.nan), "actions[4, 1]: expected a finite number, not nan"),
        ("wheels", wheels(kick=math.inf), "actions[4, 2]: expected a finite number"),
        ("wheels", 0.5, "expected the shape (5, 7)"),
        ("wheels", [None] * 7, "expected numbers"),
        ("skills", 18, "actions[4]: expected a skill from 0 to 17, not 18"),
        ("skills", -1, "not -1"),
        ("skills", 1.5, "expected whole numbers"),
    ],
)
def test_a_bad_action_is_refused_before_anything_moves(controls, action, message):
    game = parallel_env(controls=controls, start="scattered")
    game.reset(seed=0)
    before, actions = bytes(game._episode), {agent: game.action_space(agent).sample() for agent in game.agents}
    with pytest.raises(BadInput, match=re.escape(message)):
        game.step(actions | {"red_4": action})
    with pytest.raises(BadInput, match="expected one each for red_0"):
        game.step({"red_0": actions["red_0"]})
    assert bytes(game._episode) == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"frameskip": 2}, "frameskip: unknown key; did you mean 'frame_skip'?"),
        ({"frame_skip": 0}, "frame_skip: must be from 1 to 100"),
        ({"blue": "chasr"}, "blue: chasr: no such file"),
        ({"red": None}, "red: expected a name, a file or a Team"),
        ({"learners": ["red_5"]}, "learners: unknown name 'red_5'"),
        ({"learners": []}, "learners: expected a name"),
        ({"duration": math.nan}, "duration: expected a number"),
        ({"end_on_goal": "no"}, "end_on_goal: expected True or False"),
        ({"matches": 10**9}, "matches: must be from 1 to 4096"),
        ({"render_mode": "human"}, "render_mode: unknown name"),
        ({"senses": "kamera"}, "senses: kamera: no such file"),
        ({"reward": {"goals": 1}}, "reward.goals: unknown key; did you mean 'goal'?"),
        ({"end_on": "time"}, "end_on: unknown name 'time'"),
        ({"players": 1, "learners": ["red_4", "red_2"]}, "learners: red_2 is not on the pitch"),
        ({"robots": "blue"}, "learners: red is not on the pitch"),
        ({"start": 3}, "start: expected one of kick_off"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(BadInput, match=re.escape(message)):
        BatchedEnv(**options)


def test_stepping_needs_an_episode():
    with pytest.raises(ResetNeeded):
        BatchedEnv(1).step(np.zeros((5, 7)))
    game = parallel_env(duration=0.1)
    play(game, still)
    with pytest.raises(ResetNeeded, match="black_death_v3"):  # What that wrapper sends once it has missed the end.
        game.step({})
    with pytest.raises(BadInput, match="seed: must be from 0"):
        game.reset(seed=-1)


def test_a_policy_that_diverges_in_a_match_is_named():
    class Diverged(Policy):
        def decide(self, observation):
            return wheels(speed=math.nan)

    match = Match(with_players("swarm", {4: Diverged}), load_team("idle"), load_pitch("aiwc"))
    with pytest.raises(BrainFailed, match=r"(?s)Diverged.*red_4.*expected a finite number"):
        match.advance()


def test_an_episode_can_be_watched_and_rendering_changes_nothing():
    filmed, plain = parallel_env(duration=3, render_mode="html"), parallel_env(duration=3)
    assert (infos := play(filmed, chase, 4)[-1][4]) == play(plain, chase, 4)[-1][4]
    assert '"teams":["learners","chaser"]' in filmed.render()
    assert f""""end":{infos["red_0"]["frames"] + 1},""" in filmed.render()
    with pytest.raises(BadInput, match="render_mode"):
        plain.render()
