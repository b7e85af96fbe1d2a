"""Finding a way round robots and forbidden areas, and out of a jam."""

from soccer_brains.geometry import Vec, clamp, cross, dot, left_of, sign, unit, within
from soccer_brains.native import Slots
from soccer_brains.pitch import Pitch, in_our_area, in_their_area, on_pitch, only_pushes, outside_their_area
from soccer_brains.player import Player
from soccer_brains.skills.bounds import within_bounds
from soccer_brains.skills.drive import set_wheels, shuttle, steer
from soccer_brains.world import Robot, World, has_ball

LOOK_AHEAD = 5.0  # Body sizes.
STUCK_TIME = 0.7
BACKING_TIME = 0.3
SHOVING_TIME = 0.35  # A robot that only pushes gives up sooner,
HOLDING_TIME = 0.8  # but holds its ground this long at the ball in its own half,
RUN_UP_TIME = 0.5  # and then draws back for this long.
EXIT_ALLOWANCE = 0.4  # Time to turn round and start out of the opposing area.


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
    if only_pushes(robot.build):
        _break_free(me, world, robot)
    elif robot.busy or world.whistle or has_ball(world, robot.shirt):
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


def _break_free(me: Player, world: World, robot: Robot) -> None:
    """Draw back after pushing or spinning in vain, which opens a scrum and gives a run-up."""
    skills, build, here, ball = me.skills, robot.build, robot.position, world.ball.position
    trying = max(abs(me.command.left), abs(me.command.right)) > 0.05 * build.top_speed
    patience = HOLDING_TIME if ball.x < 0.0 and within(here, ball, 2.0 * build.size) else SHOVING_TIME
    skills.backing_for = 0.0 if world.whistle else skills.backing_for - world.pitch.frame
    skills.stuck_for += world.pitch.frame
    if not trying or skills.backing_for > 0.0 or not within(here, skills.anchor, build.radius):
        skills.anchor, skills.stuck_for = here, 0.0
    elif skills.stuck_for > patience:
        ahead = me.command.left + me.command.right
        skills.backing_for, skills.backing = RUN_UP_TIME, 0.0 if abs(ahead) < 0.05 * build.top_speed else -sign(ahead)
    if skills.backing_for > 0.0:
        way = robot.facing * skills.backing + unit(here - ball) * 0.5 + unit(-here) * 0.3
        shuttle(me, world, robot, within_bounds(world, robot, way * build.size), build.top_speed)
