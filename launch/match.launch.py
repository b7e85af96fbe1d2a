"""A whole match: the simulator and both teams."""

from soccer_brains.observation import Side
from soccer_bringup.launching.common import (
    COMMON,
    SIMULATOR,
    TEAMS,
    VISUALISATION,
    launch_file,
    processes,
    team_nodes,
    visualisers,
)


def actions(options):
    nodes = ["simulator", *team_nodes(options, Side.RED), *team_nodes(options, Side.BLUE)]
    return processes(options, nodes) + visualisers(options)


def generate_launch_description():
    return launch_file(__file__, ("red", "blue", *SIMULATOR, *TEAMS, *COMMON, *VISUALISATION), actions)
