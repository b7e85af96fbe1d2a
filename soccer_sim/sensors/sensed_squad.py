"""A squad with simulated sensors, which turn the true state into percepts."""

from soccer_brains.native import Plug, Record, Slots, slots
from soccer_brains.observation import NOBODY, Observation
from soccer_brains.perception.estimator import Estimator, estimate, new_estimator
from soccer_brains.perception.local_view import LocalView, listen, new_local_view
from soccer_brains.pitch import MAX_PLAYERS
from soccer_brains.player import Player
from soccer_brains.senses import MAX_DELAY, Senses
from soccer_brains.team.squad import Squad, act_on_estimate, play_frame, play_percept, step
from soccer_brains.world import World
from soccer_sim.sensors.cameras import Sensor, new_sensor, sense


class PlayerSenses(Record):
    sensor: Sensor
    local_view: LocalView


class SensedSquad(Record):
    """The squad's own world is what the coach sees. It holds every signal that was sent, lost or not."""

    squad: Squad
    sensor: Sensor
    estimator: Estimator
    frames: int  # The number played so far.
    history: Slots[Observation] = slots(MAX_DELAY + 1)  # A ring buffer of the last frames.
    players: Slots[PlayerSenses] = slots(MAX_PLAYERS)  # By shirt. Empty if all players perceive the same.


def with_senses(senses: Senses | None, squad: Squad, seed: int) -> tuple[Squad, Plug[None]]:
    """The squad that plays with those senses, and the plug that is called with each frame's true state."""
    if senses is None or senses.exact:
        return squad, Plug(play_frame, squad)
    pitch, side = squad.world.pitch, squad.world.side
    sensed = SensedSquad(
        squad=squad, sensor=new_sensor(senses, pitch, side, NOBODY, seed), estimator=new_estimator(senses, pitch)
    )
    sensed.history.count = sensed.estimator.delay + 1
    if senses.onboard or senses.lost_signals:
        sensed.players.count, local_view = pitch.players, new_local_view(senses, pitch, side)
        for me in squad.players:
            own = sensed.players[me.shirt]
            own.sensor, own.local_view = new_sensor(senses, pitch, side, me.shirt, seed), local_view
    return sensed.squad, Plug(play_sensed_frame, sensed)


def world_of(plug: Plug[None], shirt: int) -> World:
    """The world of the player with that shirt, in the squad that the plug plays."""
    if not isinstance(plug.state, SensedSquad):
        return plug.state.world
    return plug.state.players[shirt].local_view.world if len(plug.state.players) else plug.state.squad.world


def play_sensed_frame(sensed: SensedSquad, now: Observation) -> None:
    squad, world = sensed.squad, sensed.squad.world
    then = _delayed(sensed, now)
    world.frame = now.game.frame
    if len(sensed.players) == 0:
        sense(sensed.sensor, world.pitch, now, then)
        play_percept(squad, sensed.estimator, sensed.sensor.percept)
        return
    if squad.coached:
        sense(sensed.sensor, world.pitch, now, then)
        estimate(sensed.estimator, world, sensed.sensor.percept)
    for me in squad.players:
        sense(sensed.players[me.shirt].sensor, world.pitch, now, then)
    step(squad, _act_on_own_view, sensed)


def _act_on_own_view(me: Player, shared: World, sensed: SensedSquad) -> None:
    view, percept = sensed.players[me.shirt].local_view, sensed.players[me.shirt].sensor.percept
    listen(view, shared, percept, me.shirt)
    estimate(view.estimator, view.world, percept)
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
