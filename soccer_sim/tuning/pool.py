"""The pool of opponents that teams are evaluated against, and the fitness of a game."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from soccer_brains.pitch import Pitch
from soccer_brains.senses import Senses
from soccer_brains.team.lineup import Team
from soccer_sim.runner import Runner, Stopped
from soccer_sim.tournament.round_robin import Host, no_guests
from soccer_sim.tuning.evolution import Trial


class Pairing(NamedTuple):
    opponent: str
    senses: str


class Pool(NamedTuple):
    """Every opponent under each of the senses. Both are kept by their labels."""

    opponents: Mapping[str, Team]
    senses: Mapping[str, Senses]
    pitch: Pitch
    duration: float = 600.0
    host: Host = no_guests  # An outside program among the opponents needs `hosted`.

    def pairings(self) -> list[Pairing]:
        """Every pairing, ordered so that consecutive ones differ in both opponent and senses."""
        opponents, senses = list(self.opponents), list(self.senses)
        cycle = math.lcm(len(opponents), len(senses))
        return [
            Pairing(opponents[turn % len(opponents)], senses[(turn + turn // cycle) % len(senses)])
            for turn in range(len(opponents) * len(senses))
        ]


class Game(NamedTuple):
    member: int
    opponent: str
    senses: str
    red: bool  # The member's colour.
    seed: int
    team: Team
    rival: Team | None = None  # An opponent that is not in the pool.


class Played(NamedTuple):
    pairing: Pairing
    scored: int
    conceded: int

    @property
    def fitness(self) -> float:
        """A goal counts for most in a close game, so the hardest opponent weighs most; yet 11-1 beats 10-1."""
        return math.log((self.scored + 1) / (self.conceded + 1))


def play(runner: Runner, pool: Pool, teams: Sequence[Team], trial: Trial, turns: range) -> list[dict[int, Played]]:
    """Each team's finished games, by seed. All have the same seeds, and take those turns of the round of pairings."""
    pairings = pool.pairings()
    games = [
        Game(member, *pairings[turn % len(pairings)], turn // len(pairings) % 2 == 0, trial.seed + turn, team)
        for turn in turns
        for member, team in enumerate(teams)
    ]
    return play_games(runner, pool, games, trial.name, len(teams))


def play_games(runner: Runner, pool: Pool, games: Sequence[Game], name: str, members: int) -> list[dict[int, Played]]:
    """Each member's finished games, by seed."""
    results = runner.map(partial(_play, pool), games, name)
    if not results:
        raise Stopped(f"{name}: every game failed")
    played: list[dict[int, Played]] = [{} for _ in range(members)]
    for game, goals in results:
        played[game.member][game.seed] = Played(Pairing(game.opponent, game.senses), *goals)
    return played


def totals(games: Sequence[Played]) -> dict[str, Any]:
    return {
        "wins": sum(game.scored > game.conceded for game in games),
        "draws": sum(game.scored == game.conceded for game in games),
        "goals": [sum(game.scored for game in games), sum(game.conceded for game in games)],
    }


def _play(pool: Pool, game: Game) -> list[int]:
    """The member's goals, and its opponent's."""
    order = 1 if game.red else -1
    red, blue = (game.team, game.rival or pool.opponents[game.opponent])[::order]
    with pool.host(red, blue, pool.pitch, game.seed, pool.duration, pool.senses[game.senses]) as match:
        return match.play()["score"][::order]
