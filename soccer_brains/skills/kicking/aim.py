"""Where a kick will go, and learning from each kick how the robot really brakes and how true its aim is."""

from soccer_brains.geometry import Vec, angle_to, clamp, within, wrapped
from soccer_brains.player import Player
from soccer_brains.prediction.walls import near_walls
from soccer_brains.skills.drive import braked
from soccer_brains.world import Robot, World

PRIOR_TURNS = 0.5  # The pitch file counts as much as kicks whose turns' squares add up to this, in rad².
MEMORY = 0.9  # What each kick leaves of the weight of those before it.
SCATTER_GAIN = 0.2  # The weight of the latest kick in `scatter`,
WORST_MISS = 0.15  # in which it counts as at most this far off, in rad.
MOST_SLIP = 0.6
ROUNDING = 0.002  # A smaller miss, in rad, comes from the resolution of observations.


def wind_up_braking(me: Player, robot: Robot) -> float:
    """The deceleration of a wheel in a kick's wind-up, as the player has found it to be."""
    return robot.build.acceleration / (1.0 + me.skills.slip)


def _wheel_travel(me: Player, robot: Robot, time: float) -> tuple[float, float]:
    """How far the left and the right wheel roll on. Each brakes on its own, so the robot slides and turns."""
    braking, turning = wind_up_braking(me, robot), robot.spin * robot.build.axle / 2
    return braked(robot.speed - turning, braking, time), braked(robot.speed + turning, braking, time)


def aiming_error(me: Player, world: World, robot: Robot, target: Vec) -> float:
    """By how much a kick begun now would miss."""
    left, right = _wheel_travel(me, robot, world.pitch.kicker.wind_up)
    leaves_from = robot.position + robot.facing * ((left + right) / 2)
    return angle_to(robot.facing, target - leaves_from) - (right - left) / robot.build.axle


def note_kick(me: Player, world: World, robot: Robot) -> None:
    """Predict the heading in the last frame for which the kick stops the wheels."""
    skills, pitch = me.skills, world.pitch
    frames = round(pitch.kicker.duration / pitch.frame) - 1
    left, right = _wheel_travel(me, robot, frames * pitch.frame)
    skills.kick_turn, skills.kick_frames = (right - left) / robot.build.axle, frames
    skills.kick_heading = robot.heading + skills.kick_turn


def learn_from_kick(me: Player, world: World, robot: Robot) -> None:
    """Compare the heading with that prediction, and update `slip` by recursive least squares."""
    skills = me.skills
    if skills.kick_frames == 0:
        return
    if not robot.busy or world.whistle or _jostled(world, robot):
        skills.kick_frames = 0
        return
    skills.kick_frames -= 1
    if skills.kick_frames == 0:
        turn, miss = skills.kick_turn, wrapped(robot.heading - skills.kick_heading)
        miss *= abs(miss) > ROUNDING
        skills.kick_turns = MEMORY * skills.kick_turns + turn * turn
        change = (1.0 + skills.slip) * turn * miss / (PRIOR_TURNS + skills.kick_turns)
        skills.slip = clamp(skills.slip + change, -MOST_SLIP, MOST_SLIP)
        skills.scatter += SCATTER_GAIN * (min(abs(miss), WORST_MISS) - skills.scatter)


def _jostled(world: World, robot: Robot) -> bool:
    """Whether a wall or another robot is so near that it may have changed the robot's speed."""
    near = 2.0 * robot.build.size
    for mate in world.teammates:
        if mate.shirt != robot.shirt and within(mate.position, robot.position, near):
            return True
    for opponent in world.opponents:
        if within(opponent.position, robot.position, near):
            return True
    return near_walls(world.pitch, robot.position, robot.build.size)
