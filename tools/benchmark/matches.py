"""Whole matches in this process, set-up included, beside robosoc2d's."""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.reader import shipped
from soccer_brains.files.senses_file import load_senses
from soccer_brains.files.team_file import load_team, with_players
from soccer_brains.team.lineup import Team
from soccer_sim.arena import Game, load_model
from soccer_sim.match import Match
from tools.benchmark.table import RATIO, Row, Target, pace, rounded
from tools.benchmark.timing import ROOT, SEEDS, Work, race, scratch

ROBOSOC2D_STEP = 0.1


class Fixture(NamedTuple):
    red: str | Team = "swarm"
    blue: str = "coach"
    pitch: str = "aiwc"
    senses: str = "perfect"
    duration: float = 600.0

    def work(self) -> Work:
        red, blue = self.red if isinstance(self.red, Team) else load_team(self.red), load_team(self.blue)
        pitch = load_pitch(self.pitch)
        senses = load_senses(self.senses, pitch)
        return lambda: Match(red, blue, pitch, next(SEEDS), self.duration, senses).play()["frames"]


def robosoc2d_match() -> int:
    """A whole match of its own five-a-side teams."""
    import robosoc2d

    match, steps = robosoc2d.build_simpleplayer_simulator([], 5, [], 5, "red", "blue", next(SEEDS)), 0
    while robosoc2d.simulator_step_if_playing(match):
        steps += 1
    robosoc2d.simulator_delete(match)
    return steps


def _beside_robosoc2d(what: str, fixture: Fixture, target: Target = RATIO) -> Row:
    theirs, ours = race(robosoc2d_match, fixture.work(), seconds=0.15)
    frame = load_pitch(fixture.pitch).frame
    return Row(what, pace(ours, frame), f"robosoc2d {pace(theirs, ROBOSOC2D_STEP)}", ours / theirs, target)


def default_match() -> Iterator[Row]:
    yield _beside_robosoc2d("`swarm` against `coach`", Fixture(), Target(least=2))
    for duration in (30, 6000):
        yield _beside_robosoc2d(f"the same, for {duration:,} s", Fixture(duration=duration), Target(least=2))


def other_matches() -> Iterator[Row]:
    """A short trial run finds the slowest of each kind, which is then timed in full."""
    teams, pitches, senses = (list(shipped(kind)) for kind in ("teams", "pitches", "senses"))
    target = Target(least=0.5)
    team = _slowest([Fixture(name, name) for name in teams])
    yield _beside_robosoc2d(f"slowest of {len(teams)} teams: `{team.red}` against itself", team, target)
    pitch = _slowest([Fixture(pitch=name) for name in pitches])
    yield _beside_robosoc2d(f"slowest of {len(pitches)} pitches: `{pitch.pitch}`", pitch, target)
    for name in senses:
        if name != Fixture().senses:
            yield _beside_robosoc2d(f"`--senses {name}`", Fixture(senses=name), target)
    mixes = [Fixture(name, name, ground, sense) for name, ground, sense in itertools.product(teams, pitches, senses)]
    mix = _slowest(mixes)
    what = f"slowest of all {len(mixes)} mixes: `{mix.red}` against itself, `{mix.pitch}`, `{mix.senses}`"
    yield _beside_robosoc2d(what, mix, target)


def _slowest(fixtures: list[Fixture]) -> Fixture:
    rates = race(*(each._replace(duration=60).work() for each in fixtures), seconds=0.01, rounds=3)
    return fixtures[rates.index(min(rates))]


class Silent:
    def act(self, me: Any, world: Any) -> None:
        return None


class Standing:
    def act(self, me: Any, world: Any) -> Any:
        return me.stand()


class Braking:
    def act(self, me: Any, world: Any) -> Any:
        return me.drive(0, 0)


def python_players() -> Iterator[Row]:
    for answer, brain in {"None": Silent, "me.stand()": Standing, "me.drive(0, 0)": Braking}.items():
        team = with_players("swarm", {"keeper": brain, "outfield": brain})
        what = f"five Python players that return `{answer}`, against `swarm`"
        yield _beside_robosoc2d(what, Fixture(team, "swarm"), Target(least=0.25))
    for example in ("examples/striker.py:Striker", "examples/compiled.py:hunt"):
        what = f"five of `{example.partition(':')[0]}`"
        yield _beside_robosoc2d(what, Fixture(f"{ROOT}/{example}", "swarm", duration=120))


def eleven_a_side() -> Iterator[Row]:
    """On the same pitch, which is the more crowded and so the slower."""
    with scratch() as folder:
        (pitch := folder / "eleven.yaml").write_text("players: 11\n")
        eleven, five = race(Fixture(pitch=str(pitch)).work(), Fixture().work())
    frame = load_pitch(Fixture().pitch).frame
    yield Row("cost of 11 a side", pace(eleven, frame), f"5 a side {pace(five, frame)}", five / eleven, Target(most=5))


def arena() -> Iterator[Row]:
    teams, model = (load_team("swarm"), load_team("coach")), load_model()
    theirs, ours = race(robosoc2d_match, lambda: Game(*teams, model, next(SEEDS)).play()["turns"], seconds=0.15)
    yield Row("turns of the thesis's arena", rounded(ours), f"robosoc2d {pace(theirs, ROBOSOC2D_STEP)}", ours / theirs)
