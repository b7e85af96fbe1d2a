"""What the maps need of a match, for each team and in its own frame. It is small, and adds up over many matches."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from soccer_brains.observation import NOBODY, Side, robot_name
from soccer_brains.pitch import Pitch
from soccer_sim.data.events import Play, plays
from soccer_sim.data.log import MatchData

CELLS = (24, 16)  # Of a heat map: along the pitch, and across it.
PERIODS = 20  # Into which possession divides a match.
MAX_DRAWN = 600  # Of each team's passes, shots and goals. More would only hide each other.


def study(data: MatchData) -> list[dict[str, Any]]:
    """JSON data for red and for blue."""
    found = plays(data)
    return [_study_side(data, side, found) for side in Side]


def _study_side(data: MatchData, side: int, found: list[Play]) -> dict[str, Any]:
    pitch, turn, touch = data.pitch, data.attacks(side)[:, None], data.frames["last_touch"]
    ball, corner = data.place("ball") * turn, np.array([pitch.length, pitch.width]) / 2
    places = [(data.place(robot_name(side, shirt)) * turn).clip(-corner, corner) for shirt in range(pitch.players)]
    periods = np.arange(len(touch)) * PERIODS // len(touch)

    def shirt(robot: int) -> int:
        return robot % pitch.players if robot // pitch.players == side else NOBODY

    def kicks(*events: tuple[str, int]) -> list[list[Any]]:
        """[shirt, teammate, outcome, x, y, end x, end y] for each of those events by those sides."""
        chosen = (each for each in found if (each.event, each.side) in events)
        return [
            [shirt(each.robot), shirt(each.other), each.outcome, *ball[[each.row, each.end]].round(3).ravel().tolist()]
            for each in chosen
        ]

    limits = np.stack([-corner, corner], 1)
    return {
        "heat": [np.histogram2d(each[:, 0], each[:, 1], CELLS, limits)[0].astype(int).tolist() for each in places],
        "touched": np.bincount(periods[touch != NOBODY], minlength=PERIODS).tolist(),
        "possession": [
            np.bincount(periods[touch == side * pitch.players + each], minlength=PERIODS).tolist()
            for each in range(pitch.players)
        ],
        "passes": kicks(("pass", side)),
        "shots": kicks(("shot", side)),
        "goals": kicks(("goal", side), ("own_goal", 1 - side)),
    }


class TeamStudy:
    """The sum of one team's studies. It counts every kick, and keeps the first ones to draw."""

    def __init__(self, pitch: Pitch) -> None:
        self.pitch, self.games = pitch, 0
        self.heat, self.touched = np.zeros((pitch.players, *CELLS)), np.zeros(PERIODS)
        self.possession = np.zeros((pitch.players, PERIODS))
        self.counts: dict[str, Counter[tuple[int, int, str]]] = {
            each: Counter() for each in ("passes", "shots", "goals")
        }
        self.drawn: dict[str, list[list[Any]]] = {kind: [] for kind in self.counts}
        self.goals_in_area = 0

    def add(self, game: Mapping[str, Any]) -> None:
        self.games += 1
        self.heat += game["heat"]
        self.touched += game["touched"]
        self.possession += game["possession"]
        for kind, counts in self.counts.items():
            counts.update(tuple(kick[:3]) for kick in game[kind])
            self.drawn[kind] += game[kind][: MAX_DRAWN - len(self.drawn[kind])]
        area, line = self.pitch.penalty_area, self.pitch.length / 2
        self.goals_in_area += sum(x > line - area.depth and abs(y) < area.width / 2 for *_, x, y, _, _ in game["goals"])

    def count(self, kind: str, shirt: int | None = None, outcome: str | None = None) -> int:
        """How many "passes", "shots" or "goals" there were: by that shirt and with that outcome, if they are given."""
        counts = self.counts[kind].items()
        return sum(times for (by, _, how), times in counts if shirt in (None, by) and outcome in (None, how))

    def sources(self) -> Counter[str]:
        return Counter(source for _, _, source in self.counts["goals"].elements())
