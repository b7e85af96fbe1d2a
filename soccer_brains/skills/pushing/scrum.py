"""A ball that is jammed against an opponent or a wall. One robot cannot push another back."""

from soccer_brains.geometry import left_of, steady_sign, unit, within
from soccer_brains.player import Player
from soccer_brains.prediction.walls import near_walls
from soccer_brains.skills.drive import spin_on_spot
from soccer_brains.skills.navigate import allowed_spot
from soccer_brains.skills.pushing.bounds import at_our_goal
from soccer_brains.skills.pushing.drive import drive_to
from soccer_brains.skills.pushing.planner import Planner
from soccer_brains.skills.pushing.steering import command_wheels
from soccer_brains.world import Robot, World, ball_flank, ranked_distance

# Lengths are in body sizes, and times in s.
STILL = 1.0  # A ball that stays this near one place is not moving.
TOUCHING = 1.0  # A robot this near the ball can hit it by spinning,
CONTESTING = 1.7  # and one this near contests it.
SPIN_AFTER = 0.8  # The robot spins at a contested ball that has been still for this long,
SPIN_TIME = 0.35  # for this long,
SPIN_EVERY = 1.5  # and again after this long.
GIVE_WAY_AFTER = 1.0  # After this long it leaves the ball to a teammate that is nearer,
STAND_OFF = 3.5  # and waits this far from it.
GLITCH = 4.0  # A jammed ball's estimate can stray for this many times the camera's latency.
GIVE_UP_AFTER = 11.0  # After this long in a scrum it stands still, because the referee never calls a ball that shakes.
GIVE_UP_BY_CAMERA = 7.0  # With a late or partial picture a spin seldom frees the ball.
WAIT_TIME = 7.0  # It tries again after this long.


def after_ball(world: World, shirt: int) -> bool:
    """Whether that teammate says that it is going to play the ball."""
    return world.signals[shirt].claim or world.signals[shirt].passing


def time_still(planner: Planner, world: World) -> float:
    """For how long the ball has been in one place. It must be asked in every frame."""
    there = within(world.ball.position, planner.ball_was, STILL * world.teammates[-1].build.size)
    planner.astray_for = 0.0 if there else planner.astray_for + world.pitch.frame
    if world.whistle or planner.astray_for > GLITCH * world.latency:
        planner.ball_was, planner.still_since, planner.astray_for = world.ball.position, world.time, 0.0
    return world.time - planner.still_since


def wait_for_free_ball(me: Player, world: World, robot: Robot, still_for: float) -> bool:
    """Stand still in a scrum that nobody can win. Says whether it does."""
    size, patience = robot.build.size, GIVE_UP_BY_CAMERA if _sees_poorly(world) else GIVE_UP_AFTER
    due = still_for % (patience + WAIT_TIME) > patience
    if not (due and within(robot.position, world.ball.position, CONTESTING * size) and _contested(world, size)):
        return False
    command_wheels(me, world, robot, (0.0, 0.0))
    return True


def _sees_poorly(world: World) -> bool:
    poorly = world.latency > 0.0
    for opponent in world.opponents:
        poorly |= opponent.confidence < 1.0
    return poorly


def _contested(world: World, size: float) -> bool:
    for opponent in world.opponents:
        if within(opponent.position, world.ball.position, CONTESTING * size):
            return True
    return False


def spin_free(me: Player, world: World, robot: Robot, still_for: float) -> bool:
    """Spin at a jammed ball now and then. Says whether it does."""
    ball, size = world.ball.position, robot.build.size
    due = still_for >= SPIN_AFTER and (still_for - SPIN_AFTER) % SPIN_EVERY < SPIN_TIME
    if not due or not within(robot.position, ball, TOUCHING * size):
        return False
    outwards, sense = unit(ball - robot.position), -ball_flank(world)  # This sends it round the walls to their goal.
    if not near_walls(world.pitch, ball, size):
        sense = steady_sign(-outwards.y, 0.3, sense)  # This sends it up the pitch, or else infield.
    if not _contested(world, size) or at_our_goal(world.pitch, ball, unit(outwards + left_of(outwards) * sense)):
        return False
    spin_on_spot(me, robot, sense * robot.build.top_speed / (robot.build.axle / 2))
    return True


def give_way(me: Player, world: World, robot: Robot, still_for: float) -> bool:
    """Wait a run-up from a jammed ball that a teammate is at, rather than wall it in. Says whether it does."""
    ball, size, taken = world.ball.position, robot.build.size, False
    if still_for < GIVE_WAY_AFTER or robot.keeper:
        return False
    for mate in world.teammates:
        at_ball = after_ball(world, mate.shirt) and within(mate.position, ball, CONTESTING * size)
        taken |= at_ball and ranked_distance(mate, ball) < ranked_distance(robot, ball)
    if taken:
        spot = allowed_spot(world.pitch, robot, ball + unit(robot.position - ball) * (STAND_OFF * size))
        drive_to(me, world, robot, spot, spot, ball)
    return taken
