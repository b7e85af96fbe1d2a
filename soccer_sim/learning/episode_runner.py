"""One match of a batch, in which one episode after another is played."""

from collections import deque
from typing import Any

from soccer_brains.native import Copyable, Plug, append, compiled
from soccer_brains.native.rng import MODULUS, Rng, new_rng, uniform
from soccer_brains.observation import Side
from soccer_brains.player import Player
from soccer_brains.policy.controls import Controller, follow_policy
from soccer_brains.team.lineup import new_squad
from soccer_brains.team.squad import Squad
from soccer_sim import simulator
from soccer_sim.learning.episode import Episode, Observations, begin, observe_world, steer
from soccer_sim.learning.rewards import TERMS
from soccer_sim.learning.starts import Start, copy_scenario
from soccer_sim.learning.task import Task
from soccer_sim.match import MAX_DURATION, Callbacks, send_commands
from soccer_sim.physics.model_errors import draw_errors
from soccer_sim.sensors.sensed_squad import in_two_steps, with_senses, world_of
from soccer_sim.snapshot import Snapshot, changing_records, nested
from soccer_sim.viewer import Capture, Reel


class EpisodeRunner(Copyable):
    def __init__(self, task: Task, episode: Episode, buffer: Observations, filmed: bool) -> None:
        self.task, self.episode, self.filmed = task, episode, filmed
        self._buffer = buffer  # Where an episode's first observations go.
        self.reels: deque[Reel] = deque(maxlen=2)  # The replays of the last episode and of this one.
        self._begin = compiled(begin)

    def open(self, seed: int) -> None:
        """Begin the match with that seed."""
        task, episode = self.task, self.episode
        self._configure()
        episode.rng = new_rng(seed, "episode")
        episode.simulator = simulator.new_simulator(task.pitch, seed, MAX_DURATION, (task.red, task.blue))
        episode.simulator.referee.calls_fouls = task.fouls
        self.players: list[Player] = []
        red, blue = (self._add_side(side, seed) for side in Side)
        episode.callbacks = Callbacks(step=Plug(simulator.step, episode.simulator), red=red, blue=blue)
        self._plugs = list(nested(episode, Plug))  # A saved state must keep them after another `open`.
        self._initial = Snapshot(changing_records(episode))
        self._rng: list[Rng] = [rng for record in self._initial.records for rng in nested(record, Rng)]
        self._start(seed)

    def reopen(self) -> None:
        """Begin the next episode. Restoring the records, all but their rng, is much quicker than making new ones."""
        seed = round(uniform(self.episode.rng) * MODULUS)
        if self.task.red.code or self.task.blue.code:  # A user's brain may keep its memory anywhere.
            self.open(seed)
            return
        states = [rng.state for rng in self._rng]
        self._initial.restore()
        for rng, state in zip(self._rng, states, strict=True):
            rng.state = state
        self._start(seed)

    def save(self) -> tuple[dict[str, Any], Snapshot]:
        return dict(vars(self)), Snapshot(self._initial.records)

    def restore(self, saved: tuple[dict[str, Any], Snapshot]) -> None:
        vars(self).update(saved[0])
        saved[1].restore()

    def _configure(self) -> None:
        task, episode = self.task, self.episode
        episode.frames, episode.frame_skip = max(round(task.duration / task.pitch.frame), 1), task.frame_skip
        episode.start, episode.absent = task.start, task.absent
        for row in (episode.endings, episode.weights, episode.perceivers, episode.senders, episode.agents):
            row.count = 0
        for index, term in enumerate(TERMS):
            append(episode.weights, task.reward.get(term, 0.0))
            if term in task.end_on:
                append(episode.endings, index)

    def _add_side(self, side: Side, seed: int) -> Plug[None]:
        """Make that side's squad, and give the plug that plays its frame."""
        task, episode = self.task, self.episode
        squad = new_squad((task.red, task.blue)[side], task.pitch, side, seed)
        shirts = [each.shirt for each in task.learners.values() if each.side == side]
        if shirts:
            squad, perceive, play = in_two_steps(task.senses, squad, seed)
            append(episode.perceivers, perceive)
            for shirt in shirts:
                self._add_learner(squad, shirt, play)
            plain = task.senses.exact and task.pitch.command_lag == 0.0 and not self.filmed
            if plain and task.controls == "wheels" and len(shirts) == len(squad.players):
                play = Plug(steer, squad)
        else:
            squad, play = with_senses(task.senses, squad, seed)
        append(episode.senders, Plug(send_commands, squad))
        self.players += squad.players
        return play

    def _add_learner(self, squad: Squad, shirt: int, play: Plug[None]) -> None:
        """Give that robot to the policy, as `new_player` does for a user's brain."""
        task, agents, team = self.task, self.episode.agents, squad.players
        agents.count += 1
        agent = agents[-1]
        agent.robot, agent.observe = squad.world.side * len(team) + shirt, Plug(observe_world, world_of(play, shirt))
        agent.controller = Controller(shirt=shirt, uses_skills=task.controls == "skills", frame_skip=task.frame_skip)
        team[shirt].tactic, team[shirt].thinks_every = Plug(follow_policy, agent.controller), 1
        for player in team if shirt == 0 else [team[shirt]]:
            player.helps_keeper = False

    def _start(self, seed: int) -> None:
        task, episode = self.task, self.episode
        if task.senses.model_error + task.senses.wheel_error > 0.0:
            draw_errors(episode.simulator.scene, task.senses, seed)
        if task.start == Start.SCENARIO:
            scene = task.scenarios[int(uniform(episode.rng) * len(task.scenarios))]
            compiled(copy_scenario)(episode.simulator.scene, scene)
        if self.filmed:
            self.reels.append(reel := Reel(task.pitch, *task.team_names))
            capture = Capture(reel, episode.simulator.observation, episode.simulator.scene.events, self.players)
            episode.rendered, episode.render_frame = True, (render_frame := capture.add_frame)
            self._render_frame = render_frame  # A saved state must keep this too.
        self._begin(episode, self._buffer)
