"""The Foundation Architecture: what every player does with, and about, the ball.

Kutsenok, "Swarm AI: A Solution to Soccer", section IV. Lengths are in the thesis's pixels
(598 to the pitch) and times in its turns, so that they fit any pitch.
"""

import math

from soccer_brains.geometry import NEVER, Vec, clamp, cross, distance, polar, relative, sign, unit, within
from soccer_brains.intent import Action, Intent
from soccer_brains.native import Record, setting
from soccer_brains.native.rng import uniform
from soccer_brains.observation import NOBODY, Phase
from soccer_brains.pitch import in_their_area, on_pitch, our_goal, their_goal
from soccer_brains.player import Player
from soccer_brains.prediction.motion import (
    Roll,
    ball_roll,
    interception_time,
    kicked_roll,
    loft_for,
    may_intercept,
    position_at,
    time_to,
    turn_time,
)
from soccer_brains.world import ZONE, Possession, Race, World, nearest_opponent

DIRECTIONS = tuple(polar(math.tau * step / 16) for step in sorted(range(-7, 9), key=abs))  # Most forward first.
TOO_SLOW = 0.27  # What a pass is worth if a tackle would come before the carrier has turned to make it.
ALONGSIDE = 5.0  # An opponent less than this many reaches behind the ball is still in the way.
WIDEST_CLEARANCE = 1.4  # From straight ahead, in rad.


class Foundation(Record):
    shot_depth: float = setting(10, 598, "a player shoots this near the goal line, in pixels", 230.0)
    shot_width: float = setting(10, 598, "a player shoots within a central band this wide, in pixels", 290.0)
    shot_angle: float = setting(0, 2, "a shot's least ratio of distance from the goal line to side offset", 0.4)
    close_range: float = setting(0, 598, "an unpressed player dribbles until this near the goal, in pixels", 118.0)
    shot_corner: float = setting(0, 1, "how far towards a post a shot is aimed", 0.74)
    shot_height: float = setting(0, 1, "the highest aim of a shot, as a share of the goal's height", 0.75)
    pressure: float = setting(0, 300, "an opponent this near ahead forces a pass, in pixels", 100.0)
    desperation: float = setting(0, 300, "an opponent this near leaves no time to escape, in pixels", 70.0)
    foresight: float = setting(0, 200, "how far ahead an opponent's run is predicted for `pressure`, in turns", 50.0)
    clearing_depth: float = setting(0, 598, "this near our goal line a desperate kick is a clearance, in pixels", 160.0)
    pass_speed: float = setting(0.1, 1, "speed of a pass, as a share of the fastest kick", 0.9)
    pass_margin: float = setting(0, 200, "a receiver's least lead over any opponent, in turns", 24.0)
    ample_margin: float = setting(1, 1000, "a receiver's lead beyond which a pass is no better, in turns", 120.0)
    forward_bias: float = setting(0, 1, "how much more a pass ahead is worth than one across", 0.8)
    wall_pass: float = setting(0, 1, "what a pass is worth if it is received at a wall", 0.3)
    guard_depth: float = setting(0, 4, "a guard's distance from our goal, in depths of the area", 1.3)
    loyalty: float = setting(0, 100, "head start for the player already after the ball, in turns", 8.0)


def race(play: Foundation, world: World) -> Race:
    """Who is first to the ball. Every player finds the same answer, so none has to be told."""
    result = world.race
    if result.known:
        return result
    path = ball_roll(world)
    _find_first(play, world, path, result)
    _find_rival(world, path, result)
    result.known = True
    return result


def _find_first(play: Foundation, world: World, path: Roll, result: Race) -> None:
    """The last winner is tried first, since its time rules most others out."""
    favourite, best, players = max(result.first, 0), NEVER, len(world.teammates)
    result.first, result.ours = NOBODY, NEVER
    for turn in range(players):
        mate = world.teammates[favourite - turn + (players if turn > favourite else 0)]
        claims = world.signals[mate.shirt].claim
        head_start = play.loyalty * world.pitch.turn if claims else 0.0
        if mate.active and (claims or not mate.keeper) and may_intercept(mate, path, best + head_start):
            time = interception_time(mate, path)
            if time - head_start < best or (time - head_start == best and mate.shirt < result.first):
                best, result.first, result.ours = time - head_start, mate.shirt, time


def _find_rival(world: World, path: Roll, result: Race) -> None:
    favourite = world.opponents[result.rival]
    result.theirs = interception_time(favourite, path)
    for opponent in world.opponents:
        if opponent.shirt != favourite.shirt and may_intercept(opponent, path, result.theirs):
            time = interception_time(opponent, path)
            if time < result.theirs:
                result.rival, result.theirs = opponent.shirt, time


def _intercepted(world: World, path: Roll, by: float) -> bool:
    """Whether an opponent gets to the ball by that time."""
    for opponent in world.opponents:
        if may_intercept(opponent, path, by) and interception_time(opponent, path) <= by:
            return True
    return False


def first_to_ball(play: Foundation, me: Player, world: World) -> bool:
    return world.possession == Possession.LOOSE and race(play, world).first == me.shirt


def attacking(play: Foundation, world: World) -> bool:
    """Whether we have the ball or are about to."""
    if world.possession != Possession.LOOSE:
        return world.possession == Possession.OURS
    contest = race(play, world)
    return contest.ours < contest.theirs


def directional_pass(play: Foundation, me: Player, world: World, why: str) -> Intent:
    """The Directional Passing Algorithm: the best of 16 passes into space, if a teammate wins any."""
    pitch, robot = world.pitch, world.teammates[me.shirt]
    speed, ample = play.pass_speed * pitch.kicker.top_speed, play.ample_margin * pitch.turn
    tackled_in = _nearest_opponent_time(world, world.ball.position) if world.phase == Phase.PLAY else NEVER
    best, best_value = Intent(Action.NONE), 0.0
    for direction in DIRECTIONS:
        weight = 1.0 + play.forward_bias * direction.x
        if weight * ample <= best_value:
            break  # The weights only fall from here on.
        if turn_time(robot, direction) > tackled_in:
            weight *= TOO_SLOW
        if weight * ample <= best_value:
            continue
        path = kicked_roll(world, direction * speed)
        receiver, time = _first_receiver(me, world, path)
        if receiver == NOBODY:
            continue
        point = position_at(path, time)
        if distance(point, on_pitch(pitch, point, 3.0 * robot.build.reach)) > 0.0:
            weight *= play.wall_pass
        if weight * ample <= best_value:
            continue
        margin = _nearest_opponent_time(world, point) - time
        value = weight * min(margin, ample)
        promising = margin > play.pass_margin * pitch.turn and value > best_value
        if promising and not unplayable(world, path, point) and not _intercepted(world, path, time):
            best, best_value = Intent(Action.PASS, why, point, receiver, speed), value
    return best


def _first_receiver(me: Player, world: World, path: Roll) -> tuple[int, float]:
    receiver, earliest = NOBODY, NEVER
    for mate in world.teammates:
        if mate.shirt != me.shirt and not mate.keeper and may_intercept(mate, path, earliest):
            time = interception_time(mate, path)
            if time < earliest:
                receiver, earliest = mate.shirt, time
    return receiver, earliest


def unplayable(world: World, path: Roll, point: Vec) -> bool:
    """Whether a pass runs at our goal or across our keeper, or ends too near or where it may not be played."""
    pitch, keeper = world.pitch, world.teammates[0]
    goal, area_width = our_goal(pitch), pitch.penalty_area.width
    if keeper.keeper:
        to_goal = relative(goal - path.start, unit(path.velocity))
        at_our_goal = to_goal.x > 0.0 and abs(to_goal.y) < 0.6 * area_width and within(path.end, goal, 2.0 * area_width)
    else:  # As in the thesis's arena: only an own goal is ruled out.
        at_our_goal = path.end.x < 0.998 * goal.x and abs(path.end.y) < 0.6 * pitch.goal.width
    banned = pitch.rules.area_ban and in_their_area(pitch, point, 0.0)
    return at_our_goal or banned or within(point, path.start, 4.0 * keeper.build.reach)


def _nearest_opponent_time(world: World, point: Vec) -> float:
    earliest = NEVER
    for opponent in world.opponents:
        if within(opponent.position, point, opponent.build.reach + opponent.build.top_speed * earliest):
            earliest = min(earliest, time_to(opponent, point))
    return earliest


def shoot(play: Foundation, me: Player, world: World, why: str) -> Intent:
    """A shot at a corner or the centre that nobody can intercept, or else at one of the three at random."""
    pitch, ball = world.pitch, world.ball.position
    speed, post = pitch.kicker.top_speed, play.shot_corner * pitch.goal.width / 2
    aim = post * (math.floor(3.0 * uniform(me.rng)) - 1.0)
    keeper = world.opponents[0]
    guarded = cross(their_goal(pitch) - ball, keeper.position - ball) if keeper.keeper else uniform(me.rng) - 0.5
    first = -post * sign(guarded)
    for y in (first, -first, 0.0):
        path = kicked_roll(world, unit(Vec(pitch.length / 2, y) - ball) * speed)
        if not _intercepted(world, path, path.ends_in):
            aim = y
            break
    target = Vec(pitch.length / 2, aim)
    height = play.shot_height * pitch.goal.height * (1.0 - uniform(me.rng) / 2)
    span = min(distance(ball, target), pitch.length / 3)  # From afar it bounces on the way.
    return Intent(Action.SHOOT, why, target, NOBODY, speed, loft_for(pitch, span, height, speed))


def clearance(me: Player, world: World) -> Intent:
    """A high kick up the pitch, with as little turning as may be."""
    pitch, heading = world.pitch, world.teammates[me.shirt].heading
    target = world.ball.position + polar(clamp(heading, -WIDEST_CLEARANCE, WIDEST_CLEARANCE)) * (0.4 * pitch.length)
    return Intent(Action.PASS, "clearing", target, NOBODY, 0.7 * pitch.kicker.top_speed, 0.75 * pitch.kicker.top_loft)


def in_shooting_range(play: Foundation, world: World) -> bool:
    pitch, ball = world.pitch, world.ball.position
    near = pitch.length / 2 - ball.x < play.shot_depth * pitch.pixel and abs(ball.y) < play.shot_width * pitch.pixel / 2
    return (near and pitch.length / 2 - ball.x >= play.shot_angle * abs(ball.y)) or in_their_area(pitch, ball, 0.0)


def desperate(play: Foundation, world: World) -> bool:
    ball = world.ball.position
    return within(nearest_opponent(world, ball).position, ball, play.desperation * world.pitch.pixel)


def pressed(play: Foundation, world: World) -> bool:
    ball = world.ball.position
    for opponent in world.opponents:
        in_the_way = opponent.position.x > ball.x - ALONGSIDE * opponent.build.reach and not opponent.keeper
        soon = opponent.position + opponent.velocity * (play.foresight * world.pitch.turn)
        if in_the_way and within(soon, ball, play.pressure * world.pitch.pixel):
            return True
    return desperate(play, world)


def should_shoot(play: Foundation, world: World) -> bool:
    close = within(world.ball.position, their_goal(world.pitch), play.close_range * world.pitch.pixel)
    return in_shooting_range(play, world) and (close or pressed(play, world))


def forced_play(play: Foundation, me: Player, world: World) -> Intent:
    """What the ball carrier has to do, if anything: shoot, take a set piece or get rid of the ball."""
    pitch, here = world.pitch, world.teammates[me.shirt].position
    set_piece = world.phase != Phase.PLAY
    if world.phase == Phase.PENALTY or (not set_piece and should_shoot(play, world)):
        return shoot(play, me, world, "in range")
    if not set_piece and not pressed(play, world):
        return Intent(Action.NONE)
    intent = directional_pass(play, me, world, "set piece" if set_piece else "pressed")
    if intent.action != Action.NONE:
        return intent
    if not set_piece and not desperate(play, world):
        return dribble_away(play, me, world)
    if not set_piece and here.x + pitch.length / 2 < play.clearing_depth * pitch.pixel:
        return clearance(me, world)
    return shoot(play, me, world, "no pass is on")


def dribble_away(play: Foundation, me: Player, world: World) -> Intent:
    here = world.teammates[me.shirt].position
    away = unit(here - nearest_opponent(world, here).position)
    return Intent(Action.DRIBBLE, "escaping", here + away * (play.pressure * world.pitch.pixel))


def advance(play: Foundation, me: Player, world: World) -> Intent:
    """Dribble straight up the central third, or in towards it."""
    pitch, here = world.pitch, world.teammates[me.shirt].position
    if abs(here.y) < pitch.width / 6:
        return Intent(Action.DRIBBLE, "free ahead", Vec(pitch.length / 2, here.y))
    return Intent(Action.DRIBBLE, "cutting in", their_goal(pitch) - Vec(play.shot_depth * pitch.pixel / 2, 0.0))


def meet_pass(world: World) -> Intent:
    return Intent(Action.RUN, "called for a pass", world.signals[world.carrier].pass_to)


def guard_post(play: Foundation, world: World, ball: Vec) -> Vec:
    goal = our_goal(world.pitch)
    return goal + unit(ball - goal) * (play.guard_depth * world.pitch.penalty_area.depth)


def cover(play: Foundation, world: World, mark: int) -> Intent:
    """Guard the zone before our goal, tackle the ball carrier or stay with an opponent."""
    if mark in (ZONE, NOBODY):
        return Intent(Action.RUN, "guarding the area", guard_post(play, world, world.ball.position))
    at = world.opponents[mark].position
    if world.possession == Possession.THEIRS and world.carrier == mark:
        return Intent(Action.INTERCEPT, "tackling the carrier", at, mark)
    return Intent(Action.MARK, "covering", at, mark)
