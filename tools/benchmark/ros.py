"""Matches over ROS 2, on this machine alone, in a domain and namespaces of their own.

They are timed from outside, by when the middleware says that each message was sent.
"""

import itertools
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np
import psutil

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.observation import robot_names
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import SECOND
from soccer_bringup.nodes.discovery import local_environment
from tools.benchmark.commands import FIRST_START
from tools.benchmark.table import Row, Target, Unavailable
from tools.benchmark.timing import MEGABYTE, ROOT, SEEDS, SOCCER, run, scratch, started

OURS, EMPTY = "soccer_bringup.process.main", "tools.benchmark.empty_nodes"
TEAMS = {"red": "swarm", "blue": "chaser"}  # A coach would be a twelfth process.
PITCH = "aiwc"
LOCKSTEP_TIME = 6.0  # Seconds by the clock.
POLL_PERIOD = 0.5
STALL_TIMEOUT = 300.0  # Seconds without a frame, after which a match has failed.
NUMBERS = itertools.count()


def _isolate() -> str:
    """Keep this process and its children to this machine, and give them a new namespace."""
    os.environ.update(local_environment(), ROS_DOMAIN_ID=str(60 + os.getpid() % 40))
    return f"benchmark_{os.getpid()}_{next(NUMBERS)}"


class Monitor:
    """Times a match. Messages wait in their queues between polls, so that timing takes little CPU from the nodes."""

    def __init__(self, node: Any, watched: list[topics.Topic], log: Any) -> None:
        from soccer_bringup.nodes.base import message_class, qos_profile

        self.programs: list[psutil.Process] = []
        self._log = log
        self.sent: dict[topics.Topic, dict[int, float]] = {topic: {} for topic in watched}  # Seconds, by stamp.
        self.frames = self.sent[watched[0]]
        self.memory = 0.0  # Of the largest process.
        self._queues = {
            topic: node.create_subscription(
                message_class(topic.type), topic.name, print, qos_profile(topic, 5000), raw=True
            )
            for topic in watched
        }

    def until(self, done: Callable[[], bool]) -> None:
        from rclpy.serialization import deserialize_message
        from std_msgs.msg import Header

        frames, moved = 0, time.monotonic()
        while not done():
            time.sleep(POLL_PERIOD)
            for topic, queue in self._queues.items():
                while taken := queue.handle.take_message(queue.msg_type, True):
                    stamp = deserialize_message(taken[0], Header).stamp  # Reading no further saves CPU time.
                    self.sent[topic].setdefault(
                        stamp.sec * SECOND + stamp.nanosec, taken[1]["source_timestamp"] / SECOND
                    )
            self.memory = max(self.memory, *(each.memory_info().rss / MEGABYTE for each in self.programs))
            if len(self.frames) > frames:
                frames, moved = len(self.frames), time.monotonic()
            ended = any(each.status() == psutil.STATUS_ZOMBIE for each in self.programs)
            if ended or time.monotonic() > moved + STALL_TIMEOUT:
                self._log.seek(0)
                raise RuntimeError(f"the match has stalled, or a node has ended:\n{self._log.read()}")

    def cpu(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self.programs)


@contextmanager
def _match(
    module: str, one_process: bool, watched: list[topics.Topic], pitch: str, **options: Any
) -> Iterator[Monitor]:
    """The module's nodes, once they have kicked off."""
    import rclpy

    namespace, names = _isolate(), ["simulator", *robot_names(load_pitch(pitch).players)]
    run(*SOCCER, "match", *TEAMS.values(), "--duration", 1)  # Compiles.
    options = {**TEAMS, "pitch": pitch, "seed": next(SEEDS), "stay": True, **options}
    arguments = [word for name, given in options.items() for word in ("-p", f"{name}:={given}")]
    arguments = ["--ros-args", "-r", f"__ns:=/{namespace}", *arguments]
    with ExitStack() as stack:
        rclpy.init(args=[], signal_handler_options=rclpy.SignalHandlerOptions.NO)
        stack.callback(rclpy.shutdown)
        node = rclpy.create_node("monitor", namespace=namespace, start_parameter_services=False)
        stack.callback(node.destroy_node)
        log = stack.enter_context(tempfile.TemporaryFile("a+"))
        monitor = Monitor(node, watched, log)
        for nodes in [names] if one_process else [[name] for name in names]:
            program = stack.enter_context(started(sys.executable, "-m", module, *nodes, *arguments, log=log))
            monitor.programs.append(psutil.Process(program.pid))
        monitor.until(lambda: len(monitor.frames) > 1)
        yield monitor


def _lockstep_rate(module: str, one_process: bool) -> tuple[float, str]:
    """Frames a second, as a number and as text with the CPU time of each frame."""
    with _match(module, one_process, [topics.GAME], PITCH, lockstep=True) as monitor:
        first, cpu = max(monitor.frames), monitor.cpu()
        monitor.until(lambda: monitor.frames[max(monitor.frames)] >= monitor.frames[first] + LOCKSTEP_TIME)
        last, cpu = max(monitor.frames), monitor.cpu() - cpu
    frames = (last - first) / SECOND / load_pitch(PITCH).frame
    rate = frames / (monitor.frames[last] - monitor.frames[first])
    return rate, f"{rate:.0f}/s, {1000 * cpu / frames:.1f} ms of CPU"


def lockstep() -> Iterator[Row]:
    for one_process, layout in ((False, "eleven processes"), (True, "one process")):
        (ours, text), (empty, empty_text) = (_lockstep_rate(module, one_process) for module in (OURS, EMPTY))
        yield Row(f"ROS lock-step frames, {layout}", text, f"empty nodes {empty_text}", ours / empty, Target(least=0.7))


def real_time(duration: int = 30, pitch: str = PITCH) -> Iterator[Row]:
    period, robots = load_pitch(pitch).frame, robot_names(load_pitch(pitch).players)
    commands, frames = [topics.command(robot) for robot in robots], round(duration / period)
    with _match(OURS, False, [topics.STATE, *commands], pitch, duration=duration) as monitor:
        cpu, clock = monitor.cpu(), time.monotonic()
        monitor.until(lambda: max(monitor.frames) > duration * SECOND)
        cores = (monitor.cpu() - cpu) / (time.monotonic() - clock)
    stamps = range(0, (frames + 2) * round(period * SECOND), round(period * SECOND))[2:]  # After kick-off.
    times = np.array([[sent.get(stamp, np.nan) for stamp in stamps] for sent in monitor.sent.values()])
    states, answers = times[0], times[1:, :-1]
    on_time = (answers < states[1:]).all(axis=0) & (np.diff(states) < 2 * period)
    waits = np.nan_to_num(answers - states[:-1], nan=np.inf)
    median, tail = 1000 * np.percentile(waits, [50, 99], method="higher")
    what = f"ROS in real time, `{pitch}`, {1 + len(robots)} processes, {duration} s: missed frames"
    yield Row(what, figure=int(np.sum(~on_time)), target=Target("{:.0f}", most=0))
    yield Row("their CPU time", figure=cores, target=Target("{:.2f} cores", most=1))
    yield Row("state to command, 99th percentile", f"median {median:.1f} ms", "", tail, Target("{:.1f} ms", most=10))
    yield Row("the largest node", figure=monitor.memory, target=Target("{:.0f} MB", most=200))


def first_launch() -> Iterator[Row]:
    """From the command to the end of a match of one second, by the clock."""
    if not (shutil.which("ros2") and shutil.which("colcon")):
        raise Unavailable("ros2 and colcon")
    launch = ("ros2", "launch", "swarm_soccer", "match.launch.py", "duration:=1", f"namespace:={_isolate()}")
    with scratch() as folder:
        run("colcon", "build", "--paths", ROOT, folder=folder)
        cold = {"XDG_CACHE_HOME": str(folder / "cache"), "ROS_LOG_DIR": str(folder / "log")}
        cost = run("bash", "-c", '. install/local_setup.bash && exec "$@"', "-", *launch, variables=cold, folder=folder)
    if "compiling" not in cost.said:
        raise Unavailable("numba in the Python that runs colcon")
    yield Row("the first `ros2 launch`, by the clock", f"{cost.cpu:.0f} s of CPU", "", cost.clock, FIRST_START)
