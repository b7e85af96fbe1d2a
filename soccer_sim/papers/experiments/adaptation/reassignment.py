"""Experiment 4: moving players towards the flank that the opponent favours, or away from it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from soccer_brains.files.team_file import load_team
from soccer_brains.observation import Side
from soccer_brains.tactics.adaptive.parameters import Reassignment
from soccer_brains.tactics.adaptive.scouting import reassigned_shift
from soccer_brains.team.lineup import Position, Team
from soccer_sim.match import Match
from soccer_sim.papers.experiments.adaptation import figures, variants
from soccer_sim.papers.experiments.adaptation.variants import Setup, Summary
from soccer_sim.report import Figure, Report
from soccer_sim.report.significance import share_interval, sign_test
from soccer_sim.report.style import BLUE, ORANGE, legend_below, with_interval
from soccer_sim.runner import Runner

TABLE_III = {("aggressive", "default"): 0.39, ("avoidant", "default"): 0.40, ("aggressive", "avoidant"): 0.56}
LOPSIDED = "coach"
LANES = 0.4, 0.25  # Its players take these lanes by turns, as shares of the width left of the centre.


def lopsided(team: Team, outfield: int) -> Team:
    """The team with every lane on its left, and the best keeper."""
    formation = tuple(Position(each.role, LANES[place % 2]) for place, each in enumerate(team.positions(outfield)))
    return replace(team, formation=formation, keeper="predictive")


def measure(match: Match, side: Side) -> dict[str, float]:
    """The time for which players are reassigned, and how much of the opponents' play on the flanks is on their left."""
    state, world = variants.state_of(match, side), match.world(side, 1)
    moved = [
        reassigned_shift(state, state.scouting, world) != 0.0
        for _ in variants.sample_times(match, 5 * variants.SAMPLE_PERIOD)
    ]
    their_left = 0.5 - state.scouting.leftness / max(2 * state.scouting.on_flanks, 1)
    return {"reassigned": sum(moved) / len(moved), "their_left": their_left}


def run(runner: Runner, setup: Setup) -> tuple[Summary, Report]:
    teams = {
        "default": setup.variant(reassignment=Reassignment.NEVER),
        "aggressive": setup.variant(reassignment=Reassignment.AGGRESSIVE),
        "avoidant": setup.variant(reassignment=Reassignment.AVOIDANT),
    }
    duels = []
    for (variant, rival), paper in TABLE_III.items():
        played = variants.play_variants(
            runner, setup, {variant: teams[variant]}, {rival: [teams[rival]]}, measure, f"{variant}-{rival}"
        )
        result = variants.record(played[variant, rival])
        p = sign_test(result["wins"], result["losses"])
        duels.append({"arm": variant, "against": rival, "result": result, "p": p, "paper": paper})
    rivals = {f"a lopsided {LOPSIDED}": [lopsided(load_team(LOPSIDED), setup.pitch.players - 1)]}
    played = variants.play_variants(runner, setup, teams, rivals, measure, "lopsided")
    effects = variants.effects(played, {"aggressive": "default", "avoidant": "default"})
    summary = {**setup.summary(), "duels": duels, "effects": effects}
    return summary, _report(summary)


def _share(result: Summary) -> Summary:
    """The share of wins in the games that are not drawn."""
    wins, losses = result["wins"], result["losses"]
    return {"mean": wins / (wins + losses) if wins + losses else 0.5, "interval": share_interval(wins, losses)}


def _report(summary: Summary) -> Report:
    page = figures.new_report(
        "Reassignment",
        summary,
        "Players move towards the flank that the opponent favours (aggressive), away (avoidant), or not at all.",
    )
    header = ["goals", "won", "lost", "share of those", "p", "the paper's Table III"]
    figures.add_table(page, "Against each other", header, summary["duels"], _duel_cells)
    page.plot("Wins, with 95% intervals", partial(_draw_duels, summary["duels"]), (8, 2))
    figures.add_effects(page, "Against a team with every lane on its left: default to reassigned", summary["effects"])
    columns = {"their flank play on the left": ("their_left", ".0%"), "time reassigned": ("reassigned", ".0%")}
    figures.add_notes(page, "What it saw and did", summary["duels"] + summary["effects"], columns)
    return page


def _duel_cells(duel: Summary) -> list[Any]:
    result, p, paper = duel["result"], figures.p_text(duel["p"]), f"{duel['paper']:.0%}"
    return [figures.goals(result), result["wins"], result["losses"], with_interval(_share(result), ".0%"), p, paper]


def _draw_duels(duels: Sequence[Summary], figure: Figure) -> None:
    axes = figures.draw_estimates(figure, duels, [(_share(duel["result"]), BLUE) for duel in duels], 0.5)
    axes.plot([duel["paper"] for duel in duels], range(len(duels)), "x", color=ORANGE, label="the paper")
    axes.set(xlabel="share of the games that are not drawn", xlim=(0, 1))
    legend_below(figure)
