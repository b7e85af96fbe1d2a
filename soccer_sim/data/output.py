"""The report of a match, and the part of it that a tournament gives over all its games."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any

from soccer_sim.data import maps
from soccer_sim.data.events import SET_PIECE_TIME
from soccer_sim.data.log import MatchData
from soccer_sim.data.study import MAX_DRAWN, TeamStudy, study
from soccer_sim.report import Report
from soccer_sim.report.style import listed, pitch_text

SOURCES = {
    "pass": "passes",
    "ball won": "winning the ball",
    "off the keeper": "balls off the keeper",
    "loose ball": "loose balls",
    "own goal": "own goals",
    "penalty": "penalties",
}


def match_report(data: MatchData, pitch_name: str = "as played") -> Report:
    names = list(data.teams) if len(set(data.teams)) == 2 else [f"{data.teams[0]} ({each})" for each in ("red", "blue")]
    teams = {name: TeamStudy(data.pitch) for name in names}
    for team, game in zip(teams.values(), study(data), strict=True):
        team.add(game)
    red, blue = (int(data.frames[f"{side}_goals"][-1]) for side in ("red", "blue"))
    duration = (len(data.frames["time"]) - 1) * data.pitch.frame
    page = Report(f"{names[0]} {red} - {blue} {names[1]}")
    winner, loser = names[:: 1 if red > blue else -1]
    score = f"{max(red, blue)}-{min(red, blue)}"
    page.conclude(f"{winner} beat {loser} {score}." if red != blue else f"{listed(names)} drew {score}.")
    for name, team in teams.items():
        page.conclude(_in_words(name, team))
    page.played(pitch=pitch_text(pitch_name, data.pitch), duration=f"{duration:g} s", seed=data.seed)
    add_maps(page, teams, duration)
    return page


def _in_words(name: str, team: TeamStudy) -> str:
    sources = [f"{SOURCES.get(source, f'{source}s')} ({times})" for source, times in team.sources().most_common()]
    goals = f", and its goals came from {listed(sources)}" if sources else ""
    return f"{name} had {team.possession.sum() / max(team.touched.sum(), 1):.0%} of the possession{goals}."


def add_maps(page: Report, teams: Mapping[str, TeamStudy], duration: float) -> None:
    teams = {name: team for name, team in teams.items() if team.games}
    if not teams:
        return
    sources = [source for source, _ in sum((team.sources() for team in teams.values()), Counter()).most_common()]
    page.table(
        "Where the goals came from",
        ["team", "goals", *sources, "from inside the area"],
        (
            [name, team.count("goals"), *map(team.sources().__getitem__, sources), team.goals_in_area]
            for name, team in teams.items()
        ),
        note=f"A goal within {SET_PIECE_TIME:g} s of a set piece comes from it. Any other comes from the touch before "
        "the scorer's: a teammate's (pass), their keeper's (off the keeper), another opponent's (ball won) or none.",
    )
    note = "The share of each period in which the team, and each of its players, had touched the ball last."
    size = (9, 0.3 + 2.6 * -(-len(teams) // 2))
    page.plot("Possession over time", partial(maps.draw_possession, teams, duration), size, note)
    for name, team in teams.items():
        _add_team(page, name, team)


def _add_team(page: Report, name: str, team: TeamStudy) -> None:
    header = ["player", "goals", "assists", "shots", "passes completed", "passes lost", "possession"]
    note = "An assist is a teammate's touch just before the scorer's. A lost pass went next to an opponent."
    page.table(f"{name}: players", header, (_player_row(team, each) for each in range(team.pitch.players)), note=note)
    for caption, kind, draw, note in (
        ("heat maps", "", maps.draw_heat, "Darker is more time there. The team's map leaves out the keeper."),
        ("passes", "passes", maps.draw_passes, "The team's map joins the players' mean places by completed passes."),
        ("shots and goals", "shots", maps.draw_shots, "Each mark is where the ball left the robot."),
    ):
        cut = f" The first {MAX_DRAWN} are drawn." if kind and team.count(kind) > MAX_DRAWN else ""
        page.plot(f"{name}: {caption}", partial(draw, team), maps.size(team), f"It attacks to the right. {note}{cut}")


def _player_row(team: TeamStudy, shirt: int) -> list[Any]:
    assists = sum(times for (_, helper, _), times in team.counts["goals"].items() if helper == shirt)
    passes = (team.count("passes", shirt, outcome) for outcome in maps.PASSES)
    possession = f"{team.possession[shirt].sum() / max(team.touched.sum(), 1):.0%}"
    return [
        maps.shirt_name(shirt),
        team.count("goals", shirt),
        assists,
        team.count("shots", shirt),
        *passes,
        possession,
    ]
