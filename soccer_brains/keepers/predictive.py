"""Our own keeper. It predicts the ball, waits in a minimax stance, and saves by driving, jumping or diving.

Its forecast includes bounces, and tells passes and wide balls from shots. It hill-climbs to the stance at which the
attacker's best shot is worst. That is nearly always side on, because driving is quicker than diving and can be
corrected. It reads the kicker's heading during the wind-up.
"""

from soccer_brains.geometry import NEVER, Vec, within
from soccer_brains.intent import Action, Intent, amended
from soccer_brains.keepers.ball_handling import ball_is_near, clear, gather, passing_close, stance_of
from soccer_brains.keepers.defender import take_far_angle
from soccer_brains.keepers.reach import at_drive_line
from soccer_brains.keepers.saving import behind, lunge, save
from soccer_brains.keepers.stance import Plan, Search, improve, stance_for, take_stance
from soccer_brains.native import Record, setting
from soccer_brains.pitch import in_our_area, our_goal
from soccer_brains.player import Player
from soccer_brains.prediction.flight import Crossing, at_goal_line, flight_of, going_in, kicked, off_the_wall
from soccer_brains.prediction.motion import Roll, ball_roll, interception_time, position_at
from soccer_brains.world import Possession, Robot, World, has_ball

TIME_TO_TURN = 0.45  # With this long to spare, the keeper can turn and run to any ball near by.


class Predictive(Record):
    keeper_advance: float = setting(0.1, 1, "the farthest the keeper comes out, as a share of the area's depth", 0.45)
    keeper_reads_kicks: bool = setting(
        0, 1, "the keeper sets off when an attacker winds up, before the ball leaves", True
    )
    keeper_lead: float = setting(-2, 2, "the keeper comes for a ball with this lead over any opponent, in s", 0.1)
    keeper_defender_gap: float = setting(0.02, 0.5, "a defender blocks this far from the ball, in pitch lengths", 0.05)
    keeper_defender_range: float = setting(0, 1, "a defender blocks a ball this near our goal, in pitch lengths", 0.5)
    search: Search


def keep_ahead(keeper: Predictive, me: Player, world: World) -> Intent:
    if has_ball(world, me.shirt):
        return clear(world)
    intent = _defend(keeper, me, world, world.teammates[me.shirt])
    return amended(intent, intent.why, dribble=True)


def _defend(keeper: Predictive, me: Player, world: World, robot: Robot) -> Intent:
    if world.possession == Possession.LOOSE:
        return _follow_loose_ball(keeper, me, world, robot)
    if world.possession == Possession.OURS:
        return _wait(keeper, me, world, world.ball.position, NEVER)
    carrier = world.opponents[world.carrier]
    if keeper.keeper_reads_kicks and carrier.busy and carrier.height == 0.0:
        shot = kicked(world.ball.position, carrier.facing, world.pitch.kicker.top_speed, 0.0)
        at = at_drive_line(world.pitch, robot.build, stance_of(robot), shot)
        if at.time < NEVER and going_in(world.pitch, shot, 2.0 * world.pitch.ball.radius):
            return lunge(world, robot, Crossing(at.time + world.pitch.frame, at.point), 0.0, "reading the kick")
    return _wait(keeper, me, world, world.ball.position + carrier.velocity * (2 * world.pitch.frame), 0.0)


def _follow_loose_ball(keeper: Predictive, me: Player, world: World, robot: Robot) -> Intent:
    """Tell a shot from a ball to gather, and both from a pass or a wide ball."""
    pitch, ball = world.pitch, world.ball
    if ball.position.x > 0.0 and ball.velocity.x >= 0.0:
        return _wait(keeper, me, world, ball.position, NEVER)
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
        return save(me, world, robot, flight)
    if passing_close(world, robot):
        return Intent(Action.NONE, "letting it go by")
    rebound = off_the_wall(pitch, flight)
    if not on_target and theirs >= path.ends_in and going_in(pitch, rebound, pitch.ball.radius):
        return _wait(keeper, me, world, rebound.position, theirs)
    return _wait(keeper, me, world, position_at(path, min(theirs, TIME_TO_TURN)), theirs)


def _their_interception(world: World, path: Roll) -> float:
    earliest = NEVER
    for opponent in world.opponents:
        if opponent.active and not opponent.keeper:
            earliest = min(earliest, interception_time(opponent, path))
    return earliest


def _wait(keeper: Predictive, me: Player, world: World, ball: Vec, kick_in: float) -> Intent:
    """Take a stance against a shot from `ball`, which cannot come sooner than `kick_in`."""
    pitch, search = world.pitch, keeper.search
    farthest = keeper.keeper_advance * pitch.penalty_area.depth
    if search.plan.out == 0.0 or ball.x > 0.0:
        search.plan, search.tried = Plan(0.75 * farthest, 0.0, False), 0
    elif kick_in < NEVER:
        warning = pitch.kicker.wind_up if keeper.keeper_reads_kicks else 0.0
        improve(search, world, ball, farthest, warning)
    why = "facing the ball" if search.plan.square else "side on to the ball"
    calm = kick_in > TIME_TO_TURN or ball.x > 0.0
    return take_stance(world.teammates[me.shirt], stance_for(pitch, search.plan, ball), calm, why)


def screen_far_post(keeper: Predictive, me: Player, world: World) -> Intent:
    """A defender blocks the far post while the ball is in range."""
    length = world.pitch.length
    if not within(world.ball.position, our_goal(world.pitch), keeper.keeper_defender_range * length):
        return Intent(Action.NONE)
    return take_far_angle(me, world, keeper.keeper_defender_gap * length)
