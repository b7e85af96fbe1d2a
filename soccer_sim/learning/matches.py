"""The matches behind an environment, and numpy views of their records."""

import ctypes
import secrets
from typing import Any, NamedTuple

import numpy as np
from gymnasium.error import ResetNeeded

from soccer_brains.errors import BadInput
from soccer_brains.files.reader import number, one_of, validate
from soccer_brains.native import Copyable, Plug, Record, append, compiled
from soccer_brains.native.records import sized, storage
from soccer_brains.observation import Game, Observation, Side
from soccer_brains.policy.controls import ActionWriter
from soccer_brains.policy.features import FeatureReader, Features, Overview, bytes_of, feature_names, viewed
from soccer_brains.world import new_world
from soccer_sim.learning.episode import (
    CHUNK,
    Agent,
    Batch,
    Critic,
    Episode,
    Observations,
    step,
    step_chunk,
    update_overview,
)
from soccer_sim.learning.episode_runner import EpisodeRunner
from soccer_sim.learning.rewards import Earnings
from soccer_sim.learning.task import Task, plain
from soccer_sim.match import MAX_SEED
from soccer_sim.simulator import Simulator

RENDER_MODES = ["html", "rgb_array"]


class SavedState(NamedTuple):
    """What `save_state` gives. Only the environment that it came from can restore it."""

    owner: object
    runners: list[Any]


class Matches(Copyable):
    """Arrays are indexed by match, then by learner. Only the first match has a replay page."""

    derived = ("_initial", "_chunks", "actions", "_overview", "rewards", "terms", "terminated", "truncated", "goals")

    def __init__(self, task: Task, count: int, render_mode: str | None) -> None:
        self._task = task
        self._render_mode = render_mode and validate("render_mode", one_of(RENDER_MODES), render_mode)
        row = sized(Episode, count)
        memory = np.full(ctypes.sizeof(row), 0, np.uint8)  # Older numpy's `zeros` asks for no huge pages.
        self._episodes = episodes = row.from_buffer(memory)
        episodes.count, filmed = count, self._render_mode == "html"
        self._batch, self._step_chunk, self._opened = Batch(), compiled(step_chunk), False
        self._batch.buffers.count = CHUNK
        self._critic = Critic(world=new_world(task.pitch, Side.RED))
        self._painter: Any = None
        buffer = self._batch.buffers[0]
        self.runners = [
            EpisodeRunner(task, episode, buffer, filmed and index == 0) for index, episode in enumerate(episodes)
        ]
        for runner in self.runners:
            append(self._batch.steps, Plug(step, runner.episode))
        self.derive()

    def derive(self) -> None:
        task, count = self._task, len(self.runners)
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
        self.actions = ActionWriter(task.controls, players, _field(agents, Agent, "controller"), (count * learners,))
        self._overview = FeatureReader(Overview, 2 * players, _field(bytes_of(self._critic), Critic, "overview"))
        earnings = _field(agents, Agent, "earnings")
        self.rewards = viewed(_field(earnings, Earnings, "reward"), np.float64)[..., 0]
        self.terms = viewed(_items(earnings, Earnings, "terms"), np.float64)[..., 0]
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
        rows = []
        for runner in self.runners:
            compiled(update_overview)(self._critic, runner.episode.simulator.observation)
            rows.append(self._overview.read())
        return np.array(rows)

    def save_state(self) -> SavedState:
        self._check_opened()
        if self._task.red.code or self._task.blue.code:
            raise BadInput("save_state: a Python brain may keep its memory anywhere; use copy.deepcopy(env)")
        return SavedState(self, [runner.save() for runner in self.runners])

    def restore_state(self, state: SavedState) -> None:
        if not isinstance(state, SavedState) or state.owner is not self:
            raise BadInput("restore_state: expected what this environment's save_state() gave")
        for runner, saved in zip(self.runners, state.runners, strict=True):
            runner.restore(saved)

    def reels(self) -> list[Any]:
        """The reels of the first match's last episode, if there was one, and of its present one."""
        self._check_opened()
        if self._render_mode is None:
            raise BadInput("render_mode: give 'html' or 'rgb_array' to the environment")
        return list(self.runners[0].reels)

    def pictures(self) -> list[np.ndarray]:
        """Each match as it stands."""
        from soccer_sim.video.painter import Painter

        self._check_opened()
        painter = self._painter = self._painter or Painter(self._task.pitch, *self._task.team_names)
        return [painter.draw(runner.episode.simulator.observation) for runner in self.runners]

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
