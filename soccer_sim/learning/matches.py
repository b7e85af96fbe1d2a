"""The matches behind an environment, and arrays that look into them."""

import ctypes
import secrets
from collections import deque
from random import Random
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded

from soccer_brains.errors import BadInput
from soccer_brains.files.reader import number, one_of, validate
from soccer_brains.native import Linked, Plug, Record, append, compiled
from soccer_brains.native.records import sized, storage
from soccer_brains.native.rng import new_rng
from soccer_brains.observation import Game, Observation, Side
from soccer_brains.policy.controls import Inlet, Pilot
from soccer_brains.policy.features import Features, Overview, Readout, bytes_of, feature_names, viewed
from soccer_brains.team.lineup import new_squad
from soccer_brains.team.squad import Squad, play_frame
from soccer_sim import simulator
from soccer_sim.learning.episode import (
    SHIFT,
    Episode,
    Roster,
    Seat,
    Sheet,
    begin,
    obey,
    steer,
    step,
    step_shift,
    take_stock,
)
from soccer_sim.learning.task import Task, plain
from soccer_sim.match import MAX_DURATION, MAX_SEED, Wiring
from soccer_sim.simulator import Simulator
from soccer_sim.viewer import Camera, Reel

RENDER_MODES = ["html"]


class Table(Linked):
    """Where one episode after another is played."""

    derived = ("_rewinds",)

    def __init__(self, task: Task, episode: Episode, sheet: Sheet, filmed: bool) -> None:
        self.task, self.episode, self.filmed = task, episode, filmed
        self._sheet = sheet  # Where an episode's first observations go.
        self.reels: deque[Reel] = deque(maxlen=2)  # The last episode's, and this one's.
        self._begin = compiled(begin)
        self._opening: list[tuple[Any, Any]] = []  # Each record, and its copy from before the first frame.

    def derive(self) -> None:
        self._rewinds = [(memoryview(now).cast("B"), memoryview(then).cast("B")) for now, then in self._opening]

    def open(self, seed: int) -> None:
        """Begin the match with that seed."""
        task, episode = self.task, self.episode
        for name in ("frame_skip", "end_on_goal", "progress_reward", "approach_reward"):
            setattr(episode, name, getattr(task, name))
        episode.frames, episode.scattered = max(round(task.duration / task.pitch.frame), 1), task.start == "scattered"
        episode.rng, self._seed = new_rng(seed, "episode"), seed
        episode.simulator = simulator.new_simulator(task.pitch, seed, MAX_DURATION)
        episode.red = new_squad(task.red, task.pitch, Side.RED, seed)
        episode.blue = new_squad(task.blue, task.pitch, Side.BLUE, seed)
        red, blue = self._plug(episode.red), self._plug(episode.blue)
        episode.wiring = Wiring(step=Plug(simulator.step, episode.simulator), red=red, blue=blue)
        self._players = [*episode.red.players, *episode.blue.players]
        self._seat_learners()
        self._remember()
        self._start()

    def reopen(self) -> None:
        """Begin the next episode. Winding the records back, all but their rng, is much quicker than new ones."""
        if self.task.red.players or self.task.blue.players:  # A user's brain may keep its memory anywhere.
            self.open(Random(self._seed).randrange(MAX_SEED))
            return
        rolled = [rng.state for rng in self._rng]
        for memory, content in self._rewinds:
            memory[:] = content
        for rng, state in zip(self._rng, rolled, strict=True):
            rng.state = state
        self._start()

    def _plug(self, squad: Squad) -> Plug[None]:
        learners = sum(each.side == squad.world.side for each in self.task.learners.values())
        steered = self.task.controls == "wheels" and learners == len(squad.players) and not self.filmed
        return Plug(steer if steered else play_frame, squad)

    def _seat_learners(self) -> None:
        """As `new_player` seats a user's brain."""
        task, seats = self.task, self.episode.seats
        seats.count = len(task.learners)
        for seat, (side, shirt) in zip(seats, task.learners.values(), strict=True):
            seat.side = side
            seat.pilot = Pilot(shirt=shirt, skilled=task.controls == "skills", frame_skip=task.frame_skip)
            team = (self.episode.red, self.episode.blue)[side].players
            team[shirt].tactic, team[shirt].thinks_every = Plug(obey, seat.pilot), 1
            for player in team if shirt == 0 else [team[shirt]]:
                player.helps_keeper = False

    def _remember(self) -> None:
        episode, players = self.episode, self._players
        records: list[Any] = [episode.simulator, episode.red, episode.blue]
        records += [squad.coach.state for squad in (episode.red, episode.blue) if squad.coached]
        records += [player.tactic.state for player in players]
        records += [player.keeper_help.state for player in players if player.helps_keeper]
        self._opening = [(record, record.copy()) for record in records if ctypes.sizeof(record)]
        self.derive()
        self._rng = [episode.simulator.scene.rng, *(player.rng for player in players)]

    def _start(self) -> None:
        task, episode = self.task, self.episode
        if self.filmed:
            names = (
                "learners" if any(each.side == side for each in task.learners.values()) else team.name
                for side, team in zip(Side, (task.red, task.blue), strict=True)
            )
            self.reels.append(reel := Reel(task.pitch, *names))
            camera = Camera(reel, episode.simulator.observation, episode.simulator.scene.events, self._players)
            episode.filmed, episode.shoot = True, camera.shoot
        self._begin(episode, self._sheet)


class Matches(Linked):
    """Arrays are indexed by match, then by learner. Only the first match is ever filmed."""

    derived = ("_opening", "_shifts", "actions", "_overviews", "rewards", "terminated", "truncated", "goals")

    def __init__(self, task: Task, count: int, render_mode: str | None) -> None:
        if render_mode is not None:
            validate("render_mode", one_of(RENDER_MODES), render_mode)
        row = sized(Episode, count)
        memory = np.full(ctypes.sizeof(row), 0, np.uint8)  # Older numpy's `zeros` asks for no huge pages.
        self._episodes = episodes = row.from_buffer(memory)
        episodes.count, filmed = count, render_mode is not None
        self._roster, self._step_shift, self._opened = Roster(), compiled(step_shift), False
        self._roster.sheets.count = SHIFT
        sheet = self._roster.sheets[0]
        self.tables = [Table(task, episode, sheet, filmed and index == 0) for index, episode in enumerate(episodes)]
        for table in self.tables:
            append(self._roster.steps, Plug(step, table.episode))
        self.derive()

    def derive(self) -> None:
        task, count = self.tables[0].task, len(self.tables)
        players, learners = task.pitch.players, len(task.learners)
        memory = _field(bytes_of(self._episodes), type(self._episodes), "items").reshape(count, -1)
        seats = _items(memory, Episode, "seats")[:, :learners]
        sheets = _items(_items(bytes_of(self._roster), Roster, "sheets"), Sheet, "features")[:, :learners]
        self._shape = (count, learners, len(feature_names(players)))
        self._opening = Readout(Features, 2 * players - 1, sheets[0])
        self._shifts = {
            first: Readout(Features, 2 * players - 1, sheets[: count - first]) for first in range(0, count, SHIFT)
        }
        game = _field(_field(_field(memory, Episode, "simulator"), Simulator, "observation"), Observation, "game")
        self.actions = Inlet(task.controls == "skills", players, _field(seats, Seat, "pilot"), (count * learners,))
        self._overviews = Readout(Overview, 2 * players, _field(memory, Episode, "overview"))
        self.rewards = viewed(_field(seats, Seat, "reward"), np.float64)[..., 0]
        self.terminated = _field(memory, Episode, "terminated").view(bool)[:, 0]
        self.truncated = _field(memory, Episode, "truncated").view(bool)[:, 0]
        self.goals = viewed(game[:, Game.offsets["red_goals"] : Game.offsets["taker"]], np.int64)  # Red's, blue's.

    def reset(self, seed: int | None) -> np.ndarray:
        """Gives the observations. With a seed, each match has the next one up. Without, the random streams run on."""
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
            self.tables[index].reopen()
        else:
            self.tables[index].open(seed)
        self._opening.read(observations)

    def step(self, actions: Any) -> np.ndarray:
        """Gives the observations. A match that is over stands still, and its own mean nothing."""
        self._check_opened()
        self.actions.write(actions)
        observations = np.empty(self._shape, np.float32)
        for first, readout in self._shifts.items():
            self._step_shift(self._roster, first)
            readout.read(observations[first : first + SHIFT])
        return observations

    def state(self) -> np.ndarray:
        self._check_opened()
        for table in self.tables:
            compiled(take_stock)(table.episode)
        return self._overviews.read()

    def reels(self) -> deque[Reel]:
        self._check_opened()
        if not self.tables[0].reels:
            raise BadInput("render_mode: give 'html' to the environment, so that it films the play")
        return self.tables[0].reels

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
