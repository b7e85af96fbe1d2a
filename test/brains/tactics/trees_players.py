"""What the tests of decision trees share."""

from dataclasses import replace

from soccer_brains.files.team_file import load_team
from soccer_brains.files.trees_file import TREES_FILE, check

TEAM = load_team("trees")
SHIPPED = TREES_FILE.load()


def team_with(**changes):
    return replace(TEAM, formation=1, data={"trees": check(changes)})


def task_of(scenario, robot):
    return scenario.player(robot).intent.why.partition(":")[0]
