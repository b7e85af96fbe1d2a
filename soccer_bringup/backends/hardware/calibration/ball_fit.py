"""Fits how the ball slows as it rolls, and how it comes off a wall.

A parabola through each short piece of a free roll gives a speed and a deceleration. A piece that is no parabola has
been touched, perhaps by a hand, which the camera does not report.
"""

import statistics
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import brentq, least_squares

from soccer_brains.geometry import Vec, clamp, dot, within
from soccer_brains.pitch import BallModel, Pitch
from soccer_brains.prediction.walls import wall_contact
from soccer_bringup.backends.hardware.calibration.log import LOST, Log
from soccer_bringup.backends.hardware.description import Hardware
from soccer_bringup.backends.hardware.vision.sightings import Sighting
from soccer_sim.simulator import new_simulator, step

NEAR = 0.015  # A ball this near a wall may touch it before the next picture, in m.
SKID = 0.2  # Seconds after a contact before the ball rolls again.
SHORTEST, LONGEST, BRIEF = 0.3, 0.9, 0.25  # A piece of a roll, and one beside a bounce, in s.
SLOWEST, SLOWEST_BOUNCE = 0.08, 0.3  # In m/s.
SQUARE = 0.8  # The least cosine of a bounce's angle to the wall's normal.
FEWEST_ROLLS, FEWEST_BOUNCES = 4, 2
SIGNIFICANT = 8.0  # Drag and constant deceleration are both kept only if that lowers the fit's cost by this much.

Roll = list[Sighting]


class Piece(NamedTuple):
    at: float  # Its middle.
    velocity: Vec
    slowing: float
    error: float  # The standard error of that.


def fit_ball(hardware: Hardware, log: Log) -> dict[str, float]:
    """Those of `drag`, `deceleration` and `wall_bounce` that the log determines."""
    pitch, noise, rolls = hardware.pitch, hardware.position_noise + 0.001, _rolls(hardware.pitch, log)
    pieces = [piece for roll in rolls for part in _parts(roll) if (piece := _piece(part, noise))]
    if len(pieces) < FEWEST_ROLLS:
        return {}
    drag, deceleration = _slowing(pieces)
    fitted = pitch.copy()
    fitted.ball.drag, fitted.ball.deceleration = drag, deceleration
    bounces = [each for pair in pairwise(rolls) if (each := _bounce(fitted, *pair, noise))]
    values = {"drag": drag, "deceleration": deceleration}
    if len(bounces) >= FEWEST_BOUNCES:
        values["wall_bounce"] = _restitution(fitted, *map(statistics.median, zip(*bounces, strict=True)))
    return values


def _rolls(pitch: Pitch, log: Log) -> list[Roll]:
    """The unbroken runs of sightings that are clear of walls and robots."""
    rolls: list[Roll] = [[]]
    reach = pitch.builds[0].size + pitch.ball.radius
    for seen, robots, _ in log.ball:
        touched = wall_contact(pitch, seen.position, pitch.ball.radius + NEAR, 0.0).depth > 0.0
        touched = touched or any(within(seen.position, robot, reach) for robot in robots)
        if rolls[-1] and (touched or seen.at > rolls[-1][-1].at + LOST):
            rolls.append([])
        rolls[-1] += [] if touched else [seen]
    return [roll for roll in rolls if roll and roll[-1].at > roll[0].at + SKID]


def _during(roll: Roll, start: float, end: float) -> Roll:
    return [seen for seen in roll if start <= seen.at <= end]


def _parts(roll: Roll) -> Iterator[Roll]:
    start, end = roll[0].at + SKID, roll[-1].at
    if end - start >= SHORTEST:
        for span in pairwise(np.linspace(start, end, int((end - start) / LONGEST) + 2)):
            yield _during(roll, *span)


def _piece(part: Roll, noise: float, degree: int = 2) -> Piece | None:
    if len(part) < 6:
        return None
    times, points = np.array([seen.at for seen in part]), np.array([seen.position for seen in part])
    middle, span = float(times.mean()), float(np.ptp(times))
    terms = np.vander(times - middle, degree + 1, increasing=True)
    solved = np.linalg.lstsq(terms, points, rcond=None)[0]
    velocity, curve = Vec(*solved[1].tolist()), Vec(*solved[-1].tolist()) * (degree == 2)
    slowing = -2 * dot(curve, velocity) / max(abs(velocity), SLOWEST)
    error = 2 * noise * float(np.linalg.inv(terms.T @ terms)[-1, -1]) ** 0.5
    jitter = 0.003 * abs(velocity)  # Pictures do not arrive evenly.
    smooth = np.std(terms @ solved - points) < 1.2 * noise + jitter
    rolling = abs(velocity) - slowing * span / 2 > SLOWEST and slowing > -3 * error
    return Piece(middle, velocity, slowing, error) if smooth and rolling else None


def _slowing(pieces: list[Piece]) -> tuple[float, float]:
    """The drag and the constant deceleration."""
    speeds, slowings, errors = np.array([(abs(each.velocity), each.slowing, each.error) for each in pieces]).T
    highest = [BallModel.settings[key].high for key in ("drag", "deceleration")]

    def fit(*used: bool) -> tuple[float, Any]:
        def residuals(terms: Any) -> Any:
            return (terms[0] * used[0] * speeds + terms[1] * used[1] - slowings) / errors

        found = least_squares(residuals, [0.3, 0.1], bounds=(0.0, highest), loss="soft_l1")
        return found.cost + SIGNIFICANT * all(used), found.x * used

    _, (drag, deceleration) = min((fit(True, False), fit(False, True), fit(True, True)), key=lambda each: each[0])
    return float(max(drag, 0.01 - deceleration)), float(deceleration)


def _bounce(pitch: Pitch, before: Roll, after: Roll, noise: float) -> tuple[float, float] | None:
    """The speed into a wall, and the share of it with which the ball rolls away."""
    last, first, model = before[-1], after[0], pitch.ball
    normal = wall_contact(pitch, last.position, model.radius, 0.0).normal
    near = all(wall_contact(pitch, each.position, model.radius + 5 * NEAR, 0.0).depth > 0.0 for each in (last, first))
    into = _piece(_during(before, last.at - BRIEF, last.at), noise, 1)
    out = _piece(_during(after, first.at + SKID, first.at + SKID + BRIEF), noise, 1)
    if not (near and into and out) or first.at > last.at + 4 * LOST or abs(last.position.x) > pitch.length / 2:
        return None

    def at_the_wall(piece: Piece) -> float:
        slowing = model.drag + model.deceleration / abs(piece.velocity)
        return dot(piece.velocity, normal) * float(np.exp(slowing * (piece.at - last.at - 0.02)))

    speed, rebound = -at_the_wall(into), at_the_wall(out)
    square = -dot(into.velocity, normal) > SQUARE * abs(into.velocity)
    return (speed, rebound / speed) if square and speed > SLOWEST_BOUNCE and 0.0 < rebound < speed else None


def _restitution(pitch: Pitch, speed: float, share: float) -> float:
    """With `boxes` the spin bites after a bounce, so this finds the restitution that then leaves that share."""
    highest = BallModel.settings["wall_bounce"].high
    if not pitch.boxes:
        return clamp(share, 0.0, highest)
    pitch.ball.drag, pitch.ball.deceleration = 0.01, 0.0

    def excess(restitution: float) -> float:
        pitch.ball.wall_bounce = restitution
        simulator = new_simulator(pitch, 0, 60.0)
        ball, into = simulator.scene.ball, speed
        ball.position, ball.velocity = Vec(0.0, pitch.width / 10), Vec(0.0, 1.4 * speed)  # It skids, and then rolls.
        for _ in range(round(pitch.width / speed / pitch.frame)):
            into = ball.velocity.y
            step(simulator)
            if ball.velocity.y < 0.5 * into:
                break
        for _ in range(round(2 * SKID / pitch.frame)):
            step(simulator)
        return -ball.velocity.y / into - share

    if excess(0.0) >= 0.0 or excess(highest) <= 0.0:
        return 0.0 if excess(0.0) >= 0.0 else highest
    return float(brentq(excess, 0.0, highest, xtol=0.005))
