"""Who plays whom, on which side and with which seed."""

import random
import re
import shlex
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import combinations, count
from typing import Any, NamedTuple, TypeVar

from soccer_brains.errors import BadInput
from soccer_brains.files.guest import Guest
from soccer_brains.files.team_text import team_files
from soccer_brains.pitch import Pitch
from soccer_brains.senses import Senses
from soccer_brains.team.lineup import Team
from soccer_sim.match import Match
from soccer_sim.runner import Results, Runner

T = TypeVar("T")

MAX_TEAMS = 32
MAX_GAMES = 1_000_000  # In all.

Host = Callable[..., AbstractContextManager[Match]]  # Takes `Match`'s arguments, and runs any guests' programs.
# Plays a match, keeps it under that name, and calls the function on each frame.
Recorder = Callable[[Match, str, Callable[[], None]], None]


def no_guests(*settings: Any) -> AbstractContextManager[Match]:
    return nullcontext(Match(*settings))


class Game(NamedTuple):
    red: str
    blue: str
    seed: int
    replay: str | None  # The command that plays it again, from within the run's folder.


class RoundRobin:
    """Each pair of teams plays `games` games. The two take turns to be red, who kicks off and first attacks +x."""

    def __init__(
        self,
        teams: Sequence[Team],
        pitch: Pitch,
        games: int = 100,
        seed: int = 0,
        duration: float = 600.0,
        senses: Senses | None = None,
        host: Host = no_guests,
    ) -> None:
        if not 2 <= len(teams) <= MAX_TEAMS:
            raise BadInput(f"TEAM: a tournament takes from 2 to {MAX_TEAMS} teams, not {len(teams)}")
        self.teams = by_label((team.name, team) for team in teams)
        self.pairs = list(combinations(self.teams, 2))
        if games * len(self.pairs) > MAX_GAMES:
            raise BadInput(f"--games: {games} for each of {len(self.pairs)} pairs is more than {MAX_GAMES:,} in all")
        self.pitch, self.games, self.seed, self.duration, self.senses = pitch, games, seed, duration, senses
        self._host = host

    def play(
        self,
        runner: Runner,
        files: Mapping[str, bytes] | None = None,
        recorder: Recorder | None = None,
        maps: bool = False,
    ) -> Results[Game]:
        """Play every game. `files` holds the file behind each of the match's other options, such as "pitch".

        With `maps`, each result has the game's `study`.
        """
        inputs = {f"{option}.yaml": content for option, content in (files or {}).items()}
        options = [f"--duration {self.duration!r}", *(f"--{option} {option}.yaml" for option in files or {})]
        called = {}
        for label, team in self.teams.items():
            if isinstance(team, Guest):
                called[label] = shlex.quote(team.called)
                continue
            called[label], its_files = team_files(team, f"teams/{_stem(self.teams, label)}")
            inputs |= its_files
        schedule = _Schedule(self, called if runner.out else None, " ".join(options))
        play = partial(_play, self._host, recorder, maps, self.teams, self.pitch, self.duration, self.senses)
        return runner.map(play, schedule, "games", inputs)


def _stem(teams: Mapping[str, Team], label: str) -> str:
    """What a team is called in the names of files."""
    return "-".join([str(list(teams).index(label) + 1), *re.findall(r"[A-Za-z0-9_]+", teams[label].name)])


def by_label(named: Iterable[tuple[str, T]]) -> dict[str, T]:
    """A second thing of the same name is "name (2)"."""
    labelled: dict[str, T] = {}
    for name, thing in named:
        labels = (name if number == 1 else f"{name} ({number})" for number in count(1))
        labelled[next(label for label in labels if label not in labelled)] = thing
    return labelled


class _Schedule(Sequence[Game]):
    """The games, round by round, worked out on demand.

    Each round has its own seed, so a pair's games are independent, as the tests of significance assume.
    Tournaments with different seeds start far apart, and a pair's games do not depend on who else takes part.
    """

    def __init__(self, tournament: RoundRobin, called: Mapping[str, str] | None, options: str) -> None:
        self._pairs, self._rounds, self._called, self._options = tournament.pairs, tournament.games, called, options
        self._first_seed = int(random.Random(f"{tournament.seed}/tournament").random() * 10**10)

    def __len__(self) -> int:
        return self._rounds * len(self._pairs)

    def __getitem__(self, number: Any) -> Any:
        turn, pair = divmod(range(len(self))[number], len(self._pairs))
        red, blue = self._pairs[pair][:: -1 if turn % 2 else 1]
        seed = self._first_seed + turn
        if not self._called:
            return Game(red, blue, seed, None)
        replay = f"soccer match {self._called[red]} {self._called[blue]} --seed {seed} {self._options}"
        return Game(red, blue, seed, replay)


def _play(
    host: Host,
    recorder: Recorder | None,
    maps: bool,
    teams: Mapping[str, Team],
    pitch: Pitch,
    duration: float,
    senses: Senses | None,
    game: Game,
) -> dict[str, Any]:
    from soccer_sim.data.log import MatchLog  # These load numpy, which `soccer --help` should not wait for.
    from soccer_sim.data.study import study

    with host(teams[game.red], teams[game.blue], pitch, game.seed, duration, senses) as match:
        log = MatchLog(match) if maps else None
        if recorder:
            name = f"{_stem(teams, game.red)}_v_{_stem(teams, game.blue)}_seed{game.seed}"
            recorder(match, name, log.add_frame if log else lambda: None)
        elif log:
            for _ in match.frames():
                log.add_frame()
        result = match.play()
    kept = {key: result[key] for key in ("score", "frames", "trace", "stats")}
    return {**kept, "study": study(log.data())} if log else kept
