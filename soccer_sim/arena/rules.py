"""The arena's physics and rules: constant speeds, possession, tackles, stuns and goals."""

import math

from soccer_brains.geometry import NEVER, ORIGIN, Vec, clamp, distance, dot, within
from soccer_brains.native import Record, Slots, append, slots
from soccer_brains.native.rng import Rng, new_rng, uniform
from soccer_brains.observation import NOBODY, Side, opening_direction
from soccer_brains.pitch import Role
from soccer_brains.team.lineup import Position
from soccer_sim.arena.model import CONTROL, LENGTH, PLAYERS, WIDTH, Model

TACKLE = 2 * CONTROL  # Two players' circles meet.
DROP = 30.0  # The first ball is put down at most this far from the centre, each way.


class Body(Record):
    position: Vec
    velocity: Vec
    stunned_until: int  # The first turn in which the player can play again.
    index: int
    side: int
    home: Vec  # The starting position, which the player returns to when its team has scored.


class Tally(Record):
    """One team's figures. Times are in turns."""

    goals: int
    shots: int
    possession: int  # Turns in which the team was the last to touch the ball.
    ball_in_third: int  # The ball was in the third with this team's goal.


class Arena(Record):
    """The true state. Red attacks +x, and bodies are numbered red first."""

    model: Model
    turn: int
    ball: Vec
    ball_velocity: Vec
    ball_stops: int  # The turn in which a kicked ball comes to rest.
    holder: int
    last_side: int  # The side that last touched the ball.
    bodies: Slots[Body] = slots(2 * PLAYERS)
    tallies: Slots[Tally] = slots(2)


def new_arena(model: Model, red: list[Position], blue: list[Position], seed: int) -> Arena:
    arena = Arena(model=model, ball=_near_the_centre(new_rng(seed, "arena")), holder=NOBODY, last_side=NOBODY)
    for side, positions in zip(Side, (red, blue), strict=True):
        append(arena.tallies, Tally())
        for role, lane in positions:
            home = Vec(-LENGTH / (8 if role == Role.FORWARD else 3), lane * WIDTH) * opening_direction(side)
            append(arena.bodies, Body(position=home, index=len(arena.bodies), side=side, home=home))
    return arena


def _near_the_centre(rng: Rng) -> Vec:
    return Vec(2 * uniform(rng) - 1, 2 * uniform(rng) - 1) * DROP


def stunned(arena: Arena, body: Body) -> bool:
    return arena.turn < body.stunned_until


def _stun(arena: Arena, body: Body, turns: int) -> None:
    body.velocity, body.stunned_until = ORIGIN, max(body.stunned_until, arena.turn + turns)


def run(arena: Arena, body: Body, direction: Vec) -> None:
    body.velocity = direction * arena.model.player_speed
    if arena.holder == body.index:
        arena.ball_velocity = body.velocity


def kick(arena: Arena, body: Body, direction: Vec) -> None:
    model = arena.model
    arena.holder, arena.ball_velocity = NOBODY, direction * model.ball_speed
    arena.ball_stops = arena.turn + model.ball_travel
    _stun(arena, body, model.kick_stun)


def play_until(arena: Arena, turn: int) -> None:
    """Let everything keep its course up to that turn. Turns in which no event can occur are skipped in one step."""
    while arena.turn < turn:
        _move(arena, min(turn - arena.turn, _turns_to_next_event(arena)))
        if arena.holder == NOBODY and _out_of_play(arena):
            _cross_the_line(arena)
        else:
            _contest(arena)


def _may_take(arena: Arena, body: Body) -> bool:
    return not stunned(arena, body) and (arena.holder == NOBODY or body.side != arena.last_side)


def _turns_to_next_event(arena: Arena) -> int:
    """Turns until the first in which the ball might change hands, stop or leave the pitch."""
    model, loose, least = arena.model, arena.holder == NOBODY, NEVER
    for body in arena.bodies:
        if loose or body.side != arena.last_side:
            gap = body.position - arena.ball
            least = min(least, dot(gap, gap))
    if not loose:
        return 1 + int(max(math.sqrt(least) - TACKLE, 0.0) / (2 * model.player_speed))
    to_line = min(LENGTH / 2 - abs(arena.ball.x), WIDTH / 2 - abs(arena.ball.y))
    clear = max(math.sqrt(least) - CONTROL, 0.0) / (model.player_speed + model.ball_speed)
    if arena.turn < arena.ball_stops:
        clear = min(clear, to_line / model.ball_speed, arena.ball_stops - arena.turn - 1.0)
    return 1 + int(clear)


def _move(arena: Arena, turns: int) -> None:
    arena.turn += turns
    for body in arena.bodies:
        body.position = _clamped(body.position + body.velocity * float(turns))
    if arena.holder != NOBODY:
        arena.ball = arena.bodies[arena.holder].position
    else:
        arena.ball += arena.ball_velocity * float(turns)
        if arena.turn >= arena.ball_stops:
            arena.ball_velocity = ORIGIN
    if arena.last_side != NOBODY:
        arena.tallies[arena.last_side].possession += turns


def _clamped(point: Vec) -> Vec:
    return Vec(clamp(point.x, -LENGTH / 2, LENGTH / 2), clamp(point.y, -WIDTH / 2, WIDTH / 2))


def _out_of_play(arena: Arena) -> bool:
    """A ball on the line between the posts is in, or two players there could shoot along it at each other for ever."""
    x, y = abs(arena.ball.x), abs(arena.ball.y)
    return x > LENGTH / 2 or y > WIDTH / 2 or (x == LENGTH / 2 and y < arena.model.goal_width / 2)


def _contest(arena: Arena) -> None:
    """The nearest player whose circle holds a loose ball, or meets the carrier's, takes the ball."""
    model, loose = arena.model, arena.holder == NOBODY
    winner, least = NOBODY, (CONTROL if loose else TACKLE) ** 2
    for body in arena.bodies:
        gap = body.position - arena.ball
        if dot(gap, gap) < least and _may_take(arena, body):
            winner, least = body.index, dot(gap, gap)
    if winner == NOBODY:
        return
    taker = arena.bodies[winner]
    if loose:
        for body in arena.bodies:
            if body.side != taker.side and within(body.position, taker.position, model.late_radius):
                _stun(arena, body, model.late_stun)
    else:
        _stun(arena, arena.bodies[arena.holder], model.tackle_stun)
    _give_ball(arena, taker)


def _give_ball(arena: Arena, body: Body) -> None:
    arena.holder, arena.last_side = body.index, body.side
    arena.ball, arena.ball_velocity = body.position, body.velocity


def _cross_the_line(arena: Arena) -> None:
    """A goal, or else the ball waits on the line while the team that put it out is stunned."""
    arena.ball, arena.ball_velocity, arena.ball_stops = _clamped(arena.ball), ORIGIN, arena.turn
    if abs(arena.ball.y) < arena.model.goal_width / 2:
        _score(arena, Side.RED.value if arena.ball.x > 0.0 else Side.BLUE.value)
        return
    for body in arena.bodies:
        if body.side == arena.last_side:
            _stun(arena, body, arena.model.out_stun)


def _score(arena: Arena, side: int) -> None:
    """The scorers go back to their half, and the nearest of the others takes the ball to the restart spot."""
    arena.tallies[side].goals += 1
    spot = Vec(opening_direction(side) * (LENGTH / 2 - arena.model.restart_depth), 0.0)
    nearest, least = NOBODY, NEVER
    for body in arena.bodies:
        body.velocity, body.stunned_until = ORIGIN, 0
        if body.side == side:
            body.position = body.home
        elif distance(body.position, spot) < least:
            nearest, least = body.index, distance(body.position, spot)
    arena.bodies[nearest].position = spot
    _give_ball(arena, arena.bodies[nearest])
