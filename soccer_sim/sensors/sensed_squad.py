"""A squad behind simulated sensors. The truth goes into the sensors, and only percepts come out."""

from soccer_brains.native import Plug, Record, Slots, slots
from soccer_brains.observation import NOBODY, Observation
from soccer_brains.perception.estimator import Estimator, estimate, new_estimator, report
from soccer_brains.perception.local_view import LocalView, listen, new_local_view
from soccer_brains.pitch import MAX_PLAYERS
from soccer_brains.senses import MAX_DELAY, Senses
from soccer_brains.team.squad import Squad, act, consult_coach, play_frame
from soccer_brains.world import World
from soccer_sim.sensors.cameras import Sensor, new_sensor, sense


class Seat(Record):
    sensor: Sensor
    local_view: LocalView


class SensedSquad(Record):
    """The squad's own world is the view from the bench. Its signals are those on the air, none lost."""

    squad: Squad
    sensor: Sensor
    estimator: Estimator
    frames: int  # Played so far.
    history: Slots[Observation] = slots(MAX_DELAY + 1)  # A ring of the last frames.
    seats: Slots[Seat] = slots(MAX_PLAYERS)  # One a player; none if they would all perceive the same.


def behind(senses: Senses | None, squad: Squad, seed: int) -> tuple[Squad, Plug[None]]:
    """The squad that plays with those senses, and the plug that is called with each frame's true state."""
    if senses is None or senses.exact:
        return squad, Plug(play_frame, squad)
    pitch, side = squad.world.pitch, squad.world.side
    sensed = SensedSquad(
        squad=squad, sensor=new_sensor(senses, pitch, side, NOBODY, seed), estimator=new_estimator(senses, pitch)
    )
    sensed.history.count = sensed.estimator.delay + 1
    if senses.onboard or senses.lost_signals:
        sensed.seats.count, local_view = len(squad.players), new_local_view(senses, pitch, side)
        for seat, me in zip(sensed.seats, squad.players, strict=True):
            seat.sensor, seat.local_view = new_sensor(senses, pitch, side, me.shirt, seed), local_view
    return sensed.squad, Plug(play_sensed_frame, sensed)


def world_of(plug: Plug[None], place: int) -> World:
    """The world of the player at that place in the squad that the plug plays."""
    if not isinstance(plug.state, SensedSquad):
        return plug.state.world
    return plug.state.seats[place].local_view.world if len(plug.state.seats) else plug.state.squad.world


def play_sensed_frame(sensed: SensedSquad, now: Observation) -> None:
    squad, air = sensed.squad, sensed.squad.world
    then = _delayed(sensed, now)
    air.frame = now.game.frame
    if squad.coached or len(sensed.seats) == 0:
        sense(sensed.sensor, air.pitch, now, then)
        estimate(sensed.estimator, air, sensed.sensor.percept)
    for place, me in enumerate(squad.players):
        estimator, world = sensed.estimator, air
        if len(sensed.seats) > 0:
            sensor, local_view = sensed.seats[place].sensor, sensed.seats[place].local_view
            estimator, world = local_view.estimator, local_view.world
            sense(sensor, air.pitch, now, then)
            listen(local_view, air, sensor.percept, me.shirt)
            estimate(estimator, world, sensor.percept)
        act(me, world)
        report(estimator, world, me)
    for me in squad.players:
        air.signals[me.shirt] = me.signal
    consult_coach(squad)


def _delayed(sensed: SensedSquad, now: Observation) -> Observation:
    """The frame that pictures show by now. Before the first, all stood as in the first."""
    length = len(sensed.history)
    if length == 1:
        return now
    for ahead in range(length if sensed.frames == 0 else 1):
        sensed.history[(sensed.frames + ahead) % length] = now
    sensed.frames += 1
    return sensed.history[sensed.frames % length]
