"""Changes to a simulated match that its services ask for, so that a test or an operator can begin anywhere."""

from collections.abc import Mapping, Sequence
from typing import Any

from soccer_brains.errors import BadInput
from soccer_brains.geometry import Vec, dot
from soccer_brains.observation import NOBODY, Side, robot_names
from soccer_brains.pitch import Restart
from soccer_bringup.messages import topics
from soccer_sim.physics.scene import Scene, place_ball, place_robot
from soccer_sim.rules.referee import award, play_on, resume
from soccer_sim.simulator import Simulator


def place_bodies(scene: Scene, poses: Mapping[str, Sequence[float]]) -> None:
    """Placing the ball ends a set piece."""
    for name, (x, y, third) in poses.items():
        if name == topics.BALL:
            place_ball(scene, Vec(x, y), third)
            play_on(scene)
        else:
            place_robot(scene, scene.bodies[robot_names(scene.pitch.players).index(name)], Vec(x, y), third)


def set_velocity(scene: Scene, name: str, velocity: Vec, climb: float, spin: float) -> None:
    """A robot keeps only the part of the velocity along which its wheels roll."""
    if name == topics.BALL:
        scene.ball.velocity, scene.ball.climb = velocity, climb
    else:
        body = scene.bodies[robot_names(scene.pitch.players).index(name)]
        body.speed, body.spin = dot(velocity, body.facing), spin


def set_out(simulator: Simulator, restart: Restart, side: Side, flank: float = 1.0) -> None:
    """Award a set piece, and put the ball and the robots down for it at once."""
    award(simulator.referee, simulator.scene, restart, side)
    simulator.referee.restart_flank = flank
    resume(simulator.referee, simulator.scene)


def set_game(simulator: Simulator, changes: Mapping[str, Any]) -> None:
    """Set any of `red_goals`, `blue_goals`, `half` and `clock`. Another half begins with its kick-off."""
    game, frame_time, frames = simulator.scene.game, simulator.scene.pitch.frame, simulator.referee.frames
    half_time, frame = max(frames // 2, 1), game.frame
    if "clock" in changes:
        frame = round(changes["clock"] / frame_time)
    elif changes.get("half", game.half) != game.half:
        frame = half_time * (changes["half"] - 1)
    half = 1 if frame < half_time else 2
    if frame >= frames:
        raise BadInput(f"set_game: clock: must be under the match's duration of {frames * frame_time:g} s")
    if "clock" in changes and changes.get("half", half) != half:
        raise BadInput(f"set_game: half: the second half begins when the clock is at {half_time * frame_time:g} s")
    game.red_goals = changes.get("red_goals", game.red_goals)
    game.blue_goals = changes.get("blue_goals", game.blue_goals)
    if frame != game.frame:
        shift = (frame - game.frame) * frame_time
        game.frame, game.clock = frame, frame * frame_time
        simulator.referee.pusher = NOBODY
        simulator.statistics.shot_ends += shift
        if half != game.half:
            set_out(simulator, Restart.KICK_OFF, Side(half - 1))
