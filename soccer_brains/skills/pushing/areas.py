"""The last check on a command: one robot too many in an area with the ball is a foul, even for one frame."""

from soccer_brains.geometry import NEVER, ORIGIN, Vec, dot, polar, rotated, sign
from soccer_brains.player import Player
from soccer_brains.prediction.sprint import ball_after
from soccer_brains.skills.pushing.steering import command_wheels, cornering_speed, turn_rate
from soccer_brains.world import Robot, World

MARGIN = 0.35  # The robot stops this far outside the area, in body sizes,
REACTION = 0.11  # if it drives and turns on for this many seconds,
BRAKING = 0.7  # and then brakes with this share of its force.
CREEP = 0.15  # Below this share of its top speed it may turn as it stops.
WARNING = 0.5  # An area with places is watched from this many seconds before the ball comes near it,
NEAR = 3.0  # which is within this many body sizes.


def avoid_area_fouls(me: Player, world: World, robot: Robot) -> None:
    """Overrule a command that would take the robot into a full area, or leave it there."""
    rules, area, end = world.pitch.rules, world.pitch.penalty_area, sign(robot.position.x)
    if robot.keeper:
        return
    if rules.outer_depth > 0.0:
        places = rules.outer_attackers if end > 0.0 else rules.outer_defenders - 1
        _keep_out(me, world, robot, Vec(rules.outer_depth, rules.outer_width / 2), places)
    places = rules.area_attackers if end > 0.0 else rules.area_defenders - 1
    _keep_out(me, world, robot, Vec(area.depth, area.width / 2), places)


def _keep_out(me: Player, world: World, robot: Robot, area: Vec, places: int) -> None:
    """`area` is the depth and half the width of one that has so many places for outfield robots."""
    build, end = robot.build, sign(robot.position.x)
    margin, inside = MARGIN * build.size, _inside(world, area, end, robot.position)
    claim = _claim(world, area, end, robot)
    if claim < -margin or (places > 0 and not _ball_due(world, area, end)):
        return
    for mate in world.teammates:
        places -= not mate.keeper and _claim(world, area, end, mate) > claim
    if places > 0:
        return
    out = Vec(-end, 0.0) if inside.x < inside.y else Vec(0.0, sign(robot.position.y))
    leaving, spin = dot(robot.facing, out), (me.command.right - me.command.left) / build.axle
    if abs(robot.speed) > CREEP * build.top_speed and claim > min(inside.x, inside.y):
        me.command.left = me.command.right = 0.0  # A turn would take most of the wheels' grip.
    elif min(inside.x, inside.y) > -margin / 2:
        spin = turn_rate(build, robot.facing * sign(leaving), out)
        command_wheels(me, world, robot, (leaving * min(build.top_speed, cornering_speed(build, spin)), spin))
    elif (me.command.left + me.command.right) * leaving < 0.0:
        command_wheels(me, world, robot, (0.0, spin))


def _inside(world: World, area: Vec, end: float, point: Vec) -> Vec:
    """How far the point is past the front of the area at that end, and inside its nearer side."""
    return Vec(point.x * end - world.pitch.length / 2 + area.x, area.y - abs(point.y))


def _claim(world: World, area: Vec, end: float, robot: Robot) -> float:
    """How deep in the area the robot is, or gets before it can stop. The deepest robots get the places."""
    run = robot.speed * (REACTION + abs(robot.speed) / (2.0 * BRAKING * robot.build.braking))
    deepest = -NEVER
    turned = rotated(robot.facing, polar(robot.spin * REACTION))
    for way in (ORIGIN, robot.facing * 0.3, robot.facing * 0.6, robot.facing, turned):  # It may cut a corner.
        inside = _inside(world, area, end, robot.position + way * run)
        deepest = max(deepest, min(inside.x, inside.y))
    return deepest


def _ball_due(world: World, area: Vec, end: float) -> bool:
    for share in (0.0, 0.5, 1.0):
        inside = _inside(world, area, end, ball_after(world, share * WARNING))
        if min(inside.x, inside.y) > -NEAR * world.teammates[-1].build.size:
            return True
    return False
