"""A match as RViz's markers. Bodies are locked to their TF frames, so they are sent only once."""

import math
from collections.abc import Iterable, Mapping
from itertools import pairwise

from geometry_msgs.msg import Point, Vector3
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker

from soccer_brains.drawing import Form, Shape
from soccer_brains.geometry import polar
from soccer_brains.intent import Action, Intent
from soccer_brains.observation import Observation, attack_direction, robot_names
from soccer_brains.pitch import Pitch
from soccer_bringup.messages import topics
from soccer_bringup.messages.description import Description

Triple = tuple[float, float, float]

GRASS, CHALK, ORANGE = (0.17, 0.52, 0.28), (1.0, 1.0, 1.0), (1.0, 0.6, 0.1)
KITS = ((0.94, 0.28, 0.24), (0.18, 0.49, 0.96))
AIMED = (Action.RUN, Action.DRIBBLE, Action.PASS, Action.SHOOT, Action.GUARD)  # Actions whose target is a place.


def scenery(pitch: Pitch) -> list[Marker]:
    """The pitch, the goals, the ball and the robots."""
    thickness, ball = pitch.length / 500, 2 * pitch.ball.radius
    floor = (pitch.length + 2 * pitch.goal.depth, pitch.width, thickness)
    markers = [
        Marker(action=Marker.DELETEALL),
        _marker("pitch", 0, Marker.CUBE, floor, GRASS, at=(0.0, 0.0, -thickness)),
        _lines("pitch", 1, thickness, CHALK, _markings(pitch)),
        _marker("ball", 0, Marker.SPHERE, (ball, ball, ball), ORANGE, topics.link(topics.BALL)),
    ]
    for index, name in enumerate(robot_names(pitch.players)):
        side, shirt = divmod(index, pitch.players)
        size, height, link = pitch.builds[shirt].size, pitch.builds[shirt].height, topics.link(name)
        face = (size / 5, size * 0.8, height / 5)
        markers += [
            _marker("robots", index, Marker.CUBE, (size, size, height), KITS[side], link, (0.0, 0.0, height / 2)),
            _marker("fronts", index, Marker.CUBE, face, CHALK, link, (size / 2, 0.0, height * 0.95)),
        ]
    return markers


def captions(match: Description, seen: Observation, intents: Mapping[str, Intent | None]) -> list[Marker]:
    """The score, what each player is doing and why, and a line to its target."""
    pitch, game = match.pitch, seen.game
    letters, (minutes, seconds) = pitch.length / 70, divmod(int(game.clock), 60)
    score = f"{match.teams[0]} {game.red_goals} - {game.blue_goals} {match.teams[1]}  {minutes}:{seconds:02}"
    markers = [_text("score", 0, score, 2 * letters, topics.MAP, (0.0, 0.56 * pitch.width, 0.0))]
    aims: tuple[list[list[Triple]], ...] = ([], [])
    for index, (name, robot) in enumerate(zip(robot_names(pitch.players), seen.robots, strict=True)):
        intent, (side, shirt) = intents[name], divmod(index, pitch.players)
        words = f"{shirt} {intent.action.name.lower()}: {intent.why}" if intent else str(shirt)
        above = (0.0, 0.0, pitch.builds[shirt].height + letters)
        markers.append(_text("intents", index, words, letters, topics.link(name), above))
        if intent and intent.action in AIMED:
            target = intent.target * attack_direction(pitch, side, game.half)
            aims[side].append([(*robot.position, 0.0), (*target, 0.0)])
    return markers + [_lines("targets", side, pitch.length / 700, KITS[side], paths) for side, paths in enumerate(aims)]


class Drawings:
    """What the brains draw, in a namespace for each robot."""

    def __init__(self) -> None:
        self.shapes: dict[str, list[Shape]] = {}  # By robot.
        self._shown: set[tuple[str, int]] = set()

    def markers(self, pitch: Pitch, half: int) -> list[Marker]:
        """The present shapes, and the deletion of those that have gone."""
        markers = [
            _drawn(f"{name}/drawing", number, shape, pitch, attack_direction(pitch, index // pitch.players, half))
            for index, name in enumerate(robot_names(pitch.players))
            for number, shape in enumerate(self.shapes.get(name, ()))
        ]
        before, self._shown = self._shown, {(marker.ns, marker.id) for marker in markers}
        return markers + [Marker(ns=ns, id=number, action=Marker.DELETE) for ns, number in before - self._shown]


def _drawn(group: str, number: int, shape: Shape, pitch: Pitch, direction: float) -> Marker:
    red, green, blue = (part / 255 for part in shape.colour.to_bytes(3, "big"))
    colour, size = (red, green, blue), pitch.length / 100
    start, end = ((point.x * direction, point.y * direction, size / 2) for point in (shape.start, shape.end))
    if shape.form == Form.LINE:
        return _lines(group, number, size / 4, colour, [[start, end]])
    if shape.form == Form.POINT:
        return _marker(group, number, Marker.SPHERE, (size, size, size), colour, at=start)
    return _text(group, number, shape.text or " ", 1.5 * size, topics.MAP, start, colour)


def _markings(pitch: Pitch) -> list[list[Triple]]:
    x, y, area, goal = pitch.length / 2, pitch.width / 2, pitch.penalty_area, pitch.goal
    cut = pitch.corner_cut
    circle: list[tuple[float, float]] = [polar(math.tau * n / 48) * pitch.centre_radius for n in range(49)]
    flat = [[(0.0, -y), (0.0, y)], circle]
    frames = []
    for end in (-1.0, 1.0):
        line, post = end * x, goal.width / 2
        flat.append(
            [(0.0, y), (line - end * cut, y), (line, y - cut), (line, cut - y), (line - end * cut, -y), (0.0, -y)]
        )
        for depth, half in ((-area.depth, area.width / 2), (goal.depth, post)):
            flat.append([(line, half), (line + end * depth, half), (line + end * depth, -half), (line, -half)])
        frames.append([(line, post, 0.0), (line, post, goal.height), (line, -post, goal.height), (line, -post, 0.0)])
    return [[(point[0], point[1], 0.0) for point in path] for path in flat] + frames


def _marker(
    group: str,
    number: int,
    kind: int,
    size: Triple,
    colour: Triple,
    frame: str = topics.MAP,
    at: Triple = (0.0, 0.0, 0.0),
) -> Marker:
    marker = Marker(ns=group, id=number, type=kind, frame_locked=True)
    marker.header.frame_id = frame
    marker.pose.position = Point(x=at[0], y=at[1], z=at[2])
    marker.scale = Vector3(x=size[0], y=size[1], z=size[2])
    marker.color = ColorRGBA(r=colour[0], g=colour[1], b=colour[2], a=1.0)
    return marker


def _lines(group: str, number: int, width: float, colour: Triple, paths: Iterable[list[Triple]]) -> Marker:
    marker = _marker(group, number, Marker.LINE_LIST, (width, 0.0, 0.0), colour)
    marker.points = [Point(x=x, y=y, z=z) for path in paths for ends in pairwise(path) for x, y, z in ends]
    marker.action = Marker.ADD if marker.points else Marker.DELETE  # RViz takes an empty list for a fault.
    return marker


def _text(group: str, number: int, text: str, height: float, frame: str, at: Triple, colour: Triple = CHALK) -> Marker:
    marker = _marker(group, number, Marker.TEXT_VIEW_FACING, (0.0, 0.0, height), colour, frame, at)
    marker.text = text
    return marker
