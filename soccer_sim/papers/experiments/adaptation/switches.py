"""Each of the team's switches alone, on against off, with all else as the team has it."""

from collections.abc import Sequence

from soccer_brains.files.team_file import parameter_of
from soccer_brains.observation import NOBODY, Side
from soccer_brains.tactics.adaptive.scouting import poacher
from soccer_sim.match import Match
from soccer_sim.papers.experiments.adaptation import figures, variants
from soccer_sim.papers.experiments.adaptation.press import blockers, running_test
from soccer_sim.papers.experiments.adaptation.variants import Setup, Summary
from soccer_sim.report import Report
from soccer_sim.runner import Runner

SWITCHES = ("walls", "denies_poachers", "learns_poaching", "maps_loose_balls", "snap_kicks", "traps")
AS_IT_IS = "as it is"
NOTES = {  # For a switch: each note's meaning and form.
    "walls": {
        "walling": ("time with a wall standing", ".1%"),
        "score": ("the wall's score", ".2f"),
        "given_up": ("games in which it is given up", ".0%"),
    },
    "denies_poachers": {"poached": ("time with a poacher spotted", ".1%")},
}


def measure(match: Match, side: Side) -> dict[str, float]:
    state = variants.state_of(match, side)
    seen = [
        (blockers(match, side, pressing=False) > 0, poacher(state.scouting) != NOBODY)
        for _ in variants.sample_times(match, 2 * variants.SAMPLE_PERIOD)
    ]
    walling, poached = (sum(each) / len(seen) for each in zip(*seen, strict=True))
    return {"walling": walling, "poached": poached, **running_test(state.blocking.wall)}


def run(runner: Runner, setup: Setup, switches: Sequence[str]) -> tuple[Summary, Report]:
    """One variant of every switch is the team as it is, so those games are played once."""
    is_on = {name: bool(parameter_of(setup.team, name)) for name in switches}
    teams = {AS_IT_IS: setup.team} | {name: setup.variant(**{name: not on}) for name, on in is_on.items()}
    rivals = variants.usual_rivals(setup.team)
    played = variants.play_variants(runner, setup, teams, rivals, measure)
    effects = []
    for name, on in is_on.items():
        without, with_it = (name, AS_IT_IS) if on else (AS_IT_IS, name)
        effects += [variants.effect(name, rival, played[without, rival], played[with_it, rival]) for rival in rivals]
    summary = {**setup.summary(), "on_in_team": is_on, "effects": effects}
    return summary, _report(summary)


def _report(summary: Summary) -> Report:
    page = figures.new_report("Each adaptation alone", summary, "One switch changes, and all else stays.")
    figures.add_effects(page, "Off to on", summary["effects"])
    rows = [
        [each["arm"], each["against"], meaning, figures.noted(each["result"], name, form)]
        for each in summary["effects"]
        for name, (meaning, form) in NOTES.get(each["arm"], {}).items()
    ]
    if rows:
        page.table("How much they are used", ["", "against", "measure", "mean"], rows, labels=3)
    page.text(
        "The paper has no figure for walls or for denying a poacher. Its wall won until others learnt to pass it."
    )
    return page
