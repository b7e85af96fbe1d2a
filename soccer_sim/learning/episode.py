"""The compiled part of an episode: the first frames of a match in which a policy controls some robots."""

from soccer_brains.native import Callback, Plug, Record, Slots, slots
from soccer_brains.native.rng import Rng
from soccer_brains.observation import Observation, Phase, Side, halt, has_bit, round_off
from soccer_brains.perception.tracker import Tracker, track
from soccer_brains.policy.controls import Controller
from soccer_brains.policy.features import Features, Overview, hide, observe, survey
from soccer_brains.team.squad import Squad
from soccer_brains.world import World
from soccer_sim.learning.rewards import TERM_COUNT, Earnings, clear, close_step, count_frame
from soccer_sim.learning.starts import Start, set_out
from soccer_sim.match import Callbacks
from soccer_sim.physics.parking import park_robot
from soccer_sim.physics.scene import MAX_ROBOTS
from soccer_sim.simulator import Simulator
from soccer_sim.simulator import observe as update_observation

MAX_MATCHES = 4096
CHUNK = 32  # Matches that are stepped together: few enough that their buffers stay in the processor's cache.


class Agent(Record):
    """One robot that the policy controls."""

    robot: int
    controller: Controller
    observe: Plug[None]  # Bound to the world that its player knows.
    earnings: Earnings


class Observations(Record):
    """One match's observations, by agent."""

    features: Slots[Features] = slots(MAX_ROBOTS)


class Episode(Record):
    frames: int  # The episode is truncated after so many.
    frame_skip: int
    start: Start
    absent: int  # A bit mask of the robots that are kept off the pitch.
    endings: Slots[int] = slots(TERM_COUNT)  # The terms that terminate it.
    weights: Slots[float] = slots(TERM_COUNT)
    terminated: bool
    truncated: bool
    rendered: bool
    render_frame: Callback  # Adds a frame to the replay.
    rng: Rng
    # A side with learners perceives a frame as soon as it is played, and its callback then only decides.
    perceivers: Slots[Plug[None]] = slots(len(Side))
    callbacks: Callbacks
    senders: Slots[Plug[None]] = slots(len(Side))  # Each gives a squad's commands to the scene.
    simulator: Simulator
    agents: Slots[Agent] = slots(MAX_ROBOTS)


class Batch(Record):
    steps: Slots[Plug[None]] = slots(MAX_MATCHES)
    buffers: Slots[Observations] = slots(CHUNK)


class Critic(Record):
    """Sees the true state as red would."""

    tracker: Tracker
    world: World
    overview: Overview


def observe_world(world: World, features: Features, shirt: int, absent: int) -> None:
    observe(features, world, shirt)
    if absent:
        hide(features, world, shirt, absent)


def steer(squad: Squad, seen: Observation) -> None:
    """A quicker `decide` for a side whose robots all take wheel actions, and whose tracker needs no signals."""
    world = squad.world
    for me in squad.players:
        command = me.command
        if seen.game.phase == Phase.STOPPED or not world.teammates[me.shirt].active:
            halt(command)
            continue
        me.tactic(me, world)
        round_off(command)


def begin(episode: Episode, buffer: Observations) -> None:
    """Set out a match that stands at red's kick-off."""
    set_out(episode.simulator, episode.start, episode.rng)
    update_observation(episode.simulator)
    episode.terminated = episode.truncated = False
    for agent in episode.agents:
        clear(agent.earnings)
    _show_frame(episode)
    _observe_and_reward(episode, buffer, False)


def step(episode: Episode, buffer: Observations) -> None:
    """Play the frames that one action lasts for."""
    if episode.terminated or episode.truncated:
        return
    scene = episode.simulator.scene
    placements = scene.game.placements
    for agent in episode.agents:
        clear(agent.earnings)
    for _ in range(episode.frame_skip):
        episode.callbacks.red(episode.simulator.observation)
        episode.callbacks.blue(episode.simulator.observation)
        for send in episode.senders:
            send(scene)
        episode.callbacks.step()
        for agent in episode.agents:
            count_frame(agent.earnings, scene, scene.bodies[agent.robot], episode.simulator.referee.scorer)
            for term in episode.endings:
                episode.terminated |= agent.earnings.terms[term] > 0.0
        _show_frame(episode)
        episode.truncated = scene.game.frame >= episode.frames and not episode.terminated
        if episode.terminated or episode.truncated:
            break
    _observe_and_reward(episode, buffer, scene.game.placements == placements)


def step_chunk(batch: Batch, first: int) -> None:
    """Step the chunk of matches that starts at index `first`."""
    for index in range(first, min(first + CHUNK, len(batch.steps))):
        batch.steps[index](batch.buffers[index - first])


def update_overview(critic: Critic, seen: Observation) -> None:
    track(critic.tracker, critic.world, seen)
    survey(critic.overview, critic.world)


def _show_frame(episode: Episode) -> None:
    """Show the frame to the sides with learners, and to the replay."""
    simulator = episode.simulator
    if episode.absent:
        for body in simulator.scene.bodies:
            if has_bit(episode.absent, body.index):
                park_robot(simulator.scene, body)
        update_observation(simulator)
    for perceive in episode.perceivers:
        perceive(simulator.observation)
    if episode.rendered:
        episode.render_frame()


def _observe_and_reward(episode: Episode, buffer: Observations, shaped: bool) -> None:
    """Give each learner its observation and reward. A placement by the referee is not `shaped`."""
    scene, buffer.features.count = episode.simulator.scene, len(episode.agents)
    for place, agent in enumerate(episode.agents):
        agent.observe(buffer.features[place], agent.controller.shirt, episode.absent)
        close_step(agent.earnings, scene, scene.bodies[agent.robot], episode.weights, shaped)
