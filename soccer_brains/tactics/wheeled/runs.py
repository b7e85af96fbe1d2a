"""Runs: the thesis's sum of pulls and pushes, with each push as strong as the time that is lacking."""

from soccer_brains.geometry import ORIGIN, Vec, cross, dot, left_of, steady_sign, unit, within
from soccer_brains.pitch import Role, our_goal, their_goal
from soccer_brains.player import Player
from soccer_brains.tactics.swarm import repulsion
from soccer_brains.tactics.wheeled.parameters import Parameters
from soccer_brains.tactics.wheeled.timing import cut, next_touch, pass_lane
from soccer_brains.world import Robot, World

SHOOTING_FROM = -0.1  # Forwards keep out of the way of a ball that is further up than this, in pitch lengths.


def run_spot(play: Parameters, me: Player, world: World) -> Vec:
    """Where to run for the ball's next touch. A robot receives best at rest, so it does not fidget."""
    robot, ball = world.teammates[me.shirt], next_touch(play, world)
    here, speed = robot.position, robot.build.top_speed
    total = repulsion(here, world.teammates, play.run_spacing * speed)
    if me.role == Role.FORWARD:
        total += _forward_pull(play, me, world, ball) + _out_of_cover(play, world, robot, ball)
    else:
        total += _supporting_spot(play, world, robot, ball) - here
    return here if within(total, ORIGIN, play.run_patience * speed) else here + total


def _forward_pull(play: Parameters, me: Player, world: World, ball: Vec) -> Vec:
    """Up the pitch and towards the ball's flank, but off the line of a shot, where it would draw its marker too."""
    pitch, robot = world.pitch, world.teammates[me.shirt]
    here, y = robot.position, play.run_flank * ball.y + play.run_lanes * me.lane * pitch.width
    x = min(ball.x + play.run_ahead * pitch.length, (0.5 - play.run_depth) * pitch.length)
    spot = Vec(x, here.y + play.run_pull * (y - here.y))
    shot, gap = unit(their_goal(pitch) - ball), play.run_clearing * robot.build.top_speed
    beside = cross(shot, spot - ball)
    if ball.x > SHOOTING_FROM * pitch.length and abs(beside) < gap and dot(shot, spot - ball) > 0.0:
        side = steady_sign(cross(shot, here - ball), robot.build.size / 2, world.flank)
        spot += left_of(shot) * (gap * side - beside)
    return spot - here


def _out_of_cover(play: Parameters, world: World, robot: Robot, ball: Vec) -> Vec:
    """Away from each opponent who could soon cut a pass to the robot."""
    lane, total = pass_lane(play, world.pitch, ball, robot.position), ORIGIN
    for opponent in world.opponents:
        point, late = cut(lane, opponent)
        if late < play.run_cover:
            total += unit(point - opponent.position) * (play.run_cover - late)
    return total * (play.run_push * robot.build.top_speed)


def _supporting_spot(play: Parameters, world: World, robot: Robot, ball: Vec) -> Vec:
    """Between our goal and the ball, and no further up than their foremost player allows."""
    goal = our_goal(world.pitch)
    spot = goal + (ball - goal) * play.run_support
    x = spot.x
    for opponent in world.opponents:
        x = min(x, opponent.position.x - play.run_safety * robot.build.top_speed)
    return Vec(x, spot.y)
