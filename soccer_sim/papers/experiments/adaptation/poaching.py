"""Experiment 2: learning which poaching spot pays."""

from collections import Counter
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from soccer_brains.files.team_file import load_team
from soccer_brains.observation import Side
from soccer_brains.pitch import Pitch
from soccer_brains.tactics.adaptive.poaching import normalised_score, poaching_spot
from soccer_brains.team.lineup import Team
from soccer_brains.world import POACHING_SPOTS, Duty
from soccer_sim.match import Match
from soccer_sim.papers.experiments.adaptation import arms, figures
from soccer_sim.papers.experiments.adaptation.arms import FILMED_AGAINST, Setup, Summary
from soccer_sim.report import Report
from soccer_sim.report.style import BLUE, GREEN, ORANGE
from soccer_sim.runner import Runner

if TYPE_CHECKING:
    from matplotlib.figure import Figure

POOR = {"poach_1_depth": 4.0, "poach_1_wide": 0.4}  # By the touchline, at halfway.
BASELINES = {"learning": "fixed", "learning from a poor spot": "fixed on a poor spot"}
SPOTS = range(POACHING_SPOTS)
COLOURS = ORANGE, BLUE, GREEN


class Showing(NamedTuple):
    seed: int
    team: Team
    opponent: Team


def watch(match: Match, side: Side) -> dict[str, float]:
    """The share of the second half for which each spot is the choice, and its score at the end."""
    mind = arms.mind_of(match, side)
    chosen = Counter(mind.poaching.spot for time in arms.glances(match) if time >= match.duration / 2)
    notes = {f"chosen_{spot + 1}": chosen[spot] / max(chosen.total(), 1) for spot in SPOTS}
    return notes | {f"score_{spot + 1}": normalised_score(match.world(side, 1), spot) for spot in SPOTS}


def film(setup: Setup, showing: Showing) -> Summary:
    """One match: the scores over time, and the poacher's places with the spot that it had chosen."""
    match, scores, places = setup.match(showing.team, showing.opponent, showing.seed), [], []
    world, mind = match.world(Side.RED, 1), arms.mind_of(match, Side.RED)
    for time in arms.glances(match, 5):
        scores.append([round(time, 2), *(round(normalised_score(world, spot), 3) for spot in SPOTS)])
        for mate, signal in zip(world.teammates, world.signals, strict=True):
            if signal.duty == Duty.POACH:
                places.append([round(mate.position.x, 2), round(mate.position.y, 2), mind.poaching.spot])
    spots = [[list(poaching_spot(mind, world, spot, flank)) for flank in (-1.0, 1.0)] for spot in SPOTS]
    return {"scores": scores[::4], "places": places, "spots": spots}


def run(runner: Runner, setup: Setup) -> tuple[Summary, Report]:
    teams = {
        "fixed": setup.arm(learns_poaching=False),
        "learning": setup.arm(learns_poaching=True),
        "fixed on a poor spot": setup.arm(learns_poaching=False, **POOR),
        "learning from a poor spot": setup.arm(learns_poaching=True, **POOR),
    }
    played = arms.play_arms(runner, setup, teams, arms.usual_rivals(teams["fixed"]), watch)
    showings = [Showing(setup.seed, teams[arm], load_team(FILMED_AGAINST)) for arm in BASELINES]
    films = arms.every_result(runner, partial(film, setup), showings, "films")
    summary = {**setup.facts(), "effects": arms.effects(played, BASELINES)}
    return summary, _report(setup.pitch, summary, dict(zip(BASELINES, films, strict=True)))


def _report(pitch: Pitch, summary: Summary, films: Summary) -> Report:
    page = figures.new_report(
        "The learned poaching spot",
        summary,
        "A poacher that learns which of three spots pays, against one that keeps to the first; "
        "and both again with the first spot moved to the touchline, at halfway.",
    )
    figures.add_effects(page, "Fixed to learning", summary["effects"])
    page.text("In the paper the better spot led for most of a game (Figure 5), and the gain was not significant.")
    rows = [
        [each["arm"], each["against"]]
        + [figures.noted(each["result"], f"chosen_{spot + 1}") for spot in SPOTS]
        + [figures.noted(each["result"], f"score_{spot + 1}", ".2f") for spot in SPOTS]
        for each in summary["effects"]
    ]
    header = ["", "against", *(f"{word} {spot + 1}" for word in ("on spot", "score") for spot in SPOTS)]
    page.table("The choice in the second half, and the normalised scores at the end", header, rows, labels=2)
    for arm, taken in films.items():
        caption = f"One match against {FILMED_AGAINST}, {arm}: the scores, and where the poacher went"
        page.plot(caption, partial(_draw_film, pitch, taken), (8, 3.4))
    return page


def _draw_film(pitch: Pitch, taken: Summary, figure: "Figure") -> None:
    chart, ground = figure.subplots(1, 2, gridspec_kw={"width_ratios": (3, 2)})
    figures.draw_pitch(ground, pitch)
    times, *scores = zip(*taken["scores"], strict=True)
    for spot, colour in zip(SPOTS, COLOURS, strict=True):
        chart.plot(times, scores[spot], color=colour, label=f"spot {spot + 1}")
        places = [place for place in taken["places"] if place[2] == spot]
        ground.scatter([x for x, *_ in places], [y for _, y, _ in places], s=5, c=colour, alpha=0.5, linewidths=0)
        ground.scatter(*zip(*taken["spots"][spot], strict=True), s=60, c=colour, edgecolors="black", zorder=3)
    for line in ground.lines:
        line.set_clip_on(True)
    ground.set_xlim(-0.1 * pitch.length, 0.505 * pitch.length)
    ground.set_ylim(-0.505 * pitch.width, 0.505 * pitch.width)
    chart.set(xlabel="s", ylabel="normalised score")
    chart.legend(frameon=False)
