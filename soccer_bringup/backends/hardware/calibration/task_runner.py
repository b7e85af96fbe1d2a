"""Runs a check or a routine on one real robot, in real time and outside a match."""

import signal
import time
from collections.abc import Callable
from typing import Protocol, TypeVar

from soccer_brains.observation import Command
from soccer_bringup.backends.hardware.description import Hardware, Robot
from soccer_bringup.backends.hardware.limits import SETTLING
from soccer_bringup.backends.hardware.radios import Radios, station_ids
from soccer_bringup.backends.hardware.safety.stop_record import LEFT_STOPPED, StopRecord
from soccer_bringup.backends.hardware.vision.sightings import Vision
from soccer_bringup.backends.hardware.vision.ssl_vision import Receiver
from soccer_bringup.nodes.shutdown import STOPS

PERIOD = 0.005
SAFETY_PERIOD = 0.1  # Seconds between checks for hazards.
DISCOVERY = 8.0  # The longest wait for the robot, in s.


class Task(Protocol):
    done: bool

    def command(self, now: float) -> Command: ...


T = TypeVar("T", bound=Task)


class Watch:
    """A task that drives nothing, and is done at that time."""

    def __init__(self, until: float) -> None:
        self._until, self.done = until, False

    def command(self, now: float) -> Command:
        self.done = now >= self._until
        return Command()


class Halted(Exception):
    """Its arguments are the faults."""


def emergency_stop(cause: str) -> None:
    raise Halted(f"the emergency stop is pressed: {cause}")


class TaskRunner:
    """A camera and, unless `robot` is None, a radio. Call `run` once."""

    def __init__(self, hardware: Hardware, robot: Robot | None, network: bool, vision: Vision) -> None:
        self.hardware, self.robot, self.vision, self._caught = hardware, robot, vision, False
        for stop in (*STOPS, signal.SIGTSTP, signal.SIGQUIT):
            signal.signal(stop, self._catch)
        self._radios = Radios(hardware, [robot] if robot else [], network, "--network")
        self._camera = self.open_camera()

    def run(self, new_task: Callable[[float], T]) -> T:
        """Make the task once all is ready, and give it when it is done. Raises Halted."""
        try:
            self._get_ready()
            task, checked_at = new_task(self._wait()), time.monotonic()
            while not task.done:
                if (now := self._wait()) > checked_at + SAFETY_PERIOD:
                    checked_at = now
                    if faults := self.hazards(now):
                        raise Halted(*faults)
                self.send(task.command(now), now)
            return task
        finally:
            self.close()

    def open_camera(self) -> Receiver | None:
        return self.hardware.camera and Receiver(self.hardware.camera)

    def poll(self) -> None:
        if self._camera:
            self._camera.feed(self.vision.add_packet, time.monotonic)

    def hazards(self, now: float) -> list[str]:
        if self.robot and StopRecord().holds(station_ids(self.hardware)):
            emergency_stop(LEFT_STOPPED)
        link = self._radios.faults(now).get(self.robot.index) if self.robot else ""
        return [*([f"it {link}"] if link else []), *self.vision.conflicts(now)]

    def unconnected(self) -> list[str]:
        """Faults that matter only before the task begins."""
        return []

    def send(self, command: Command, now: float) -> None:
        self._radios.send({self.robot.index: command} if self.robot else {}, now)

    def close(self) -> None:
        self._radios.close(time.monotonic())
        if self._camera:
            self._camera.close()

    def _catch(self, *_: object) -> None:
        """A handler only sets a flag, so that nothing interrupts the final stop commands."""
        self._caught = True

    def _wait(self) -> float:
        time.sleep(PERIOD)
        if self._caught:
            raise KeyboardInterrupt
        self.poll()
        return time.monotonic()

    def _get_ready(self) -> None:
        began = time.monotonic()
        while True:
            now = self._wait()
            faults = self.hazards(now) + self.unconnected()
            self._radios.send({}, now)
            unseen = self.robot and self.robot.marker not in self.vision.markers
            if now - began > (DISCOVERY if faults or unseen else SETTLING):
                break
        if faults:
            raise Halted(*faults)
