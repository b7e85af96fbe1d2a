"""How the robots and the camera are, for the operator's page and for diagnostics."""

from typing import NamedTuple

from soccer_bringup.backends.hardware.game.match import HardwareMatch
from soccer_bringup.backends.hardware.limits import STALE

SLOW = 20.0  # Fewer pictures a second than this are reported.


class RobotHealth(NamedTuple):
    name: str
    armed: bool
    waiting: bool  # For the league's referee to arm it.
    seen: bool
    answering: bool  # Its player.
    connected: bool
    fault: str  # What keeps it from moving now, or else what last disarmed it.


class CameraHealth(NamedTuple):
    rate: float  # Pictures a second, from the slowest source.
    delay: float | None  # As measured.
    file_delay: float
    ball_seen: bool
    fault: str


def robot_health(game: HardwareMatch, now: float) -> list[RobotHealth]:
    guard, found = game.guard, []
    for index, guarded in guard.robots.items():
        seen, fault = game.vision.markers.get(guarded.robot.marker), guard.fault(index, now)
        earlier = f"was disarmed because it {guarded.disarmed_for}" if guarded.disarmed_for else ""
        health = RobotHealth(
            guarded.robot.name,
            guarded.armed,
            waiting=index in game.waiting and not guarded.armed,
            seen=seen is not None and now - seen.at < STALE,
            answering=now - guarded.wanted_at < STALE and guarded.wanted is not None,
            connected=not guard.link_faults.get(index),
            fault=fault or guarded.halted_for or earlier,
        )
        found.append(health)
    return found


def camera_health(game: HardwareMatch, now: float) -> CameraHealth:
    rate = game.vision.rate(now)
    fault = "no pictures are coming" if not rate else f"only {rate:.0f} pictures a second" if rate < SLOW else ""
    return CameraHealth(rate, game.motion.delay, game.hardware.delay, game.ball_seen, fault or game.motion.drift)
