"""The simulator alone. It kicks off when team.launch.py has brought both teams."""

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.observation import robot_names
from soccer_bringup.launching.common import (
    COMMON,
    SIMULATOR,
    VISUALISATION,
    launch_file,
    outside_robots,
    processes,
    visualisers,
)


def actions(options):
    outside = outside_robots(options, robot_names(load_pitch(options["pitch"]).players))
    return processes(options, ["simulator", *outside]) + visualisers(options)


def generate_launch_description():
    return launch_file(__file__, (*SIMULATOR, "senses", *COMMON, *VISUALISATION), actions)
