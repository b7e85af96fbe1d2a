"""An episode: the opening of an endless match, in which some robots do as a policy says."""

import math

from soccer_brains.geometry import Vec, distance, within
from soccer_brains.intent import Intent
from soccer_brains.native import Callback, Plug, Record, Slots, slots
from soccer_brains.native.rng import Rng, uniform
from soccer_brains.observation import NOBODY, Observation, Phase, Side, halt, round_off
from soccer_brains.perception.tracker import Tracker, track
from soccer_brains.pitch import in_our_area, in_their_area, our_goal, their_goal
from soccer_brains.player import Player
from soccer_brains.policy.controls import Pilot, carry_out
from soccer_brains.policy.features import Features, Overview, observe, survey
from soccer_brains.team.squad import Squad
from soccer_brains.world import World
from soccer_sim.match import Wiring, play_frames
from soccer_sim.physics.scene import MAX_ROBOTS, Scene, place_ball, place_robot
from soccer_sim.rules.referee import play_on, resume
from soccer_sim.simulator import Simulator
from soccer_sim.simulator import observe as update_observation

MAX_MATCHES = 4096
SHIFT = 32  # Matches that are stepped together: few enough that their sheets stay in the processor's cache.
PLACING_TRIES = 100


class Seat(Record):
    """One learner."""

    side: int
    pilot: Pilot
    potential: float  # Shaping rewards its growth.
    reward: float


class Sheet(Record):
    """One match's observations, by seat."""

    features: Slots[Features] = slots(MAX_ROBOTS)


class Episode(Record):
    frames: int  # At most.
    frame_skip: int
    end_on_goal: bool
    scattered: bool
    progress_reward: float
    approach_reward: float
    terminated: bool
    truncated: bool
    filmed: bool
    shoot: Callback  # Films a frame.
    rng: Rng
    tracker: Tracker  # Looks ahead for the learners, and leaves the squads' own to notice what has changed.
    wiring: Wiring
    simulator: Simulator
    red: Squad
    blue: Squad
    seats: Slots[Seat] = slots(MAX_ROBOTS)
    overview: Overview


class Roster(Record):
    steps: Slots[Plug[None]] = slots(MAX_MATCHES)
    sheets: Slots[Sheet] = slots(SHIFT)


def obey(pilot: Pilot, me: Player, world: World) -> Intent:
    """A learner's tactic."""
    carry_out(pilot, world)
    me.command = pilot.command
    return pilot.intent


def steer(squad: Squad, seen: Observation) -> None:
    """`play_frame` for a side on which every robot learns its wheels. Nobody there reads the world or a signal."""
    world = squad.world
    world.frame = seen.game.frame
    for me in squad.players:
        command = me.command
        if seen.game.phase == Phase.STOPPED or not seen.robots[world.side * world.pitch.players + me.shirt].active:
            halt(command)
            continue
        me.tactic(me, world)
        round_off(command)


def begin(episode: Episode, sheet: Sheet) -> None:
    """Set out a match that stands at red's kick-off."""
    referee, scene = episode.simulator.referee, episode.simulator.scene
    if episode.scattered:
        scene.events.count = 0
        _scatter(scene, episode.rng)
    elif uniform(episode.rng) < 0.5:
        scene.events.count, referee.restart_side = 0, Side.BLUE.value
        resume(referee, scene)
    update_observation(episode.simulator)
    episode.terminated = episode.truncated = False
    _report(episode, sheet, 0, False)
    if episode.filmed:
        episode.shoot()


def step(episode: Episode, sheet: Sheet) -> None:
    """Play the frames that one action lasts for."""
    game, referee = episode.simulator.scene.game, episode.simulator.referee
    if episode.terminated or episode.truncated:
        return
    placements, lead = game.placements, game.red_goals - game.blue_goals
    for _ in range(episode.frame_skip):
        play_frames(episode.wiring, episode.simulator, episode.red, episode.blue, 1)
        if episode.filmed:
            episode.shoot()
        episode.terminated = episode.end_on_goal and referee.scorer != NOBODY
        episode.truncated = game.frame >= episode.frames and not episode.terminated
        if episode.terminated or episode.truncated:
            break
    _report(episode, sheet, game.red_goals - game.blue_goals - lead, game.placements == placements)


def step_shift(roster: Roster, first: int) -> None:
    """Step as many matches as there are sheets, from that one on."""
    for index in range(first, min(first + SHIFT, len(roster.steps))):
        roster.steps[index](roster.sheets[index - first])


def take_stock(episode: Episode) -> None:
    """Write the overview, as red sees it."""
    track(episode.tracker, episode.red.world, episode.simulator.observation)
    survey(episode.overview, episode.red.world)


def _report(episode: Episode, sheet: Sheet, red_gain: int, shaped: bool) -> None:
    """Give each learner its observation and reward. Nobody is rewarded for what the referee moves."""
    tracked, sheet.features.count = NOBODY, len(episode.seats)
    for place, seat in enumerate(episode.seats):
        world = episode.blue.world if seat.side else episode.red.world
        if seat.side != tracked:
            track(episode.tracker, world, episode.simulator.observation)
            tracked = seat.side
        observe(sheet.features[place], world, seat.pilot.shirt)
        before, seat.potential = seat.potential, _potential(episode, world, seat.pilot.shirt)
        seat.reward = (-red_gain if seat.side else red_gain) + (seat.potential - before if shaped else 0.0)


def _potential(episode: Episode, world: World, shirt: int) -> float:
    pitch, ball = world.pitch, world.ball.position
    progress = distance(ball, our_goal(pitch)) - distance(ball, their_goal(pitch))
    gap = distance(ball, world.teammates[shirt].position)
    return (episode.progress_reward * progress - episode.approach_reward * gap) / pitch.length


def _scatter(scene: Scene, rng: Rng) -> None:
    """Open play, with the ball and the outfield robots anywhere outside the penalty areas."""
    place_ball(scene, _free_spot(scene, rng), 0.0)
    for body in scene.bodies:
        if not body.keeper:
            place_robot(scene, body, _free_spot(scene, rng), math.tau * uniform(rng))
    play_on(scene)


def _free_spot(scene: Scene, rng: Rng) -> Vec:
    """On a pitch that is too crowded to have one, the physics will part the robots."""
    pitch, spot = scene.pitch, scene.ball.position
    room = 2.0 * pitch.builds[-1].size
    margin = room + pitch.corner_cut
    for _ in range(PLACING_TRIES):
        spot = Vec((uniform(rng) - 0.5) * (pitch.length - margin), (uniform(rng) - 0.5) * (pitch.width - margin))
        taken = in_our_area(pitch, spot, 0.0) or in_their_area(pitch, spot, 0.0)
        for body in scene.bodies:
            taken = taken or within(spot, body.position, room)
        if not taken and not within(spot, scene.ball.position, room):
            break
    return spot
