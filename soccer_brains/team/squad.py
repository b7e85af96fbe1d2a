"""The players that one process runs, frame by frame: a whole team, or one ROS node's single player."""

from collections.abc import Callable
from typing import TypeVar

from soccer_brains.geometry import ORIGIN
from soccer_brains.intent import Action, Intent, is_kick
from soccer_brains.native import Plug, Record, Slots, slots
from soccer_brains.observation import NOBODY, Observation, Phase, halt, round_off
from soccer_brains.perception.command_lag import report_command
from soccer_brains.perception.estimator import Estimator, estimate, report
from soccer_brains.perception.tracker import Tracker, track
from soccer_brains.pitch import MAX_PLAYERS
from soccer_brains.player import Player
from soccer_brains.senses import Percept
from soccer_brains.signals import Duty
from soccer_brains.skills.search import search
from soccer_brains.world import World, has_ball, pass_coming

COACH_EVERY = 4  # Frames between the coach's orders.

T = TypeVar("T")


class Squad(Record):
    world: World
    tracker: Tracker
    players: Slots[Player] = slots(MAX_PLAYERS)
    coached: bool
    coach: Plug[None]  # Called with the world; writes `world.coach`.


def step(squad: Squad, play: Callable[[Player, World, T], None], state: T) -> None:
    """Call `play` for each player, then share the signals and run the coach. So a signal arrives a frame later."""
    world = squad.world
    for me in squad.players:
        play(me, world, state)
    for me in squad.players:
        world.signals[me.shirt] = me.signal
    if squad.coached and (world.event or world.frame % COACH_EVERY == 0):
        squad.coach(world)


def play_frame(squad: Squad, seen: Observation) -> None:
    """Step the squad on the true state."""
    perceive(squad, seen)
    decide(squad, seen)


def perceive(squad: Squad, seen: Observation) -> None:
    """The first half of `play_frame`. A learning environment shows the world to its policy between the two."""
    track(squad.tracker, squad.world, seen)


def decide(squad: Squad, seen: Observation) -> None:
    step(squad, _act_on_truth, seen)


def play_percept(squad: Squad, estimator: Estimator, percept: Percept) -> None:
    """Step the squad on one percept that all its players share."""
    estimate(estimator, squad.world, percept)
    step(squad, act_on_estimate, estimator)


def _act_on_truth(me: Player, world: World, _: Observation) -> None:
    act(me, world)
    if world.pitch.command_lag > 0.0:
        report_command(me, world)


def act_on_estimate(me: Player, world: World, estimator: Estimator) -> None:
    act(me, world)
    report(estimator, world, me)


def act(me: Player, world: World) -> None:
    """Give one player its command and its signal, by the world as that player knows it."""
    halt(me.command)
    if world.phase == Phase.STOPPED or world.phase == Phase.FULL_TIME or not world.teammates[me.shirt].active:
        me.intent = Intent(Action.NONE, "waiting for the referee")
        me.signal.claim = me.signal.passing = False
        return
    me.my_turn = (world.frame - me.shirt) % me.thinks_every == 0
    if (me.my_turn or world.event or pass_coming(world, me.shirt)) and not _aiming(me, world):
        _adopt(me, world, me.tactic(me, world))
    if me.helps_keeper:
        helping = me.keeper_help(me, world)
        if helping.action != Action.NONE:
            me.intent, me.signal.claim = helping, False
        elif me.intent.action == Action.DASH:  # The keeper no longer needs it, so it waits for its next turn.
            me.intent = Intent(Action.HOLD, me.intent.why, me.intent.target)
    if me.overridden:
        wanted = me.override(me, world)
        if wanted.action != Action.NONE:
            _adopt(me, world, wanted)
    if world.ball_confidence == 0.0 and _free_to_search(me, world):
        me.intent = search(me, world)
        me.signal.claim = me.signal.passing = False
    me.perform(me, world)
    round_off(me.command)


def _adopt(me: Player, world: World, intent: Intent) -> None:
    me.intent, me.intent_time = intent, world.time
    me.signal.claim, me.signal.passing = intent.action == Action.INTERCEPT, intent.action == Action.PASS
    me.signal.receiver = intent.other if me.signal.passing else NOBODY
    me.signal.pass_to = intent.target if me.signal.passing else ORIGIN


def _free_to_search(me: Player, world: World) -> bool:
    """Any outfield player may search, unless it stands still, drives directly or has a search of its own."""
    steered = Action.NONE.value < me.intent.action.value < Action.DRIVE.value and me.signal.duty != Duty.SEARCH
    return steered and world.phase == Phase.PLAY and not world.teammates[me.shirt].keeper


def _aiming(me: Player, world: World) -> bool:
    if world.whistle or not is_kick(me.intent) or not has_ball(world, me.shirt):
        return False
    return world.phase != Phase.PLAY or world.time - me.intent_time < me.skills.aiming_time
