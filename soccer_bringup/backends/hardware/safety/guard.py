"""The safety filter through which every command to a real robot passes.

Nothing moves until it is armed. A fault halts its robot at once, and disarms it if it lasts, so that no robot
sets off by itself under the hands of someone who has come to help it.
"""

import math
from collections.abc import Callable, Collection, Mapping

from soccer_brains.errors import BadInput
from soccer_brains.geometry import clamp
from soccer_brains.observation import Command
from soccer_brains.pitch import Dive
from soccer_bringup.backends.hardware.description import Hardware, Robot
from soccer_bringup.backends.hardware.limits import DISARM_AFTER, STALE
from soccer_bringup.backends.hardware.safety.odometer import Odometer
from soccer_bringup.backends.hardware.vision.sightings import Sighting, on_the_pitch


class GuardedRobot:
    """What the guard knows of one robot."""

    def __init__(self, robot: Robot, latency: float) -> None:
        self.robot, self.armed = robot, False
        self.wanted: Command | None = None  # None after an unreadable command.
        self.wanted_at = self.healthy_at = self.frozen_at = -math.inf
        self.odometer = Odometer(latency)
        self.reported = ""  # The fault that was last reported.
        self.halted_for = self.disarmed_for = ""  # The fault that halts it now, and the one that last disarmed it.


class Guard:
    """`markers` is updated by `Vision`. Times are in seconds, on a monotonic clock."""

    def __init__(self, hardware: Hardware, markers: Mapping[str, Sighting], warn: Callable[[str], None]) -> None:
        self._hardware, self._markers, self._warn = hardware, markers, warn
        self.robots = {robot.index: GuardedRobot(robot, hardware.delay) for robot in hardware.driven}
        self.tracking_faults: Mapping[int, str] = {}  # By robot, why the tracker does not trust its pose.
        self.link_faults: Mapping[int, str] = {}  # By robot, what is wrong with its connection.
        self.motion_faults: Mapping[int, str] = {}  # By robot, how it fails to move as it is told to.
        self.latched, self.speed_cap = False, hardware.speed_cap

    @property
    def armed(self) -> bool:
        return any(guarded.armed for guarded in self.robots.values())

    @property
    def armed_robots(self) -> set[int]:
        return {index for index, guarded in self.robots.items() if guarded.armed}

    def arm(self, now: float, only: Collection[int] | None = None) -> list[str]:
        """Arm each robot, or each of those, that has no fault. Give the faults, or raise BadInput if all have one."""
        if self.latched:
            raise BadInput("the emergency stop is latched; call release first")
        faults = []
        for guarded in (each for index, each in self.robots.items() if only is None or index in only):
            guarded.frozen_at, guarded.odometer = -math.inf, Odometer(self._hardware.delay)
            fault = self._fault(guarded, now)
            guarded.armed, guarded.healthy_at, guarded.reported = not fault, now, ""
            guarded.disarmed_for = fault
            faults += [f"{guarded.robot.name} {fault}"] if fault else []
        if not self.armed:
            raise BadInput(f"no robot is ready: {'; '.join(faults)}")
        return faults

    def disarm(self) -> None:
        for guarded in self.robots.values():
            guarded.armed, guarded.halted_for = False, ""

    def emergency_stop(self) -> None:
        self.latched = True
        self.disarm()

    def release(self) -> None:
        """Unlatch the emergency stop. The robots stay disarmed."""
        self.latched = False

    def want(self, index: int, command: Command | None, at: float) -> None:
        """Take a brain's command. `at` is the time of the state that it answers, so that a slow brain is stale too."""
        guarded = self.robots[index]
        if at >= guarded.wanted_at:
            guarded.wanted, guarded.wanted_at = command and command.copy(), at

    def allowed(self, index: int, now: float, instead: Command | None = None, hazard: str = "") -> Command:
        """What to send the robot now. `instead` replaces its brain's command, on the same terms.
        `hazard` is a fault that the caller has found."""
        guarded = self.robots[index]
        if not guarded.armed:
            guarded.odometer.send(Command(), now)
            return Command()
        fault = self._fault(guarded, now) or hazard or (_unusable(instead) if instead else "")
        guarded.halted_for = fault
        if now - guarded.healthy_at > DISARM_AFTER:
            guarded.armed, guarded.halted_for, guarded.disarmed_for = False, "", fault or "was not looked after"
            self._warn(f"{guarded.robot.name} is disarmed until the next start: it {guarded.disarmed_for}")
        elif fault and fault != guarded.reported:
            guarded.reported = fault
            self._warn(f"{guarded.robot.name} halts: it {fault}")
        wanted = instead or guarded.wanted
        if fault or not guarded.armed or not wanted:
            guarded.odometer.send(Command(), now)
            return Command()
        command = self._capped(guarded.robot, wanted)
        guarded.healthy_at = now
        guarded.odometer.send(command, now)
        return command

    def fault(self, index: int, now: float) -> str:
        """What keeps that robot from moving, or would if it were armed."""
        return self._fault(self.robots[index], now)

    def _fault(self, guarded: GuardedRobot, now: float) -> str:
        seen = self._markers.get(guarded.robot.marker)
        if seen is None or not now - seen.at < STALE:
            return f"is not seen ({guarded.robot.marker})"
        if not on_the_pitch(self._hardware.pitch, seen.position):
            return "is off the pitch"
        if fault := self.link_faults.get(guarded.robot.index) or self.tracking_faults.get(guarded.robot.index):
            return fault
        if guarded.odometer.should_have_moved(seen, now) and now - seen.changed_at > STALE:
            guarded.frozen_at = seen.changed_at
        if guarded.frozen_at == seen.changed_at:  # A vision system that has hung or lost it may repeat its last pose.
            return "is seen in the very same pose however it is driven"
        last_change = max(each.changed_at for each in self._markers.values())
        if any(each.frozen_at > last_change - STALE / 2 for each in self.robots.values()):
            return "is in a picture that has frozen"
        if fault := self.motion_faults.get(guarded.robot.index):
            return fault
        if not now - guarded.wanted_at < STALE:
            return "has no commands from its player"
        return _unusable(guarded.wanted)

    def _capped(self, robot: Robot, wanted: Command) -> Command:
        """Scale both wheels alike to the speed cap, which keeps the curvature. Drop commands for missing devices."""
        build, pitch = robot.build, self._hardware.pitch
        cap = min(self.speed_cap, build.top_speed)
        share = cap / max(abs(wanted.left), abs(wanted.right), cap)
        kick = clamp(wanted.kick, 0.0, min(self._hardware.kick_cap, pitch.kicker.top_speed)) * build.kicks
        return Command(
            left=wanted.left * share,
            right=wanted.right * share,
            kick=kick,
            loft=clamp(wanted.loft, 0.0, pitch.kicker.top_loft) if kick else 0.0,
            jump=clamp(wanted.jump, 0.0, pitch.jumping.top_speed) * build.jumps,
            dive=wanted.dive if build.dives else Dive.NONE,
            dribble=wanted.dribble and build.dribbles,
        )


def _unusable(command: Command | None) -> str:
    if command and all(map(math.isfinite, (command.left, command.right, command.kick, command.loft, command.jump))):
        return ""
    return "has a command that is NaN or cannot be read"
