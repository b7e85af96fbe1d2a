"""Real robots: the hardware's node, its brake, and a player for each robot that the hardware file drives."""

from launch.actions import Shutdown

from soccer_brains.observation import Side
from soccer_bringup.hardware.file import load_hardware
from soccer_bringup.ros.launching import WATCHING, launch_file, process, processes, team_nodes, watchers

ARGUMENTS = ("hardware", "red", "blue", "duration", "params_file", "one_process", "namespace", "stay", "network")


def end_launch(event, context):
    if event.returncode and not context.is_shutdown:
        raise RuntimeError(f"a node that guards the robots failed with status {event.returncode}")
    return [] if context.is_shutdown else [Shutdown(reason="the robots have stopped")]


def actions(options):
    hardware = load_hardware(options["hardware"])
    options = {**options, "pitch": hardware.pitch_name}
    driven = {robot.name for robot in hardware.driven}
    members = [node for side in hardware.driven_sides for node in team_nodes(options, Side(side))]
    players = [node for node in members if node in driven or node.endswith("coach")]
    # A launch that is interrupted alone would otherwise leave these driving for 5 s.
    guards = [process(options, [node], node, on_exit=end_launch, sigterm_timeout="0") for node in ("robots", "brake")]
    return guards + processes(options, players) + watchers(options)


def generate_launch_description():
    return launch_file(__file__, (*ARGUMENTS, *WATCHING), actions)
