"""Our own keeper. It predicts the ball and the shooter, narrows the angle, and saves by driving, jumping or diving.

Its forecast includes bounces, and tells passes and wide balls from shots. It works out where a wind-up will end, and
sets off before the ball leaves. Where it sees too late for that, it comes further out and follows the carrier's aim.
"""

from soccer_brains.geometry import NEVER, TINY, clamp, polar, relative, rotated, unit, within
from soccer_brains.intent import Action, Intent, amended
from soccer_brains.keepers.ball_handling import ball_is_near, clear, gather, passing_close
from soccer_brains.keepers.defender import attacked, take_far_angle
from soccer_brains.keepers.reach import Stance
from soccer_brains.keepers.saving import Save, behind, save
from soccer_brains.keepers.stance import Posture, Threat, take_stance
from soccer_brains.native import setting
from soccer_brains.observation import Phase
from soccer_brains.pitch import Pitch, in_our_area, our_goal
from soccer_brains.player import Player
from soccer_brains.prediction.flight import Flight, at_goal_line, flight_of, going_in, kicked, off_the_wall
from soccer_brains.prediction.motion import Roll, ball_roll, interception_time, position_at
from soccer_brains.skills.drive import braked
from soccer_brains.world import Possession, Robot, World, has_ball, nearest_opponent

TIME_TO_TURN = 0.45  # With this long to spare, the keeper can turn and run to any ball near by.
AT_THE_BALL = 2.5  # An opponent this near a loose ball may have it already, in body sizes.
OVERTURN = 0.05  # A late camera's estimate of a heading runs ahead by about this long a spin, in s.
WIDEST_AIM = 1.7  # The keeper ignores an aim this far outside a post, in widths of the goal.


class Predictive(Posture):
    keeper_reads_kicks: bool = setting(
        0, 1, "the keeper sets off when an attacker winds up, before the ball leaves", True
    )
    keeper_lean: float = setting(0, 1, "how far the keeper follows a carrier's aim, if it cannot read the kick", 0.55)
    keeper_lead: float = setting(-2, 2, "the keeper comes for a ball with this lead over any opponent, in s", 0.1)
    keeper_defender_gap: float = setting(0.02, 0.5, "a defender blocks this far from the ball, in pitch lengths", 0.03)
    keeper_defender_range: float = setting(0, 1, "a defender blocks a ball this near our goal, in pitch lengths", 0.5)
    keeper_defender_lead: float = setting(0, 1, "a defender blocks where the ball will be after this long, in s", 0.35)
    wound_for: float  # How long the carrier has been winding up.
    save: Save


def keep_ahead(keeper: Predictive, me: Player, world: World) -> Intent:
    if has_ball(world, me.shirt):
        return clear(world)
    winding = world.possession == Possession.THEIRS and world.opponents[world.carrier].busy
    keeper.wound_for = keeper.wound_for + world.pitch.frame if winding else 0.0
    keeper.blind = world.latency > 0.0 or not keeper.keeper_reads_kicks
    intent = _defend(keeper, me, world, world.teammates[me.shirt])
    return amended(intent, intent.why, dribble=True)


def _defend(keeper: Predictive, me: Player, world: World, robot: Robot) -> Intent:
    pitch = world.pitch
    if world.possession == Possession.OURS or (world.ball.position.x > 0.0 and world.ball.velocity.x >= 0.0):
        return take_stance(keeper, me, world, Threat(world.ball.position, NEVER))
    if world.possession == Possession.LOOSE:
        return _follow_loose_ball(keeper, me, world, robot)
    carrier, left = world.opponents[world.carrier], pitch.kicker.wind_up - keeper.wound_for
    if keeper.wound_for > 0.0 and left > -pitch.frame / 2 and not keeper.blind:
        shot = _shot_from(pitch, _after_braking(carrier, max(left, 0.0)))
        if going_in(pitch, shot, 2.0 * pitch.ball.radius):
            return save(keeper.save, me, world, shot, max(left, TINY))
    return take_stance(keeper, me, world, _threat_of(keeper, pitch, carrier))


def _shot_from(pitch: Pitch, kicker: Stance) -> Flight:
    return kicked(kicker.position + kicker.facing * pitch.dribbler.carry, kicker.facing, pitch.kicker.top_speed, 0.0)


def _after_braking(robot: Robot, time: float) -> Stance:
    """The robot's pose after that much of a wind-up, in which each wheel brakes on its own."""
    turn, braking = robot.spin * robot.build.axle / 2, robot.build.braking
    left, right = braked(robot.speed - turn, braking, time), braked(robot.speed + turn, braking, time)
    half_turn = polar((right - left) / (2.0 * robot.build.axle))
    midway = rotated(robot.facing, half_turn)
    return Stance(robot.position + midway * ((left + right) / 2), rotated(midway, half_turn))


def _threat_of(keeper: Predictive, pitch: Pitch, carrier: Robot) -> Threat:
    """A shot leaves along a line through the carrier's centre, wherever the ball is as it turns."""
    if not keeper.blind:
        return Threat(_after_braking(carrier, pitch.kicker.wind_up).position + carrier.velocity * pitch.frame, 0.0)
    post, facing = pitch.goal.width / 2, rotated(carrier.facing, polar(-carrier.spin * OVERTURN))
    aim = at_goal_line(pitch, _shot_from(pitch, Stance(carrier.position, facing)))
    trust = clamp(1.0 - (abs(aim.point.y) - post) / (WIDEST_AIM * pitch.goal.width), 0.0, 1.0) * (aim.time < NEVER)
    return Threat(carrier.position, 0.0, clamp(aim.point.y, -post, post), keeper.keeper_lean * trust)


def _follow_loose_ball(keeper: Predictive, me: Player, world: World, robot: Robot) -> Intent:
    """Tell a shot from a ball to gather, and both from a pass or a wide ball."""
    pitch, ball = world.pitch, world.ball
    flight, path = flight_of(ball), ball_roll(world)
    theirs, mine = _their_interception(world, path), interception_time(robot, path)
    on_target = going_in(pitch, flight, pitch.ball.radius)
    fast = abs(ball.velocity) > robot.build.top_speed
    mine_first = mine + keeper.keeper_lead < theirs and in_our_area(pitch, position_at(path, mine), 0.0)
    slipping_by = on_target and not behind(robot, flight) and abs(ball.velocity) > robot.build.top_speed / 2
    reachable = ball_is_near(world, robot) or (mine_first and ball.height < pitch.ball.radius)
    if reachable and not fast and not slipping_by:
        return gather(world, robot)
    if on_target and at_goal_line(pitch, flight).time < theirs + TIME_TO_TURN * (2.0 if fast else 1.0):
        return save(keeper.save, me, world, flight, 0.0)
    offset = relative(robot.position - ball.position, unit(ball.velocity))
    if passing_close(world, robot) and offset.x > 0.0 and abs(offset.y) < 2.0 * robot.build.size:
        return Intent(Action.NONE, "letting it go by")
    rebound, taker = off_the_wall(pitch, flight), nearest_opponent(world, ball.position)
    if not on_target and theirs >= path.ends_in and going_in(pitch, rebound, pitch.ball.radius):
        return take_stance(keeper, me, world, Threat(rebound.position, theirs))
    if _at_the_ball(world, taker):
        return take_stance(keeper, me, world, _threat_of(keeper, pitch, taker))
    return take_stance(keeper, me, world, Threat(position_at(path, min(theirs, TIME_TO_TURN)), theirs))


def _at_the_ball(world: World, opponent: Robot) -> bool:
    near = within(opponent.position, world.ball.position, AT_THE_BALL * opponent.build.size)
    return near and not in_our_area(world.pitch, opponent.position, 0.0)


def _their_interception(world: World, path: Roll) -> float:
    earliest = NEVER
    for opponent in world.opponents:
        if opponent.active and not opponent.keeper:
            earliest = min(earliest, interception_time(opponent, path))
    return earliest


def screen_far_post(keeper: Predictive, me: Player, world: World) -> Intent:
    """A defender blocks the far post while an opponent in range has the ball, or seems about to."""
    length, ball = world.pitch.length, world.ball.position
    if not within(ball, our_goal(world.pitch), keeper.keeper_defender_range * length):
        return Intent(Action.NONE)
    taker = nearest_opponent(world, ball)
    unsure = world.latency > 0.0 and world.phase == Phase.PLAY and world.possession == Possession.LOOSE
    if not attacked(world) and not (unsure and _at_the_ball(world, taker)):
        return Intent(Action.NONE)
    soon = ball + taker.velocity * keeper.keeper_defender_lead
    return take_far_angle(me, world, soon, keeper.keeper_defender_gap * length)
