"""Compensates for actuation latency: the world shows the moment at which a command given now will act."""

from soccer_brains.geometry import ORIGIN, Vec, clamp, polar, wrapped
from soccer_brains.native import Record, Slots, append, slots
from soccer_brains.pitch import MAX_LAG, lag_frames
from soccer_brains.player import Player
from soccer_brains.prediction.motors import motor_step
from soccer_brains.world import Robot, World


class Pending(Record):
    """The left and right wheel speeds of a teammate's commands that have yet to act, the oldest first."""

    wheels: Slots[Vec] = slots(MAX_LAG)
    known: bool  # The newest command has been received.


def report_command(me: Player, world: World) -> None:
    """Add a player's command to its signal."""
    me.signal.reports.count = 1
    told = me.signal.reports[0]
    told.frame, told.command, told.sightings.count = world.frame, me.command, 0


def queue_command(pending: Pending, world: World, shirt: int) -> None:
    """Queue the command that the teammate reports for the last frame. An unheard one is taken to be as before."""
    wheels, lag = pending.wheels, lag_frames(world.pitch)
    if world.whistle:
        wheels.count = 0
    while len(wheels) < lag:
        append(wheels, ORIGIN)
    for place in range(1, lag):
        wheels[place - 1] = wheels[place]
    pending.known = False
    for report in world.signals[shirt].reports:
        if report.frame == world.frame - 1 and not world.whistle:
            wheels[-1], pending.known = Vec(report.command.left, report.command.right), True


def predict_commanded(robot: Robot, pending: Pending, frame: float) -> None:
    top = robot.build.top_speed
    for wheels in pending.wheels:
        left, right = clamp(wheels.x, -top, top), clamp(wheels.y, -top, top)
        step = motor_step(robot.build, robot.speed, robot.spin, left, right, frame)
        robot.speed, robot.spin = step.speed, step.spin
        predict_steady(robot, step.mean_speed, step.mean_spin, frame)


def predict_steady(robot: Robot, speed: float, spin: float, time: float) -> None:
    robot.position += polar(robot.heading + spin * time / 2) * (speed * time)
    robot.heading = wrapped(robot.heading + spin * time)
    robot.facing = polar(robot.heading)
    robot.velocity = robot.facing * robot.speed


def predict_rolling(world: World, time: float) -> None:
    """The ball keeps its velocity, but does not pass through a wall."""
    pitch, ball = world.pitch, world.ball
    at, side = ball.position + ball.velocity * time, pitch.width / 2 - pitch.ball.radius
    end = pitch.length / 2 - pitch.ball.radius + (pitch.goal.depth if abs(at.y) < pitch.goal.width / 2 else 0.0)
    ball.position = Vec(clamp(at.x, -end, end), clamp(at.y, -side, side))
