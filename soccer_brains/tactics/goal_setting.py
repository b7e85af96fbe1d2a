"""The thesis's Figure 2: the rules by which both of its teams set their goals.

With the three swarm ideas on, this is the swarm; with all off, the coach's team. Each idea has two forms: the thesis's
own in `swarm.py`, and that for kicking robots in `wheeled/`.
"""

from soccer_brains.geometry import Vec, clamp
from soccer_brains.intent import Action, Intent
from soccer_brains.native import setting
from soccer_brains.pitch import Role
from soccer_brains.player import Player
from soccer_brains.tactics.coach import ordered_mark, rubber_band
from soccer_brains.tactics.foundation import (
    advance,
    attacking,
    cover,
    directional_pass,
    first_to_ball,
    forced_play,
    meet_pass,
)
from soccer_brains.tactics.swarm import feels_like_passing, make_run, paint_defence, paint_openness
from soccer_brains.tactics.wheeled.defence import beaten_to_ball, cover_target, paint_target
from soccer_brains.tactics.wheeled.parameters import Parameters
from soccer_brains.tactics.wheeled.passing import paint_time_in_hand, painted_pass
from soccer_brains.tactics.wheeled.runs import run_spot
from soccer_brains.world import Possession, World, has_ball, pass_coming


class GoalSetting(Parameters):
    paint_defence: bool = setting(0, 1, "choose marks by paint, not by the coach's orders", True)
    runs: bool = setting(0, 1, "make runs, not rubber-band moves", True)
    paint_passing: bool = setting(0, 1, "pass unforced when teammates are painted open", True)
    by_time: bool = setting(0, 1, "reckon those ideas in time to arrive, not by the thesis's distances", True)
    stay_back: bool = setting(0, 1, "a defender does not follow its mark into their half", True)
    spacing: float = setting(0, 598, "by distance: a forward runs away from teammates this near, in pixels", 360.0)
    rubber_band: float = setting(10, 598, "how far a role keeps from the ball, in pixels", 280.0)
    lane_spread: float = setting(0, 1.5, "how wide the roles' lanes lie; 1 is the middle of each third", 0.86)
    byline_gap: float = setting(-598, 250, "how far a player off the ball keeps from either end, in pixels", 115.0)


def set_goal(play: GoalSetting, me: Player, world: World) -> Intent:
    if play.by_time:
        _paint_by_time(play, me, world)
    else:
        paint(play, me, world)
    if has_ball(world, me.shirt):
        return use_ball(play, me, world)
    if pass_coming(world, me.shirt):
        return meet_pass(world)
    timed_defence = play.by_time and play.paint_defence
    if first_to_ball(play, me, world) and not (timed_defence and beaten_to_ball(play, world)):
        return Intent(Action.INTERCEPT, "first to the ball", world.ball.position)
    mark = mark_of(play, me, world)
    if attacking(play, world) or (play.stay_back and stays_back(me, world, mark)):
        if play.by_time and play.runs:
            return Intent(Action.RUN, _run_name(me), run_spot(play, me, world))
        return run_to(play, me, world, attacking_spot(play, me, world))
    return cover_target(play, me, world) if timed_defence else cover(play, world, mark)


def paint(play: GoalSetting, me: Player, world: World) -> None:
    """A player paints only in its turn: players who paint at once all pick the same target."""
    if me.my_turn and play.paint_defence:
        paint_defence(me, world)
    if me.my_turn and play.paint_passing:
        paint_openness(me, world)


def _paint_by_time(play: GoalSetting, me: Player, world: World) -> None:
    """Marks matter less in attack, so they are then painted in every other turn."""
    if me.my_turn and play.paint_defence and (world.frame // me.thinks_every % 2 == 0 or not attacking(play, world)):
        paint_target(play, me, world)
    if me.my_turn and play.paint_passing and world.possession != Possession.THEIRS:
        paint_time_in_hand(play, me, world)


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
    why = _run_name(me) if play.runs else "rubber band"
    deepest = world.pitch.length / 2 - play.byline_gap * world.pitch.pixel
    return Intent(Action.RUN, why, Vec(clamp(spot.x, -deepest, deepest), spot.y))


def _run_name(me: Player) -> str:
    return "forward run" if me.role == Role.FORWARD else "defender run"


def unforced_pass(play: GoalSetting, me: Player, world: World) -> Intent:
    if play.paint_passing and feels_like_passing(me, world):
        return directional_pass(play, me, world, "teammates are open")
    return Intent(Action.NONE)


def use_ball(play: GoalSetting, me: Player, world: World) -> Intent:
    """A robot is pressed nearly whenever it has the ball, so by time it reads the paint before all else."""
    intent = painted_pass(play, me, world) if play.by_time and play.paint_passing else Intent(Action.NONE)
    if intent.action == Action.NONE:
        intent = forced_play(play, me, world)
    if intent.action == Action.NONE and not play.by_time:
        intent = unforced_pass(play, me, world)
    return advance(play, me, world) if intent.action == Action.NONE else intent
