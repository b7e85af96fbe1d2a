"""Driving to a set piece, since nobody can put a real robot there."""

import math
from collections.abc import Iterable, Mapping

from soccer_brains.geometry import NEVER, TINY, Vec, angle_of, angle_to, clamp, distance, dot, polar, sign, unit, within
from soccer_brains.observation import Command, Side
from soccer_brains.pitch import Spot
from soccer_brains.player import Player, Skills
from soccer_brains.skills.drive import steer, stopping_speed
from soccer_brains.skills.kicking import escape as kicking
from soccer_brains.skills.navigate import round_robots
from soccer_brains.skills.pushing import escape as pushing
from soccer_brains.world import World, new_world
from soccer_sim.physics.scene import Body, Scene

NEAR = 0.5  # A robot is in place within this many body sizes of its spot,
ALIGNED = 0.2  # and this many radians of its heading.
CAREFUL = 4.0  # Body sizes from the ball within which a robot drives at half speed.
BALL_MARGIN = 0.6  # Body sizes between the ball and the corners of a robot that passes it.
BRAKING_TIME = 0.2  # A robot brakes for the ball this many seconds ahead.
AT_REST, PACE = 0.1, 0.5  # In m/s. The pace is low, since the operator has only just stepped back.
CROSSINGS = 2.0  # Robots get the time to drive the pitch's length this often,
GRACE = 4.0  # and this many seconds more. Then play begins without the rest.


class LineUp:
    """Drives robots to their spots, which are given by robot index."""

    def __init__(self, scene: Scene, spots: Mapping[int, Spot], speed_cap: float, now: float) -> None:
        self._scene, self._spots, self._world = scene, spots, new_world(scene.pitch, Side.RED)
        self._drivers = {index: Player(skills=Skills()) for index in spots}
        slowest = min(PACE, speed_cap, *(build.top_speed for build in scene.pitch.builds))
        self.deadline = now + GRACE + CROSSINGS * scene.pitch.length / slowest

    def steer(self, robots: Iterable[int]) -> bool:
        """Work out those robots' commands, and say whether all are in place."""
        there = [_steer(self._drivers[each], self._world, self._scene, each, self._spots[each]) for each in robots]
        return all(there)

    def command(self, index: int) -> Command:
        return self._drivers[index].command


def _steer(me: Player, world: World, scene: Scene, index: int, spot: Spot) -> bool:
    """Write the robot's command, and say whether it is in place. `world` is scratch space."""
    body, players = scene.bodies[index], scene.pitch.players
    for other in scene.bodies:
        side = world.teammates if other.index < players else world.opponents
        side[other.shirt].position = other.position
    world.ball.position = ball = scene.ball.position
    contact = body.build.size / math.sqrt(2) + scene.pitch.ball.radius
    clearance, target = contact + BALL_MARGIN * body.build.size, spot.position
    if within(target, ball, clearance):  # A penalty's taker could not turn on its spot without touching the ball.
        target = ball + unit(target - ball) * (clearance + TINY)
    span, ahead = distance(body.position, target), polar(spot.heading)
    there = span < body.build.size * (NEAR if abs(body.speed) < AT_REST else NEAR / 2)
    if there:
        steer(me, world, body, ahead, 0.0)
    else:  # Nose or tail first, whichever needs less of a turn: a square robot cannot turn against a wall.
        way = _round_ball(round_robots(me, world, body, target) - body.position, ball - body.position, clearance)
        careful = within(body.position, ball, CAREFUL * body.build.size)
        speed = min(stopping_speed(me, world, body, span), PACE / 2 if careful else PACE)
        steer(me, world, body, way, speed * sign(dot(body.facing, way)))
        if body.build.pushes:
            pushing.get_unstuck(me, world, body, NEVER)  # The ball is at rest, so the robot backs off its furthest.
        else:
            kicking.get_unstuck(me, world, body)
    _limit_speed(me.command, body, ball, (contact + clearance) / 2)
    return there and abs(angle_to(body.facing, ahead)) < ALIGNED


def _round_ball(way: Vec, to_ball: Vec, clearance: float) -> Vec:
    """The way or, if it comes within `clearance` of the ball, the nearer tangent to that circle."""
    share = clamp(dot(way, to_ball) / (dot(way, way) + TINY), 0.0, 1.0)
    if share == 0.0 or not within(way * share, to_ball, clearance):
        return way
    tangent = math.asin(clearance / max(abs(to_ball), clearance))
    return polar(angle_of(to_ball) + tangent * sign(angle_to(to_ball, way)))


def _limit_speed(command: Command, body: Body, ball: Vec, clearance: float) -> None:
    """Keep to the pace, and only turn where driving on would bring the robot within `clearance` of the ball."""
    speed, turn = clamp((command.right + command.left) / 2, -PACE, PACE), (command.right - command.left) / 2
    step, to_ball = body.facing * (speed * BRAKING_TIME), ball - body.position
    if dot(step, to_ball) > 0.0 and within(step, to_ball, clearance):
        speed = 0.0
    command.left, command.right = speed - turn, speed + turn
