"""Turns observations into the world. Sides are flipped here and nowhere else."""

import math

from soccer_brains.geometry import polar, wrapped
from soccer_brains.native import Record, Slots, slots
from soccer_brains.observation import NOBODY, Game, Observation, Phase, RobotState, Side, attack_direction
from soccer_brains.perception.command_lag import (
    Pending,
    predict_commanded,
    predict_rolling,
    predict_steady,
    queue_command,
)
from soccer_brains.pitch import MAX_PLAYERS, lag_frames
from soccer_brains.world import Possession, Robot, World, ball_flank


class Tracker(Record):
    previous: Game
    pending: Slots[Pending] = slots(MAX_PLAYERS)  # By shirt; none without a command lag.


def track(tracker: Tracker, world: World, seen: Observation) -> None:
    flip = attack_direction(world.pitch, world.side, seen.game.half)
    players = world.pitch.players
    for shirt in range(players):
        _track_robot(world.teammates[shirt], seen.robots[world.side * players + shirt], flip)
        _track_robot(world.opponents[shirt], seen.robots[(1 - world.side) * players + shirt], flip)
    world.ball = seen.ball
    world.ball.position *= flip
    world.ball.velocity *= flip
    world.ball_rolls_for = world.pitch.ball.travel_time
    world.flank = ball_flank(world)
    world.race.known = False
    _follow_game(world, seen.game, tracker.previous)
    tracker.previous = seen.game
    if world.pitch.command_lag > 0.0 and lag_frames(world.pitch) > 0:
        _look_ahead(tracker, world)


def _look_ahead(tracker: Tracker, world: World) -> None:
    pitch = world.pitch
    tracker.pending.count, lag = pitch.players, lag_frames(pitch) * pitch.frame
    for shirt, pending in enumerate(tracker.pending):
        mate, opponent = world.teammates[shirt], world.opponents[shirt]
        queue_command(pending, world, shirt)
        if pending.known:
            predict_commanded(mate, pending, pitch.frame)
        else:
            predict_steady(mate, mate.speed, mate.spin, lag)
        predict_steady(opponent, opponent.speed, opponent.spin, lag)
    predict_rolling(world, lag)


def _track_robot(robot: Robot, seen: RobotState, flip: float) -> None:
    robot.position = seen.position * flip
    robot.heading = seen.heading if flip > 0.0 else wrapped(seen.heading + math.pi)
    robot.facing = polar(seen.heading) * flip
    robot.velocity = robot.facing * seen.speed
    robot.speed, robot.spin = seen.speed, seen.spin
    robot.height, robot.lean = seen.height, seen.lean
    robot.active, robot.busy = seen.active, seen.busy


def _follow_game(world: World, game: Game, previous: Game) -> None:
    world.frame, world.time, world.phase = game.frame, game.clock, game.phase
    world.lead = (game.red_goals - game.blue_goals) * (1 if world.side == Side.RED else -1)
    world.conceded = game.blue_goals if world.side == Side.RED else game.red_goals
    owner = game.holder if game.phase == Phase.PLAY else game.taker
    if owner == NOBODY:
        world.possession, world.carrier = Possession.LOOSE, NOBODY
    else:
        world.possession = Possession.OURS if owner // world.pitch.players == world.side else Possession.THEIRS
        world.carrier = owner % world.pitch.players
    if game.phase != Phase.PLAY and world.possession == Possession.THEIRS:
        world.their_restart_at = game.clock
    world.whistle = game.placements != previous.placements
    touched = game.holder != previous.holder or game.last_touch != previous.last_touch
    world.event = world.whistle or touched or game.phase != previous.phase
