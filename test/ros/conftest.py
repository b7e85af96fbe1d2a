"""Nodes on real rclpy: on this machine only, in a domain and a namespace of their own."""

import contextlib
import itertools
import os
import shutil
import signal
import subprocess
import time

import pytest

from soccer_bringup.nodes.discovery import local_environment

NUMBERS = itertools.count()
LONGEST_WAIT = 240  # Seconds: only so that a fault cannot hang the tests.


@pytest.fixture(scope="session")
def ros(tmp_path_factory):
    rclpy = pytest.importorskip("rclpy", reason="rclpy is not installed; `make test` fetches it where it can")
    own = {"ROS_DOMAIN_ID": str(60 + os.getpid() % 40), "ROS_LOG_DIR": str(tmp_path_factory.mktemp("log"))}
    with pytest.MonkeyPatch.context() as patch:
        for name, value in (local_environment() | own).items():
            patch.setenv(name, value)
        rclpy.init(args=[], signal_handler_options=rclpy.SignalHandlerOptions.NO)
        yield rclpy
        rclpy.shutdown()


@pytest.fixture(scope="session")
def full_ros():
    """For tests that would take too long under emulation."""
    if not shutil.which("ros2"):
        pytest.skip("this slow test is kept for a full ROS 2")


@pytest.fixture(scope="session")
def small_pitch(tmp_path_factory):
    path = tmp_path_factory.mktemp("pitch") / "two a side.yaml"
    path.write_text("players: 2\n")
    return str(path)


@pytest.fixture
def start(ros, tmp_path):
    """Starts a program in a process group of its own, and kills what is left of the group after the test."""
    programs = []

    def start(*command, **options):
        programs.append(Program(command, tmp_path / f"output {len(programs)}", **options))
        return programs[-1]

    yield start
    for program in programs:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(program.pid, signal.SIGKILL)
        program.wait()


class Program(subprocess.Popen):
    def __init__(self, command, log, **options):
        self._log = log
        with log.open("w") as file:
            pipes = {"stdin": subprocess.DEVNULL, "stdout": file, "stderr": file}
            super().__init__(list(map(str, command)), start_new_session=True, **(pipes | options))

    @property
    def output(self):
        return self._log.read_text()

    def ends(self, status=0):
        """Wait for an end with that status and no traceback, and give the output."""
        assert self.wait(LONGEST_WAIT) == status, self.output
        assert "Traceback" not in self.output and "process has died" not in self.output, self.output
        return self.output


@pytest.fixture
def harness(ros, small_pitch):
    harness = Harness(ros, small_pitch)
    yield harness
    for node in list(harness.executor.get_nodes()):
        harness.remove(node)
    harness.executor.shutdown()


class Harness:
    """Nodes in this process, and a user's node that talks to them, or to others, over topics and services."""

    def __init__(self, rclpy, pitch):
        from rcl_interfaces.msg import Log
        from rclpy.executors import SingleThreadedExecutor

        self.rclpy, self.pitch, self.executor = rclpy, pitch, SingleThreadedExecutor()
        self.namespace = f"test_{os.getpid()}_{next(NUMBERS)}"
        self.user = rclpy.create_node("user", namespace=self.namespace, start_parameter_services=False)
        self.executor.add_node(self.user)
        self._log, self._ends = [], {}
        qos = rclpy.qos.QoSProfile(depth=1000, durability=rclpy.qos.DurabilityPolicy.TRANSIENT_LOCAL)
        self.user.create_subscription(Log, "/rosout", self._log.append, qos)

    def add(self, name, remap=(), **parameters):
        from soccer_bringup.process.host import new_node

        overrides = [
            self.rclpy.Parameter(key, value=each) for key, each in ({"pitch": self.pitch} | parameters).items()
        ]
        rules = ["--ros-args", *(word for rule in remap for word in ("-r", rule))]
        node = new_node(name, namespace=self.namespace, parameter_overrides=overrides, cli_args=rules)
        self.executor.add_node(node)
        return node

    def remove(self, node):
        """As if it had been killed: it says no goodbye."""
        self.executor.remove_node(node)
        if hasattr(node, "server"):
            node.server.close()
        node.destroy_node()

    def until(self, condition):
        deadline = time.monotonic() + LONGEST_WAIT
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting; the log says {[each.msg for each in self._log]}"
            self.executor.spin_once(timeout_sec=0.05)

    def said(self, words):
        """What this namespace's nodes have logged with those words, in which `NODE]: ` picks one node."""
        ours = [each for each in self._log if each.name.startswith(f"{self.namespace}.")]
        return [each.msg for each in ours if words in f"{each.name}]: {each.msg}"]

    def settled(self, warning, all_clear):
        return len(self.said(warning)) == len(self.said(all_clear))

    def hear(self, topic):
        """A list that fills with the topic's messages."""
        from soccer_bringup.nodes.base import message_class, qos_profile

        heard = []
        self.user.create_subscription(message_class(topic.type), topic.name, heard.append, qos_profile(topic, 1000))
        self.until(lambda: self.user.count_publishers(topic.name))
        return heard

    def send(self, topic, message):
        if topic not in self._ends:
            self._ends[topic] = self.user.create_publisher(type(message), topic.name, 10)
            self.until(self._ends[topic].get_subscription_count)
        self._ends[topic].publish(message)

    def call(self, service, kind=None, **request):
        from std_srvs.srv import Trigger

        kind = kind or Trigger
        if service not in self._ends:
            self._ends[service] = self.user.create_client(kind, service)
            self.until(self._ends[service].service_is_ready)
        reply = self._ends[service].call_async(kind.Request(**request))
        self.until(reply.done)
        return reply.result()

    def set(self, service, **values):
        """Call a service that takes named values: `place`, or a node's `set_parameters_atomically`."""
        from rcl_interfaces.srv import SetParametersAtomically

        named = [self.rclpy.Parameter(name, value=each).to_parameter_msg() for name, each in values.items()]
        return self.call(service, SetParametersAtomically, parameters=named).result
