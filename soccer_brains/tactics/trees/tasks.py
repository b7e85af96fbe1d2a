"""How each of the paper's tasks (Table 2) acts. Any role can be given any task."""

from soccer_brains.geometry import Vec, clamp, distance, left_of, sign, steady_sign, unit
from soccer_brains.intent import Action, Intent
from soccer_brains.keepers.ball_handling import clear, dive_or, gather, goal_bound, is_shot, passing_close
from soccer_brains.observation import Phase
from soccer_brains.pitch import Role, our_goal, their_goal
from soccer_brains.player import Player
from soccer_brains.prediction.flight import OUTWARDS, flight_of, passing
from soccer_brains.tactics.foundation import advance, clearance, cover, directional_pass, forced_play, meet_pass, shoot
from soccer_brains.tactics.trees.enums import Task
from soccer_brains.tactics.trees.passing import ANYONE, pass_to, throw
from soccer_brains.tactics.trees.tree import Trees
from soccer_brains.world import DEAD_BAND, ZONE, Possession, Robot, World, has_ball, nearest_opponent, pass_coming


def act(task: Task, play: Trees, me: Player, world: World) -> Intent:
    robot, far, ball = world.teammates[me.shirt], play.distances, world.ball.position
    if task == Task.TURN_TO_BALL:
        return Intent(Action.FACE, "", ball)
    if task == Task.MOVE_TO_BALL:
        return _help(play, me, world, robot, ball) if world.possession == Possession.OURS else _win(world, robot)
    if task == Task.MOVE_TO_TEAMMATE:
        return _help(play, me, world, robot, _teammate_at_ball(me, world).position)
    if task == Task.MOVE_TO_OPPONENT:
        return _challenge(play, world, robot)
    if task == Task.MOVE_TO_OUR_GOAL:
        return _keep_goal(play, world, 1.0) if robot.keeper else cover(play, world, ZONE)
    if task == Task.MOVE_TO_THEIR_GOAL:
        spot = Vec(world.pitch.length / 2 - far.forward_gap * world.pitch.pixel, robot.position.y / 2)
        return _dribble(play, me, world, robot) if has_ball(world, me.shirt) else Intent(Action.RUN, "", spot)
    if task == Task.KICK_AT_GOAL:
        return shoot(play, me, world, "")
    if task == Task.KICK_TO_UNMARKED:
        return pass_to(play, me, world, ANYONE, far.kicking)
    if task == Task.PASS_TO_DEFENDER or task == Task.PASS_TO_FORWARD or task == Task.PASS_TO_KEEPER:
        return pass_to(play, me, world, _receiving_role(task).value, far.passing)
    if task == Task.DRIBBLE:
        return _dribble(play, me, world, robot)
    if task == Task.CATCH_BALL:
        return _catch(world, robot)
    if task == Task.STOP_MOVING:
        return Intent(Action.NONE)
    if task == Task.MARK_OPPONENT:
        opponent = nearest_opponent(world, robot.position)
        return Intent(Action.MARK, "", opponent.position, opponent.shirt)
    if task == Task.RECEIVE_BALL:
        return meet_pass(world) if pass_coming(world, me.shirt) else _win(world, robot)
    if task == Task.THROW_BALL:
        return clear(world)
    if task == Task.INDIRECT_PASS:
        into_space = directional_pass(play, me, world, "")
        return throw(play, me, world) if into_space.action == Action.NONE else into_space
    if task == Task.THROW_TO_TEAMMATE:
        return throw(play, me, world)
    if task == Task.KICK_OUT:
        return clearance(me, world)
    return _hold(play, me, world, robot) if has_ball(world, me.shirt) else _wait(play, me, world)


def _receiving_role(task: Task) -> Role:
    if task == Task.PASS_TO_KEEPER:
        return Role.KEEPER
    return Role.FORWARD if task == Task.PASS_TO_FORWARD else Role.DEFENDER


def _win(world: World, robot: Robot) -> Intent:
    return gather(world, robot) if robot.keeper else Intent(Action.INTERCEPT, "", world.ball.position)


def _teammate_at_ball(me: Player, world: World) -> Robot:
    nearest, ball = world.teammates[me.shirt - 1], world.ball.position
    for mate in world.teammates:
        if mate.shirt != me.shirt and distance(mate.position, ball) < distance(nearest.position, ball):
            nearest = mate
    return nearest


def _help(play: Trees, me: Player, world: World, robot: Robot, scene: Vec) -> Intent:
    """Offer a pass beside our carrier, or back up a teammate who is fighting for the ball."""
    far, pitch = play.distances, world.pitch
    if world.possession != Possession.OURS:
        return Intent(Action.RUN, "", scene + unit(our_goal(pitch) - scene) * (far.back_up * pitch.pixel))
    side = steady_sign(robot.position.y - scene.y, DEAD_BAND * pitch.width, me.intent.target.y - scene.y)
    across = far.offer * pitch.pixel * side
    if abs(scene.y + across) > pitch.width / 2:
        across = -across
    return Intent(Action.RUN, "", _playable(play, world, scene + Vec(far.offer_ahead * pitch.pixel, across)))


def _playable(play: Trees, world: World, spot: Vec) -> Vec:
    """The spot, or as near it as leaves room to shoot."""
    return Vec(min(spot.x, world.pitch.length / 2 - play.distances.forward_gap * world.pitch.pixel), spot.y)


def _challenge(play: Trees, world: World, robot: Robot) -> Intent:
    """Tackle the opponent at the ball. A keeper comes out to narrow the angle."""
    if robot.keeper:
        return _keep_goal(play, world, 1.5)
    opponent = nearest_opponent(world, world.ball.position)
    action = Action.MARK if world.possession == Possession.OURS else Action.INTERCEPT
    return Intent(action, "", opponent.position, opponent.shirt)


def _keep_goal(play: Trees, world: World, boldness: float) -> Intent:
    """Stand between the ball and the centre of the goal."""
    pitch, goal = world.pitch, our_goal(world.pitch)
    out = min(boldness * play.distances.keeper_out * pitch.pixel, 0.8 * pitch.penalty_area.depth)
    if passing_close(world, world.teammates[0]):
        return Intent(Action.NONE)
    way = unit(world.ball.position - goal)
    return Intent(Action.GUARD, "", goal + Vec(max(way.x * out, pitch.builds[0].size), way.y * out))


def _catch(world: World, robot: Robot) -> Intent:
    """Dive at a shot, get in the way of a slower ball that is bound for goal, and trap any other."""
    if robot.build.dives and is_shot(world):
        return dive_or(world, robot, Intent(Action.FACE, "", robot.position - world.ball.velocity))
    level = passing(world.pitch, flight_of(world.ball), robot.position, OUTWARDS)
    if goal_bound(world) and level.time < world.ball_rolls_for:
        return Intent(Action.GUARD, "", level.point)
    return _win(world, robot)


def _dribble(play: Trees, me: Player, world: World, robot: Robot) -> Intent:
    """Make for their goal. A keeper steps aside within its area, and a set piece has to be kicked."""
    pitch = world.pitch
    if world.phase != Phase.PLAY:
        return forced_play(play, me, world)
    if not robot.keeper or not has_ball(world, me.shirt):
        return advance(play, me, world)
    aside = sign(robot.position.y - nearest_opponent(world, robot.position).position.y)
    spot = our_goal(pitch) + Vec(0.6 * pitch.penalty_area.depth, 0.35 * pitch.penalty_area.width * aside)
    return Intent(Action.STEER, "", spot, speed=0.5 * robot.build.top_speed, dribble=True)


def _hold(play: Trees, me: Player, world: World, robot: Robot) -> Intent:
    """With the ball and no task, a player shields it. A keeper, or the taker of a set piece, may not wait."""
    if robot.keeper:
        return clear(world)
    if world.phase != Phase.PLAY:
        return forced_play(play, me, world)
    here = robot.position
    away = unit(here - nearest_opponent(world, here).position) + unit(their_goal(world.pitch) - here) * 0.9
    return Intent(Action.DRIBBLE, "", here + unit(away) * (6.0 * robot.build.size))


def _wait(play: Trees, me: Player, world: World) -> Intent:
    """Watch the ball from the role's place, which moves with it."""
    far, pitch, ball = play.distances, world.pitch, world.ball.position
    lane = 3.0 * me.lane * pitch.pixel
    if me.role == Role.KEEPER:
        return _keep_goal(play, world, 1.0)
    if me.role == Role.FORWARD:
        spot = Vec(ball.x + far.forward_ahead * pitch.pixel, far.forward_wide * lane)
        return Intent(Action.RUN, "", _playable(play, world, spot))
    way = ball - our_goal(pitch)
    out = clamp(abs(way) - far.defender_behind * pitch.pixel, play.guard_depth * pitch.penalty_area.depth, pitch.length)
    return Intent(Action.RUN, "", our_goal(pitch) + unit(way) * out + left_of(unit(way)) * (far.defender_wide * lane))
