"""Makes nodes by name and spins them."""

import gc
import inspect
import logging
import pkgutil
import re
import threading
from collections.abc import Sequence
from typing import Any

import rclpy
from rclpy.exceptions import ParameterException
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions

from soccer_brains.errors import BadInput, suggestion
from soccer_brains.files.team_file import load_team
from soccer_brains.observation import Side
from soccer_bringup import backends
from soccer_bringup.messages import topics
from soccer_bringup.nodes.base import SoccerNode
from soccer_bringup.nodes.options import LAUNCH_ONLY, OPTIONS, refuse_unknown
from soccer_bringup.nodes.shutdown import ShutdownThread

MEMBER = r"(red|blue)_([1-9]?\d|coach)"
OBSERVERS = {
    "viewer": "viewer:ViewerNode",
    "markers": "markers:MarkersNode",
    "recorder": "recorder:RecorderNode",
    "result_writer": "result:ResultNode",
}


def new_node(name: str, **arguments: Any) -> SoccerNode:
    """Each kind is imported on use, since they need different packages."""
    if member := re.fullmatch(MEMBER, name):
        from soccer_bringup.nodes.player import CoachNode, PlayerNode

        side = Side[member[1].upper()]
        return CoachNode(side, **arguments) if member[2] == "coach" else PlayerNode(side, int(member[2]), **arguments)
    if outside := re.fullmatch(topics.bridge(r"(red|blue)_([1-9]?\d)"), name):
        from soccer_bringup.nodes.bridge import BridgeNode

        return BridgeNode(Side[outside[1].upper()], int(outside[2]), **arguments)
    if absent := re.fullmatch(topics.placeholder(f"({MEMBER})"), name):
        from soccer_bringup.nodes.placeholder import PlaceholderNode

        return PlaceholderNode(Side[absent[2].upper()], absent[1], **arguments)
    if kind := backends.node_class(name):
        from soccer_bringup.nodes.match import Backend, MatchNode

        return MatchNode(kind, **arguments) if issubclass(kind, Backend) else kind(**arguments)
    if name in OBSERVERS:
        return pkgutil.resolve_name(f"soccer_bringup.nodes.{OBSERVERS[name]}")(**arguments)
    raise BadInput(f"{name}: not a node{suggestion(name, topics.node_names(5))}")


def check_parameters(nodes: Sequence[SoccerNode]) -> None:
    """Refuse a parameter that no node of the match has, which ROS would pass over in silence."""
    given = {name: each for node in nodes for name, each in node.given.items()}
    known = {name for node in nodes for name in node.declared} | (OPTIONS.keys() - LAUNCH_ONLY)
    if given.keys() - known:  # One parameter file may serve all the nodes.
        for side in ("red", "blue"):
            known.update(load_team(str(given.get(side) or OPTIONS[side].default)).declared())
    if misplaced := [name for name in LAUNCH_ONLY if name in given and name not in known]:
        raise BadInput(f"{misplaced[0]}: only a launch file takes it; a node's team is red:= or blue:=")
    refuse_unknown(given, known, "parameter")


def host(names: Sequence[str], shutdown: ShutdownThread) -> None:
    """Run those nodes until the first of them has finished, or `shutdown` stops them."""
    notices = logging.getLogger("soccer_brains")  # It reports compilation.
    notices.addHandler(logging.StreamHandler())
    notices.setLevel(logging.INFO)
    try:
        rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    except RuntimeError as error:
        raise BadInput(f"--ros-args: {str(error).partition(', at /')[0]}") from None  # The rest is rcl's source lines.
    refuse_unknown(names, names, "node")
    try:
        nodes = [new_node(name) for name in names]
    except ParameterException as error:  # One of ROS's own.
        raise BadInput(f"--ros-args: {error}") from None
    if not shutdown.launch:  # A launch has checked them, and gives every node all its arguments.
        check_parameters(nodes)
    executor, stopped = SingleThreadedExecutor(), threading.Event()
    for node in nodes:
        executor.add_node(node)
    shutdown.stop = nodes[0].create_guard_condition(stopped.set).trigger
    inspect.stack()  # This warms up the logger, whose first call to it takes most of a frame.
    gc.freeze()  # Or each full collection would walk all that was imported, and miss a frame.
    try:
        while not stopped.is_set() and not nodes[0].finished:
            executor.spin_once()
    finally:
        shutdown.stop = stopped.set
        for node in nodes:
            node.close()
        rclpy.shutdown()
