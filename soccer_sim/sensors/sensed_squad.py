"""A squad with simulated sensors, which turn the true state into percepts."""

from collections.abc import Callable
from typing import NamedTuple

from soccer_brains.native import Plug, Record, Slots, slots
from soccer_brains.observation import NOBODY, Observation
from soccer_brains.perception.estimator import Estimator, estimate, new_estimator
from soccer_brains.perception.local_view import LocalView, listen, new_local_view
from soccer_brains.pitch import MAX_PLAYERS
from soccer_brains.player import Player
from soccer_brains.senses import MAX_DELAY, Senses
from soccer_brains.team.squad import Squad, act_on_estimate, decide, perceive, play_frame, step
from soccer_brains.world import World
from soccer_sim.sensors.cameras import Sensor, new_sensor, sense


class PlayerSenses(Record):
    sensor: Sensor
    local_view: LocalView


class SensedSquad(Record):
    """A squad whose players all perceive the same."""

    squad: Squad
    sensor: Sensor
    estimator: Estimator
    frames: int  # The number played so far.
    history: Slots[Observation] = slots(MAX_DELAY + 1)  # A ring buffer of the last frames.


class LocalSquad(SensedSquad):
    """Each player has its own view. The squad's world is the coach's, and holds every signal, lost or not."""

    players: Slots[PlayerSenses] = slots(MAX_PLAYERS)  # By shirt.


def with_senses(senses: Senses | None, squad: Squad, seed: int) -> tuple[Squad, Plug[None]]:
    """The squad that plays with those senses, and the plug that is called with each frame's true state."""
    state = _state(senses, squad, seed)
    return _squad_of(state), Plug(STEPS[type(state)].both, state)


def in_two_steps(senses: Senses | None, squad: Squad, seed: int) -> tuple[Squad, Plug[None], Plug[None]]:
    """As `with_senses`, but with one plug that perceives a frame and another that then decides."""
    state = _state(senses, squad, seed)
    steps = STEPS[type(state)]
    return _squad_of(state), Plug(steps.perceive, state), Plug(steps.decide, state)


def _state(senses: Senses | None, squad: Squad, seed: int) -> Squad | SensedSquad:
    if senses is None or senses.exact:
        return squad
    pitch, side = squad.world.pitch, squad.world.side
    sensed = (LocalSquad if senses.onboard or senses.lost_signals else SensedSquad)(
        squad=squad, sensor=new_sensor(senses, pitch, side, NOBODY, seed), estimator=new_estimator(senses, pitch)
    )
    sensed.history.count = sensed.estimator.delay + 1
    if isinstance(sensed, LocalSquad):
        sensed.players.count, local_view = pitch.players, new_local_view(senses, pitch, side)
        for me in squad.players:
            own = sensed.players[me.shirt]
            own.sensor, own.local_view = new_sensor(senses, pitch, side, me.shirt, seed), local_view
    return sensed


def _squad_of(state: Squad | SensedSquad) -> Squad:
    return state.squad if isinstance(state, SensedSquad) else state


def world_of(plug: Plug[None], shirt: int) -> World:
    """The world of the player with that shirt, in the squad that the plug plays."""
    if isinstance(plug.state, LocalSquad):
        return plug.state.players[shirt].local_view.world
    return _squad_of(plug.state).world


def play_sensed_frame(sensed: SensedSquad, now: Observation) -> None:
    perceive_together(sensed, now)
    decide_together(sensed, now)


def perceive_together(sensed: SensedSquad, now: Observation) -> None:
    world = sensed.squad.world
    world.frame = now.game.frame
    sense(sensed.sensor, world.pitch, now, _delayed(sensed, now))
    estimate(sensed.estimator, world, sensed.sensor.percept)


def decide_together(sensed: SensedSquad, _: Observation) -> None:
    step(sensed.squad, act_on_estimate, sensed.estimator)


def play_local_frame(sensed: LocalSquad, now: Observation) -> None:
    perceive_apart(sensed, now)
    decide_apart(sensed, now)


def perceive_apart(sensed: LocalSquad, now: Observation) -> None:
    squad, world = sensed.squad, sensed.squad.world
    then = _delayed(sensed, now)
    world.frame = now.game.frame
    if squad.coached:
        sense(sensed.sensor, world.pitch, now, then)
        estimate(sensed.estimator, world, sensed.sensor.percept)
    for me in squad.players:
        view, sensor = sensed.players[me.shirt].local_view, sensed.players[me.shirt].sensor
        sense(sensor, world.pitch, now, then)
        listen(view, world, sensor.percept, me.shirt)
        estimate(view.estimator, view.world, sensor.percept)


def decide_apart(sensed: LocalSquad, _: Observation) -> None:
    step(sensed.squad, _act_on_own_view, sensed)


def _act_on_own_view(me: Player, _: World, sensed: LocalSquad) -> None:
    view = sensed.players[me.shirt].local_view
    act_on_estimate(me, view.world, view.estimator)


def _delayed(sensed: SensedSquad, now: Observation) -> Observation:
    """The frame that the camera shows after its latency. The history starts full of the first frame."""
    length = len(sensed.history)
    if length == 1:
        return now
    for ahead in range(length if sensed.frames == 0 else 1):
        sensed.history[(sensed.frames + ahead) % length] = now
    sensed.frames += 1
    return sensed.history[sensed.frames % length]


class Steps(NamedTuple):
    both: Callable[..., None]
    perceive: Callable[..., None]
    decide: Callable[..., None]


STEPS = {
    Squad: Steps(play_frame, perceive, decide),
    SensedSquad: Steps(play_sensed_frame, perceive_together, decide_together),
    LocalSquad: Steps(play_local_frame, perceive_apart, decide_apart),
}
