"""Real robots: the hardware's node, its brake, and a player for each robot that the hardware file drives."""

import os
import signal
from contextlib import suppress

from launch.actions import RegisterEventHandler
from launch.event_handlers import OnShutdown

from soccer_brains.observation import Side
from soccer_bringup.backends.hardware.file import load_hardware
from soccer_bringup.backends.hardware.radios import check_network
from soccer_bringup.launching.common import (
    VISUALISATION,
    end_launch,
    launch_file,
    process,
    processes,
    team_nodes,
    visualisers,
)
from soccer_sim.viewer.local_server import LocalRequest, LocalServer

ARGUMENTS = ("hardware", "red", "blue", "duration", "params_file", "one_process", "namespace", "stay", "network")


def terminate(node):
    """A launch in a terminal takes any SIGINT for a Ctrl-C that its nodes have had too, and lets them run for 5 s."""
    if node.return_code is None and "pid" in (node.process_details or {}):
        with suppress(ProcessLookupError):
            os.kill(node.process_details["pid"], signal.SIGTERM)


def actions(options):
    hardware = load_hardware(options["hardware"])
    check_network(hardware.driven, options["network"], "network:=true")
    LocalServer(LocalRequest, options["operator_port"], "operator_port").close()  # Refuse a port that is taken.
    options = {**options, "pitch": hardware.pitch_name}
    driven = {robot.name for robot in hardware.driven}
    members = [node for side in hardware.driven_sides for node in team_nodes(options, Side(side))]
    players = [node for node in members if node in driven or node.endswith("coach")]
    guards = [process(options, [node], node, on_exit=end_launch) for node in ("robots", "brake")]
    stop_at_once = RegisterEventHandler(OnShutdown(on_shutdown=lambda *_: terminate(guards[0])))
    return [stop_at_once, *guards, *processes(options, players), *visualisers(options)]


def generate_launch_description():
    # A robot that has halted must not drive off again by itself, since someone may be reaching for it.
    return launch_file(__file__, (*ARGUMENTS, "operator_port", *VISUALISATION), actions, respawn=0)
