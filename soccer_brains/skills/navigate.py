"""Finding a way round robots and forbidden areas, and out of a jam."""

from soccer_brains.geometry import Vec, clamp, cross, dot, left_of, sign, unit, within
from soccer_brains.native import Slots
from soccer_brains.pitch import Pitch, in_our_area, in_their_area, on_pitch
from soccer_brains.player import Player
from soccer_brains.skills.drive import set_wheels, steer
from soccer_brains.world import Robot, World, has_ball

LOOK_AHEAD = 5.0  # Body sizes.
STUCK_TIME = 0.7
BACKING_TIME = 0.3
EXIT_ALLOWANCE = 0.4  # Time to turn round and start out of the opposing area.


def outside_their_area(pitch: Pitch, point: Vec, margin: float) -> Vec:
    """The nearest point that is `margin` clear of the area at +x."""
    front = pitch.length / 2 - pitch.penalty_area.depth - margin
    flank = pitch.penalty_area.width / 2 + margin
    if not in_their_area(pitch, point, margin):
        return point
    return Vec(front, point.y) if point.x - front < flank - abs(point.y) else Vec(point.x, flank * sign(point.y))


def allowed_spot(pitch: Pitch, robot: Robot, point: Vec) -> Vec:
    """The nearest place to wait: off the walls and, but for the keeper, out of both areas."""
    size = robot.build.size
    point = outside_their_area(pitch, on_pitch(pitch, point, size), size)
    return point if robot.keeper else -outside_their_area(pitch, -point, size)


def waypoint(me: Player, world: World, robot: Robot, target: Vec) -> Vec:
    """The target or, on the way to it, the mouth of the goal that the robot is in or a corner of a penalty area."""
    pitch, skills, size, here = world.pitch, me.skills, robot.build.size, robot.position
    if abs(here.x) > pitch.length / 2:  # Round the post.
        mouth = pitch.goal.width / 2 - size
        return Vec((pitch.length / 2 - size) * sign(here.x), clamp(target.y, -mouth, mouth))
    front = pitch.length / 2 - pitch.penalty_area.depth
    deep = here if abs(here.x) > abs(target.x) else target
    flank = pitch.penalty_area.width / 2
    if abs(deep.x) < front or robot.keeper or min(here.y * sign(deep.y), target.y * sign(deep.y)) > flank:
        return target
    if in_their_area(pitch, here, 0.0) or in_our_area(pitch, here, 0.0):
        return target
    beside = here if abs(here.x) > front else target
    x, y = front - skills.waypoint_front * size, flank + skills.waypoint_flank * size
    corner = Vec(x * sign(beside.x), y * sign(beside.y))
    return target if within(here, corner, skills.waypoint_reach * size) else corner


def round_robots(me: Player, world: World, robot: Robot, target: Vec) -> Vec:
    """The target, or a point beside the first robot on the way to it."""
    way = target - robot.position
    span = abs(way)
    berth = 2.0 * robot.build.radius + me.skills.elbow_room * robot.build.size
    reach = min(span - robot.build.size, LOOK_AHEAD * robot.build.size)
    if reach <= 0.0:
        return target
    ahead = way * (1.0 / span)
    blocker = _nearest_in_lane(world.teammates, robot.position, ahead, berth, Vec(reach, 0.0))
    blocker = _nearest_in_lane(world.opponents, robot.position, ahead, berth, blocker)
    if blocker.x >= reach:
        return target
    abreast = robot.position + ahead * blocker.x
    detour = abreast + left_of(ahead) * (blocker.y - berth * sign(blocker.y))
    if abs(detour.y) > world.pitch.width / 2 - robot.build.radius:  # No room on the wall's side.
        detour = abreast + left_of(ahead) * (blocker.y + berth * sign(blocker.y))
    return detour


def _nearest_in_lane(robots: Slots[Robot], start: Vec, ahead: Vec, berth: float, nearest: Vec) -> Vec:
    """The nearest robot in the lane ahead, as (along, to the left), if it is nearer than `nearest`."""
    for other in robots:
        offset = other.position - start
        along, across = dot(ahead, offset), cross(ahead, offset)
        if (along > 0.0) & (along < nearest.x) & (abs(across) < berth):
            nearest = Vec(along, across)
    return nearest


def leave_their_area(me: Player, world: World, robot: Robot) -> bool:
    """Drive out of the opposing area before the referee calls it loitering. Says whether it is doing so."""
    skills, pitch = me.skills, world.pitch
    if not in_their_area(pitch, robot.position, 0.0):
        skills.trespass, skills.leaving = 0.0, False
        return False
    skills.trespass += pitch.frame
    way = outside_their_area(pitch, robot.position, robot.build.size) - robot.position
    if skills.trespass + abs(way) / robot.build.top_speed + EXIT_ALLOWANCE > pitch.rules.loiter_time:
        skills.leaving = True
    if skills.leaving:
        steer(me, world, robot, way, robot.build.top_speed * sign(dot(robot.facing, way)))
    return skills.leaving


def get_unstuck(me: Player, world: World, robot: Robot) -> None:
    """Override the wheels to back out, once they have pushed for a while and moved nothing."""
    skills, frame = me.skills, world.pitch.frame
    pushing = (me.command.left + me.command.right) / 2
    if robot.busy or world.whistle or has_ball(world, robot.shirt):
        skills.anchor, skills.stuck_for, skills.backing_for = robot.position, 0.0, 0.0
    elif skills.backing_for > 0.0:
        skills.backing_for -= frame
        inwards = clamp(cross(robot.facing * skills.backing, unit(-robot.position)) * 4.0, -1.0, 1.0)
        set_wheels(me, world, robot, robot.build.top_speed * skills.backing, 0.4 * skills.top_spin * inwards)
    elif not within(robot.position, skills.anchor, robot.build.radius) or abs(pushing) < 0.05 * robot.build.top_speed:
        skills.anchor, skills.stuck_for, skills.backing_for = robot.position, 0.0, 0.0
    else:
        skills.stuck_for += frame
        if skills.stuck_for > STUCK_TIME:
            skills.stuck_for, skills.backing_for, skills.backing = 0.0, BACKING_TIME, -sign(pushing)
