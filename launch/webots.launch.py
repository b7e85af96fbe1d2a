"""A whole match in Webots, on the same topics as match.launch.py."""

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
from soccer_bringup.launching.webots import webots


def actions(options):
    players = [*team_nodes(options, Side.RED), *team_nodes(options, Side.BLUE)]
    return webots(options) + processes(options, players) + visualisers(options)


def generate_launch_description():
    arguments = ("red", "blue", "gui", "webots_port", *SIMULATOR, *TEAMS, *COMMON, *VISUALISATION)
    return launch_file(__file__, arguments, actions)
