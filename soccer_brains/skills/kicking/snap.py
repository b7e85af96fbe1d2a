"""The snap kick: the robot kicks in mid-spin, so that the wind-up's braking ends the turn on target."""

from soccer_brains.geometry import Vec, angle_to, clamp, sign
from soccer_brains.player import Player
from soccer_brains.skills.drive import braked
from soccer_brains.skills.kicking.aim import wind_up_braking
from soccer_brains.world import Robot, World

BISECTIONS = 9


def snap_turn(me: Player, world: World, robot: Robot, target: Vec) -> None:
    """Set the wheels so that a kick in the next frame goes at the target, or turn as fast as may be until it can."""
    build, pitch = robot.build, world.pitch
    braking = wind_up_braking(me, robot)
    grip, top = braking * pitch.frame, build.top_speed * pitch.dribbler.pace
    top /= 1.0 + me.skills.snap_caution * me.skills.scatter
    left, right = robot.speed - robot.spin * build.axle / 2, robot.speed + robot.spin * build.axle / 2
    slide = robot.speed * pitch.frame + braked(robot.speed, braking, pitch.kicker.wind_up) / 2
    lead = angle_to(robot.facing, target - robot.position - robot.facing * slide) * build.axle
    slowing = clamp(-robot.speed / grip, -1.0, 1.0)
    twist, step = 0.0, 1.0
    for _ in range(BISECTIONS):
        me.command.left = clamp(left + grip * clamp(slowing - twist, -1.0, 1.0), -top, top)
        me.command.right = clamp(right + grip * clamp(slowing + twist, -1.0, 1.0), -top, top)
        gained = _travel(world, braking, right, me.command.right) - _travel(world, braking, left, me.command.left)
        twist, step = twist + step * sign(lead - gained), step / 2


def _travel(world: World, acceleration: float, speed: float, command: float) -> float:
    """How far a wheel rolls in a frame with that command, and in the wind-up after it."""
    gain = command - speed
    ramp = gain * abs(gain) / (2.0 * acceleration)
    return command * world.pitch.frame - ramp + braked(command, acceleration, world.pitch.kicker.wind_up)
