"""A tuning run's report, and its team file."""

import logging
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from soccer_brains.custom import FileBrain
from soccer_brains.files.output import write_file
from soccer_brains.files.team_text import team_file_text
from soccer_brains.team.lineup import Team
from soccer_sim.report import Figure, Report
from soccer_sim.report.plots import panels
from soccer_sim.report.significance import RISK
from soccer_sim.report.style import P_VALUE

EVOLUTION_PLOTS = {"fitness": ("best", "mean"), "mutation": ("chance", "magnitude")}
SELF_PLAY_PLOTS = {"fitness against the growing pool": ("mean",)}

log = logging.getLogger(__name__)


def conclusion(summary: dict[str, Any]) -> str:
    games, p = sum(each["games"] for each in summary["pairings"]), summary["p"]
    interval = "95% interval {:+.2f} to {:+.2f}, ".format(*summary["gain_interval"]) if summary["gain_interval"] else ""
    chance = f"p = {p:.2g}" if p >= 1e-9 else "p < 1e-09"
    figures = f"fitness {summary['gain']:+.2f} over {games} fresh games each ({interval}{chance})"
    if summary["confirmed"]:
        return f"Gain confirmed: {figures}."
    if p < RISK:
        return f"No gain: the tuned team is worse than the start, {figures}."
    return f"No gain confirmed: {figures} may be chance."


def save(team: Team, summary: dict[str, Any], path: Path, force: bool) -> str:
    """Write the team file, and return the team's command-line name. Only `force` overwrites another file."""
    content = f"# From soccer tune. {conclusion(summary)}\n{team_file_text(team)}".encode()
    wanted = path
    for number in count(2):
        if force or not path.exists() or (path.is_file() and path.read_bytes() == content):
            break
        path = wanted.with_stem(f"{wanted.stem}-{number}")
    if path != wanted:
        log.warning("%s exists, so the team goes to %s", wanted, path)
    write_file(path, content)
    code = {brain.source.path for brain in team.players.values() if isinstance(brain, FileBrain)}
    return "+".join([str(path), *code])  # The Python file stays where it is, beside what it imports.


def report(summary: dict[str, Any]) -> Report:
    page = Report(f"Tuning {summary['team']} against {', '.join(summary['against'])}")
    page.conclude(conclusion(summary))
    page.played(generations=summary["generations"], games_in_all=f"{summary['games_played']:,}")
    page.text(
        "A game's fitness is ln((goals for + 1) / (goals against + 1)), so +0.1 is about a tenth more goals for each "
        f"one conceded. {P_VALUE}"
    )
    page.text("The tuned team is {chosen}: {team_file}".format(**summary))
    plotted = SELF_PLAY_PLOTS if summary["rounds"] else EVOLUTION_PLOTS
    page.plot("The search", partial(_draw_history, plotted, summary["history"]), (8, 3.2))
    if summary.get("replies"):
        rows = ([each["round"], each["games"], *_result(each)] for each in summary["replies"])
        note = "Each reply was tuned against that round's champion alone, and then played it on fresh seeds."
        page.table("Best replies", ["round", "games", "reply's wins", "goals"], rows, note=note)
    changed = [[name, *map(_value, values)] for name, values in summary["genes"].items() if values[0] != values[1]]
    page.table(f"Genes changed: {len(changed)} of {len(summary['genes'])}", ["gene", "start", "tuned"], changed)
    header = ["opponent", "senses", "games", "start's wins", "goals", "tuned's wins", "goals"]
    page.table("On fresh seeds", header, map(_pairing_row, summary["pairings"]), labels=2)
    return page


def _value(value: Any) -> str:
    return f"{value:.5g}" if isinstance(value, float) else str(value).lower()


def _pairing_row(pairing: dict[str, Any]) -> list[Any]:
    results = [*_result(pairing["start"]), *_result(pairing["tuned"])]
    return [pairing["opponent"], pairing["senses"], pairing["games"], *results]


def _result(totals: dict[str, Any]) -> list[Any]:
    return [totals["wins"], "{}-{}".format(*totals["goals"])]


def _draw_history(plotted: Mapping[str, Sequence[str]], history: list[dict[str, Any]], figure: Figure) -> None:
    for axes, (meaning, lines) in zip(panels(figure, len(plotted), 2), plotted.items(), strict=True):
        for line in lines:
            axes.plot([each["generation"] for each in history], [each[line] for each in history], ".-", label=line)
        axes.set(xlabel="generation", ylabel=meaning)
        axes.locator_params("x", integer=True)
        axes.legend(frameon=False)
