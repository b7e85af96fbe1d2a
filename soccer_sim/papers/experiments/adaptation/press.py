"""Experiment 3: the press (the paper's deFuik), never, conditional and permanent, against a weak and a strong team."""

from soccer_brains.files.team_file import load_team
from soccer_brains.observation import Side
from soccer_brains.signals import Duty
from soccer_brains.tactics.adaptive.blocking import FAILING, BlockScore, all_press, mean
from soccer_brains.tactics.adaptive.parameters import Press
from soccer_sim.match import Match
from soccer_sim.papers.experiments.adaptation import figures, variants
from soccer_sim.papers.experiments.adaptation.variants import Setup, Summary
from soccer_sim.report import Report
from soccer_sim.runner import Runner

WEAK = "swarm"
NOTES = {
    "time pressing": ("pressing", ".1%"),
    "in the second stage": ("second_stage", ".1%"),
    "blockers' score": ("score", ".2f"),
    "games given up": ("given_up", ".0%"),
}
TABLE_II = (
    ("conditional", "weak", "100% to 99.5%", 0.16, "742.7 to 795.3", 0.008),
    ("permanent", "weak", "100% to 100%", "-", "742.7 to 774.9", 0.125),
    ("conditional", "strong", "69% to 71.5%", 0.29, "140.6 to 126.0", 0.56),
    ("permanent", "strong", "69% to 72%", 0.26, "140.6 to 130.5", 0.69),
)


def blockers(match: Match, side: Side, pressing: bool) -> int:
    """How many players are now in the press, or else in a wall."""
    players = match.squads[side].players
    return sum(me.signal.duty == Duty.WALL and me.tactic.state.blocking.pressing == pressing for me in players)


def running_test(score: BlockScore) -> dict[str, float]:
    given_up = {"given_up": float(mean(score, FAILING) < FAILING)}
    return given_up | {"score": score.total / score.iterations} if score.iterations else given_up


def second_stage(match: Match, side: Side) -> bool:
    players = match.squads[side].players
    return any(me.signal.duty == Duty.WALL and all_press(me.tactic.state.blocking) for me in players)


def measure(match: Match, side: Side) -> dict[str, float]:
    seen = [(blockers(match, side, pressing=True) > 0, second_stage(match, side)) for _ in variants.sample_times(match)]
    return {
        "pressing": sum(pressing for pressing, _ in seen) / len(seen),
        "second_stage": sum(second for _, second in seen) / len(seen),
        **running_test(variants.state_of(match, side).blocking.press),
    }


def run(runner: Runner, setup: Setup) -> tuple[Summary, Report]:
    teams = {press.name.lower(): setup.variant(press=press) for press in Press}
    rivals = {f"weak ({WEAK})": [load_team(WEAK)], "strong (itself)": [teams["never"]]}
    played = variants.play_variants(runner, setup, teams, rivals, measure)
    summary = {**setup.summary(), "effects": variants.effects(played, {"conditional": "never", "permanent": "never"})}
    return summary, _report(summary)


def _report(summary: Summary) -> Report:
    page = figures.new_report(
        "The press", summary, "Pressing while it has a fifth more goals (conditional) or always, against never."
    )
    figures.add_effects(page, "Never to pressing", summary["effects"])
    page.table("The paper's Table II", ["", "against", "wins", "p", "difference in points", "p"], TABLE_II, labels=2)
    figures.add_notes(page, "How the press went", summary["effects"], NOTES)
    return page
