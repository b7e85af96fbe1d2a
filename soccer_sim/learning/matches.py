"""The matches behind an environment, and numpy views of their records."""

import ctypes
import secrets
from collections import deque
from random import Random
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded

from soccer_brains.errors import BadInput
from soccer_brains.files.reader import number, one_of, validate
from soccer_brains.native import Copyable, Plug, Record, append, compiled
from soccer_brains.native.records import sized, storage
from soccer_brains.native.rng import new_rng
from soccer_brains.observation import Game, Observation, Side
from soccer_brains.policy.controls import ActionWriter, Controller
from soccer_brains.policy.features import FeatureReader, Features, Overview, bytes_of, feature_names, viewed
from soccer_brains.team.lineup import new_squad
from soccer_brains.team.squad import Squad, play_frame
from soccer_sim import simulator
from soccer_sim.learning.episode import (
    CHUNK,
    Agent,
    Batch,
    Episode,
    Observations,
    begin,
    follow_policy,
    steer,
    step,
    step_chunk,
    update_overview,
)
from soccer_sim.learning.task import Task, plain
from soccer_sim.match import MAX_DURATION, MAX_SEED, Callbacks
from soccer_sim.simulator import Simulator
from soccer_sim.viewer import Capture, Reel

RENDER_MODES = ["html"]


class EpisodeRunner(Copyable):
    """One match of a batch, in which one episode after another is played."""

    derived = ("_snapshots",)

    def __init__(self, task: Task, episode: Episode, buffer: Observations, rendered: bool) -> None:
        self.task, self.episode, self.rendered = task, episode, rendered
        self._buffer = buffer  # Where an episode's first observations go.
        self.reels: deque[Reel] = deque(maxlen=2)  # The replays of the last episode and of this one.
        self._begin = compiled(begin)
        self._initial: list[tuple[Any, Any]] = []  # Each record, and its copy from before the first frame.

    def derive(self) -> None:
        self._snapshots = [(memoryview(now).cast("B"), memoryview(then).cast("B")) for now, then in self._initial]

    def open(self, seed: int) -> None:
        """Begin the match with that seed."""
        task, episode = self.task, self.episode
        for name in ("frame_skip", "end_on_goal", "progress_reward", "approach_reward"):
            setattr(episode, name, getattr(task, name))
        episode.frames, episode.scattered = max(round(task.duration / task.pitch.frame), 1), task.start == "scattered"
        episode.rng, self._seed = new_rng(seed, "episode"), seed
        episode.simulator = simulator.new_simulator(task.pitch, seed, MAX_DURATION, (task.red, task.blue))
        episode.red = new_squad(task.red, task.pitch, Side.RED, seed)
        episode.blue = new_squad(task.blue, task.pitch, Side.BLUE, seed)
        red, blue = self._plug(episode.red), self._plug(episode.blue)
        episode.callbacks = Callbacks(step=Plug(simulator.step, episode.simulator), red=red, blue=blue)
        self._players = [*episode.red.players, *episode.blue.players]
        self._attach_learners()
        self._save_start()
        self._start()

    def reopen(self) -> None:
        """Begin the next episode. Restoring the records, all but their rng, is much quicker than making new ones."""
        if self.task.red.players or self.task.blue.players:  # A user's brain may keep its memory anywhere.
            self.open(Random(self._seed).randrange(MAX_SEED))
            return
        states = [rng.state for rng in self._rng]
        for memory, content in self._snapshots:
            memory[:] = content
        for rng, state in zip(self._rng, states, strict=True):
            rng.state = state
        self._start()

    def _plug(self, squad: Squad) -> Plug[None]:
        learners = sum(each.side == squad.world.side for each in self.task.learners.values())
        steered = self.task.controls == "wheels" and learners == len(squad.players) and not self.rendered
        return Plug(steer if steered else play_frame, squad)

    def _attach_learners(self) -> None:
        """Give each learner's robot to the policy, as `new_player` does for a user's brain."""
        task, agents = self.task, self.episode.agents
        agents.count = len(task.learners)
        for agent, (side, shirt) in zip(agents, task.learners.values(), strict=True):
            agent.side = side
            agent.controller = Controller(
                shirt=shirt, uses_skills=task.controls == "skills", frame_skip=task.frame_skip
            )
            team = (self.episode.red, self.episode.blue)[side].players
            team[shirt].tactic, team[shirt].thinks_every = Plug(follow_policy, agent.controller), 1
            for player in team if shirt == 0 else [team[shirt]]:
                player.helps_keeper = False

    def _save_start(self) -> None:
        episode, players = self.episode, self._players
        records: list[Any] = [episode.simulator, episode.red, episode.blue]
        records += [squad.coach.state for squad in (episode.red, episode.blue) if squad.coached]
        records += [player.tactic.state for player in players]
        records += [player.keeper_help.state for player in players if player.helps_keeper]
        self._initial = [(record, record.copy()) for record in records if ctypes.sizeof(record)]
        self.derive()
        self._rng = [episode.simulator.scene.rng, *(player.rng for player in players)]

    def _start(self) -> None:
        task, episode = self.task, self.episode
        if self.rendered:
            names = (
                "learners" if any(each.side == side for each in task.learners.values()) else team.name
                for side, team in zip(Side, (task.red, task.blue), strict=True)
            )
            self.reels.append(reel := Reel(task.pitch, *names))
            capture = Capture(reel, episode.simulator.observation, episode.simulator.scene.events, self._players)
            episode.rendered, episode.render_frame = True, capture.add_frame
        self._begin(episode, self._buffer)


class Matches(Copyable):
    """Arrays are indexed by match, then by learner. Only the first match is ever rendered."""

    derived = ("_initial", "_chunks", "actions", "_overviews", "rewards", "terminated", "truncated", "goals")

    def __init__(self, task: Task, count: int, render_mode: str | None) -> None:
        if render_mode is not None:
            validate("render_mode", one_of(RENDER_MODES), render_mode)
        row = sized(Episode, count)
        memory = np.full(ctypes.sizeof(row), 0, np.uint8)  # Older numpy's `zeros` asks for no huge pages.
        self._episodes = episodes = row.from_buffer(memory)
        episodes.count, rendered = count, render_mode is not None
        self._batch, self._step_chunk, self._opened = Batch(), compiled(step_chunk), False
        self._batch.buffers.count = CHUNK
        buffer = self._batch.buffers[0]
        self.runners = [
            EpisodeRunner(task, episode, buffer, rendered and index == 0) for index, episode in enumerate(episodes)
        ]
        for runner in self.runners:
            append(self._batch.steps, Plug(step, runner.episode))
        self.derive()

    def derive(self) -> None:
        task, count = self.runners[0].task, len(self.runners)
        players, learners = task.pitch.players, len(task.learners)
        memory = _field(bytes_of(self._episodes), type(self._episodes), "items").reshape(count, -1)
        agents = _items(memory, Episode, "agents")[:, :learners]
        buffers = _items(_items(bytes_of(self._batch), Batch, "buffers"), Observations, "features")[:, :learners]
        self._shape = (count, learners, len(feature_names(players)))
        self._initial = FeatureReader(Features, 2 * players - 1, buffers[0])
        self._chunks = {
            first: FeatureReader(Features, 2 * players - 1, buffers[: count - first])
            for first in range(0, count, CHUNK)
        }
        game = _field(_field(_field(memory, Episode, "simulator"), Simulator, "observation"), Observation, "game")
        self.actions = ActionWriter(
            task.controls == "skills", players, _field(agents, Agent, "controller"), (count * learners,)
        )
        self._overviews = FeatureReader(Overview, 2 * players, _field(memory, Episode, "overview"))
        self.rewards = viewed(_field(agents, Agent, "reward"), np.float64)[..., 0]
        self.terminated = _field(memory, Episode, "terminated").view(bool)[:, 0]
        self.truncated = _field(memory, Episode, "truncated").view(bool)[:, 0]
        self.goals = viewed(game[:, Game.offsets["red_goals"] : Game.offsets["taker"]], np.int64)  # Red's, blue's.

    def reset(self, seed: int | None) -> np.ndarray:
        """Return the first observations. Match n gets `seed + n`. Without a seed, the random streams continue."""
        if seed is not None:
            seed = validate("seed", number(0, MAX_SEED, int), plain(seed))
        elif not self._opened:
            seed = secrets.randbits(62)
        observations = np.empty(self._shape, np.float32)
        for index, rows in enumerate(observations):
            self.start(index, rows, None if seed is None else seed + index)
        self._opened = True
        return observations

    def start(self, index: int, observations: np.ndarray, seed: int | None = None) -> None:
        """Begin that match's next episode, or one with that seed, and fill in its learners' observations."""
        if seed is None:
            self.runners[index].reopen()
        else:
            self.runners[index].open(seed)
        self._initial.read(observations)

    def step(self, actions: Any) -> np.ndarray:
        """Return the observations. A match that is over does not advance, and its observations are undefined."""
        self._check_opened()
        self.actions.write(actions)
        observations = np.empty(self._shape, np.float32)
        for first, reader in self._chunks.items():
            self._step_chunk(self._batch, first)
            reader.read(observations[first : first + CHUNK])
        return observations

    def state(self) -> np.ndarray:
        self._check_opened()
        for runner in self.runners:
            compiled(update_overview)(runner.episode)
        return self._overviews.read()

    def reels(self) -> deque[Reel]:
        self._check_opened()
        if not self.runners[0].reels:
            raise BadInput("render_mode: give 'html' to the environment, so that it records the play")
        return self.runners[0].reels

    def _check_opened(self) -> None:
        if not self._opened:
            raise ResetNeeded("call reset() first")


def _items(memory: np.ndarray, record: type[Record], name: str) -> np.ndarray:
    """The bytes of each slot of a `Slots` field, on one more axis."""
    row = record.kinds[name]
    return _field(_field(memory, record, name), row, "items").reshape(*memory.shape[:-1], row.capacity, -1)


def _field(memory: np.ndarray, record: type[Record], name: str) -> np.ndarray:
    """The bytes of one field, out of those of whole records."""
    start = record.offsets[name]
    return memory[..., start : start + ctypes.sizeof(storage(record.kinds[name]).ctype)]
