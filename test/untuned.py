"""`adaptive` for the tests of its mechanisms, which no tuning of the shipped team should change."""

from soccer_brains.files.team_file import with_parameters
from soccer_brains.team.lineup import Team

SKILLS = {
    "aiming_time": 0,
    "shot_tolerance": 0.015,
    "pass_tolerance": 0.015,
    "haste": 0.05,
    "braking": 0.85,
}


def adaptive(**changes):
    return with_parameters(Team("untuned", "adaptive", "predictive"), SKILLS | changes, "test")
