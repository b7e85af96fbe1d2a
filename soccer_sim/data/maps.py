"""Draws a team's study: a map for the team and one for each player, all attacking to the right."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from soccer_sim.data.study import CELLS, PERIODS, TeamStudy
from soccer_sim.report.pitch import draw_pitch
from soccer_sim.report.plots import Figure, panels
from soccer_sim.report.style import BLUE, GREY, ORANGE, PINK, legend_below

COLUMNS = 3
PASSES = {"completed": BLUE, "lost": ORANGE}
SHOTS = {"missed": ("x", GREY), "blocked": ("s", PINK), "saved": ("o", BLUE), "goal": ("*", ORANGE)}


def size(team: TeamStudy) -> tuple[float, float]:
    rows = -(-(team.pitch.players + 1) // COLUMNS)
    return 9.0, rows * (0.3 + 2.8 * team.pitch.width / team.pitch.length)


def shirt_name(shirt: int) -> str:
    return f"player {shirt}" if shirt else "keeper"


def _maps(team: TeamStudy, figure: Figure) -> Iterator[tuple[Any, int | None]]:
    """Axes with the pitch on them for the team, as None, and then for each shirt."""
    shirts = [None, *range(team.pitch.players)]
    grid = panels(figure, len(shirts), COLUMNS, on_phone=2, shrink=0.7)
    for axes, shirt in zip(grid, shirts, strict=True):
        axes.set_title("the team" if shirt is None else shirt_name(shirt))
        yield axes, shirt
        draw_pitch(axes, team.pitch)


def _kicks(team: TeamStudy, kind: str, shirt: int | None, outcome: str | None) -> Any:
    """The x, y, end x and end y of those that are drawn, as four rows."""
    chosen = [each[3:] for each in team.drawn[kind] if shirt in (None, each[0]) and outcome in (None, each[2])]
    return np.reshape(chosen, (-1, 4)).T


def draw_heat(team: TeamStudy, figure: Figure) -> None:
    x, y = team.pitch.length / 2, team.pitch.width / 2
    for axes, shirt in _maps(team, figure):
        heat = team.heat[1:].sum(0) if shirt is None else team.heat[shirt]
        axes.imshow(np.sqrt(heat.T), "Oranges", vmin=0, origin="lower", extent=(-x, x, -y, y), interpolation="none")


def draw_passes(team: TeamStudy, figure: Figure) -> None:
    for axes, shirt in _maps(team, figure):
        if shirt is None:
            _draw_network(team, axes)
            continue
        for outcome, colour in PASSES.items():
            x, y, end_x, end_y = _kicks(team, "passes", shirt, outcome)
            arrows = {"angles": "xy", "scale_units": "xy", "scale": 1, "width": 0.005, "headwidth": 5}
            axes.quiver(x, y, end_x - x, end_y - y, color=colour, alpha=0.6, **arrows)
    for outcome, colour in PASSES.items():
        axes.plot([], [], color=colour, label=outcome)
    legend_below(figure)


def _draw_network(team: TeamStudy, axes: Any) -> None:
    """Each player at its mean place, with an arrow to each teammate that is as thick as their passes are many."""
    lengths = team.pitch.length, team.pitch.width
    centres = [((np.arange(cells) + 0.5) / cells - 0.5) * length for cells, length in zip(CELLS, lengths, strict=True)]
    places = [(heat.sum(1) @ centres[0] / heat.sum(), heat.sum(0) @ centres[1] / heat.sum()) for heat in team.heat]
    links = {
        key[:2]: times for key, times in team.counts["passes"].items() if key[2] == "completed" and min(key[:2]) >= 0
    }
    for (passer, receiver), times in links.items():
        share = times / max(links.values())
        arrow = {"arrowstyle": "->", "connectionstyle": "arc3,rad=0.2", "shrinkA": 7, "shrinkB": 7, "color": BLUE}
        axes.annotate("", places[receiver], places[passer], arrowprops=arrow | {"lw": 3 * share, "alpha": 0.7})
    for shirt, place in enumerate(places):
        ring = {"boxstyle": "circle,pad=0.15", "facecolor": "white", "edgecolor": GREY}
        axes.text(*place, shirt, ha="center", va="center", bbox=ring, zorder=4)


def draw_shots(team: TeamStudy, figure: Figure) -> None:
    """Every goal is shown, whether or not it came from a shot."""
    for axes, shirt in _maps(team, figure):
        for outcome, (marker, colour) in SHOTS.items():
            goal = outcome == "goal"
            x, y, *_ = _kicks(team, "goals", shirt, None) if goal else _kicks(team, "shots", shirt, outcome)
            label = outcome if shirt is None else None
            axes.scatter(x, y, 50 if goal else 14, colour, marker=marker, alpha=0.8, label=label, zorder=3)
    legend_below(figure)


def draw_possession(teams: Mapping[str, TeamStudy], duration: float, figure: Figure) -> None:
    edges = np.linspace(0, duration, PERIODS + 1)
    grid = panels(figure, len(teams), 2)
    for axes, (name, team) in zip(grid, teams.items(), strict=True):
        shares = 100 * team.possession / np.maximum(team.touched, 1)
        labels = map(shirt_name, range(len(shares)))
        axes.stackplot(edges, np.column_stack([shares, shares[:, -1]]), labels=labels, step="post", alpha=0.8)
        axes.axhline(50, color="black", linewidth=0.8, linestyle=":")
        axes.set(title=name, xlabel="time (s)", ylabel="possession (%)", xlim=(0, duration or 1), ylim=(0, 100))
    legend_below(figure, *grid[0].get_legend_handles_labels())
