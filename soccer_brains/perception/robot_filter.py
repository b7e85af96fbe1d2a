"""An alpha-beta filter for each robot. It predicts ours from their commands, and theirs at constant speed."""

import math
from typing import NamedTuple

from soccer_brains.geometry import NEVER, TINY, Vec, clamp, distance, dot, polar, wrapped
from soccer_brains.native import value
from soccer_brains.observation import Command, Game, RobotState, has_bit, shirt_of
from soccer_brains.perception.belief import Belief, Inputs, RobotTrack
from soccer_brains.pitch import Build, Dive, Pitch, Restart
from soccer_brains.prediction.motors import motor_step
from soccer_brains.restarts import RESTARTS, SetPiece, ball_spot, default_spot, has_restart
from soccer_brains.senses import RobotBlob
from soccer_brains.world import World

TURN_TIME = 0.07  # The time constant with which the predicted spin of an uncommanded robot decays, in s.
RUN_TIME = 0.5  # The same for the speed of a stale track.
STALE = 0.3  # A track with no update for longer than this restarts at its next measurement, in s.
LONG_AGO = 100_000  # A track that was last seen this many frames ago is lost.


@value
class Gains(NamedTuple):
    """The shares of an innovation that go to a quantity and, over one frame, to its rate."""

    alpha: float
    beta: float


@value
class Tuning(NamedTuple):
    """A robot's filter gains, and the standard deviations of its measurements."""

    place: Gains
    heading: Gains
    noise: float
    heading_noise: float


def new_tuning(acceleration: float, angular: float, noise: float, heading_noise: float, frame: float) -> Tuning:
    """`acceleration` and `angular` are the process noise, in m/s² and rad/s²."""
    return Tuning(_gains(acceleration, noise, frame), _gains(angular, heading_noise, frame), noise, heading_noise)


def _gains(process: float, noise: float, frame: float) -> Gains:
    """Kalata's steady-state gains, for process and measurement noise of those standard deviations."""
    index = min(process * frame * frame / max(noise, TINY), 4.0)
    root = (4.0 + index - math.sqrt(8.0 * index + index * index)) / 4.0
    return Gains(1.0 - root * root, 2.0 * (1.0 - root) ** 2)


def predict_robots(belief: Belief, world: World, inputs: Inputs) -> None:
    """Predict every robot's state in the frame of those inputs."""
    status, pitch, frame = inputs.status, world.pitch, world.pitch.frame
    turn_kept, run_kept = TURN_TIME / (TURN_TIME + frame), RUN_TIME / (RUN_TIME + frame)
    for index, robot in enumerate(belief.state.robots):
        track, shirt = belief.tracks[index], shirt_of(pitch, index)
        speed, spin = robot.speed, robot.spin
        if not robot.active:
            robot.speed = robot.spin = 0.0
        elif index - shirt == inputs.first and has_bit(inputs.commanded, shirt):
            command, build = inputs.commands[shirt], world.teammates[shirt].build
            if has_bit(status.busy, index) and not robot.busy:
                _start_move(belief, pitch, track, command)
            pace = 0.0 if track.still_for > TINY else pitch.dribbler.pace if belief.ball.holder == index else 1.0
            speed, spin = _apply_command(robot, build, command, pace * build.top_speed, frame)
        else:
            robot.spin *= turn_kept
            robot.speed *= run_kept if (belief.frame - track.seen_at) * frame > STALE else 1.0
        if speed != 0.0:
            run = polar(robot.heading + spin * frame / 2) * (speed * frame)
            robot.position = _inside(pitch, robot.position + run, belief.wall_margin)
        robot.heading = wrapped(robot.heading + spin * frame)
        robot.active, robot.busy = has_bit(status.active, index), has_bit(status.busy, index)
        track.still_for -= frame
    if inputs.put_down and status.game.taker >= 0:
        _set_out(belief, pitch, inputs)


def _start_move(belief: Belief, pitch: Pitch, track: RobotTrack, command: Command) -> None:
    if command.kick > 0.0:
        track.still_for = pitch.kicker.duration
        belief.kick, belief.loft = min(command.kick, pitch.kicker.top_speed), min(command.loft, pitch.kicker.top_loft)
    elif command.dive != Dive.NONE:
        track.still_for = pitch.diving.down_time / (1.0 if pitch.diving.moves[command.dive].lean != 0.0 else 2.0)


def _apply_command(robot: RobotState, build: Build, command: Command, top: float, frame: float) -> tuple[float, float]:
    """Ramp each wheel towards its command, and give the mean speed and spin over the frame."""
    left, right = clamp(command.left, -top, top), clamp(command.right, -top, top)
    step = motor_step(build, robot.speed, robot.spin, left, right, frame)
    robot.speed, robot.spin = (step.left + step.right) / 2, (step.right - step.left) / build.axle
    return step.mean_speed, step.mean_spin


def _inside(pitch: Pitch, point: Vec, wall_margin: float) -> Vec:
    if (abs(point.x) < pitch.length / 2 - wall_margin) & (abs(point.y) < pitch.width / 2 - wall_margin):
        return point
    end = pitch.length / 2 - wall_margin + (pitch.goal.depth if abs(point.y) < pitch.goal.width / 2 else 0.0)
    return Vec(clamp(point.x, -end, end), clamp(point.y, wall_margin - pitch.width / 2, pitch.width / 2 - wall_margin))


def _set_out(belief: Belief, pitch: Pitch, inputs: Inputs) -> None:
    """The rules say where everyone stands at a set piece. Where teams choose, the first measurement replaces that."""
    age = LONG_AGO if pitch.rules.placement_gap > 0.0 else 1
    piece = _set_piece(pitch, inputs.status.game, inputs.status.spot)
    for index, robot in enumerate(belief.state.robots):
        spot = default_spot(pitch, piece, index // pitch.players, shirt_of(pitch, index))
        robot.position, robot.heading = spot.position, wrapped(spot.heading)
        robot.speed = robot.spin = robot.height = robot.lean = 0.0
        belief.tracks[index].seen_at, belief.tracks[index].still_for = belief.frame - age, 0.0


def _set_piece(pitch: Pitch, game: Game, ball: Vec) -> SetPiece:
    """The set piece that puts the ball nearest to where it is."""
    nearest, least = SetPiece(Restart.KICK_OFF, 0, game.half, 0.0), NEVER
    for restart in RESTARTS:
        piece = SetPiece(restart, game.taker // pitch.players, game.half, ball.y)
        gap = distance(ball_spot(pitch, piece), ball) if has_restart(pitch, restart) else NEVER
        if gap < least:
            nearest, least = piece, gap
    return nearest


def update_robot(belief: Belief, pitch: Pitch, blob: RobotBlob, tuning: Tuning, unseen: float) -> None:
    """Update a track with a measurement that comes that many seconds after the last."""
    robot, top = belief.state.robots[blob.robot], pitch.builds[shirt_of(pitch, blob.robot)].top_speed
    innovation, heading_innovation = blob.position - robot.position, wrapped(blob.heading - robot.heading)
    robot.position += innovation * tuning.place.alpha
    robot.speed = clamp(robot.speed + dot(innovation, polar(blob.heading)) * (tuning.place.beta / unseen), -top, top)
    robot.heading = wrapped(robot.heading + heading_innovation * tuning.heading.alpha)
    robot.spin += heading_innovation * (tuning.heading.beta / unseen)
    robot.height, robot.lean, belief.tracks[blob.robot].seen_at = blob.height, blob.lean, belief.frame


def restart_robot(belief: Belief, blob: RobotBlob) -> None:
    """Start the track again, at rest at the measurement."""
    robot = belief.state.robots[blob.robot]
    robot.position, robot.heading, robot.speed, robot.spin = blob.position, blob.heading, 0.0, 0.0
    robot.height, robot.lean, belief.tracks[blob.robot].seen_at = blob.height, blob.lean, belief.frame
