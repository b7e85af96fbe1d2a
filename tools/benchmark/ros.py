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
from soccer_bringup.messages.wire import SECOND, stamp_in
from soccer_bringup.nodes.discovery import local_environment
from tools.benchmark.commands import FIRST_START
from tools.benchmark.table import Row, Target, Unavailable
from tools.benchmark.timing import MEGABYTE, ROOT, SEEDS, SOCCER, run, scratch, started

OURS, EMPTY = "soccer_bringup.process.main", "tools.benchmark.empty_nodes"
TEAMS = {"red": "swarm", "blue": "chaser"}  # A coach would be a twelfth process.
PITCH = load_pitch("aiwc")
ROBOTS = robot_names(PITCH.players)
NODES = ["simulator", *ROBOTS]
LOCKSTEP_TIME = 6.0  # Seconds by the clock.
LOOK_EVERY = 0.5
STALL = 300.0  # Seconds without a frame, after which a match has failed.
NUMBERS = itertools.count()


def _own_corner() -> str:
    """Keep this process and its children to this machine, and give them a new namespace."""
    os.environ.update(local_environment(), ROS_DOMAIN_ID=str(60 + os.getpid() % 40))
    return f"benchmark_{os.getpid()}_{next(NUMBERS)}"


class Stands:
    """Watches a match. Messages wait in their queues between looks, so that watching takes little from the play."""

    def __init__(self, node: Any, watched: list[topics.Topic], log: Any) -> None:
        from soccer_bringup.nodes.base import message_class, quality

        self.programs: list[psutil.Process] = []
        self._log = log
        self.sent: dict[topics.Topic, dict[int, float]] = {topic: {} for topic in watched}  # Seconds, by stamp.
        self.frames = self.sent[watched[0]]
        self.memory = 0.0  # Of the largest process.
        self._queues = {
            topic: node.create_subscription(
                message_class(topic.type), topic.name, print, quality(topic, 5000), raw=True
            )
            for topic in watched
        }

    def until(self, done: Callable[[], bool]) -> None:
        frames, moved = 0, time.monotonic()
        while not done():
            time.sleep(LOOK_EVERY)
            for topic, queue in self._queues.items():
                while taken := queue.handle.take_message(queue.msg_type, True):
                    self.sent[topic].setdefault(stamp_in(taken[0]), taken[1]["source_timestamp"] / SECOND)
            self.memory = max(self.memory, *(each.memory_info().rss / MEGABYTE for each in self.programs))
            if len(self.frames) > frames:
                frames, moved = len(self.frames), time.monotonic()
            if time.monotonic() > moved + STALL or any(each.status() == psutil.STATUS_ZOMBIE for each in self.programs):
                self._log.seek(0)
                raise RuntimeError(f"the match has stalled, or a node has ended:\n{self._log.read()}")

    def cpu(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self.programs)


@contextmanager
def _match(module: str, one_process: bool, watched: list[topics.Topic], **options: object) -> Iterator[Stands]:
    """The module's nodes, once they have kicked off."""
    import rclpy

    namespace = _own_corner()
    run(*SOCCER, "match", *TEAMS.values(), "--duration", 1)  # Compiles.
    options = {**TEAMS, "seed": next(SEEDS), "stay": True, **options}
    arguments = [word for name, given in options.items() for word in ("-p", f"{name}:={given}")]
    arguments = ["--ros-args", "-r", f"__ns:=/{namespace}", *arguments]
    with ExitStack() as stack:
        rclpy.init(args=[], signal_handler_options=rclpy.SignalHandlerOptions.NO)
        stack.callback(rclpy.shutdown)
        node = rclpy.create_node("stands", namespace=namespace, start_parameter_services=False)
        stack.callback(node.destroy_node)
        log = stack.enter_context(tempfile.TemporaryFile("a+"))
        stands = Stands(node, watched, log)
        for nodes in [NODES] if one_process else [[name] for name in NODES]:
            program = stack.enter_context(started(sys.executable, "-m", module, *nodes, *arguments, log=log))
            stands.programs.append(psutil.Process(program.pid))
        stands.until(lambda: len(stands.frames) > 1)
        yield stands


def _lockstep_pace(module: str, one_process: bool) -> tuple[float, str]:
    """Frames a second, and in words with the CPU time of each."""
    with _match(module, one_process, [topics.CLOCK], lockstep=True) as stands:
        first, cpu = max(stands.frames), stands.cpu()
        stands.until(lambda: stands.frames[max(stands.frames)] >= stands.frames[first] + LOCKSTEP_TIME)
        last, cpu = max(stands.frames), stands.cpu() - cpu
    frames = (last - first) / SECOND / PITCH.frame
    rate = frames / (stands.frames[last] - stands.frames[first])
    return rate, f"{rate:.0f}/s, {1000 * cpu / frames:.1f} ms of CPU"


def lockstep() -> Iterator[Row]:
    for one_process, layout in ((False, "eleven processes"), (True, "one process")):
        (ours, said), (empty, empty_said) = (_lockstep_pace(module, one_process) for module in (OURS, EMPTY))
        yield Row(f"ROS lock-step frames, {layout}", said, f"empty nodes {empty_said}", ours / empty, Target(least=0.7))


def real_time(duration: int = 30) -> Iterator[Row]:
    commands, frames = [topics.command(robot) for robot in ROBOTS], round(duration / PITCH.frame)
    with _match(OURS, False, [topics.STATE, *commands], duration=duration) as stands:
        cpu, clock = stands.cpu(), time.monotonic()
        stands.until(lambda: max(stands.frames) > duration * SECOND)
        cores = (stands.cpu() - cpu) / (time.monotonic() - clock)
    stamps = range(0, (frames + 2) * round(PITCH.frame * SECOND), round(PITCH.frame * SECOND))[2:]  # After kick-off.
    times = np.array([[sent.get(stamp, np.nan) for stamp in stamps] for sent in stands.sent.values()])
    states, answers = times[0], times[1:, :-1]
    on_time = (answers < states[1:]).all(axis=0) & (np.diff(states) < 2 * PITCH.frame)
    waits = np.nan_to_num(answers - states[:-1], nan=np.inf)
    median, tail = 1000 * np.percentile(waits, [50, 99], method="higher")
    what = f"ROS in real time, eleven processes, {duration} s: missed frames"
    yield Row(what, figure=int(np.sum(~on_time)), target=Target("{:.0f}", most=0))
    yield Row("their CPU time", figure=cores, target=Target("{:.2f} cores", most=0.5))
    yield Row("state to command, 99th percentile", f"median {median:.1f} ms", "", tail, Target("{:.1f} ms", most=10))
    yield Row("the largest node", figure=stands.memory, target=Target("{:.0f} MB", most=200))


def whole_match_in_real_time() -> Iterator[Row]:
    return real_time(600)


def first_launch() -> Iterator[Row]:
    """From the command to the end of a match of one second, by the clock."""
    if not (shutil.which("ros2") and shutil.which("colcon")):
        raise Unavailable("ros2 and colcon")
    launch = ("ros2", "launch", "swarm_soccer", "match.launch.py", "duration:=1", f"namespace:={_own_corner()}")
    with scratch() as folder:
        run("colcon", "build", "--paths", ROOT, folder=folder)
        cold = {"XDG_CACHE_HOME": str(folder / "cache"), "ROS_LOG_DIR": str(folder / "log")}
        cost = run("bash", "-c", '. install/local_setup.bash && exec "$@"', "-", *launch, variables=cold, folder=folder)
    if "compiling" not in cost.said:
        raise Unavailable("numba in the Python that runs colcon")
    yield Row("the first `ros2 launch`, by the clock", f"{cost.cpu:.0f} s of CPU", "", cost.clock, FIRST_START)
