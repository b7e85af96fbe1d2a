"""A match on a real pitch: sightings in, a state out for the players, and their commands out through the guard.

Nobody can teleport a robot or a ball. So each whistle disarms the robots while the operator places the ball,
and `start` has them drive to the set piece, which begins when they are there.
"""

from collections import deque
from collections.abc import Callable, Collection

from soccer_brains.errors import BadInput
from soccer_brains.geometry import Vec, distance
from soccer_brains.observation import NOBODY, Command, Phase, Side
from soccer_brains.pitch import Restart
from soccer_bringup.backends.hardware.description import Hardware
from soccer_bringup.backends.hardware.game.by_hand import Hand
from soccer_bringup.backends.hardware.game.line_up import LineUp
from soccer_bringup.backends.hardware.game.referee import HardwareReferee
from soccer_bringup.backends.hardware.limits import STALE
from soccer_bringup.backends.hardware.safety.guard import Guard
from soccer_bringup.backends.hardware.safety.motion import MotionMonitor
from soccer_bringup.backends.hardware.vision.journal import Drive, Tick
from soccer_bringup.backends.hardware.vision.sightings import Vision
from soccer_bringup.backends.hardware.vision.tracking import Trackers
from soccer_bringup.nodes.teleop import Teleop
from soccer_sim.physics.scene import Event

BALL_SLACK = 1.0  # How far from its spot the operator may put the ball, in body sizes.
TELEOP_TIMEOUT = 0.2  # With a frame, a robot halts within 0.25 s of its last twist.
LOG = 50  # The lines that are kept for the operator.


class HardwareMatch:
    """Call `tick` once a frame and send what `commands` gives. The operator's methods give a line to show,
    or raise BadInput."""

    def __init__(
        self, hardware: Hardware, duration: float, announce: Callable[[str], None], warn: Callable[[str], None]
    ) -> None:
        self.hardware, self.pitch, self._duration = hardware, hardware.pitch, duration
        self._announce, self._warn, self.log = announce, warn, deque[str](maxlen=LOG)
        self.vision = Vision(hardware, self.warn)
        self.guard, self.motion = Guard(hardware, self.vision.markers, self.warn), MotionMonitor(hardware, self.vision)
        self.guard.motion_faults = self.motion.faults
        senses = hardware.delay, hardware.position_noise, hardware.heading_noise
        self._trackers = Trackers(self.pitch, hardware.driven_sides, *senses, warn=self.warn)
        self._sent = {robot.index: Command() for robot in hardware.driven}
        self.teleops = {robot.index: Teleop(self.pitch, robot.build, TELEOP_TIMEOUT) for robot in hardware.driven}
        self._epoch: float | None = None
        self._line_up: LineUp | None = None
        self._hand: Hand | None = None
        self.playing = self._drifted = False
        self.reset()

    def announce(self, text: str) -> None:
        self.log.append(text)
        self._announce(text)

    def warn(self, text: str) -> None:
        self.log.append(text)
        self._warn(text)

    @property
    def frame(self) -> int:
        """Frames run on through stoppages, unlike the game's."""
        return self._trackers.frame

    @property
    def ball_seen(self) -> bool:
        return self._trackers.have_ball

    @property
    def waiting(self) -> Collection[int]:
        """The robots that an outside referee may arm."""
        return ()

    @property
    def stage(self) -> str:
        stages = {
            "emergency stop": self.guard.latched,
            "full time": self.referee.over,
            "playing": self.playing,
            "lining up": self._line_up,
            "driving by hand": self._hand,
            "waiting for the referee": self.waiting,
        }
        return next((name for name, holds in stages.items() if holds), "stopped")

    @property
    def advice(self) -> str:
        """The score, and what the operator is to do while play is stopped."""
        score, awarded = self.referee.score, self.referee.awarded
        if not awarded:
            return score if self.referee.over else f"{score}; call start to play on"
        return f"{score}; {awarded.name}: put the ball at {awarded.place}, stand clear and call start"

    def time_of(self, frame: int) -> float:
        return (self._epoch or 0.0) + frame * self.pitch.frame

    def tick(self, now: float) -> list[Event] | None:
        """Update the observation `seen`, and give the new events. Gives None if it is still the same frame."""
        self._epoch = now if self._epoch is None else self._epoch
        frame = round((now - self._epoch) / self.pitch.frame)
        if frame <= self.frame:
            return None
        self.vision.note(Tick(now, frame))
        for _ in self._trackers.catch_up(self.referee.scene, self.vision, self._sent, frame, now):
            self.guard.tracking_faults = self._trackers.faults
            if self.playing or self._line_up:
                self._officiate(now)
        self._watch_motion()
        self._observe()
        events, self.referee.events = self.referee.events, []
        return events

    def commands(self, now: float) -> dict[int, Command]:
        """What to send each driven robot now, by its number."""
        if self._hand and (self._hand.gone(now) or not self.guard.armed):
            self.announce(f"driving by hand is over, and {self.pause()}")
        hazard, told = self._line_up_hazard(), {}
        for index, guarded in self.guard.robots.items():
            before, command = self._sent[index], self.guard.allowed(index, now, self._instead(index, now), hazard)
            self._sent[index], told[index] = command, guarded.robot.trim.corrected(command)
            if (command.left, command.right) != (before.left, before.right):
                self.vision.note(Drive(now, index, command.left, command.right, told[index].left, told[index].right))
        self.motion.send(self._sent, now)
        return told

    def _instead(self, index: int, now: float) -> Command | None:
        """What replaces the command of that robot's player, if anything does."""
        if self._hand and self._hand.robot == index:
            self.guard.want(index, Command(), now)  # It needs no player.
            return self._hand.command(now)
        if self._line_up:
            return self.teleops[index].command(now) or self._line_up.command(index)
        return self.teleops[index].command(now) if self.seen.robots[index].active else Command()

    def _watch_motion(self) -> None:
        self.motion.watch(self.guard.armed_robots - self._trackers.faults.keys(), self.referee.scene.ball.position)
        if self.motion.drift and not self._drifted:
            self._drifted = True
            self.warn(f"{self.motion.drift}; run soccer calibrate")

    def _line_up_hazard(self) -> str:
        """A ball that is hidden or off its spot may be in someone's hand."""
        if self._line_up and self._trackers.ball_unseen_for >= STALE:
            return "is lining up, and the ball is not seen"
        return "is lining up, and the ball has been moved" if self._line_up and self._misplaced() else ""

    def _officiate(self, now: float) -> None:
        if not self.guard.armed:
            self.announce(f"every robot is disarmed, so {self.pause()}")
        elif not self._trackers.have_ball:  # The robots must not chase the hand that brings it back.
            self.announce(f"the ball is not seen, so {self.pause()}")
        elif self._line_up:
            there = self._line_up.steer(sorted(self.guard.armed_robots))
            if (there or now >= self._line_up.deadline) and not self._line_up_hazard():
                self._take_set_piece(there)
        elif calls := self.referee.judge_frame():
            self.pause()
            self.announce(f"{calls}: {self.advice}")

    def _take_set_piece(self, there: bool) -> None:
        assert self.referee.awarded
        self.announce(self.referee.awarded.name + ("" if there else ", though not everyone is in place"))
        self._play(set_piece=True)

    def _misplaced(self) -> bool:
        awarded, slack = self.referee.awarded, BALL_SLACK * self.pitch.builds[0].size
        return awarded is not None and distance(self.referee.scene.ball.position, awarded.ball) > slack

    def _play(self, set_piece: bool) -> None:
        self.referee.resume(set_piece)
        self._line_up, self._hand, self.playing = None, None, True

    def _observe(self) -> None:
        """A disarmed robot is observed as inactive, and so is every robot while play is stopped."""
        self.seen = seen = self.referee.observe()
        if not self.playing and not self.referee.over:
            seen.game.phase, seen.game.holder, seen.game.taker = Phase.STOPPED, NOBODY, NOBODY
        for index, robot in enumerate(seen.robots):
            robot.active &= self.playing and (index not in self.guard.robots or self.guard.robots[index].armed)

    def _ball(self) -> Vec:
        if self.referee.over:
            raise BadInput("the match is over; call reset for another")
        if not self._trackers.have_ball or self.frame < 0:
            raise BadInput("the ball is " + ("in a mirrored picture" if self._trackers.mirrored else "not seen"))
        return self.referee.scene.ball.position

    def start(self, now: float) -> str:
        """Arm the robots. They line up for the set piece that is due, or else play on."""
        ball, awarded = self._ball(), self.referee.awarded
        if self._misplaced():
            raise BadInput(f"the ball is at ({ball.x:.2f}, {ball.y:.2f}); {self.advice}, or call play_on")
        if not (awarded and awarded.spots):
            return self.play_on(now)
        missing = self._arm(now)
        self._line_up, self._hand = LineUp(self.referee.scene, awarded.spots, self.guard.speed_cap, now), None
        return "; ".join([f"lining up: {awarded.name}", *missing])

    def play_on(self, now: float) -> str:
        """Arm the robots, and play from where everything is."""
        if abs(self._ball().x) > self.pitch.length / 2:
            raise BadInput("the ball is in a goal")
        missing = self._arm(now)
        self._play(set_piece=False)
        return "; ".join(["playing", *missing])

    def _arm(self, now: float, only: Collection[int] | None = None) -> list[str]:
        self.motion.forgive()
        return self.guard.arm(now, only)

    def take_by_hand(self, index: int, now: float) -> str:
        """Arm that robot alone, for as long as `drive_by_hand` keeps being called."""
        if self.playing or self._line_up:
            raise BadInput("stop play before you drive by hand")
        self.stop()
        self.guard.want(index, Command(), now)
        self._arm(now, [index])
        self._hand = Hand(index, now)
        return f"{self.guard.robots[index].robot.name} is driven by hand"

    def drive_by_hand(self, index: int, ahead: float, turn: float, now: float) -> None:
        if not self._hand or self._hand.robot != index:
            raise BadInput(f"{self.guard.robots[index].robot.name} is no longer driven by hand")
        self._hand.drive(ahead, turn, self.guard.speed_cap, now)

    def stop(self) -> str:
        """The operator's stop."""
        return self.pause()

    def pause(self) -> str:
        """Disarm the robots and stop the clock."""
        self.guard.disarm()
        self._line_up, self._hand, self.playing = None, None, False
        return f"play is stopped: {self.advice}"

    def emergency_stop(self) -> str:
        self.guard.emergency_stop()
        self.stop()
        return "emergency stop: nothing moves until release and then start"

    def release(self) -> str:
        self.guard.release()
        return "the emergency stop is released; start arms the robots"

    def goal(self, side: Side) -> str:
        """Give a goal that the camera has missed."""
        self.referee.goal(side)
        self.stop()
        return f"goal: {self.advice}"

    def award(self, restart: Restart, side: Side, flank: float) -> str:
        """Stop play for a set piece that the referee has missed."""
        self.referee.award(restart, side.value, flank)
        self.stop()
        return self.advice

    def cancel_goal(self) -> str:
        """Take back the last goal. Its kick-off stands, unless the operator calls `play_on`."""
        self.referee.cancel_goal()
        return self.referee.score

    def _new_referee(self) -> HardwareReferee:
        return HardwareReferee(self.pitch, self._duration)

    def reset(self) -> str:
        self.referee = self._new_referee()
        self.stop()
        self._observe()
        return self.advice
