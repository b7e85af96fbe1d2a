"""A team's shift turn: its players see the arena, set their goals one after another, and act on them."""

from soccer_brains.geometry import NEVER, Vec, unit
from soccer_brains.intent import Action, Intent, is_kick
from soccer_brains.observation import NOBODY, opening_direction
from soccer_brains.prediction.motion import ball_roll, interception_time, position_at, roll
from soccer_brains.team.squad import Squad
from soccer_brains.world import Possession, Robot, World
from soccer_sim.arena.model import PLAYERS
from soccer_sim.arena.rules import Arena, kick, run, stunned


def take_shift(arena: Arena, squad: Squad) -> None:
    world, side = squad.world, squad.world.side.value
    forward = opening_direction(side)
    _perceive(arena, world, forward)
    if squad.coached:
        squad.coach(world)
    for me in squad.players:
        intent = me.intent = me.tactic(me, world)
        paint = world.signals[me.shirt]  # The next player sees it.
        paint.mark, paint.openness = me.signal.mark, me.signal.openness
        body, robot = arena.bodies[side * PLAYERS + me.shirt], world.teammates[me.shirt]
        if is_kick(intent):
            arena.tallies[side].shots += intent.action == Action.SHOOT
            kick(arena, body, unit(intent.target - robot.position) * forward)
        elif robot.active:
            run(arena, body, unit(_destination(world, robot, intent) - robot.position) * forward)


def _perceive(arena: Arena, world: World, forward: float) -> None:
    """Give the world the true state, flipped so that the team attacks +x."""
    for body in arena.bodies:
        ours = body.side == world.side.value
        robot = (world.teammates if ours else world.opponents)[body.index - body.side * PLAYERS]
        robot.position, robot.velocity = body.position * forward, body.velocity * forward
        robot.active = not stunned(arena, body)
    world.frame, world.race.known = arena.turn, False
    world.ball.position, world.ball.velocity = arena.ball * forward, arena.ball_velocity * forward
    if arena.holder == NOBODY:
        world.possession, world.carrier = Possession.LOOSE, NOBODY
        world.ball_rolls_for = max(arena.ball_stops - arena.turn, 0)
    else:
        world.possession = Possession.OURS if arena.last_side == world.side.value else Possession.THEIRS
        world.carrier, world.ball_rolls_for = arena.holder % PLAYERS, NEVER


def _destination(world: World, robot: Robot, intent: Intent) -> Vec:
    """A player heads for where it can first meet the ball or its opponent, or else for the intent's target."""
    if intent.action == Action.INTERCEPT:
        path = ball_roll(world)
    elif intent.action == Action.MARK:
        opponent = world.opponents[intent.other]
        path = roll(world.pitch, opponent.position, opponent.velocity, 0.0, NEVER)
    else:
        return intent.target
    return position_at(path, interception_time(robot, path))
