"""The thesis's Figure 2: the rules by which both of its teams set their goals.

With the three swarm ideas on, this is the swarm; with all off, the coach's team.
"""

from soccer_brains.geometry import Vec, clamp
from soccer_brains.intent import Action, Intent
from soccer_brains.native import setting
from soccer_brains.pitch import Role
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
    meet_pass,
)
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
    paint(play, me, world)
    if has_ball(world, me.shirt):
        return use_ball(play, me, world)
    if pass_coming(world, me.shirt):
        return meet_pass(world)
    if first_to_ball(play, me, world):
        return Intent(Action.INTERCEPT, "first to the ball", world.ball.position)
    mark = mark_of(play, me, world)
    if stays_back(me, world, mark) or attacking(play, world):
        return run_to(play, me, world, attacking_spot(play, me, world))
    return cover(play, world, mark)


def paint(play: GoalSetting, me: Player, world: World) -> None:
    """A player paints only in its turn: players who paint at once all pick the same target."""
    if me.my_turn and play.paint_defence:
        paint_defence(me, world)
    if me.my_turn and play.paint_passing:
        paint_openness(me, world)


def mark_of(play: GoalSetting, me: Player, world: World) -> int:
    return me.signal.mark if play.paint_defence else ordered_mark(me, world)


def stays_back(me: Player, world: World, mark: int) -> bool:
    """A defender does not follow its mark into their half."""
    return me.role == Role.DEFENDER and mark >= 0 and world.opponents[mark].position.x > 0.0


def attacking_spot(play: GoalSetting, me: Player, world: World) -> Vec:
    if play.runs:
        return make_run(me, world, play.spacing * world.pitch.pixel)
    return rubber_band(me, world, play.rubber_band * world.pitch.pixel, play.lane_spread)


def run_to(play: GoalSetting, me: Player, world: World, spot: Vec) -> Intent:
    why = "rubber band" if not play.runs else "forward run" if me.role == Role.FORWARD else "defender run"
    deepest = world.pitch.length / 2 - play.byline_gap * world.pitch.pixel
    return Intent(Action.RUN, why, Vec(clamp(spot.x, -deepest, deepest), spot.y))


def unforced_pass(play: GoalSetting, me: Player, world: World) -> Intent:
    if play.paint_passing and feels_like_passing(me, world):
        return directional_pass(play, me, world, "teammates are open")
    return Intent(Action.NONE)


def use_ball(play: GoalSetting, me: Player, world: World) -> Intent:
    intent = forced_play(play, me, world)
    if intent.action == Action.NONE:
        intent = unforced_pass(play, me, world)
    return advance(play, me, world) if intent.action == Action.NONE else intent
