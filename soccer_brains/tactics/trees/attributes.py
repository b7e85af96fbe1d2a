"""The world as the paper's boolean attributes (Table 1), one bit each."""

import math

from soccer_brains.geometry import Vec, distance, dot, relative, sign, unit, within
from soccer_brains.keepers.ball_handling import goal_bound, is_shot
from soccer_brains.observation import Phase
from soccer_brains.pitch import Role, in_our_area, our_goal, their_goal
from soccer_brains.player import Player
from soccer_brains.prediction.motion import ball_roll, interception_time, position_at
from soccer_brains.tactics.foundation import race
from soccer_brains.tactics.roles import role_of
from soccer_brains.tactics.trees.enums import Attribute as A
from soccer_brains.tactics.trees.passing import in_range, unmarked
from soccer_brains.tactics.trees.tree import Trees, fact
from soccer_brains.world import Possession, Robot, World, has_ball, nearest_opponent, pass_coming, ranked_distance

KICKED = 0.75  # A loose ball has been kicked if it is this fast, as a share of the player's top speed.
MOVING = 0.2  # A robot is on the move above this share of its top speed.


def perceive(play: Trees, me: Player, world: World) -> int:
    """The attributes that are true for this player."""
    robot = world.teammates[me.shirt]
    facts = _of_ball(play, world, robot) | _of_self(play, me, world, robot)
    for mate in world.teammates:
        if mate.shirt != me.shirt:
            facts |= _of_teammate(play, world, robot, mate)
            if unmarked(play, me, world, mate):
                facts |= _of_unmarked(play, world, mate)
    for opponent in world.opponents:
        facts |= _of_opponent(play, world, robot, opponent)
    return facts


def _near(world: World, a: Vec, b: Vec, pixels: float) -> bool:
    return within(a, b, pixels * world.pitch.pixel)


def _near_line(play: Trees, world: World, point: Vec, quarters: float) -> bool:
    """Whether the point is near the line that many quarters of the pitch ahead of the halfway line."""
    return abs(point.x - quarters * world.pitch.length / 4) < play.distances.near_line * world.pitch.pixel


def _in_view(play: Trees, robot: Robot, point: Vec) -> bool:
    way = point - robot.position
    return dot(robot.facing, way) >= abs(way) * math.cos(math.radians(play.distances.view_angle))


def _can_kick(world: World, robot: Robot) -> bool:
    """A robot with a dribbler must have taken the ball, and one with a kicker alone must be at it.
    One with neither plays the ball by moving to it."""
    at_it = within(robot.position, world.ball.position, 2.0 * robot.build.reach)
    return has_ball(world, robot.shirt) or (at_it and robot.build.kicks and not robot.build.dribbles)


def _covers_post(play: Trees, world: World, point: Vec) -> bool:
    """Whether the point is near their goal, and on the ball's way to the post that is further from their keeper."""
    pitch, ball = world.pitch, world.ball.position
    if not _near(world, point, their_goal(pitch), play.distances.near_goal):
        return False
    post = Vec(pitch.length / 2, -sign(world.opponents[0].position.y) * pitch.goal.width / 2)
    offset = relative(point - ball, unit(post - ball))
    return offset.x > 0.0 and abs(offset.y) < play.distances.near_post * pitch.pixel


def _of_ball(play: Trees, world: World, robot: Robot) -> int:
    far, pitch, ball, loose = play.distances, world.pitch, world.ball.position, world.possession == Possession.LOOSE
    return (
        fact(A.BALL_IN_VIEW, _in_view(play, robot, ball))
        | fact(A.BALL_IN_KICKING_RANGE, _can_kick(world, robot))
        | fact(A.BALL_IN_CATCHING_DISTANCE, _near(world, ball, robot.position, far.catching) and goal_bound(world))
        | fact(A.BALL_IN_RISK_DISTANCE, _near(world, ball, our_goal(pitch), far.risk))
        | fact(A.BALL_NEAR_OUR_GOAL, _near(world, ball, our_goal(pitch), far.near_goal))
        | fact(A.BALL_NEAR_THEIR_GOAL, _near(world, ball, their_goal(pitch), far.near_goal))
        | fact(A.BALL_NEAR_OUR_QUARTER, _near_line(play, world, ball, -1.0))
        | fact(A.BALL_NEAR_HALF, _near_line(play, world, ball, 0.0))
        | fact(A.BALL_NEAR_THEIR_QUARTER, _near_line(play, world, ball, 1.0))
        | fact(A.BALL_KICKED, loose and abs(world.ball.velocity) > KICKED * robot.build.top_speed)
        | fact(A.BALL_PLACED, world.phase != Phase.PLAY and not loose)
        | fact(A.BALL_FREE, loose)
        | fact(A.BALL_PASSED, play.passed)
        | fact(A.BALL_IN_HAND, has_ball(world, robot.shirt) and (robot.keeper or world.phase != Phase.PLAY))
        | fact(A.OPPONENT_HAS_BALL, world.possession == Possession.THEIRS)
        | fact(A.KEEPER_HAS_BALL, has_ball(world, 0))
    )


def _of_self(play: Trees, me: Player, world: World, robot: Robot) -> int:
    far, pitch, here = play.distances, world.pitch, robot.position
    first = not _can_kick(world, robot) and _first_to_ball(play, world, robot)
    braking = robot.speed * robot.speed / (2.0 * robot.build.acceleration) + robot.build.radius
    arriving = abs(robot.speed) > MOVING * robot.build.top_speed and within(here, me.intent.target, braking)
    called = pass_coming(world, me.shirt)
    return (
        fact(A.OUR_GOAL_IN_VIEW, _near(world, here, our_goal(pitch), far.sight))
        | fact(A.THEIR_GOAL_IN_VIEW, _near(world, here, their_goal(pitch), far.sight))
        | fact(A.IN_STOPPING_DISTANCE, play.running and arriving)
        | fact(A.BALL_IN_INTERCEPTING_RANGE, called or (first and world.possession == Possession.LOOSE))
        | fact(A.CLOSEST_TO_THEIR_CARRIER, first and world.possession == Possession.THEIRS)
        | fact(A.FIRST_TO_BALL, first)
    )


def _first_to_ball(play: Trees, world: World, robot: Robot) -> bool:
    """A keeper is first to any ball but a shot that it can meet in its area.
    While a teammate has the ball, the nearest other outfield player is first."""
    ball = world.ball.position
    if robot.keeper:
        if world.possession == Possession.OURS or not in_our_area(world.pitch, ball, robot.build.size):
            return False
        path = ball_roll(world)
        return not is_shot(world) and in_our_area(world.pitch, position_at(path, interception_time(robot, path)), 0.0)
    if world.possession != Possession.OURS:
        return race(play, world).first == robot.shirt
    mine = ranked_distance(robot, ball)
    for mate in world.teammates:
        if not mate.keeper and mate.shirt != world.carrier and ranked_distance(mate, ball) < mine:
            return False
    return True


def _of_teammate(play: Trees, world: World, robot: Robot, mate: Robot) -> int:
    far, here, there, role = play.distances, robot.position, mate.position, role_of(play, mate)
    close, carrying = _near(world, here, there, far.beside), has_ball(world, mate.shirt)
    at_home = _near(world, there, our_goal(world.pitch), far.near_goal)
    at_ball = _near(world, there, world.ball.position, far.near_ball)
    pressed = at_ball and _near(world, there, nearest_opponent(world, there).position, far.close)
    rival = nearest_opponent(world, here).position
    heard = _near(world, here, there, far.earshot)
    return (
        fact(A.TEAMMATE_CLOSE, close)
        | fact(A.DEFENDER_CLOSE, close and role == Role.DEFENDER)
        | fact(A.FORWARD_CLOSE, close and role == Role.FORWARD)
        | fact(A.TEAMMATE_NEAR_OUR_GOAL, at_home)
        | fact(A.OUR_KEEPER_NEAR_OUR_GOAL, at_home and mate.keeper)
        | fact(A.DEFENDER_NEAR_OUR_GOAL, at_home and role == Role.DEFENDER)
        | fact(A.TEAMMATE_HAS_BALL, carrying)
        | fact(A.TEAMMATE_DRIBBLING, carrying and abs(mate.speed) > MOVING * mate.build.top_speed)
        | fact(A.TEAMMATE_IN_VIEW, _in_view(play, robot, there))
        | fact(A.TEAMMATE_NEAR_BALL, at_ball)
        | fact(A.OPPONENT_NEAR_TEAMMATE, pressed and _near(world, here, there, far.support))
        | fact(A.TEAMMATE_NEAR_MY_OPPONENT, not mate.keeper and distance(there, rival) < distance(here, rival))
        | fact(A.TEAMMATE_IN_EARSHOT, heard)
        | fact(A.PLAYER_IN_EARSHOT, heard)
    )


def _of_unmarked(play: Trees, world: World, mate: Robot) -> int:
    far, there, role = play.distances, mate.position, role_of(play, mate)
    passable = in_range(play, world, mate, far.passing)
    if mate.keeper:
        return fact(A.KEEPER_IN_PASSING_DISTANCE, passable)
    return (
        fact(A.UNMARKED_NEAR_OUR_QUARTER, _near_line(play, world, there, -1.0))
        | fact(A.UNMARKED_NEAR_HALF, _near_line(play, world, there, 0.0))
        | fact(A.UNMARKED_NEAR_THEIR_QUARTER, _near_line(play, world, there, 1.0))
        | fact(A.UNMARKED_NEAR_THEIR_GOAL, _near(world, there, their_goal(world.pitch), far.near_goal))
        | fact(A.UNMARKED_DEFENDER_IN_PASSING_DISTANCE, passable and role == Role.DEFENDER)
        | fact(A.UNMARKED_FORWARD_IN_PASSING_DISTANCE, passable and role == Role.FORWARD)
        | fact(A.UNMARKED_IN_KICKING_DISTANCE, in_range(play, world, mate, far.kicking))
        | fact(A.UNMARKED_IN_INTERCEPTING_RANGE, _near(world, there, world.ball.position, far.reaching))
        | fact(A.TEAMMATE_IN_THROWING_DISTANCE, in_range(play, world, mate, far.throwing))
    )


def _of_opponent(play: Trees, world: World, robot: Robot, opponent: Robot) -> int:
    far, here, there, ball = play.distances, robot.position, opponent.position, world.ball.position
    at_post = _covers_post(play, world, there)
    offset = relative(there - ball, unit(their_goal(world.pitch) - ball))
    blocks = _near(world, there, ball, far.intercepting) and abs(offset.y) < min(offset.x, 2.0 * opponent.build.size)
    return (
        fact(A.OPPONENT_CLOSE, not opponent.keeper and _near(world, here, there, far.close))
        | fact(A.OPPONENT_IN_KICKING_RANGE, _near(world, here, there, far.kicking_range))
        | fact(A.OPPONENT_NEAR_BALL, _near(world, there, ball, far.near_ball))
        | fact(A.OPPONENT_NEAR_OUR_GOAL, _near(world, there, our_goal(world.pitch), far.near_goal))
        | fact(A.THEIR_KEEPER_NEAR_POST, at_post and opponent.keeper)
        | fact(A.OPPONENT_NEAR_POST, at_post and not opponent.keeper)
        | fact(A.OPPONENT_IN_INTERCEPTING_RANGE, blocks)
        | fact(A.PLAYER_IN_EARSHOT, _near(world, here, there, far.earshot))
    )
