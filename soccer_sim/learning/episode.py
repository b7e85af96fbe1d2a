"""The compiled part of an episode: the first frames of a match in which a policy controls some robots."""

import math

from soccer_brains.geometry import Vec, distance, within
from soccer_brains.intent import Intent
from soccer_brains.native import Callback, Plug, Record, Slots, slots
from soccer_brains.native.rng import Rng, uniform
from soccer_brains.observation import NOBODY, Observation, Phase, Side, halt, round_off
from soccer_brains.perception.tracker import Tracker, track
from soccer_brains.pitch import in_our_area, in_their_area, our_goal, their_goal
from soccer_brains.player import Player
from soccer_brains.policy.controls import Controller, apply_action
from soccer_brains.policy.features import Features, Overview, observe, survey
from soccer_brains.team.squad import Squad
from soccer_brains.world import World
from soccer_sim.match import Callbacks, play_frames
from soccer_sim.physics.scene import MAX_ROBOTS, Scene, place_ball, place_robot
from soccer_sim.rules.referee import play_on, resume
from soccer_sim.simulator import Simulator
from soccer_sim.simulator import observe as update_observation

MAX_MATCHES = 4096
CHUNK = 32  # Matches that are stepped together: few enough that their buffers stay in the processor's cache.
PLACING_TRIES = 100


class Agent(Record):
    """One robot that the policy controls."""

    side: int
    controller: Controller
    potential: float  # For potential-based reward shaping.
    reward: float


class Observations(Record):
    """One match's observations, by agent."""

    features: Slots[Features] = slots(MAX_ROBOTS)


class Episode(Record):
    frames: int  # The episode is truncated after so many.
    frame_skip: int
    end_on_goal: bool
    scattered: bool
    progress_reward: float
    approach_reward: float
    terminated: bool
    truncated: bool
    rendered: bool
    render_frame: Callback  # Adds a frame to the replay.
    rng: Rng
    tracker: Tracker  # The learners' observations need their own, or the squads' trackers would miss events.
    callbacks: Callbacks
    simulator: Simulator
    red: Squad
    blue: Squad
    agents: Slots[Agent] = slots(MAX_ROBOTS)
    overview: Overview


class Batch(Record):
    steps: Slots[Plug[None]] = slots(MAX_MATCHES)
    buffers: Slots[Observations] = slots(CHUNK)


def follow_policy(controller: Controller, me: Player, world: World) -> Intent:
    """A learner's tactic."""
    apply_action(controller, world)
    me.command = controller.command
    return controller.intent


def steer(squad: Squad, seen: Observation) -> None:
    """A quicker `play_frame` for a side whose robots all take wheel actions, and so need no world or signals."""
    world = squad.world
    world.frame = seen.game.frame
    for me in squad.players:
        command = me.command
        if seen.game.phase == Phase.STOPPED or not seen.robots[world.side * world.pitch.players + me.shirt].active:
            halt(command)
            continue
        me.tactic(me, world)
        round_off(command)


def begin(episode: Episode, buffer: Observations) -> None:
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
    _observe_and_reward(episode, buffer, 0, False)
    if episode.rendered:
        episode.render_frame()


def step(episode: Episode, buffer: Observations) -> None:
    """Play the frames that one action lasts for."""
    game, referee = episode.simulator.scene.game, episode.simulator.referee
    if episode.terminated or episode.truncated:
        return
    placements, lead = game.placements, game.red_goals - game.blue_goals
    for _ in range(episode.frame_skip):
        play_frames(episode.callbacks, episode.simulator, episode.red, episode.blue, 1)
        if episode.rendered:
            episode.render_frame()
        episode.terminated = episode.end_on_goal and referee.scorer != NOBODY
        episode.truncated = game.frame >= episode.frames and not episode.terminated
        if episode.terminated or episode.truncated:
            break
    _observe_and_reward(episode, buffer, game.red_goals - game.blue_goals - lead, game.placements == placements)


def step_chunk(batch: Batch, first: int) -> None:
    """Step the chunk of matches that starts at index `first`."""
    for index in range(first, min(first + CHUNK, len(batch.steps))):
        batch.steps[index](batch.buffers[index - first])


def update_overview(episode: Episode) -> None:
    """Write the overview, as red sees it."""
    track(episode.tracker, episode.red.world, episode.simulator.observation)
    survey(episode.overview, episode.red.world)


def _observe_and_reward(episode: Episode, buffer: Observations, red_gain: int, shaped: bool) -> None:
    """Give each learner its observation and reward. A placement by the referee earns no shaping reward."""
    tracked, buffer.features.count = NOBODY, len(episode.agents)
    for place, agent in enumerate(episode.agents):
        world = episode.blue.world if agent.side else episode.red.world
        if agent.side != tracked:
            track(episode.tracker, world, episode.simulator.observation)
            tracked = agent.side
        observe(buffer.features[place], world, agent.controller.shirt)
        before, agent.potential = agent.potential, _potential(episode, world, agent.controller.shirt)
        agent.reward = (-red_gain if agent.side else red_gain) + (agent.potential - before if shaped else 0.0)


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
    """A random free spot. If the pitch is too crowded to have one, the physics will separate the robots."""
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
