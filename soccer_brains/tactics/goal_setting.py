"""The thesis's Figure 2: the rules by which both of its teams set their goals.

With the three swarm ideas on, this is the swarm; with all off, the coach's team.
"""

from soccer_brains.geometry import Vec, clamp
from soccer_brains.intent import Action, Intent
from soccer_brains.native import setting
from soccer_brains.observation import Phase
from soccer_brains.pitch import Role, only_pushes
from soccer_brains.player import Player
from soccer_brains.tactics.coach import ordered_mark, rubber_band
from soccer_brains.tactics.foundation import (
    Foundation,
    advance,
    attacking,
    cover,
    directional_pass,
    first_to_ball,
    forced_play,
)
from soccer_brains.tactics.pushing import behind_the_ball, stand_goal_side, sweep
from soccer_brains.tactics.swarm import feels_like_passing, make_run, paint_defence, paint_openness
from soccer_brains.world import World, has_ball, pass_coming


class GoalSetting(Foundation):
    paint_defence: bool = setting(0, 1, "choose marks by paint, not by the coach's orders", True)
    runs: bool = setting(0, 1, "make runs, not rubber-band moves", True)
    paint_passing: bool = setting(0, 1, "pass unforced when teammates are painted open", True)
    spacing: float = setting(0, 598, "a forward's run takes it away from teammates this near, in pixels", 360.0)
    rubber_band: float = setting(10, 598, "how far a role keeps from the ball, in pixels", 280.0)
    lane_spread: float = setting(0, 1.5, "how wide the roles' lanes lie; 1 is the middle of each third", 0.86)
    byline_gap: float = setting(-598, 250, "how far a player off the ball keeps from either end, in pixels", 115.0)


def set_goal(play: GoalSetting, me: Player, world: World) -> Intent:
    if me.my_turn:  # Paint only in turn: players who all paint at once all pick the same target.
        if play.paint_defence:
            paint_defence(me, world)
        if play.paint_passing:
            paint_openness(me, world)
    if has_ball(world, me.shirt):
        return _carry(play, me, world)
    if pass_coming(world, me.shirt):
        return Intent(Action.RUN, "called for a pass", world.signals[world.carrier].pass_to)
    if first_to_ball(play, me, world):
        return Intent(Action.INTERCEPT, "first to the ball", world.ball.position)
    robot = world.teammates[me.shirt]
    if only_pushes(robot.build):
        intent = sweep(world, robot)
        if intent.action != Action.NONE:
            return intent
    mark = me.signal.mark if play.paint_defence else ordered_mark(me, world)
    stays_back = me.role == Role.DEFENDER and mark >= 0 and world.opponents[mark].position.x > 0.0
    if stays_back or attacking(play, world):
        return _move_off_the_ball(play, me, world)
    return stand_goal_side(world, robot, mark) if only_pushes(robot.build) else cover(play, world, mark)


def _move_off_the_ball(play: GoalSetting, me: Player, world: World) -> Intent:
    pixel = world.pitch.pixel
    if play.runs:
        why = "forward run" if me.role == Role.FORWARD else "defender run"
        spot = make_run(me, world, play.spacing * pixel)
    else:
        why, spot = "rubber band", rubber_band(me, world, play.rubber_band * pixel, play.lane_spread)
    if only_pushes(world.teammates[me.shirt].build):
        spot = behind_the_ball(world, world.teammates[me.shirt], spot)
    deepest = world.pitch.length / 2 - play.byline_gap * pixel
    return Intent(Action.RUN, why, Vec(clamp(spot.x, -deepest, deepest), spot.y))


def _carry(play: GoalSetting, me: Player, world: World) -> Intent:
    if only_pushes(world.teammates[me.shirt].build) and world.phase == Phase.PLAY:
        return _push_on(play, me, world)
    intent = forced_play(play, me, world)
    if intent.action == Action.NONE and play.paint_passing and feels_like_passing(me, world):
        intent = directional_pass(play, me, world, "teammates are open")
    return advance(play, me, world) if intent.action == Action.NONE else intent


def _push_on(play: GoalSetting, me: Player, world: World) -> Intent:
    """A robot that pushes loses the ball if it turns back, so it passes ahead or goes for goal."""
    if play.paint_passing and feels_like_passing(me, world):
        intent = directional_pass(play, me, world, "teammates are open")
        if intent.action != Action.NONE and intent.target.x > world.ball.position.x:
            return intent
    return Intent(Action.INTERCEPT, "going for goal", world.ball.position)
