"""A deep copy or a pickle of something in mid-play goes on as the original does, and apart from it."""

import copy
import gc
import pickle
import subprocess
import sys

import numpy as np
import pytest

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.observation import Side
from soccer_sim.match import Match
from soccer_sim.scenario import Scenario, ScenarioFailed

either_copy = pytest.mark.parametrize(
    "clone", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))], ids=["deepcopy", "pickle"]
)

PLAIN = """
class Brain:
    def __init__(self):
        self.kept = []

    def act(self, me, world):
        import helper
        self.kept = self.kept or [helper.Counter(), me.signal, me]
        counter, signal, first = self.kept
        counter.frames += helper.STEP
        signal.openness = counter.frames % 4
        assert me.signal.openness == signal.openness and first is me
        return me.run_to((me.random.uniform(-2, 2), counter.frames % 3), f"run {counter.frames // 7}")
"""
COMPILED = """
from soccer_brains.geometry import Vec
from soccer_brains.intent import Action, Intent
from soccer_brains.native import Record
from soccer_brains.player import Player
from soccer_brains.world import World

class Memory(Record):
    frames: int
    why: str

def brain(memory: Memory, me: Player, world: World) -> Intent:
    if memory.frames == 0:
        memory.why = "remembered"
    memory.frames += 1
    return Intent(Action.RUN, memory.why, Vec(memory.frames % 17 / 8.0, 0.0))
"""
POLICY = """
from soccer_brains.policy import Policy

class Brain(Policy):
    frame_skip = 7

    def decide(self, observation):
        return observation[:7]
"""


@pytest.fixture(scope="module")
def teams(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teams")
    for name, step in (("a", 1), ("b", 2)):
        (folder / name).mkdir()
        (folder / name / "plain.py").write_text(PLAIN)
        (folder / name / "helper.py").write_text(f"STEP = {step}\nclass Counter:\n    frames = 0\n")
    (folder / "compiled.py").write_text(COMPILED)
    (folder / "policy.py").write_text(POLICY)
    own = {
        "a": "a/plain.py:Brain",
        "b": "b/plain.py:Brain",
        "compiled": "compiled.py:brain",
        "policy": "policy.py:Brain",
    }
    return lambda name: load_team(f"{folder}/{own[name]}" if name in own else name)


def begun(teams, red, blue, senses="perfect"):
    match = Match(teams(red), teams(blue), load_pitch("aiwc"), 1, 4, senses)
    match.advance(30)
    return match


def ending(match):
    """What the players think at once, after a frame and at the end, and the result."""
    thoughts = []
    for frames in (0, 1, 1000):
        match.advance(frames)
        thoughts += [repr((player.intent, player.signal)) for squad in match.squads for player in squad.players]
    return thoughts, repr(match.world(Side.BLUE, 2)), match.result()


@either_copy
@pytest.mark.parametrize(
    "lineup",
    [
        ("swarm", "coach"),
        ("trees", "playbook", "camera"),
        ("adaptive", "coach", "onboard"),
        ("a", "b"),
        ("compiled", "policy", "camera"),
    ],
    ids="-".join,
)
def test_a_copied_match_goes_on_identically_and_apart(teams, clone, lineup):
    match, expected = begun(teams, *lineup), ending(begun(teams, *lineup))
    twin, spare = clone(match), clone(clone(match))
    assert ending(twin) == expected
    assert match.result()["frames"] == 30
    assert ending(match) == expected
    del match, twin
    gc.collect()
    assert ending(spare) == expected


def test_a_pickle_goes_on_in_another_process(teams, tmp_path):
    matches = [begun(teams, "a", "b"), begun(teams, "compiled", "swarm", "camera")]
    program = """
import pickle, sys
for match in pickle.load(sys.stdin.buffer):
    print(match.play()["trace"], match.squads[0].players[1].intent.why)
"""
    done = subprocess.run([sys.executable, "-c", program], input=pickle.dumps(matches), stdout=subprocess.PIPE)
    expected = [f"{match.play()['trace']} {match.squads[0].players[1].intent.why}" for match in matches]
    assert done.stdout.decode().splitlines() == expected


@either_copy
def test_a_part_of_a_match_is_copied_without_the_rest(teams, clone):
    match = begun(teams, "swarm", "coach")
    clone(match)
    ball = match.world(Side.RED, 1).ball
    assert repr(clone(ball)) == repr(ball)
    assert len(pickle.dumps(ball)) < 1000
    assert bytes(clone(match.pitch)) == bytes(match.pitch)


@either_copy
def test_a_copied_scenario_keeps_its_orders_events_and_film(clone):
    play = Scenario("swarm", "coach")
    play.remove("blue_4")
    play.command("red_1", left=1.0, right=0.5)
    play.run(1)
    twin, stories = clone(play), []
    for each in (twin, play):
        assert each.time == pytest.approx(1)
        each.command("red_1", left=-1.0, right=0.5)
        each.place_ball(1, 1)
        each.run(1)
        stories.append((each.match.result(), each.events, each.reel.export(), repr(each.player("red_1").command)))
    assert stories[0] == stories[1]


@either_copy
def test_a_copied_scenario_checks_its_own_play(clone, tmp_path):
    play = Scenario(replays=tmp_path)
    ball = play.ball

    def near(limit=2):
        return np.hypot(*ball.position) < limit

    play.always(lambda: near() and play.time < 1)
    twin, late = clone(play), clone(play)
    twin.place_ball(3, 0)
    with pytest.raises(ScenarioFailed, match=r"should always hold: .*near\(\) and play.time < 1"):
        twin.step()
    play.step()
    with pytest.raises(ScenarioFailed, match=r"at 1\.0"):
        late.run(2)


@either_copy
@pytest.mark.parametrize("blue", ["coach", "a"])
def test_a_copied_environment_goes_on_through_later_episodes(teams, clone, blue):
    pytest.importorskip("pettingzoo")
    from soccer_sim.learning import BatchedEnv, env, parallel_env

    options = {"blue": teams(blue), "learners": "red_4", "duration": 0.5, "start": "scattered", "render_mode": "html"}
    action = np.linspace(1, 0, 7, dtype=np.float32)

    def step_single(game):
        return game.step({"red_4": action}) if game.agents else game.reset()

    def step_turns(game):
        game.reset() if game.truncations["red_4"] else game.step(action)
        return game.last()

    for game, step in [
        (parallel_env(**options, approach_reward=1), step_single),
        (env(**options), step_turns),
        (BatchedEnv(3, **options, approach_reward=1), lambda game: game.step(np.tile(action, (3, 1)))),
    ]:
        game.reset(seed=1)
        step(game)
        before, twin = game.state(), clone(game)
        went_on = [(step(twin), twin.state()) for _ in range(12)]
        assert np.array_equal(game.state(), before)
        with np.printoptions(threshold=sys.maxsize, floatmode="unique"):
            assert repr([(step(game), game.state()) for _ in range(12)]) == repr(went_on)
        assert len(repr(twin.render())) == len(repr(game.render()))
