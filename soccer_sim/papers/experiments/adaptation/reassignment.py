"""Experiment 4: moving players towards the flank that the opponent favours, or away from it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from soccer_brains.files.team_file import load_team
from soccer_brains.observation import Side
from soccer_brains.tactics.adaptive.plan import Reassignment
from soccer_brains.tactics.adaptive.scouting import reassigned_shift
from soccer_brains.team.lineup import Position, Team
from soccer_sim.match import Match
from soccer_sim.papers.experiments.adaptation import arms, figures
from soccer_sim.papers.experiments.adaptation.arms import Setup, Summary
from soccer_sim.report import Report
from soccer_sim.report.significance import share_interval, sign_test
from soccer_sim.report.style import BLUE, ORANGE, legend_below, with_interval
from soccer_sim.runner import Runner

if TYPE_CHECKING:
    from matplotlib.figure import Figure

TABLE_III = {("aggressive", "default"): 0.39, ("avoidant", "default"): 0.40, ("aggressive", "avoidant"): 0.56}
LOPSIDED = "coach"
LANES = 0.4, 0.25  # Its players' by turns, as shares of the width left of the centre.


def lopsided(team: Team, outfield: int) -> Team:
    """The team with every lane on its left, and the best keeper."""
    formation = tuple(Position(each.role, LANES[place % 2]) for place, each in enumerate(team.positions(outfield)))
    return replace(team, formation=formation, keeper="predictive")


def watch(match: Match, side: Side) -> dict[str, float]:
    """The time for which players are reassigned, and how much of the opponents' play on the flanks is on their left."""
    mind, world = arms.mind_of(match, side), match.world(side, 1)
    moved = [reassigned_shift(mind, mind.scouting, world) != 0.0 for _ in arms.glances(match, 5 * arms.GLANCE)]
    their_left = 0.5 - mind.scouting.leftness / max(2 * mind.scouting.on_flanks, 1)
    return {"reassigned": sum(moved) / len(moved), "their_left": their_left}


def run(runner: Runner, setup: Setup) -> tuple[Summary, Report]:
    teams = {
        "default": setup.arm(reassignment=Reassignment.NEVER),
        "aggressive": setup.arm(reassignment=Reassignment.AGGRESSIVE),
        "avoidant": setup.arm(reassignment=Reassignment.AVOIDANT),
    }
    duels = []
    for (arm, rival), paper in TABLE_III.items():
        played = arms.play_arms(runner, setup, {arm: teams[arm]}, {rival: [teams[rival]]}, watch, f"{arm}-{rival}")
        result = arms.record(played[arm, rival])
        p = sign_test(result["wins"], result["losses"])
        duels.append({"arm": arm, "against": rival, "result": result, "p": p, "paper": paper})
    rivals = {f"a lopsided {LOPSIDED}": [lopsided(load_team(LOPSIDED), setup.pitch.players - 1)]}
    played = arms.play_arms(runner, setup, teams, rivals, watch, "lopsided")
    effects = arms.effects(played, {"aggressive": "default", "avoidant": "default"})
    summary = {**setup.facts(), "duels": duels, "effects": effects}
    return summary, _report(summary)


def _share(result: Summary) -> Summary:
    """Of the games that are not drawn."""
    wins, losses = result["wins"], result["losses"]
    return {"mean": wins / (wins + losses) if wins + losses else 0.5, "interval": share_interval(wins, losses)}


def _report(summary: Summary) -> Report:
    page = figures.new_report(
        "Reassignment",
        summary,
        "Players move towards the flank that the opponent favours (aggressive), away (avoidant), or not at all.",
    )
    rows = []
    for duel in summary["duels"]:
        result, paper = duel["result"], f"{duel['paper']:.0%}"
        share = [with_interval(_share(result), ".0%"), figures.p_text(duel["p"])]
        rows.append(
            [duel["arm"], duel["against"], figures.goals(result), result["wins"], result["losses"], *share, paper]
        )
    header = ["", "against", "goals", "won", "lost", "share of those", "p", "the paper's Table III"]
    page.table("Against each other", header, rows, labels=2)
    page.plot("Wins, with 95% intervals", partial(_draw_duels, summary["duels"]), (8, 2))
    figures.add_effects(page, "Against a team with every lane on its left: default to reassigned", summary["effects"])
    rows = [
        [each["arm"], each["against"], *(figures.noted(each["result"], name) for name in ("their_left", "reassigned"))]
        for each in summary["duels"] + summary["effects"]
    ]
    page.table(
        "What it saw and did", ["", "against", "their flank play on the left", "time reassigned"], rows, labels=2
    )
    return page


def _draw_duels(duels: Sequence[Summary], figure: "Figure") -> None:
    axes, rows = figure.subplots(), range(len(duels))
    axes.axvline(0.5, color="black", linewidth=0.8)
    for row, duel in enumerate(duels):
        figures.draw_estimate(axes, row, _share(duel["result"]), BLUE)
    axes.plot([duel["paper"] for duel in duels], rows, "x", color=ORANGE, label="the paper")
    axes.set_yticks(rows, [f"{duel['arm']}, against {duel['against']}" for duel in duels])
    axes.set(xlabel="share of the games that are not drawn", xlim=(0, 1), ylim=(len(duels) - 0.5, -0.5))
    legend_below(figure)
