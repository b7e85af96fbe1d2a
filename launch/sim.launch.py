"""The simulator alone. It kicks off when team.launch.py has brought both teams."""

from soccer_bringup.launching.common import COMMON, SIMULATOR, WATCHING, launch_file, processes, watchers


def actions(options):
    return processes(options, ["simulator"]) + watchers(options)


def generate_launch_description():
    return launch_file(__file__, (*SIMULATOR, *COMMON, *WATCHING), actions)
