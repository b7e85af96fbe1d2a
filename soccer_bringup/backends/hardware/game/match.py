"""A match on a real pitch: sightings in, a state out for the players, and their commands out through the guard.

Nobody can teleport a robot or a ball. So each whistle disarms the robots while the operator places the ball,
and `start` has them drive to the set piece, which begins when they are there.
"""

import math
from collections.abc import Callable

from soccer_brains.errors import BadInput
from soccer_brains.geometry import Vec, distance
from soccer_brains.observation import NOBODY, Command, Phase, Side
from soccer_brains.perception.estimator import LONGEST_GAP
from soccer_bringup.backends.hardware.file import Hardware
from soccer_bringup.backends.hardware.game.line_up import LineUp
from soccer_bringup.backends.hardware.game.referee import HardwareReferee
from soccer_bringup.backends.hardware.safety.guard import STALE, Guard
from soccer_bringup.backends.hardware.vision.sightings import Vision
from soccer_bringup.backends.hardware.vision.tracking import Trackers
from soccer_bringup.nodes.teleop import Teleop
from soccer_sim.physics.scene import Event

BALL_SLACK = 1.0  # How far from its spot the operator may put the ball, in body sizes.
TELEOP_TIMEOUT = 0.2  # With a frame, a robot halts within 0.25 s of its last twist.
OLDEST = 0.1  # After a stall, older sightings than this are not tracked.


class HardwareMatch:
    """Call `tick` once a frame and send what `commands` gives. The operator's methods give a line to show,
    or raise BadInput."""

    def __init__(
        self, hardware: Hardware, duration: float, announce: Callable[[str], None], warn: Callable[[str], None]
    ) -> None:
        self.hardware, self.pitch, self._duration, self._announce = hardware, hardware.pitch, duration, announce
        self.vision = Vision(hardware, warn)
        self.guard = Guard(hardware, self.vision.markers, warn)
        senses = hardware.delay, hardware.position_noise, hardware.heading_noise
        self._trackers = Trackers(self.pitch, hardware.driven_sides, *senses, warn=warn)
        self._sent = {robot.index: Command() for robot in hardware.driven}
        self.teleops = {robot.index: Teleop(self.pitch, robot.build, TELEOP_TIMEOUT) for robot in hardware.driven}
        self.frame, self._now = -1, -math.inf  # Frames run on through stoppages, unlike the game's.
        self._epoch: float | None = None
        self._line_up: LineUp | None = None
        self._playing = False
        self.reset()

    @property
    def advice(self) -> str:
        """The score, and what the operator is to do while play is stopped."""
        score, awarded = self.referee.score, self.referee.awarded
        if not awarded:
            return score if self.referee.over else f"{score}; call start to play on"
        x, y = (round(each, 2) + 0.0 for each in awarded.ball)
        return f"{score}; {awarded.name}: put the ball at ({x:g}, {y:g}), stand clear and call start"

    def time_of(self, frame: int) -> float:
        return (self._epoch or 0.0) + frame * self.pitch.frame

    def tick(self, now: float) -> list[Event] | None:
        """Update the observation `seen`, and give the new events. Gives None if it is still the same frame."""
        self._epoch = now if self._epoch is None else self._epoch
        frame = round((now - self._epoch) / self.pitch.frame)
        if frame <= self.frame:
            return None
        for each in range(max(self.frame + 1, frame - LONGEST_GAP), frame + 1):
            since = max(self._now, now - OLDEST) if each == frame else math.inf  # A missed frame has no picture.
            robots = [(index, seen.position, seen.heading, now - seen.at) for index, seen in self.vision.robots(since)]
            balls = [(position, now - at) for position, at in self.vision.balls(since)]
            self._trackers.track(self.referee.scene, each, self._sent, robots, balls)
            self.guard.tracking_faults = self._trackers.faults
            if self._playing or self._line_up:
                self._officiate(now)
        self.frame, self._now = frame, now
        self._observe()
        events, self.referee.events = self.referee.events, []
        return events

    def commands(self, now: float) -> dict[int, Command]:
        """What to send each driven robot now, by its number."""
        hazard = self._line_up_hazard()
        for index, teleop in self.teleops.items():
            instead = teleop.command(now) if self.seen.robots[index].active else Command()
            if self._line_up:
                instead = teleop.command(now) or self._line_up.command(index)
            self._sent[index] = self.guard.allowed(index, now, instead, hazard)
        return self._sent

    def _line_up_hazard(self) -> str:
        """A ball that is hidden or off its spot may be in someone's hand."""
        if self._line_up and self._trackers.ball_unseen_for >= STALE:
            return "is lining up, and the ball is not seen"
        return "is lining up, and the ball has been moved" if self._line_up and self._misplaced() else ""

    def _officiate(self, now: float) -> None:
        if not self.guard.armed:
            self._announce(f"every robot is disarmed, so {self.stop()}")
        elif not self._trackers.have_ball:  # The robots must not chase the hand that brings it back.
            self._announce(f"the ball is not seen, so {self.stop()}")
        elif self._line_up:
            there = self._line_up.steer(index for index, guarded in self.guard.robots.items() if guarded.armed)
            if (there or now >= self._line_up.deadline) and not self._line_up_hazard():
                self._take_set_piece(there)
        elif calls := self.referee.judge_frame():
            self.stop()
            self._announce(f"{calls}: {self.advice}")

    def _take_set_piece(self, there: bool) -> None:
        assert self.referee.awarded
        self._announce(self.referee.awarded.name + ("" if there else ", though not everyone is in place"))
        self._play(set_piece=True)

    def _misplaced(self) -> bool:
        awarded, slack = self.referee.awarded, BALL_SLACK * self.pitch.builds[0].size
        return awarded is not None and distance(self.referee.scene.ball.position, awarded.ball) > slack

    def _play(self, set_piece: bool) -> None:
        self.referee.resume(set_piece)
        self._line_up, self._playing = None, True

    def _observe(self) -> None:
        """A disarmed robot is observed as inactive, and so is every robot while play is stopped."""
        self.seen = seen = self.referee.observe()
        if not self._playing and not self.referee.over:
            seen.game.phase, seen.game.holder, seen.game.taker = Phase.STOPPED, NOBODY, NOBODY
        for index, robot in enumerate(seen.robots):
            robot.active &= self._playing and (index not in self.guard.robots or self.guard.robots[index].armed)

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
        missing = self.guard.arm(now)
        self._line_up = LineUp(self.referee.scene, awarded.spots, self.hardware.speed_cap, now)
        return "; ".join([f"lining up: {awarded.name}", *missing])

    def play_on(self, now: float) -> str:
        """Arm the robots, and play from where everything is."""
        if abs(self._ball().x) > self.pitch.length / 2:
            raise BadInput("the ball is in a goal")
        missing = self.guard.arm(now)
        self._play(set_piece=False)
        return "; ".join(["playing", *missing])

    def stop(self) -> str:
        """Disarm the robots and stop the clock."""
        self.guard.disarm()
        self._line_up, self._playing = None, False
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

    def cancel_goal(self) -> str:
        """Take back the last goal. Its kick-off stands, unless the operator calls `play_on`."""
        self.referee.cancel_goal()
        return self.referee.score

    def reset(self) -> str:
        self.referee = HardwareReferee(self.pitch, self._duration)
        self.stop()
        self._observe()
        return self.advice
