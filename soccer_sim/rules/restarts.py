"""Setting out a set piece."""

from soccer_brains.geometry import Vec, distance
from soccer_brains.native import Slots, append
from soccer_brains.native.rng import normal, uniform
from soccer_brains.observation import Phase
from soccer_brains.pitch import Restart, Spot, in_our_area
from soccer_brains.restarts import Placer, SetPiece, ball_spot, choose_spots, default_spot
from soccer_sim.physics.scene import Body, Call, Event, Scene, place_ball, place_robot, towards

MISPLACEMENT = 0.1  # In radii of the ball.

# The phase and the call of each `Restart` have its name, but a corner in one's own half is a corner too.
_NAMES = [restart.name.removeprefix("OWN_") for restart in Restart]
PHASES, CALLS = tuple(Phase[name] for name in _NAMES), tuple(Call[name] for name in _NAMES)


def set_out(scene: Scene, piece: SetPiece, placers: Slots[Placer]) -> None:
    """Place the ball and all robots, and start the set piece. `placers` are by side."""
    pitch = scene.pitch
    chosen = pitch.rules.placement_gap > 0.0 and _take_placements(scene, piece, placers)
    for body in scene.bodies:
        spot = _chosen_spot(placers, body) if chosen else default_spot(pitch, piece, body.side, body.shirt)
        place_robot(scene, body, spot.position, spot.heading)
    for placer in placers:
        placer.spots.count = 0
    if chosen and piece.restart == Restart.GOAL_KICK:
        piece = SetPiece(piece.restart, piece.side, piece.half, _keepers_flank(scene, piece))
    place_ball(scene, ball_spot(pitch, piece), 0.0)
    if not pitch.builds[pitch.layouts[piece.restart].taker].kicks:  # Else every seed would give the same match.
        scene.ball.position += Vec(0.0, MISPLACEMENT * pitch.ball.radius * normal(scene.rng))
    announce(scene, piece.restart, piece.side)


def announce(scene: Scene, restart: Restart, side: int) -> None:
    """Start that side's set piece. Where all may move, its taker is whoever stands nearest to the ball."""
    game, pitch, ball = scene.game, scene.pitch, scene.ball.position
    game.phase, game.taker = PHASES[restart.value], side * pitch.players + pitch.layouts[restart].taker
    for body in scene.bodies:
        nearer = distance(body.position, ball) < distance(scene.bodies[game.taker].position, ball)
        if pitch.rules.all_move and body.side == side and nearer:
            game.taker = body.index
    for body in scene.bodies:
        body.active = pitch.rules.all_move or body.index == game.taker
    append(scene.events, Event(CALLS[restart.value], side, scene.bodies[game.taker].shirt))


def _take_placements(scene: Scene, piece: SetPiece, placers: Slots[Placer]) -> bool:
    """Ask each team that has given no spots yet. If any two robots would collide, neither team's spots count."""
    for side, placer in enumerate(placers):
        if len(placer.spots) != scene.pitch.players:
            choose_spots(placer, scene.pitch, piece, side, scene.game.clock, uniform(scene.rng))
    for body in scene.bodies:
        for other in range(body.index):
            gap = distance(_chosen_spot(placers, body).position, _chosen_spot(placers, scene.bodies[other]).position)
            if not gap > scene.pitch.rules.placement_gap:
                append(scene.events, Event(Call.PLACEMENT_REFUSED))
                return False
    return True


def _chosen_spot(placers: Slots[Placer], body: Body) -> Spot:
    return placers[body.side].spots[body.shirt]


def _keepers_flank(scene: Scene, piece: SetPiece) -> float:
    """The flank of the robot that the taking side has put in its own area, whatever its shirt."""
    flank = piece.flank
    for body in scene.bodies:
        if body.side == piece.side and in_our_area(scene.pitch, body.position * towards(scene, body.side), 0.0):
            flank = 1.0 if body.position.y >= 0.0 else -1.0
    return flank
