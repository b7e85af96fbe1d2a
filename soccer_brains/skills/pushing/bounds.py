"""Where a robot that pushes must not drive: into a wall, into a full area, or into a ball that would go in."""

from soccer_brains.geometry import NEVER, TINY, Vec, relative, sign, unit, within
from soccer_brains.pitch import Pitch, in_their_area, on_pitch, our_goal, outside_their_area
from soccer_brains.world import Robot, World

AREA_MARGIN = 0.4  # How far outside an area the robot stays, in body sizes.


def at_our_goal(pitch: Pitch, ball: Vec, course: Vec) -> bool:
    """Whether a ball sent that way would go into our goal, or not far past it."""
    goal = relative(our_goal(pitch) - ball, course)
    return course.x < -0.2 and goal.x > 0.0 and abs(goal.y) < 0.6 * pitch.goal.width + 0.2 * goal.x


def barred(world: World, robot: Robot, end: float) -> bool:
    """Whether the robot would be one too many in the area at that end. Our keeper always has its place."""
    if robot.keeper:
        return False
    pitch, size, inside = world.pitch, robot.build.size, 1 if end < 0.0 else 0
    for mate in world.teammates:
        if not mate.keeper and in_their_area(pitch, mate.position * end, size):
            inside += _depth(pitch, mate.position * end) > _depth(pitch, robot.position * end)
    return inside >= (pitch.rules.area_defenders if end < 0.0 else pitch.rules.area_attackers)


def _depth(pitch: Pitch, point: Vec) -> float:
    """How far inside the area at +x the point is."""
    area = pitch.penalty_area
    return min(point.x - pitch.length / 2 + area.depth, area.width / 2 - abs(point.y))


def within_bounds(world: World, robot: Robot, way: Vec) -> Vec:
    """The way, bent along a wall or round an area that is barred to the robot."""
    pitch, size, here = world.pitch, robot.build.size, robot.position
    reach = min(size + robot.speed * robot.speed / (2.0 * robot.build.braking), max(abs(way), size))
    ahead = here + unit(way) * reach
    end = sign(ahead.x)
    if max(_depth(pitch, ahead * end) + AREA_MARGIN * size, _depth(pitch, here * end)) > 0.0 and barred(
        world, robot, end
    ):
        inside = here if _depth(pitch, here * end) > 0.0 else ahead
        return outside_their_area(pitch, inside * end, 1.5 * AREA_MARGIN * size) * end - here
    if abs(ahead.y) > pitch.goal.width / 2 and not within(ahead, world.ball.position, reach):
        return on_pitch(pitch, ahead, 0.5 * size) - here
    return way


def free_run(world: World, robot: Robot, course: Vec) -> float:
    """How far the robot may drive straight along `course`."""
    pitch, build, end = world.pitch, robot.build, sign(robot.position.x)
    run = _to_area(pitch, robot.position * end, course * end, 0.5 * AREA_MARGIN * build.size)
    if run < NEVER and not barred(world, robot, end):
        run = NEVER
    ball = relative(world.ball.position - robot.position, course)
    if (
        ball.x > 0.0
        and abs(ball.y) < build.radius + pitch.ball.radius
        and at_our_goal(pitch, world.ball.position, course)
    ):
        return min(run, max(ball.x - build.reach - pitch.ball.radius, 0.0))
    return run


def _to_area(pitch: Pitch, start: Vec, course: Vec, margin: float) -> float:
    """How far it is to the area at +x, grown by `margin`; NEVER on a course that goes no deeper into it."""
    area = pitch.penalty_area
    before, beside = pitch.length / 2 - area.depth - margin - start.x, abs(start.y) - area.width / 2 - margin
    inwards = -course.y * sign(start.y)
    if max(before, beside) <= 0.0:
        return 0.0 if (course.x if before > beside else inwards) > 0.2 else NEVER
    run = max(before / max(course.x, TINY), beside / max(inwards, TINY))
    return run if run < pitch.length and in_their_area(pitch, start + course * run, 1.01 * margin) else NEVER
