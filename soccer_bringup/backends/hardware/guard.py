"""The one gate between what anyone wants of a real robot and what it is sent.

Nothing moves until it is armed. A fault halts its robot at once, and disarms it if it lasts, so that no robot
sets off by itself under the hands of someone who has come to help it.
"""

import math
from collections.abc import Callable, Mapping

from soccer_brains.errors import BadInput
from soccer_brains.geometry import clamp
from soccer_brains.observation import Command
from soccer_brains.pitch import Dive
from soccer_bringup.backends.hardware.file import Hardware, Robot
from soccer_bringup.backends.hardware.odometer import Odometer
from soccer_bringup.backends.hardware.vision import Sighting, on_the_pitch

STALE = 0.15  # Age at which a sighting or a command stops counting. With a frame, that leaves 0.05 s in hand.
GLITCH = 1.0  # A robot drives on by itself after a fault shorter than this.


class GuardedRobot:
    """What the guard knows of one robot."""

    def __init__(self, robot: Robot, latency: float) -> None:
        self.robot, self.armed = robot, False
        self.wanted: Command | None = None  # None after one that could not be read.
        self.wanted_at = self.sound_at = self.frozen_at = -math.inf
        self.odometer = Odometer(latency)
        self.told = ""  # The fault that was last reported.


class Guard:
    """`markers` is kept up to date by someone else. Times are in seconds, on a clock that never goes back."""

    def __init__(self, hardware: Hardware, markers: Mapping[str, Sighting], warn: Callable[[str], None]) -> None:
        self._hardware, self._markers, self._warn = hardware, markers, warn
        self.wards = {robot.index: GuardedRobot(robot, hardware.delay) for robot in hardware.driven}
        self.tracking_faults: Mapping[int, str] = {}  # By robot, why the tracker does not trust its pose.
        self.latched = False

    @property
    def armed(self) -> bool:
        return any(ward.armed for ward in self.wards.values())

    def arm(self, now: float) -> list[str]:
        """Arm every robot that has no fault, and give the others' faults. Raises BadInput if it can arm none."""
        if self.latched:
            raise BadInput("the emergency stop is latched; call release first")
        faults = []
        for ward in self.wards.values():
            ward.frozen_at, ward.odometer = -math.inf, Odometer(self._hardware.delay)
            fault = self._fault(ward, now)
            ward.armed, ward.sound_at, ward.told = not fault, now, ""
            faults += [f"{ward.robot.name} {fault}"] if fault else []
        if not self.armed:
            raise BadInput(f"no robot is ready: {'; '.join(faults)}")
        return faults

    def disarm(self) -> None:
        for ward in self.wards.values():
            ward.armed = False

    def emergency_stop(self) -> None:
        self.latched = True
        self.disarm()

    def release(self) -> None:
        """Unlatch the emergency stop. The robots stay disarmed."""
        self.latched = False

    def want(self, index: int, command: Command | None, at: float) -> None:
        """Take a brain's command. `at` is the time of the state that it answers, so that a slow brain is stale too."""
        ward = self.wards[index]
        if at >= ward.wanted_at:
            ward.wanted, ward.wanted_at = command and command.copy(), at

    def allowed(self, index: int, now: float, instead: Command | None = None, hazard: str = "") -> Command:
        """What to send the robot now. `instead` replaces its brain's command, on the same terms.
        `hazard` is a fault that the caller has found."""
        ward = self.wards[index]
        if not ward.armed:
            ward.odometer.send(Command(), now)
            return Command()
        fault = self._fault(ward, now) or hazard or (_unusable(instead) if instead else "")
        if now - ward.sound_at > GLITCH:
            ward.armed = False
            self._warn(f"{ward.robot.name} is disarmed until the next start: it {fault or 'was not looked after'}")
        elif fault and fault != ward.told:
            ward.told = fault
            self._warn(f"{ward.robot.name} halts: it {fault}")
        wanted = instead or ward.wanted
        if fault or not ward.armed or not wanted:
            ward.odometer.send(Command(), now)
            return Command()
        command = self._capped(ward.robot, wanted)
        ward.sound_at = now
        ward.odometer.send(command, now)
        return command

    def _fault(self, ward: GuardedRobot, now: float) -> str:
        seen = self._markers.get(ward.robot.marker)
        if seen is None or not now - seen.at < STALE:
            return f"is not seen ({ward.robot.marker})"
        if not on_the_pitch(self._hardware.pitch, seen.position):
            return "is off the pitch"
        if fault := self.tracking_faults.get(ward.robot.index):
            return fault
        if ward.odometer.should_have_moved(seen, now) and now - seen.changed_at > STALE:
            ward.frozen_at = seen.changed_at
        if ward.frozen_at == seen.changed_at:  # A vision system that has hung or lost it may repeat its last pose.
            return "is seen in the very same pose however it is driven"
        last_change = max(each.changed_at for each in self._markers.values())
        if any(each.frozen_at > last_change - STALE / 2 for each in self.wards.values()):
            return "is in a picture that has frozen"
        if not now - ward.wanted_at < STALE:
            return "has no commands from its player"
        return _unusable(ward.wanted)

    def _capped(self, robot: Robot, wanted: Command) -> Command:
        """Both wheels slow alike, so the robot keeps to its curve. What it has no device for is left out."""
        build, pitch = robot.build, self._hardware.pitch
        cap = min(self._hardware.speed_cap, build.top_speed)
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
