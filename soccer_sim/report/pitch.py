"""The pitch, for plots."""

from functools import partial
from typing import Any

from soccer_brains.pitch import Pitch
from soccer_sim.report.style import GREY


def draw_pitch(axes: Any, pitch: Pitch) -> None:
    """Draw the walls, the halfway line, the areas and the goals."""
    end, side, cut, area = pitch.length / 2, pitch.width / 2, pitch.corner_cut, pitch.penalty_area
    line = partial(axes.plot, color=GREY, linewidth=1, clip_on=False)
    line([0, 0], [-side, side])
    for way in (1, -1):
        x, corner, front = way * end, way * (end - cut), way * (end - area.depth)
        line([0, corner, x, x, corner, 0], [side, side, side - cut, cut - side, -side, -side])
        line([x, front, front, x], [-area.width / 2, -area.width / 2, area.width / 2, area.width / 2])
        line([x, x], [-pitch.goal.width / 2, pitch.goal.width / 2], color="black", linewidth=3)
    axes.set(aspect="equal", xlim=(-end, end), ylim=(-side, side))
    axes.set_axis_off()
