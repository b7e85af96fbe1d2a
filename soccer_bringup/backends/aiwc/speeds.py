"""The numbers of `set_speeds`. Each robot has 6: left, right, kick, loft, jump and dribble.

The platform of the 2020 World Cyber Games has 4 (left, right, kick and jump).
"""

from collections.abc import Sequence

from soccer_brains.geometry import TINY, clamp
from soccer_brains.observation import Command
from soccer_brains.pitch import Dive, Pitch

FULL = 10.0  # The hardest kick, the steepest and the highest jump.
SLOTS, CUBE_SLOTS = 6, 4


def commands_of(speeds: Sequence[float], pitch: Pitch) -> list[Command]:
    """By shirt. As on the platform, spare numbers are ignored and the others are clipped."""
    slots = CUBE_SLOTS if len(speeds) == CUBE_SLOTS * pitch.players else SLOTS
    if len(speeds) < slots * pitch.players:
        raise ValueError(f"{len(speeds)} numbers, where {SLOTS} or {CUBE_SLOTS} for each of {pitch.players} are due")
    commands = []
    for shirt, build in enumerate(pitch.builds):
        left, right, kick, *rest = speeds[slots * shirt : slots * (shirt + 1)]
        loft, jump, dribble = rest if slots == SLOTS else (0.0, rest[0], 0.0)
        diving = slots == SLOTS and build.dives and jump > 0.0
        command = Command()
        command.left = clamp(left, -build.top_speed, build.top_speed)
        command.right = clamp(right, -build.top_speed, build.top_speed)
        command.kick, command.loft = _share(kick) * pitch.kicker.top_speed, _share(loft) * pitch.kicker.top_loft
        command.jump = 0.0 if diving else _share(jump) * pitch.jumping.top_speed
        command.dive = Dive(round(clamp(jump, 1, FULL))) if diving else Dive.NONE
        command.dribble = dribble != 0.0
        commands.append(command)
    return commands


def speeds_of(command: Command, pitch: Pitch, slots: int = SLOTS) -> list[float]:
    """One robot's numbers."""
    kick, loft = _level(command.kick, pitch.kicker.top_speed), _level(command.loft, pitch.kicker.top_loft)
    jump = _level(command.jump, pitch.jumping.top_speed)
    if slots == CUBE_SLOTS:
        return [command.left, command.right, kick, jump]
    if command.dive != Dive.NONE:
        jump = command.dive.value
    return [command.left, command.right, kick, loft, jump, int(command.dribble)]


def _share(level: float) -> float:
    return clamp(level / FULL, 0.0, 1.0)


def _level(amount: float, top: float) -> float:
    return round(min(FULL * amount / max(top, TINY), FULL), 4)
