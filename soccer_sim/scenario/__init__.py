"""Scenario tests: put robots and ball down, play, and assert what must hold always or eventually."""

from soccer_brains.observation import Phase
from soccer_brains.pitch import Restart
from soccer_sim.physics.scene import Call
from soccer_sim.scenario.checks import Scenario, ScenarioFailed

__all__ = ["Call", "Phase", "Restart", "Scenario", "ScenarioFailed"]
