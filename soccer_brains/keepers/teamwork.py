"""The paper's section 4.4: a defender takes the far angle, and the line keeper the near corner."""

from soccer_brains.geometry import sign
from soccer_brains.intent import Action, Intent
from soccer_brains.keepers.defender import attacked, block, choose_defender, from_lane
from soccer_brains.keepers.line import Line, follow_line, line_spot
from soccer_brains.keepers.positioning import play_ball
from soccer_brains.native import setting
from soccer_brains.observation import NOBODY
from soccer_brains.player import Player
from soccer_brains.world import World


class Teamwork(Line):
    keeper_defender_gap: float = setting(0.02, 0.5, "the defender closes in to this share of the pitch's length", 0.1)
    keeper_defender_lane: float = setting(0, 0.5, "it is in place this near its lane, as such a share", 0.1)
    keeper_defender_range: float = setting(0.02, 1, "and this near the ball, as such a share", 0.3)
    keeper_corner: float = setting(0, 1, "how far towards the near post the keeper then stands", 0.5)


def near_side(world: World) -> float:
    """The corner that the keeper stands in. From the very centre, it is the ball's."""
    keeper = world.teammates[0]
    return sign(keeper.position.y if abs(keeper.position.y) > keeper.build.size / 2 else world.ball.position.y)


def keep_corner(keeper: Teamwork, me: Player, world: World) -> Intent:
    robot = world.teammates[me.shirt]
    intent = play_ball(keeper, me, world, robot)
    if intent.action != Action.NONE:
        return intent
    if not attacked(world) or not defender_in_place(keeper, world):
        return follow_line(keeper, me, world, robot)
    corner = near_side(world) * keeper.keeper_corner * world.pitch.goal.width / 2
    return Intent(Action.GUARD, "in the near corner", line_spot(keeper, world, corner, world.ball.position))


def defender_in_place(keeper: Teamwork, world: World) -> bool:
    length = world.pitch.length
    shirt = choose_defender(world, keeper.keeper_defender_gap * length, False)
    if shirt == NOBODY:
        return False
    offset = from_lane(world, world.teammates[shirt], -near_side(world), keeper.keeper_defender_gap * length)
    return (
        0.0 < offset.x < keeper.keeper_defender_range * length and abs(offset.y) < keeper.keeper_defender_lane * length
    )


def cover_far_angle(keeper: Teamwork, me: Player, world: World) -> Intent:
    gap = keeper.keeper_defender_gap * world.pitch.length
    if not attacked(world) or choose_defender(world, gap, False) != me.shirt:
        return Intent(Action.NONE)
    return block(me, world, -near_side(world), gap)
