"""One team, started before or after the simulator that it is to play in."""

from soccer_brains.observation import Side
from soccer_bringup.launching.common import COMMON, TEAMS, launch_file, process, processes, team_nodes


def actions(options):
    writers = [process(options, ["result_writer"], "result_writer")] if options["result"] else []
    return writers + processes(options, team_nodes(options, Side[options["side"].upper()]))


def generate_launch_description():
    return launch_file(__file__, ("team", "side", *TEAMS, *COMMON), actions)
