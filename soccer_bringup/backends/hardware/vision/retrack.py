"""Runs a journal through the tracker again, with today's code and a hardware file's delay, noise and pitch."""

from collections.abc import Iterable, Iterator

import numpy as np

from soccer_brains.native import compiled
from soccer_brains.observation import Command, Observation
from soccer_brains.pitch import lag_frames
from soccer_bringup.backends.hardware.description import Hardware
from soccer_bringup.backends.hardware.vision.journal import Drive, Entry, Tick
from soccer_bringup.backends.hardware.vision.sightings import Vision
from soccer_bringup.backends.hardware.vision.tracking import Trackers
from soccer_sim.simulator import new_simulator, observe

GAP = 0.1  # A body that is unseen for this many seconds is not scored.
MOVING = 0.1  # Nor is one that is slower than this, in m/s.


class Retracker:
    def __init__(self, hardware: Hardware) -> None:
        self._hardware, self._vision = hardware, Vision(hardware, lambda _: None)
        self._seen: dict[int | None, list[tuple[float, float, float]]] = {}  # By robot, or None for the ball.
        self.horizon = max(hardware.delay - lag_frames(hardware.pitch) * hardware.pitch.frame, 0.0)  # Of a state.

    def frames(self, journal: Iterable[Entry]) -> Iterator[tuple[Tick, Observation]]:
        """Each frame's bodies. The observation's `game` means nothing."""
        hardware, vision = self._hardware, self._vision
        senses = hardware.delay, hardware.position_noise, hardware.heading_noise
        trackers = Trackers(hardware.pitch, hardware.driven_sides, *senses, warn=lambda _: None)
        simulator, sent = new_simulator(hardware.pitch, 0, 1.0), {robot.index: Command() for robot in hardware.driven}
        for entry in journal:
            if isinstance(entry, Drive) and entry.robot in sent:
                sent[entry.robot] = Command(left=entry.left, right=entry.right)
            elif isinstance(entry, Tick) and entry.frame > trackers.frame:
                for _ in trackers.catch_up(simulator.scene, vision, sent, entry.frame, entry.at):
                    compiled(observe)(simulator)
                yield entry, simulator.observation.copy()
            elif not isinstance(entry, Drive | Tick):
                vision.replay(entry)
                self._note_sightings(entry.at)

    def errors(self, states: list[tuple[float, Observation]]) -> dict[str, float | None]:
        """The median distance from the states to where moving bodies are seen `horizon` later. Call it last."""
        found: dict[str, list[float]] = {"ball": [], "robots": []}
        times = np.array([at for at, _ in states]) + self.horizon
        for body, sightings in self._seen.items():
            at, x, y = np.array(sightings).T
            later = np.searchsorted(at, times)
            before, now, after = (
                np.stack([np.interp(times + off, at, x), np.interp(times + off, at, y)], 1) for off in (-GAP, 0, GAP)
            )
            in_view = (later > 0) & (later < len(at)) & (at[later % len(at)] - at[later - 1] < GAP)
            for row in np.flatnonzero(in_view & (np.hypot(*(after - before).T) > 2 * GAP * MOVING)):
                believed = states[row][1].ball if body is None else states[row][1].robots[body]
                found["ball" if body is None else "robots"].append(float(np.hypot(*(now[row] - believed.position))))
        return {name: round(float(np.median(each)), 5) if each else None for name, each in found.items()}

    def _note_sightings(self, now: float) -> None:
        since, balls = np.nextafter(now, -np.inf), self._vision.balls(np.nextafter(now, -np.inf))
        for index, seen in self._vision.robots(since):
            self._seen.setdefault(index, []).append((seen.at, *seen.position))
        if len(balls) == 1:
            self._seen.setdefault(None, []).append((now, *balls[0][0]))
