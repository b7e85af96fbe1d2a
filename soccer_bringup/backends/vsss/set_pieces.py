"""Converts between the referee's commands and our set pieces, and between placements and our spots."""

from itertools import combinations, product
from typing import Any

from soccer_brains.geometry import within
from soccer_brains.native.rng import uniform
from soccer_brains.observation import Side, attack_direction
from soccer_brains.pitch import Pitch, Restart, Spot
from soccer_brains.restarts import SetPiece, choose_spots, default_spot, flipped, has_restart
from soccer_bringup.backends.vsss.conversions import COLOURS, SIDES, flip_of, spot_of
from soccer_bringup.backends.vsss.protocol import Colour, Foul, RefereeCommand
from soccer_sim.rules.referee import awarded, give_spots
from soccer_sim.simulator import Simulator

FOULS = {Restart.KICK_OFF: Foul.KICKOFF, Restart.GOAL_KICK: Foul.GOAL_KICK, Restart.PENALTY: Foul.PENALTY_KICK}
RESTARTS = {foul: restart for restart, foul in FOULS.items()} | {Foul.FREE_KICK: Restart.PENALTY}  # On the same mark.
MARGIN = 0.001  # The referee compares distances in single precision, in m.
QUADRANTS = {(True, True): 1, (False, True): 2, (False, False): 3, (True, False): 4}  # By whether x and y are positive.


def restart_of(command: Any) -> tuple[Restart, Side]:
    """The set piece, and who takes it. A free ball counts as that of the side that attacks its half."""
    if command.foul == Foul.FREE_BALL:
        return Restart.FREE_BALL, Side.BLUE if command.quadrant in (1, 4) else Side.RED
    return RESTARTS[command.foul], SIDES.get(command.teamcolor, Side.BLUE)


def command_for(simulator: Simulator) -> Any:
    """The referee's command for the set piece that has been awarded."""
    referee, scene = simulator.referee, simulator.scene
    if referee.restart in FOULS:
        return RefereeCommand(foul=FOULS[referee.restart], teamcolor=COLOURS[Side(referee.restart_side)])
    x, y = scene.ball.position * flip_of(scene)
    return RefereeCommand(foul=Foul.FREE_BALL, teamcolor=Colour.NONE, quadrant=QUADRANTS[x >= 0.0, y >= 0.0])


def chosen_spots(simulator: Simulator, side: Side, command: Any) -> list[Spot]:
    """The team's spots for that set piece, by shirt and in the league's coordinates.

    A choice that would halt the referee, by coming too near the opponents' defaults, gives way to the team's own.
    """
    scene, placer, (restart, taker) = simulator.scene, simulator.referee.placers[side], restart_of(command)
    pitch, shirts, flip = scene.pitch, range(scene.pitch.players), flip_of(scene)
    if not pitch.rules.placement_gap or not has_restart(pitch, restart):
        return []
    flank = scene.ball.position.y
    if restart == Restart.FREE_BALL:
        flank = flip if command.quadrant in (1, 2) else -flip
    piece = SetPiece(restart, taker, scene.game.half, flank)
    choose_spots(placer, pitch, piece, side, scene.game.clock, uniform(scene.rng))
    spots = list(placer.spots)
    flanks = (1.0, -1.0) if restart == Restart.GOAL_KICK else (flank,)  # The referee picks a goal kick's at random.
    theirs = [default_spot(pitch, piece._replace(flank=each), 1 - side, shirt) for each in flanks for shirt in shirts]
    pairs = [*combinations(spots, 2), *product(spots, theirs)]
    if any(within(a.position, b.position, pitch.rules.placement_gap + MARGIN) for a, b in pairs):
        spots = [default_spot(pitch, piece, side, shirt) for shirt in shirts]
    return [flipped(spot, flip) for spot in spots]


def take_placement(simulator: Simulator, side: Side, placed: Any) -> None:
    """Give our referee a team's spots. A robot that is left out, or put off the pitch, has its default."""
    pitch, piece = simulator.scene.pitch, awarded(simulator.referee, simulator.scene)
    spots = [default_spot(pitch, piece, side, shirt) for shirt in range(pitch.players)]
    for robot in placed.robots:
        if robot.robot_id < pitch.players and _on_pitch(pitch, abs(robot.x), abs(robot.y)):
            spots[robot.robot_id] = spot_of(robot, attack_direction(pitch, Side.BLUE, piece.half))
    give_spots(simulator.referee, side, spots)


def _on_pitch(pitch: Pitch, x: float, y: float) -> bool:
    return y < pitch.width / 2 and x < pitch.length / 2 + (pitch.goal.depth if y < pitch.goal.width / 2 else 0.0)
