"""What the tests of imperfect senses share."""

import pytest

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.senses_file import load_senses
from soccer_brains.files.team_file import load_team
from soccer_sim.match import Match
from soccer_sim.scenario import Scenario

PITCH = load_pitch("aiwc")
BOTH = pytest.mark.parametrize("senses", ["camera", "onboard"])


def changed(name, **changes):
    senses = load_senses(name)
    for key, new in changes.items():
        setattr(senses, key, new)
    return senses


def new_match(senses, seed=1, duration=5, red="swarm", blue="coach"):
    return Match(load_team(red), load_team(blue), PITCH, seed, duration, senses)


def staged(senses, red="idle", **robots):
    """Open play among only those robots, each given as (x, y, heading)."""
    game = Scenario(red, senses=senses, fouls=False)
    game.only(*robots)
    for name, pose in robots.items():
        game.place(name, *pose)
    game.place_ball(0, -2.5)
    return game


def beliefs(game, name, seconds):
    """In each frame, the player's world and the true state that it decided in."""
    for _ in range(round(seconds / PITCH.frame)):
        truth = game.match.simulator.observation.copy()
        game.step()
        yield game.world(name), truth
