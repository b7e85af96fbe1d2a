"""Converts between the referee's commands and our set pieces."""

from typing import Any

from soccer_brains.observation import Side
from soccer_brains.pitch import Restart
from soccer_bringup.backends.vsss.conversions import COLOURS, SIDES, flip_of
from soccer_bringup.backends.vsss.protocol import Colour, Foul
from soccer_sim.simulator import Simulator

FOULS = {Restart.KICK_OFF: Foul.KICKOFF, Restart.GOAL_KICK: Foul.GOAL_KICK, Restart.PENALTY: Foul.PENALTY_KICK}
RESTARTS = {foul: restart for restart, foul in FOULS.items()} | {Foul.FREE_KICK: Restart.PENALTY}  # On the same mark.
QUADRANTS = {(True, True): 1, (False, True): 2, (False, False): 3, (True, False): 4}  # By whether x and y are positive.


def restart_of(command: Any) -> tuple[Restart, Side]:
    """The set piece, and who takes it. A free ball counts as that of the side that attacks its half."""
    if command.foul == Foul.FREE_BALL:
        return Restart.FREE_BALL, Side.BLUE if command.quadrant in (1, 4) else Side.RED
    return RESTARTS[command.foul], SIDES.get(command.teamcolor, Side.BLUE)


def call_for(simulator: Simulator) -> tuple[Foul, Colour, int]:
    """The command, its colour and its quadrant for the set piece that has been awarded."""
    referee, scene = simulator.referee, simulator.scene
    if referee.restart in FOULS:
        return FOULS[referee.restart], COLOURS[Side(referee.restart_side)], 0
    x, y = scene.ball.position * flip_of(scene)
    return Foul.FREE_BALL, Colour.NONE, QUADRANTS[x >= 0.0, y >= 0.0]
