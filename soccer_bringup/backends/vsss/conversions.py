"""Converts between the league's messages and a scene.

The league's blue is our blue, and its yellow is our red. Its blue always attacks +x, so the pitch is turned by half
a turn whenever ours does not.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from soccer_brains.geometry import Vec, dot, polar, wrapped
from soccer_brains.observation import Command, Observation, Side
from soccer_brains.pitch import Pitch, Spot
from soccer_bringup.backends.vsss.protocol import Colour, Environment, Packet, Placement
from soccer_sim.physics.scene import Scene, towards

COLOURS = {Side.RED: Colour.YELLOW, Side.BLUE: Colour.BLUE}
SIDES = {colour: side for side, colour in COLOURS.items()}


def colour_name(side: Side) -> str:
    return COLOURS[side].name.lower()


def side_of(colour: str) -> Side:
    return SIDES[Colour[colour.upper()]]


def flip_of(scene: Scene) -> float:
    """The factor between the league's coordinates and ours, either way."""
    return towards(scene, Side.BLUE)


def turned(heading: float, flip: float) -> float:
    return wrapped(math.remainder(heading, math.tau) + (math.pi if flip < 0.0 else 0.0))


def copy_state(state: Any, scene: Scene) -> None:
    """Move the scene's bodies to where the state has them. A body that it lacks stays where it was."""
    frame, flip, players = state.frame, flip_of(scene), scene.pitch.players
    if frame.HasField("ball"):
        ball = frame.ball
        scene.ball.position, scene.ball.velocity = Vec(ball.x, ball.y) * flip, Vec(ball.vx, ball.vy) * flip
    for side, robots in ((Side.RED, frame.robots_yellow), (Side.BLUE, frame.robots_blue)):
        for robot in robots:
            if robot.robot_id < players:
                body = scene.bodies[side * players + robot.robot_id]
                body.position, body.heading = Vec(robot.x, robot.y) * flip, turned(robot.orientation, flip)
                body.speed, body.spin = dot(Vec(robot.vx, robot.vy), polar(robot.orientation)), robot.vorientation


class StateWriter:
    """Writes FIRASim's state. It reuses one message, which is several times quicker than building each."""

    def __init__(self, pitch: Pitch) -> None:
        self._pitch, self._count, self._state = pitch, 0, Environment()
        field, frame, goal, area = self._state.field, self._state.frame, pitch.goal, pitch.penalty_area
        field.length, field.width, field.center_radius = pitch.length, pitch.width, pitch.centre_radius
        field.goal_width, field.goal_depth = goal.width, goal.depth
        field.penalty_width, field.penalty_depth = area.width, area.depth
        teams = frame.robots_yellow, frame.robots_blue
        self._robots = [team.add(robot_id=shirt) for team in teams for shirt in range(pitch.players)]

    def write(self, seen: Observation, flip: float) -> bytes:
        state, ball = self._state, self._state.frame.ball
        self._count += 1
        state.step = round(1000 * self._pitch.frame * self._count) % 2**32
        state.goals_yellow, state.goals_blue = seen.game.red_goals, seen.game.blue_goals
        (ball.x, ball.y), (ball.vx, ball.vy) = seen.ball.position * flip, seen.ball.velocity * flip
        ball.z = seen.ball.height + self._pitch.ball.radius
        for message, robot in zip(self._robots, seen.robots, strict=True):
            (x, y), heading, speed = robot.position, turned(robot.heading, flip), robot.speed
            message.x, message.y, message.orientation, message.vorientation = x * flip, y * flip, heading, robot.spin
            message.vx, message.vy = speed * math.cos(heading), speed * math.sin(heading)
        return state.SerializeToString()


def write_commands(pitch: Pitch, side: Side, commands: Sequence[Command]) -> bytes:
    """The commands are by shirt. Wheels are held to the top speed, as they are in our simulator."""
    packet = Packet()
    for shirt, (command, build) in enumerate(zip(commands, pitch.builds, strict=True)):
        top = build.top_speed
        left, right = (min(max(rim, -top), top) / build.wheel_radius for rim in (command.left, command.right))
        packet.cmd.robot_commands.add(id=shirt, yellowteam=side == Side.RED, wheel_left=left, wheel_right=right)
    return packet.SerializeToString()


def write_placement(side: Side, spots: Iterable[Spot]) -> bytes:
    """The spots are by shirt, and in the league's coordinates already."""
    placement = Placement()
    placement.world.teamcolor = COLOURS[side]
    for shirt, ((x, y), heading) in enumerate(spots):
        placement.world.robots.add(robot_id=shirt, x=x, y=y, orientation=math.degrees(wrapped(heading)))
    return placement.SerializeToString()


def spot_of(robot: Any, flip: float) -> Spot:
    """Where a placement or a replacement puts a robot. Only these give headings in degrees."""
    return Spot(Vec(robot.x, robot.y) * flip, turned(math.radians(robot.orientation), flip))
