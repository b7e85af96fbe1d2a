"""Experiment 2: learning which poaching spot pays."""

from collections import Counter
from functools import partial

from soccer_brains.observation import Side
from soccer_brains.pitch import Pitch
from soccer_brains.signals import POACHING_SPOTS, Duty
from soccer_brains.tactics.adaptive.poaching import normalised_score, poaching_spot
from soccer_sim.match import Match
from soccer_sim.papers.experiments.adaptation import figures, variants
from soccer_sim.papers.experiments.adaptation.variants import EXAMPLE_OPPONENT, Example, Setup, Summary
from soccer_sim.report import Figure, Report
from soccer_sim.report.pitch import draw_pitch
from soccer_sim.report.plots import panels
from soccer_sim.report.style import BLUE, GREEN, ORANGE
from soccer_sim.runner import Runner

POOR = {"poach_1_depth": 4.0, "poach_1_wide": 0.4}  # By the touchline, at halfway.
BASELINES = {"learning": "fixed", "learning from a poor spot": "fixed on a poor spot"}
SPOTS = range(POACHING_SPOTS)
COLOURS = ORANGE, BLUE, GREEN


def measure(match: Match, side: Side) -> dict[str, float]:
    """The share of the second half for which each spot is the choice, and its score at the end."""
    state = variants.state_of(match, side)
    chosen = Counter(state.poaching.spot for time in variants.sample_times(match) if time >= match.duration / 2)
    notes = {f"chosen_{spot + 1}": chosen[spot] / max(chosen.total(), 1) for spot in SPOTS}
    return notes | {f"score_{spot + 1}": normalised_score(match.world(side, 1), spot) for spot in SPOTS}


def history_of(example: Example) -> Summary:
    """One match: the scores over time, and the poacher's places with the spot that it had chosen."""
    match, scores, places = example.match(), [], []
    world, state = match.world(Side.RED, 1), variants.state_of(match, Side.RED)
    for time in variants.sample_times(match, 5):
        scores.append([round(time, 2), *(round(normalised_score(world, spot), 3) for spot in SPOTS)])
        for mate, signal in zip(world.teammates, world.signals, strict=True):
            if signal.duty == Duty.POACH:
                places.append([round(mate.position.x, 2), round(mate.position.y, 2), state.poaching.spot])
    spots = [[list(poaching_spot(state, world, spot, flank)) for flank in (-1.0, 1.0)] for spot in SPOTS]
    return {"scores": scores[::4], "places": places, "spots": spots}


def run(runner: Runner, setup: Setup) -> tuple[Summary, Report]:
    teams = {
        "fixed": setup.variant(learns_poaching=False),
        "learning": setup.variant(learns_poaching=True),
        "fixed on a poor spot": setup.variant(learns_poaching=False, **POOR),
        "learning from a poor spot": setup.variant(learns_poaching=True, **POOR),
    }
    played = variants.play_variants(runner, setup, teams, variants.usual_rivals(teams["fixed"]), measure)
    examples = [Example(setup.seed, setup, teams[variant]) for variant in BASELINES]
    histories = variants.map_all(runner, history_of, examples, "examples")
    summary = {**setup.summary(), "effects": variants.effects(played, BASELINES)}
    return summary, _report(setup.pitch, summary, dict(zip(BASELINES, histories, strict=True)))


def _report(pitch: Pitch, summary: Summary, examples: Summary) -> Report:
    page = figures.new_report(
        "The learned poaching spot",
        summary,
        "A poacher that learns which of three spots pays, against one that keeps to the first; "
        "and both again with the first spot moved to the touchline, at halfway.",
    )
    figures.add_effects(page, "Fixed to learning", summary["effects"])
    page.text("In the paper the better spot led for most of a game (Figure 5), and the gain was not significant.")
    columns = {f"on spot {spot + 1}": (f"chosen_{spot + 1}", ".0%") for spot in SPOTS}
    columns |= {f"score {spot + 1}": (f"score_{spot + 1}", ".2f") for spot in SPOTS}
    caption = "The choice in the second half, and the normalised scores at the end"
    figures.add_notes(page, caption, summary["effects"], columns)
    for variant, history in examples.items():
        caption = f"One match against {EXAMPLE_OPPONENT}, {variant}: the scores, and where the poacher went"
        page.plot(caption, partial(_draw_example, pitch, history), (8, 3.4))
    return page


def _draw_example(pitch: Pitch, history: Summary, figure: Figure) -> None:
    chart, ground = panels(figure, 2, 2)
    draw_pitch(ground, pitch)
    times, *scores = zip(*history["scores"], strict=True)
    for spot, colour in zip(SPOTS, COLOURS, strict=True):
        chart.plot(times, scores[spot], color=colour, label=f"spot {spot + 1}")
        places = [place for place in history["places"] if place[2] == spot]
        ground.scatter([x for x, *_ in places], [y for _, y, _ in places], s=5, c=colour, alpha=0.5, linewidths=0)
        ground.scatter(*zip(*history["spots"][spot], strict=True), s=60, c=colour, edgecolors="black", zorder=3)
    for line in ground.lines:
        line.set_clip_on(True)
    ground.set_xlim(-0.1 * pitch.length, 0.505 * pitch.length)
    ground.set_ylim(-0.505 * pitch.width, 0.505 * pitch.width)
    chart.set(xlabel="s", ylabel="normalised score")
    chart.legend(frameon=False)
