"""Where the predictive keeper waits: the pose that minimises the margin of the attacker's best shot."""

from typing import NamedTuple

from soccer_brains.geometry import NEVER, Vec, clamp, cross, left_of, relative, unit
from soccer_brains.intent import Action, Intent
from soccer_brains.keepers.reach import Stance, at_dive_plane, margin, upright_gap
from soccer_brains.native import Record, value
from soccer_brains.pitch import Pitch, our_goal
from soccer_brains.prediction.flight import Flight, bisector, driven, lobbed
from soccer_brains.world import Robot, World

STEP = 0.06  # From one plan to its neighbours, as a share of the goal's width.
NEIGHBOURS = 5
SAFE = 2.0  # A shot that is covered by this many ball radii is covered well enough.
COLUMNS = 4  # Trial shots divide the goal's width into this many equal parts.


@value
class Plan(NamedTuple):
    """A stance in terms of the ball, so that it follows the ball from one search to the next."""

    out: float  # From the goal line, along the bisector of the angle that the goal makes at the ball.
    aside: float  # To the left of that line.
    square: bool  # Facing the ball, to dive. Otherwise side on to it, to drive.


class Search(Record):
    """A hill climb that tries one plan a frame."""

    plan: Plan
    tried: int
    ball: Vec  # The shooting place that this round is about.
    best: Plan
    best_margin: float


def stance_for(pitch: Pitch, plan: Plan, ball: Vec) -> Stance:
    size, end = pitch.builds[0].size, -pitch.length / 2
    ball = Vec(max(ball.x, end + size), ball.y)
    foot = bisector(pitch, ball)
    out = unit(ball - foot)
    to_flank = (pitch.goal.width / 2 + size - abs(foot.y)) / max(abs(out.y), 0.1)
    position = foot + out * min(plan.out, 0.6 * abs(ball - foot), to_flank) + left_of(out) * plan.aside
    return Stance(Vec(max(position.x, end + 0.75 * size), position.y), out if plan.square else left_of(out))


def take_stance(robot: Robot, stance: Stance, calm: bool, why: str) -> Intent:
    """The keeper keeps the stance's heading on the way, unless all is calm or it is far out of place."""
    aside = abs(relative(stance.position - robot.position, stance.facing).y)
    action = Action.DASH if aside > robot.build.size * (0.6 if calm else 2.0) else Action.SLIDE
    return Intent(action, why, stance.position, facing=stance.facing)


def improve(search: Search, world: World, ball: Vec, farthest: float, warning: float) -> None:
    """Try the current plan or one of its neighbours, and at the end of a round take the best."""
    pitch = world.pitch
    step = STEP * pitch.goal.width
    if search.tried == 0:
        search.ball, search.best_margin = ball, NEVER
    farthest /= max(unit(search.ball - our_goal(pitch)).x, 0.6)  # A slanting bisector allows a longer way out.
    plan = _neighbour(search.plan, search.tried, step, pitch.builds[0].size, farthest)
    # Of two plans that cover every shot, the one further out leaves less to cover.
    boldness = 0.01 * (plan.out - abs(plan.aside))
    stance = stance_for(pitch, plan, search.ball)
    worst = worst_margin(world, stance, search.ball, warning, search.best_margin + boldness)
    worst = max(worst, -SAFE * pitch.ball.radius) - boldness
    if worst < search.best_margin:
        search.best, search.best_margin = plan, worst
    search.tried = (search.tried + 1) % (NEIGHBOURS + 1)
    if search.tried == 0:
        search.plan = search.best


def _neighbour(plan: Plan, number: int, step: float, nearest: float, farthest: float) -> Plan:
    out = plan.out + step * ((number == 1) * 1.0 - (number == 2) * 1.0)
    aside = plan.aside + 0.5 * step * ((number == 3) * 1.0 - (number == 4) * 1.0)
    return Plan(clamp(out, nearest, farthest), clamp(aside, -3.0 * step, 3.0 * step), plan.square != (number == 5))


def worst_margin(world: World, stance: Stance, ball: Vec, warning: float, enough: float) -> float:
    """The margin of the attacker's best shot, or of the first shot whose margin is at least `enough`.

    The best regions lie along the bar and the posts, so only those are probed.
    """
    pitch, worst = world.pitch, -NEVER
    top, inside = pitch.goal.height - 2.0 * pitch.ball.radius, pitch.goal.width - 2.0 * pitch.ball.radius
    for column in range(COLUMNS + 1):
        target = our_goal(pitch) + Vec(0.0, inside * (column / COLUMNS - 0.5))
        worst = max(worst, _margin(world, stance, driven(pitch, ball, target, top), warning))
        if column % COLUMNS == 0:
            worst = max(worst, _margin(world, stance, lobbed(pitch, ball, target, top), warning))
            worst = max(worst, _margin(world, stance, driven(pitch, ball, target, 0.0), warning))
        if worst >= enough:
            break
    return worst


def _margin(world: World, stance: Stance, shot: Flight, warning: float) -> float:
    """The margin of one shot. A shot that a teammate blocks counts as well covered."""
    pitch, course = world.pitch, unit(shot.velocity)
    for mate in world.teammates:
        aside = cross(course, mate.position - shot.position)
        if abs(aside) < mate.build.size / 2 and not mate.keeper:
            at = at_dive_plane(pitch, mate.build, Stance(mate.position, course), shot)
            if at.time < NEVER and upright_gap(pitch, mate.build, aside, at.height) < -pitch.ball.radius:
                return -pitch.goal.width
    return margin(pitch, pitch.builds[0], stance, shot, warning)
