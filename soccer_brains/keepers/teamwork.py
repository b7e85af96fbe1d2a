"""The paper's section 4.4: a defender takes the far angle, and the line keeper the near corner."""

from soccer_brains.geometry import Vec
from soccer_brains.intent import Action, Intent
from soccer_brains.keepers.defender import attacked, choose_defender, from_lane, near_side, take_far_angle
from soccer_brains.keepers.line import Line, follow_line, line_spot
from soccer_brains.keepers.positioning import play_ball
from soccer_brains.native import setting
from soccer_brains.observation import NOBODY
from soccer_brains.player import Player
from soccer_brains.world import World


class Teamwork(Line):
    keeper_defender_gap: float = setting(0.02, 0.5, "a defender blocks this far from the ball, in pitch lengths", 0.1)
    keeper_trust_lane: float = setting(0, 0.5, "the defender is in place this near its lane, in pitch lengths", 0.1)
    keeper_trust_ball: float = setting(0.02, 1, "the defender must also be this near the ball, in pitch lengths", 0.3)
    keeper_corner: float = setting(
        0, 1, "how far towards the near post the keeper stands when the defender is in place", 0.5
    )


def keep_corner(keeper: Teamwork, me: Player, world: World) -> Intent:
    robot = world.teammates[me.shirt]
    intent = play_ball(keeper, world, robot)
    if intent.action != Action.NONE:
        return intent
    if far_angle_covered(keeper, world):
        return Intent(Action.GUARD, "in the near corner", corner_spot(keeper, world))
    return follow_line(keeper, me, world, robot)


def corner_spot(keeper: Teamwork, world: World) -> Vec:
    corner = near_side(world) * keeper.keeper_corner * world.pitch.goal.width / 2
    return line_spot(keeper, world, corner, world.ball.position)


def far_angle_covered(keeper: Teamwork, world: World) -> bool:
    """Whether we are under attack and the defender is in place."""
    length, ball = world.pitch.length, world.ball.position
    shirt = choose_defender(world, ball, keeper.keeper_defender_gap * length) if attacked(world) else NOBODY
    if shirt == NOBODY:
        return False
    offset = from_lane(world, ball, world.teammates[shirt])
    return 0.0 < offset.x < keeper.keeper_trust_ball * length and abs(offset.y) < keeper.keeper_trust_lane * length


def cover_far_angle(keeper: Teamwork, me: Player, world: World) -> Intent:
    if not attacked(world):
        return Intent(Action.NONE)
    return take_far_angle(me, world, world.ball.position, keeper.keeper_defender_gap * world.pitch.length)
