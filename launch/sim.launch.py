"""The simulator alone. It kicks off when team.launch.py has brought both teams."""

from soccer_bringup.launching.common import COMMON, SIMULATOR, VISUALISATION, launch_file, processes, visualisers


def actions(options):
    return processes(options, ["simulator"]) + visualisers(options)


def generate_launch_description():
    return launch_file(__file__, (*SIMULATOR, "senses", *COMMON, *VISUALISATION), actions)
