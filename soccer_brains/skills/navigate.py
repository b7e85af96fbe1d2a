"""Navigation: the goal of a run or a mark, and waypoints that avoid robots and forbidden areas."""

from soccer_brains.geometry import Vec, clamp, cross, dot, left_of, sign, unit, within
from soccer_brains.intent import Action
from soccer_brains.native import Slots
from soccer_brains.pitch import Pitch, in_our_area, in_their_area, on_pitch, our_goal, outside_their_area
from soccer_brains.player import Player
from soccer_brains.skills.drive import steer
from soccer_brains.world import Robot, World

ANTICIPATION = 0.2  # How far ahead a marker predicts its opponent's run, in s.
LOOK_AHEAD = 5.0  # The range of obstacle avoidance, in body sizes.
EXIT_ALLOWANCE = 0.4  # Time to turn round and start out of the opposing area.


def route(me: Player, world: World, robot: Robot) -> tuple[Vec, Vec]:
    """The end of the player's RUN, MARK or GUARD, and the point to drive at now."""
    intent, target = me.intent, me.intent.target
    if intent.action == Action.GUARD:
        return target, target
    if intent.action == Action.MARK:
        opponent, gap = world.opponents[intent.other], me.skills.marking_gap * robot.build.size
        target = marking_spot(world.pitch, opponent, world.ball.position, me.skills.ball_side, gap)
    target = allowed_spot(world.pitch, robot, target)
    return target, round_robots(me, world, robot, waypoint(me, world, robot, target))


def marking_spot(pitch: Pitch, opponent: Robot, ball: Vec, ball_side: float, gap: float) -> Vec:
    """The point `gap` from the opponent towards our goal, leaning towards the ball by `ball_side`."""
    at = opponent.position + opponent.velocity * ANTICIPATION
    towards = unit(our_goal(pitch) - at) + unit(ball - at) * ball_side
    return at + unit(towards) * gap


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
    clearance = 2.0 * robot.build.radius + me.skills.elbow_room * robot.build.size
    reach = min(span - robot.build.size, LOOK_AHEAD * robot.build.size)
    if reach <= 0.0:
        return target
    ahead = way * (1.0 / span)
    blocker = _nearest_in_lane(world.teammates, robot.position, ahead, clearance, Vec(reach, 0.0))
    blocker = _nearest_in_lane(world.opponents, robot.position, ahead, clearance, blocker)
    if blocker.x >= reach:
        return target
    abreast = robot.position + ahead * blocker.x
    detour = abreast + left_of(ahead) * (blocker.y - clearance * sign(blocker.y))
    if abs(detour.y) > world.pitch.width / 2 - robot.build.radius:  # No room on the wall's side.
        detour = abreast + left_of(ahead) * (blocker.y + clearance * sign(blocker.y))
    return detour


def _nearest_in_lane(robots: Slots[Robot], start: Vec, ahead: Vec, clearance: float, nearest: Vec) -> Vec:
    """The nearest robot in the lane ahead, as (along, to the left), if it is nearer than `nearest`."""
    for other in robots:
        offset = other.position - start
        along, across = dot(ahead, offset), cross(ahead, offset)
        if (along > 0.0) & (along < nearest.x) & (abs(across) < clearance):
            nearest = Vec(along, across)
    return nearest


def leave_their_area(me: Player, world: World, robot: Robot) -> bool:
    """Drive out of the opposing area before the referee calls it loitering. Return whether it does."""
    skills, pitch = me.skills, world.pitch
    if not in_their_area(pitch, robot.position, 0.0):
        skills.time_in_their_area, skills.leaving = 0.0, False
        return False
    skills.time_in_their_area += pitch.frame
    way = outside_their_area(pitch, robot.position, robot.build.size) - robot.position
    if skills.time_in_their_area + abs(way) / robot.build.top_speed + EXIT_ALLOWANCE > pitch.rules.loiter_time:
        skills.leaving = True
    if skills.leaving:
        steer(me, world, robot, way, robot.build.top_speed * sign(dot(robot.facing, way)))
    return skills.leaving
