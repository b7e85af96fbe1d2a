"""The node of one player, and that of a coach."""

from collections.abc import Callable
from typing import Any

from rcl_interfaces.msg import ParameterDescriptor
from std_msgs.msg import String

from soccer_brains.errors import BadInput
from soccer_brains.files.reader import allowed, written
from soccer_brains.files.senses_file import load_senses
from soccer_brains.files.team_file import load_team, parameter_of
from soccer_brains.observation import Command, Observation, Phase, Side, robot_name
from soccer_brains.team.lineup import new_squad, tune
from soccer_brains.team.squad import Squad
from soccer_brains.thought import ThoughtReader
from soccer_brains.world import World
from soccer_bringup.messages import topics
from soccer_bringup.messages.beliefs import BeliefWriter
from soccer_bringup.messages.conversions import SECOND, Writer, frame_stamp
from soccer_bringup.messages.description import Description, difference
from soccer_bringup.messages.explanation import thought_message
from soccer_bringup.messages.json_records import plain
from soccer_bringup.messages.signal_buffer import SIGNAL_DEPTH, TIMEOUT, SignalBuffer
from soccer_bringup.nodes.base import blank, shared_pitch
from soccer_bringup.nodes.claim import Claim, new_claim, read_claim
from soccer_bringup.nodes.parameters import retuned
from soccer_bringup.nodes.subscriber import FrameMessages, MatchSubscriber
from soccer_sim.sensors.beliefs import BeliefReader, may_err
from soccer_sim.sensors.sensed_squad import with_senses, world_of

MAX_REPEATS = 5  # Repeats of a frame after which a node plays without a teammate's signal or the match's description.
CLAIM_DEPTH = 10  # Claims are queued, so that a node's own does not push out another.
BELIEF_DEPTH = 10
FRAME_TIMEOUT = 3  # Seconds without a frame after which a player logs why it stands still.


class TeamMember(MatchSubscriber):
    """Plays each frame with its squad, of one player or of the coach alone, and answers with the frame's stamp."""

    default_team: str | None = None  # It takes the place of the option's own default.

    def __init__(self, name: str, side: Side, shirts: list[int], node_name: str = "", **arguments: Any) -> None:
        super().__init__(node_name or name, allow_undeclared_parameters=True, **arguments)  # `_tune` refuses them.
        self.name, self.side, self.shirts = name, side, shirts
        self._claim = new_claim()
        self.older_claim: Claim | None = None  # The claim of a node that was here first.
        self._claims_topic = self.listen(topics.claim(self.get_name()), self._read_claim, CLAIM_DEPTH)
        self.publisher(topics.claim(self.get_name())).publish(String(data=self._claim.text))
        self.pitch, self.stays = shared_pitch(self.option("pitch")), self.option("stay")
        self.team = load_team(self.option(side.name.lower(), default=self.default_team))
        if max(shirts, default=0) >= self.pitch.players:
            raise BadInput(f"{name}: this pitch has shirts 0 to {self.pitch.players - 1}")
        self.writer, self._senses = Writer(blank, self.pitch), load_senses(self.option("senses"), self.pitch)
        self._start(0)
        self._declare_tactics()
        self._same_pitch, self._repeats, self._repeated = False, 0, False
        self._described = False  # A description has come since the last frame that it played.
        self._pending: list[FrameMessages] = []
        self._ever_lost: set[str] = set()
        self.signal_buffer = SignalBuffer(name, side, self.pitch.players, self.team.coached)
        self._signals_topic = self.listen(
            topics.signals(side), self._on_signal, SIGNAL_DEPTH * (self.pitch.players + 1)
        )
        self.signals = self.publisher(topics.signals(side), SIGNAL_DEPTH)
        self.wakes_always = {self._claims_topic, self.match_topic, self.state_topic}
        self.wake_on(self.wakes_always)

    def publish_signal(self) -> None:
        """Publish the signal of the frame that was last played."""
        raise NotImplementedError

    def answer(self) -> None:
        """Publish all that was decided in that frame."""
        self.publish_signal()

    def _declare_tactics(self) -> None:
        declarations = []
        for name, (kind, each) in self.team.declared().items() if self.shirts else ():
            limits = allowed(kind, each)
            about = ParameterDescriptor(description=each.meaning, additional_constraints=limits, dynamic_typing=True)
            declarations.append((name, written(parameter_of(self.team, name)), about))
        self._tune({each.name: each.value for each in self.declare_parameters("", declarations)})
        self.on_parameters(self._tune)

    def _tune(self, changes: dict[str, Any]) -> None:
        if changes and not self.shirts:
            raise BadInput(f"{self.name}: tactic parameters belong to the players")
        self.team = retuned(self.team, changes, self.name)
        for player in self.squad.players:
            tune(player, self.team.parameters)

    def _read_claim(self, message: Any) -> None:
        """A dead node's latched claim dies with it, so a player that is started again is not refused."""
        claim = read_claim(message.data)
        if claim < self._claim:
            self.older_claim = claim
        elif claim > self._claim:
            self.warn_once(f"a second {self.get_name()} is refused: {claim.process}")

    def on_older_claim(self, process: str) -> None:
        raise BadInput(f"{self.name}: refused, since it is already running as {process}")

    def _on_signal(self, message: Any) -> None:
        self.signal_buffer.receive(message)

    def on_match(self, match: Description) -> None:
        mismatch = difference(plain(self.pitch), plain(match.pitch))
        self._same_pitch, self._described = not mismatch, True
        if mismatch:
            self.warn_once(f"not playing: the match is on another pitch ({mismatch}); start with its pitch:=")
        if self.match is None or match.seed != self.match.seed:
            self._start(match.seed)

    def _start(self, seed: int) -> None:
        squad = new_squad(self.team, self.pitch, self.side, seed, self.shirts, coach=not self.shirts)
        self.squad, self._play = self._with_senses(squad, seed)
        self.played, self.half = 0, 1  # The stamp and the half of the last frame that it played.

    def _with_senses(self, squad: Squad, seed: int) -> tuple[Squad, Callable[[Observation], None]]:
        """The squad that plays, and what is called with each frame's true state."""
        return with_senses(self._senses, squad, seed)

    def on_frame(self, frame: FrameMessages) -> None:
        """In lock-step the frame before is kept too: the simulator does not wait for a coach, who must skip none."""
        self._repeats = self._repeats + 1 if self.frame and self.frame.stamp == frame.stamp else 0
        earlier = [each for each in self._pending if each.stamp < frame.stamp and self.match and self.match.lockstep]
        self._repeated = self._repeats > 0
        self.frame, self._pending = frame, [*earlier[-1:], frame]

    def on_wake(self) -> None:
        self.collect()
        if self.older_claim:
            self.on_older_claim(self.older_claim.process)
            return
        while self._same_pitch and self._pending and self._try_frame(self._pending[0]):
            del self._pending[0]
        waiting = self._same_pitch and self._pending
        lacking = {self.game_topic if self.lacks_game else None, self._signals_topic if waiting else None}
        self.wake_on(self.wakes_always | lacking)

    def _try_frame(self, frame: FrameMessages) -> bool:
        """Play and answer the frame. Return False if it must wait for other messages."""
        assert self.match
        if frame.stamp != self.played:
            try:
                seen = frame.seen(self.pitch)
            except BadInput as error:
                self.refuse(topics.STATE, str(error))
                return True
            if frame.stamp < self.played:  # A reset, or another simulator.
                if not (seen.game.frame or self._described or self._repeats >= MAX_REPEATS):
                    return False  # A first frame can overtake its match's seed.
                self.info(
                    f"time went back from {self.played / SECOND:g} s to {frame.stamp / SECOND:g} s: starting afresh"
                )
                self._start(self.match.seed)
            elif self.played and frame.stamp - self.played > TIMEOUT:
                self.signal_buffer.forget(self.played)
            # A simulator that has gone on without it repeats no frame, so a wait would never end.
            follows = self.played and frame.stamp - self.played <= frame_stamp(self.pitch, 0)
            if self.match.lockstep and follows and not self._signals_complete():
                return False
            self.signal_buffer.update_world(self.squad.world, frame.stamp)
            self._log_losses()
            self._play(self.signal_buffer.without_lost(seen))
            self.half = seen.game.half
            self.played, self._described = frame.stamp, False
            self.finished = seen.game.phase == Phase.FULL_TIME and not self.stays
        self.answer()  # A repeated frame is answered again, since the first answer may have been lost.
        return True

    def _signals_complete(self) -> bool:
        pending = self.signal_buffer.pending(self.played)
        if pending and self._repeats >= MAX_REPEATS:
            for name in pending:
                self.signal_buffer.mark_lost(name)
            return True
        if pending and self._repeated:  # They may be waiting for its own signal too.
            self._repeated = False
            self.publish_signal()
        return not pending

    def _log_losses(self) -> None:
        self._ever_lost.update(self.signal_buffer.lost)
        for name in self._ever_lost:
            if name in self.signal_buffer.lost:
                self.warn_once(f"no signal from {name}: playing on without", name)
            else:
                self.clear_warning(name, f"{name} is heard again")


class CoachNode(TeamMember):
    def __init__(self, side: Side, **arguments: Any) -> None:
        super().__init__(topics.coach_name(side), side, [], **arguments)
        if not self.team.coached:
            raise BadInput(f"{self.name}: the team {self.team.name} has no coach")

    def publish_signal(self) -> None:
        self.signals.publish(self.writer.signal(self.played, self.name, self.squad.world.coach))


class PlayerNode(TeamMember):
    names_team = True

    def __init__(self, side: Side, shirt: int, **arguments: Any) -> None:
        super().__init__(robot_name(side, shirt), side, [shirt], **arguments)
        self.commands = self.publisher(topics.command(self.name))
        self._intents = self.publisher(topics.intent(self.name))
        self._beliefs = (
            self.publisher(topics.belief(self.name), BELIEF_DEPTH) if may_err(self.pitch, self._senses) else None
        )
        self._belief_writer = BeliefWriter(blank, self.pitch.players)
        self._thought: object = None  # The last thought that it published.
        self.drain(self._claims_topic)
        if self.names_team and not self.older_claim:
            self.publisher(topics.team(side)).publish(self.writer.text(self.team.name))
        self._idle_seconds = 0  # Seconds since the last frame.
        self.every(1.0, self._check_frames)

    def _start(self, seed: int) -> None:
        super()._start(seed)
        self._reader = ThoughtReader(self.squad.players[0])
        self._believer: BeliefReader | None = None

    def believed_world(self) -> World:
        plug: Any = self._play
        return world_of(plug, self.shirts[0])

    def on_frame(self, frame: FrameMessages) -> None:
        super().on_frame(frame)
        self._idle_seconds = 0
        self.clear_warning("simulator", "frames are coming again")

    def _check_frames(self) -> None:
        self._idle_seconds += 1
        if self._idle_seconds < FRAME_TIMEOUT:
            return
        self.on_wake()  # The match may have come while other nodes of this process were starting.
        if self._idle_seconds == FRAME_TIMEOUT and self.match is None:
            self.info(f"waiting for a simulator: nothing yet on {self.match_topic.topic_name}")
        elif self._idle_seconds and self.played:
            self.warn_once(f"no frame for {FRAME_TIMEOUT} s: standing still", "simulator")

    def publish_signal(self) -> None:
        self.signals.publish(self.writer.signal(self.played, self.name, self.squad.players[0].signal))

    def answer(self) -> None:
        coach = self.signal_buffer.coach
        self.publish_signal()
        if self.squad.world.frame or not self.team.coached or coach in self.signal_buffer.known:
            self.publish_command(self.squad.players[0].command)
        elif self._repeats >= MAX_REPEATS:
            self.warn_once(f"waiting for {coach} before kick-off")
        self.publish_intent()
        self.publish_belief()

    def publish_belief(self) -> None:
        if self._beliefs and self._beliefs.get_subscription_count():
            self._believer = self._believer or BeliefReader(self.believed_world())
            self._beliefs.publish(self._belief_writer.belief(self.played, self._believer.read(self.half)))

    def publish_command(self, command: Command) -> None:
        self.commands.publish(self.writer.command(self.played, command))

    def publish_intent(self) -> None:
        """Publish it if it has changed. The brain draws only while someone listens."""
        if (thought := self._reader.read()) is not self._thought:
            self._thought = thought
            self._intents.publish(thought_message(self.writer, self.played, self.name, thought))
        self._reader.watch(self._intents.get_subscription_count() > 0)

    def close(self) -> None:
        if self.played and not self.older_claim:
            self.publish_command(Command())
        super().close()
