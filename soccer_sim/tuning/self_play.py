"""Self-play: a team learns against itself, and against a pool that grows with its champions and best replies to them.

Most pairs of a generation play each other. Such a game tells four times as much as one against a fixed opponent, and
the search comes to rest only where no small change beats the team. The other pairs meet the pool, which keeps the
team from going round in circles and from forgetting other styles. The pool's pairings are drawn by the share of the
recent goals that they scored, so few games go to an opponent that is well beaten.
"""

import logging
import math
import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from statistics import fmean
from typing import Any

from soccer_brains.files.team_text import team_file_text
from soccer_brains.team.lineup import Team
from soccer_sim.runner import Runner
from soccer_sim.tournament.round_robin import by_label
from soccer_sim.tuning.evolution import Trial, Values, new_trial
from soccer_sim.tuning.gradient import Pair, climb
from soccer_sim.tuning.plan import Plan, Progress, Search
from soccer_sim.tuning.pool import Game, Pairing, Played, Pool, play, play_games, totals
from soccer_sim.tuning.team_genes import TeamGenes

MIRROR = "its mirror image"
POOL_EVERY = 5  # One pair in so many meets the pool.
REPLY_SHARE = 0.25  # A best reply gets this share of a round's generations.
MEMORY = 0.9  # What each game of a pairing leaves of its earlier goals.
LEAST_WEIGHT = 0.1  # The weight of an opponent that never scores. One that draws has 0.5 more.

log = logging.getLogger(__name__)


def games_needed(plan: Plan) -> int:
    """The games of all rounds, with their best replies."""
    pairs, generations = plan.population // 2, plan.rounds * plan.generations
    learning = generations * pairs + generations * pairs // POOL_EVERY
    replying = (plan.rounds - 1) * (_reply_generations(plan) + 1) * 2 * pairs
    return (learning + replying) * plan.games


def _reply_generations(plan: Plan) -> int:
    return math.ceil(REPLY_SHARE * plan.generations)


class SelfPlay:
    def __init__(self, runner: Runner, genome: TeamGenes, pool: Pool, plan: Plan) -> None:
        self._runner, self._genome, self._pool, self._plan = runner, genome, pool, plan
        self._pairs_played = 0
        self._recent: dict[Pairing, tuple[float, float]] = {}  # Fading sums of the goals for and against.
        self._history: list[dict[str, Any]] = []
        self._replies: list[dict[str, Any]] = []

    def search(self, progress: Progress) -> Search:
        plan = self._plan
        self._join("start", self._genome.team)
        guesses = climb(self._genome.genes, self._learn, plan.population // 2, plan.seed, "self-play")
        for number in range(1, plan.rounds + 1):
            for champion in islice(guesses, plan.generations):  # noqa: B007
                mean = self._history[-1]["mean"]
                progress.log(f"round {number}" + ("" if mean is None else f", fitness against the pool {mean:.2f}"))
            if number < plan.rounds:
                self._add_reply(number, champion)
        details = {"history": self._history, "replies": self._replies, "chosen": f"the champion of round {plan.rounds}"}
        return Search(champion, self._pool, f"after-{plan.rounds}-rounds-of-{plan.generations}", details)

    def _join(self, label: str, team: Team) -> None:
        """Add the team to the pool, and keep its file with the run."""
        self._pool = self._pool._replace(opponents=by_label([*self._pool.opponents.items(), (label, team)]))
        self._runner.save(f"pool/{label}.yaml", team_file_text(replace(team, name=label)))

    def _learn(self, pairs: list[Pair], trial: Trial) -> list[float]:
        pairings, senses, rng = self._pool.pairings(), list(self._pool.senses), random.Random(trial.seed)
        weights = [self._weight(pairing) for pairing in pairings]
        meetings = []
        for _ in pairs:
            self._pairs_played += 1
            meets_pool = self._pairs_played % POOL_EVERY == 0
            meetings.append(rng.choices(pairings, weights)[0] if meets_pool else Pairing(MIRROR, rng.choice(senses)))
        leads, played = self._leads(self._pool, pairs, trial, meetings)
        against_pool = [game for game in played if game.pairing.opponent != MIRROR]
        for pairing, scored, conceded in against_pool:
            ours, theirs = self._recent.get(pairing, (0.0, 0.0))
            self._recent[pairing] = MEMORY * ours + scored, MEMORY * theirs + conceded
        mean = fmean(game.fitness for game in against_pool) if against_pool else None
        self._history.append({"generation": len(self._history) + 1, "mean": mean})
        return leads

    def _weight(self, pairing: Pairing) -> float:
        ours, theirs = self._recent.get(pairing, (0.0, 0.0))
        return LEAST_WEIGHT + (theirs + 1) / (ours + theirs + 2)

    def _add_reply(self, number: int, champion: Values) -> None:
        """Tune a copy of the champion against the champion alone, try it on fresh seeds, and add both to the pool."""
        plan, team, label = self._plan, self._genome.express(champion), f"champion-{number}"
        alone = self._pool._replace(opponents={label: team})
        genes = [gene._replace(start=champion[gene.name]) for gene in self._genome.genes]
        guesses = climb(genes, partial(self._reply, alone), plan.population // 2, plan.seed, f"reply-{number}")
        *_, best = islice(guesses, _reply_generations(plan))
        reply, trial = self._genome.express(best), new_trial(f"reply-{number}-check", plan.seed)
        (played,) = play(self._runner, alone, [reply], trial, range(plan.population // 2 * 2 * plan.games))
        self._replies.append({"round": number, "games": len(played), **totals(list(played.values()))})
        log.info("round %d: the best reply scores %d to %d against the champion", number, *self._replies[-1]["goals"])
        self._join(label, team)
        self._join(f"reply-{number}", reply)

    def _reply(self, pool: Pool, pairs: list[Pair], trial: Trial) -> list[float]:
        rng = random.Random(trial.seed)
        return self._leads(pool, pairs, trial, [rng.choice(pool.pairings()) for _ in pairs])[0]

    def _leads(
        self, pool: Pool, pairs: list[Pair], trial: Trial, meetings: Sequence[Pairing]
    ) -> tuple[list[float], list[Played]]:
        """Each pair's lead in fitness, and the games. Both members meet an opponent on the same seeds and colours."""
        games, each = [], self._plan.games
        for number, (pair, meeting) in enumerate(zip(pairs, meetings, strict=True)):
            first, second = map(self._genome.express, pair)
            for turn in range(number * each, (number + 1) * each):
                setting = (*meeting, turn % 2 == 0, trial.seed + turn)
                if meeting.opponent == MIRROR:
                    games.append(Game(2 * number, *setting, first, second))
                else:
                    games += [Game(2 * number, *setting, first), Game(2 * number + 1, *setting, second)]
        played = play_games(self._runner, pool, games, trial.name, 2 * len(pairs))
        leads = [
            sum(game.fitness for game in firsts.values())
            if meeting.opponent == MIRROR
            else sum(game.fitness - seconds[seed].fitness for seed, game in firsts.items() if seed in seconds)
            for meeting, firsts, seconds in zip(meetings, played[::2], played[1::2], strict=True)
        ]
        return leads, [game for its in played for game in its.values()]
