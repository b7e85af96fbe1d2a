"""Who is unmarked, and passes and throws to them."""

import math

from soccer_brains.geometry import NEVER, Vec, distance, unit, within
from soccer_brains.intent import Action, Intent
from soccer_brains.pitch import GRAVITY, our_goal
from soccer_brains.player import Player
from soccer_brains.prediction.motion import interception_time, kicked_roll, time_to_roll
from soccer_brains.skills.navigate import allowed_spot
from soccer_brains.tactics.foundation import directional_pass
from soccer_brains.tactics.roles import role_of
from soccer_brains.tactics.trees.tree import Trees
from soccer_brains.world import Robot, World, has_ball, nearest_opponent

ANYONE = -1  # In place of a role: any outfield player.
THROW_LOFT = 0.6  # As a share of the steepest kick.
THROW_FLIGHT = 0.6  # The share of its way that a throw spends in the air; it must be down to be received.


def _target(play: Trees, world: World, mate: Robot) -> Vec:
    lead = 0.0 if mate.keeper else play.distances.lead * world.pitch.pixel
    return allowed_spot(world.pitch, mate, mate.position + Vec(lead, 0.0))


def in_range(play: Trees, world: World, mate: Robot, longest: float) -> bool:
    ball, pixel = world.ball.position, world.pitch.pixel
    too_near = within(mate.position, ball, play.distances.shortest_pass * pixel)
    return not too_near and within(mate.position, ball, longest * pixel)


def unmarked(play: Trees, me: Player, world: World, mate: Robot) -> bool:
    """Whether no opponent is near the teammate. If this player has the ball, a pass to it must be safe too:
    none can cut it out, and a miss would not run into our goal."""
    for opponent in world.opponents:
        if within(opponent.position, mate.position, play.distances.marked * world.pitch.pixel):
            return False
    if not has_ball(world, me.shirt):
        return True
    way, speed = _target(play, world, mate) - world.ball.position, play.pass_speed * world.pitch.kicker.top_speed
    path = kicked_roll(world, unit(way) * speed)
    if not mate.keeper and within(path.end, our_goal(world.pitch), world.pitch.goal.width):
        return False
    arrives = time_to_roll(abs(way) / speed, path.drag, path.slowing)
    for opponent in world.opponents:
        if interception_time(opponent, path) < arrives:
            return False
    return True


def _plays(play: Trees, mate: Robot, role: int) -> bool:
    return not mate.keeper if role == ANYONE else role_of(play, mate).value == role


def _receiver(play: Trees, me: Player, world: World, role: int, longest: float) -> Robot:
    """The teammate to pass to. In order of priority, it has that role, is in range, is unmarked and is well placed."""
    best, best_rank = world.teammates[me.shirt], (False, False, False, -NEVER)
    for mate in world.teammates:
        if mate.shirt != me.shirt:
            placed = mate.position.x + distance(nearest_opponent(world, mate.position).position, mate.position)
            free = unmarked(play, me, world, mate)
            rank = _plays(play, mate, role), in_range(play, world, mate, longest), free, placed
            if rank > best_rank:
                best, best_rank = mate, rank
    return best


def pass_to(play: Trees, me: Player, world: World, role: int, longest: float) -> Intent:
    """A pass along the floor: into space if the best such pass is for that role, and else straight to a teammate.
    One for the keeper is gentle, since a miss would be an own goal."""
    into_space = directional_pass(play, me, world, "")
    if into_space.action != Action.NONE and _plays(play, world.teammates[into_space.other], role):
        return into_space
    mate = _receiver(play, me, world, role, longest)
    speed = mate.build.top_speed if mate.keeper else play.pass_speed * world.pitch.kicker.top_speed
    return Intent(Action.PASS, "", _target(play, world, mate), mate.shirt, speed)


def throw(play: Trees, me: Player, world: World) -> Intent:
    """A lofted kick that lands short of a teammate and rolls on."""
    mate = _receiver(play, me, world, ANYONE, play.distances.throwing)
    target, kicker = _target(play, world, mate), world.pitch.kicker
    loft, flight = THROW_LOFT * kicker.top_loft, THROW_FLIGHT * distance(world.ball.position, target)
    speed = math.sqrt(GRAVITY * flight / max(math.sin(2.0 * loft), 0.1))
    return Intent(Action.PASS, "", target, mate.shirt, min(speed, kicker.top_speed), loft)
