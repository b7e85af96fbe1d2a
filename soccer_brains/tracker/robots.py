"""Following robots: ours by their commands and theirs by their momentum, each corrected by an alpha-beta filter."""

import math
from typing import NamedTuple

from soccer_brains.geometry import NEVER, TINY, Vec, clamp, distance, dot, polar, within, wrapped
from soccer_brains.native import value
from soccer_brains.observation import Command, RobotState, attack_direction, has_bit, shirt_of
from soccer_brains.pitch import Build, Dive, Layout, Pitch
from soccer_brains.senses import RobotBlob
from soccer_brains.tracker.belief import Belief, Note, Trail

TURN_TIME = 0.07  # How long a turn that nobody has told us of is taken to last,
RUN_TIME = 0.5  # and a run that nobody sees.
STALE = 0.3  # A robot unseen for longer than this is picked up afresh, in s.
CARRIED = 4.0  # One that is this many body sizes from where it should be was moved by hand.


@value
class Gains(NamedTuple):
    """The shares of an error that go to a quantity and, over one frame, to its rate."""

    alpha: float
    beta: float


@value
class Trust(NamedTuple):
    """How far pictures of a robot are believed."""

    place: Gains
    heading: Gains
    noise: float


def gains(surprise: float, noise: float, frame: float) -> Gains:
    """Kalata's steady-state gains, for unforeseen accelerations and a noise of those standard deviations."""
    index = min(surprise * frame * frame / max(noise, TINY), 4.0)
    root = (4.0 + index - math.sqrt(8.0 * index + index * index)) / 4.0
    return Gains(1.0 - root * root, 2.0 * (1.0 - root) ** 2)


def move_robots(belief: Belief, pitch: Pitch, note: Note) -> None:
    """Advance every robot to the note's frame."""
    news, frame = note.news, pitch.frame
    turn_kept, run_kept = TURN_TIME / (TURN_TIME + frame), RUN_TIME / (RUN_TIME + frame)
    for index, robot in enumerate(belief.state.robots):
        trail, shirt = belief.trails[index], shirt_of(pitch, index)
        speed, spin = robot.speed, robot.spin
        if not robot.active:
            robot.speed = robot.spin = 0.0
        elif index - shirt == note.first and has_bit(note.commanded, shirt):
            command, build = note.commands[shirt], pitch.builds[shirt]
            if has_bit(news.busy, index) and not robot.busy:
                _start_move(belief, pitch, trail, command)
            pace = 0.0 if trail.still_for > TINY else pitch.dribbler.pace if belief.ball.holder == index else 1.0
            speed, spin = _obey(robot, build, command, pace * build.top_speed, frame)
        else:
            robot.spin *= turn_kept
            robot.speed *= run_kept if (belief.frame - trail.seen_at) * frame > STALE else 1.0
        if speed != 0.0:
            run = polar(robot.heading + spin * frame / 2) * (speed * frame)
            robot.position = _inside(pitch, robot.position + run, belief.berth)
        robot.heading = wrapped(robot.heading + spin * frame)
        robot.active, robot.busy = has_bit(news.active, index), has_bit(news.busy, index)
        trail.still_for -= frame
    if note.put_down and news.game.taker >= 0:
        _set_out(belief, pitch, note)


def _start_move(belief: Belief, pitch: Pitch, trail: Trail, command: Command) -> None:
    if command.kick > 0.0:
        trail.still_for = pitch.kicker.duration
        belief.kick, belief.loft = min(command.kick, pitch.kicker.top_speed), min(command.loft, pitch.kicker.top_loft)
    elif command.dive != Dive.NONE:
        trail.still_for = pitch.diving.down_time / (1.0 if pitch.diving.moves[command.dive].lean != 0.0 else 2.0)


def _obey(robot: RobotState, build: Build, command: Command, top: float, frame: float) -> tuple[float, float]:
    """Ramp each wheel towards its command. Gives the mean speed and spin over the frame."""
    turn, grip = robot.spin * build.axle / 2, build.acceleration * frame
    left, mean_left = _ramp(robot.speed - turn, clamp(command.left, -top, top), grip)
    right, mean_right = _ramp(robot.speed + turn, clamp(command.right, -top, top), grip)
    robot.speed, robot.spin = (left + right) / 2, (right - left) / build.axle
    return (mean_left + mean_right) / 2, (mean_right - mean_left) / build.axle


def _ramp(speed: float, wanted: float, grip: float) -> tuple[float, float]:
    gain = clamp(wanted - speed, -grip, grip)
    return speed + gain, speed + gain - gain * abs(gain) / (2.0 * grip)


def _inside(pitch: Pitch, point: Vec, berth: float) -> Vec:
    if (abs(point.x) < pitch.length / 2 - berth) & (abs(point.y) < pitch.width / 2 - berth):
        return point
    end = pitch.length / 2 - berth + (pitch.goal.depth if abs(point.y) < pitch.goal.width / 2 else 0.0)
    return Vec(clamp(point.x, -end, end), clamp(point.y, berth - pitch.width / 2, pitch.width / 2 - berth))


def _set_out(belief: Belief, pitch: Pitch, note: Note) -> None:
    """The rules say where everyone stands at a set piece."""
    game = note.news.game
    taking = game.taker // pitch.players
    ball = note.news.spot * attack_direction(taking, game.half)
    layout = _layout_for(pitch, ball)
    mirror = -1.0 if layout.ball.y * ball.y < 0.0 else 1.0
    for index, robot in enumerate(belief.state.robots):
        side, shirt = index // pitch.players, shirt_of(pitch, index)
        spot, forward = (layout.taking if side == taking else layout.facing)[shirt], attack_direction(side, game.half)
        robot.position = Vec(spot.position.x, spot.position.y * mirror) * forward
        robot.heading = wrapped(spot.heading * mirror + (0.0 if forward > 0.0 else math.pi))
        robot.speed = robot.spin = robot.height = robot.lean = 0.0
        belief.trails[index].seen_at, belief.trails[index].still_for = belief.frame - 1, 0.0


def _layout_for(pitch: Pitch, ball: Vec) -> Layout:
    nearest, least = pitch.layouts[0], NEVER
    for layout in pitch.layouts:
        gap = distance(Vec(layout.ball.x, abs(layout.ball.y)), Vec(ball.x, abs(ball.y)))
        if gap < least:
            nearest, least = layout, gap
    return nearest


def see_robot(belief: Belief, pitch: Pitch, blob: RobotBlob, trust: Trust) -> None:
    robot, trail = belief.state.robots[blob.robot], belief.trails[blob.robot]
    build, unseen = pitch.builds[shirt_of(pitch, blob.robot)], max(belief.frame - trail.seen_at, 1) * pitch.frame
    if unseen > STALE or not within(blob.position, robot.position, CARRIED * build.size + 4.0 * trust.noise):
        robot.position, robot.heading, robot.speed, robot.spin = blob.position, blob.heading, 0.0, 0.0
    else:
        off, askew = blob.position - robot.position, wrapped(blob.heading - robot.heading)
        speed = robot.speed + dot(off, polar(blob.heading)) * (trust.place.beta / unseen)
        robot.position += off * trust.place.alpha
        robot.speed = clamp(speed, -build.top_speed, build.top_speed)
        robot.heading = wrapped(robot.heading + askew * trust.heading.alpha)
        robot.spin += askew * (trust.heading.beta / unseen)
    robot.height, robot.lean, trail.seen_at = blob.height, blob.lean, belief.frame
