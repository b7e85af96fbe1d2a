"""What the launch files share: their arguments, checked before anything starts, and the nodes' processes."""

import atexit
import os
import signal
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ament_index_python import get_packages_with_prefixes
from launch.actions import DeclareLaunchArgument, LogInfo, OpaqueFunction, RegisterEventHandler, Shutdown
from launch.event_handlers import OnProcessIO, OnProcessStart
from launch.launch_description import LaunchDescription
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue
from ruamel.yaml import YAML

from soccer_brains.errors import BadInput
from soccer_brains.files.output import same_place
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.reader import config_folder
from soccer_brains.files.senses_file import load_senses
from soccer_brains.files.team_file import load_team
from soccer_brains.observation import Side, robot_name, robot_names
from soccer_brains.pitch import MAX_PLAYERS
from soccer_brains.team.lineup import Team, check_shirts
from soccer_bringup.messages import topics
from soccer_bringup.nodes.discovery import local_environment
from soccer_bringup.nodes.options import OPTIONS, checked, refuse_unknown, user_path
from soccer_bringup.nodes.outputs import READY_TO_RECORD, record_path, result_path
from soccer_bringup.nodes.parameters import read_params_file
from soccer_sim.viewer.server import Server

PACKAGE = "swarm_soccer"
SIMULATOR = ("seed", "duration", "lockstep", "speed", "wait", "paused")
VISUALISATION = ("viewer", "port", "markers", "rviz")
TEAMS = ("senses", "params_file", "one_process")
COMMON = ("pitch", "namespace", "stay", "network")
EVERYWHERE = ("outside", "respawn", "result", "record", "force", "use_sim_time")  # Every launch file has these.

Options = Mapping[str, Any]


def launch_file(
    path: str, arguments: Sequence[str], actions: Callable[[Options], list[Any]], **defaults: Any
) -> LaunchDescription:
    """A launch with those of OPTIONS as its arguments. `actions` gets their values, and may raise BadInput.

    `defaults` take the place of the options' own.
    """
    arguments, outermost = list(dict.fromkeys((*arguments, *EVERYWHERE))), _is_outermost(Path(path))
    if outermost:
        signal.signal(signal.SIGINT, lambda *_: os._exit(0))  # Nodes that have started end with the launch.

    def start(context: Any) -> list[Any]:
        try:
            if outermost:
                given = [word.partition(":=")[0] for word in context.argv if not word.startswith("launch-prefix")]
                refuse_unknown(given, arguments, "argument")
            options = {name: checked(name, context.launch_configurations[name]) for name in arguments}
            if "team" in options:
                side = options.get("side") or options["colour"].replace("yellow", "red")
                options[side] = options["team"]
            _check_files(options)
            if options.get("params_file"):
                options["params_file"] = _checked_params_file(options)
            nodes = actions(options)
            started = RegisterEventHandler(OnProcessStart(target_action=nodes[-1], on_start=_leave_ctrl_c_to_launch))
            return [started] * outermost + (_recorded(options, nodes) if options["record"] else nodes)
        except BadInput as error:
            print(f"{Path(path).name}: {error}", file=sys.stderr, flush=True)
            os._exit(2)  # Launch would turn an exception into status 1, or into a traceback.

    declarations = [
        DeclareLaunchArgument(
            name,
            default_value=str(defaults.get(name, OPTIONS[name].default)).lower(),
            description=OPTIONS[name].meaning,
        )
        for name in arguments
    ]
    return LaunchDescription([*declarations, OpaqueFunction(function=start)])


def _is_outermost(path: Path) -> bool:
    """Whether the command line names this very file, and not a user's file that includes it."""
    by_package = {PACKAGE, path.name} <= set(sys.argv)
    return by_package or any(os.path.isfile(word) and path.samefile(word) for word in sys.argv)


def _leave_ctrl_c_to_launch(event: Any, context: Any) -> None:
    """Launch gets SIGINT through a pipe. A KeyboardInterrupt could abort an action, and launch would never end."""
    signal.signal(signal.SIGINT, lambda *_: None)


def _check_files(options: Options) -> None:
    load_senses(options.get("senses", "perfect"), load_pitch(options.get("pitch", "aiwc")))
    _teams(options)
    result, record = result_path(options["result"], options["force"]), record_path(options["record"], options["force"])
    if result and record and same_place(result, record):
        raise BadInput(f"record: {record} is the result's file too")


def _recorded(options: Options, actions: list[Any]) -> list[Any]:
    """The recorder, and then the actions once it listens, so that it misses nothing. They go on if it fails later."""
    waiting = list(actions)

    def start(event: Any) -> list[Any]:
        if READY_TO_RECORD.encode() not in event.text:
            return []
        ready, waiting[:] = list(waiting), []
        return ready

    recorder = process(options, ["recorder"], "recorder", on_exit=lambda *ended: end_launch(*ended) if waiting else [])
    return [RegisterEventHandler(OnProcessIO(target_action=recorder, on_stdout=start)), recorder]


def _teams(options: Options) -> dict[Side, Team]:
    """The teams that the launch starts."""
    return {side: load_team(options[side.name.lower()]) for side in Side if side.name.lower() in options}


def _checked_params_file(options: Options) -> str:
    """A file with the checked values, since ROS's own parser would read the user's by other rules."""
    players = load_pitch(options["pitch"]).players if "pitch" in options else MAX_PLAYERS
    teams = {robot_name(side, shirt): team for side, team in _teams(options).items() for shirt in range(players)}
    found = read_params_file(user_path(options["params_file"]), options, teams, topics.node_names(players))
    found |= {topics.bridge(robot): dict(values) for robot, values in found.items()}
    blocks = {f"/**/{node}": {"ros__parameters": values} for node, values in found.items() if values}
    if not blocks:
        return ""
    with tempfile.NamedTemporaryFile("w", prefix="swarm_soccer-", suffix=".yaml", delete=False) as file:
        YAML(typ="safe").dump(blocks, file)
    atexit.register(os.unlink, file.name)
    return file.name


def team_nodes(options: Options, side: Side) -> list[str]:
    """The names of that side's players, and of its coach if it has one."""
    team, pitch = load_team(options[side.name.lower()]), load_pitch(options["pitch"])
    check_shirts([team], pitch)
    return [robot_name(side, shirt) for shirt in range(pitch.players)] + [topics.coach_name(side)] * team.coached


def outside_robots(options: Options, nodes: Sequence[str]) -> list[str]:
    """The robots among those nodes that `outside` names, by themselves or by their side."""
    robots = [node for node in nodes if node in robot_names(MAX_PLAYERS)]
    names = {robot: {robot, robot.partition("_")[0]} for robot in robots}
    given, known = set(filter(None, options["outside"].split(","))), set().union(*names.values())
    if unknown := sorted(given - known):
        raise BadInput(f"outside: {unknown[0]}: not played by this launch (choose from {', '.join(sorted(known))})")
    return [robot for robot in robots if names[robot] & given]


def processes(options: Options, nodes: Sequence[str]) -> list[Node]:
    """A process for each node, or one for them all. Each outside robot gets a bridge in place of its player."""
    outside = outside_robots(options, nodes)
    members, bridges = [node for node in nodes if node not in outside], list(map(topics.bridge, outside))
    whole_match, restarts = "simulator" in nodes, options["respawn"]
    if options.get("one_process"):
        nodes = members + bridges
        return [process(options, nodes, "match") if whole_match else _respawning(options, nodes, "team", restarts)]
    return [
        process(options, [node], node)
        if node == "simulator"
        else _respawning(options, [node], node, restarts, placeholder=whole_match and node in members)
        for node in members + bridges
    ]


def _respawning(options: Options, nodes: Sequence[str], label: str, restarts: int, placeholder: bool = False) -> Node:
    """A process that is started again that often if it fails. After that, kick-off need not wait for it."""

    def on_exit(event: Any, context: Any) -> list[Any]:
        if not event.returncode or context.is_shutdown:
            return []
        if restarts:
            notice = f"starting {label} again ({options['respawn'] - restarts + 1} of {options['respawn']})"
            return [LogInfo(msg=notice), _respawning(options, nodes, label, restarts - 1, placeholder)]
        return [process(options, [topics.placeholder(label)], topics.placeholder(label))] if placeholder else []

    return process(options, nodes, label, on_exit=on_exit)


def process(options: Options, nodes: Sequence[str], label: str, **more: Any) -> Node:
    """Those nodes in one process. The launch ends with the simulator's. `more` is for launch's `Node`."""
    parameters = {name: ParameterValue(given, value_type=type(given)) for name, given in options.items()}
    del parameters["use_sim_time"]  # Nodes take their time from the frames, and /clock would only wake them.
    files = [Path(options["params_file"])] if options.get("params_file") else []
    return Node(
        package=PACKAGE,
        executable="soccer_node",
        exec_name=label,
        namespace=options["namespace"] or None,
        arguments=[*nodes, f"--launch={os.getpid()}", *["--network"] * options["network"]],
        parameters=[parameters, *files],
        # Signals wait until the program is ready for them: Python's start-up would answer with a traceback.
        prefix=["env --block-signal=INT,TERM ", LaunchConfiguration("launch-prefix", default="")],
        output="screen",
        **({"on_exit": end_launch} if "simulator" in nodes else {}) | more,
    )


def end_launch(event: Any, context: Any) -> list[Any]:
    """The `on_exit` of a process that the launch cannot go on without."""
    if context.is_shutdown:
        return []
    if event.returncode:
        raise RuntimeError(f"{event.process_name} failed with status {event.returncode}")
    return [Shutdown(reason=f"{event.process_name} has finished")]


def visualisers(options: Options) -> list[Node]:
    """The live page, TF and markers, apart from the match so that they never slow it; and RViz."""
    if options["viewer"] and options["port"]:
        Server(lambda: None, options["port"]).close()  # Refuse a port that is taken.
    nodes = ["viewer"] * options["viewer"] + ["markers"] * (options["markers"] or options["rviz"])
    actions = [process(options, nodes, "visualisers")] if nodes else []
    if options["rviz"]:
        if "rviz2" not in get_packages_with_prefixes():
            raise BadInput("rviz: the package rviz2 is not installed")
        rviz = Node(
            package="rviz2",
            executable="rviz2",
            namespace=options["namespace"] or None,
            arguments=["-d", str(config_folder() / "match.rviz")],
            parameters=[{"use_sim_time": options["use_sim_time"]}],
            remappings=[(f"/{name}", name) for name in ("tf", "tf_static", "clock")],
            additional_env=None if options["network"] else local_environment(),
        )
        actions.append(rviz)
    return actions
