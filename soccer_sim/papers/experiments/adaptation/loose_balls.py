"""Experiment 5: the map of where loose balls turn up."""

from functools import partial

from soccer_brains.files.senses_file import load_senses
from soccer_brains.observation import NOBODY, Phase, Side
from soccer_brains.pitch import Pitch
from soccer_brains.tactics.adaptive.loose_balls import AREAS, COLUMNS, ROWS, area_of, within_reach
from soccer_brains.tactics.adaptive.parameters import ITERATION_FRAMES
from soccer_sim.match import Match
from soccer_sim.papers.experiments.adaptation import figures, variants
from soccer_sim.papers.experiments.adaptation.variants import EXAMPLE_OPPONENT, Example, Setup, Summary
from soccer_sim.physics.scene import towards
from soccer_sim.report import Figure, Report
from soccer_sim.report.pitch import draw_pitch
from soccer_sim.report.plots import panels
from soccer_sim.runner import Runner

SENSES = "perfect", "onboard"
BEST = AREAS // 4  # The number of best areas that count as a map's prediction.
CHANCE = BEST / AREAS
SNAPSHOTS = 4


def _map(match: Match, side: Side) -> list[float]:
    """How fast each area's score grows: the map as it is when no visit wipes a score."""
    return [area.gain for area in variants.state_of(match, side).loose_balls.areas] or [0.0] * AREAS


def _loose_ball_areas(match: Match, side: Side) -> list[int]:
    """The area of each loose ball from now on, seen or not."""
    scene, areas, counted = match.simulator.scene, [], False
    pitch, game, ball = scene.pitch, scene.game, scene.ball
    for _ in variants.sample_times(match, ITERATION_FRAMES):
        if game.holder != NOBODY or game.phase != Phase.PLAY:
            counted = False
        elif not counted and within_reach(pitch, ball):
            counted = True
            areas.append(area_of(pitch, ball.position * towards(scene, side)))
    return areas


def measure(match: Match, side: Side) -> dict[str, float]:
    """How much more than their share of the second half's loose balls turn up in the best areas at half time."""
    match.advance(match.simulator.referee.frames // 2)
    gains = _map(match, side)
    later = _loose_ball_areas(match, side) if any(gains) else []
    match.play()
    best = sorted(range(AREAS), key=lambda area: -gains[area])[:BEST]
    hits = sum(area in best for area in later)
    return {"later": len(later), "foresight": hits / len(later) - CHANCE} if later else {}


def maps_of(example: Example) -> list[list[float]]:
    match, maps = example.match(), []
    for _ in range(SNAPSHOTS):
        match.advance(-(-match.simulator.referee.frames // SNAPSHOTS))
        maps.append(_map(match, Side.RED))
    return maps


def run(runner: Runner, setup: Setup) -> tuple[Summary, Report]:
    teams = {"off": setup.variant(maps_loose_balls=False), "on": setup.variant(maps_loose_balls=True)}
    setups = {name: setup._replace(senses=load_senses(name, setup.pitch)) for name in SENSES}
    effects = []
    for name, sensed in setups.items():
        played = variants.play_variants(runner, sensed, teams, variants.usual_rivals(teams["off"]), measure, name)
        effects += [each | {"arm": f"{name} senses"} for each in variants.effects(played, {"on": "off"})]
    examples = [Example(setup.seed, sensed, teams["on"]) for sensed in setups.values()]
    maps = dict(zip(SENSES, variants.map_all(runner, maps_of, examples, "examples"), strict=True))
    summary = {**setup.summary(), "senses": " and ".join(SENSES), "effects": effects, "maps": maps}
    return summary, _report(setup.pitch, summary)


def _report(pitch: Pitch, summary: Summary) -> Report:
    page = figures.new_report(
        "The loose-ball map", summary, "Searching and waiting where loose balls have turned up, against not."
    )
    figures.add_effects(page, "Without the map to with it", summary["effects"])
    rows = []
    for each in summary["effects"]:
        if foresight := each["result"]["notes"].get("foresight"):
            shares = f"{CHANCE + foresight['mean']:.1%}", f"{CHANCE:.0%}", figures.p_text(foresight["p"])
            rows.append([each["arm"], each["against"], figures.noted(each["result"], "later", ".0f"), *shares])
    header = ["", "against", "loose balls a half", f"in its best {BEST} areas", "by chance", "p"]
    page.table("How the map at half time foretells the second half", header, rows, labels=2)
    page.text("The paper's map showed the true distribution within a game (Figure 6), but its agents never used it.")
    caption = f"The map in one match against {EXAMPLE_OPPONENT}, attacking to the right"
    page.plot(caption, partial(_draw_maps, pitch, summary), (9, 3.2))
    return page


def _draw_maps(pitch: Pitch, summary: Summary, figure: Figure) -> None:
    import numpy as np

    cells = panels(figure, len(SENSES) * SNAPSHOTS, SNAPSHOTS)
    grid = [cells[start : start + SNAPSHOTS] for start in range(0, len(cells), SNAPSHOTS)]
    edges = np.linspace(-0.5, 0.5, COLUMNS + 1) * pitch.length, np.linspace(-0.5, 0.5, ROWS + 1) * pitch.width
    for row, (name, maps) in zip(grid, summary["maps"].items(), strict=True):
        for snapshot, (axes, gains) in enumerate(zip(row, maps, strict=True), 1):
            shades = np.reshape(gains, (COLUMNS, ROWS)).T
            mesh = axes.pcolormesh(*edges, shades, cmap="Blues", vmin=0, vmax=max(maps[-1]) or 1)
            draw_pitch(axes, pitch)
            axes.set_title(f"{name}, {snapshot * summary['duration'] / SNAPSHOTS:g} s", fontsize="medium")
        figure.colorbar(mesh, ax=row, label="score an iteration", aspect=10)
