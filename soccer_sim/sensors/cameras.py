"""Simulated sensors: what an overhead camera, or a robot's own, makes of the true state."""

import math

from soccer_brains.geometry import ORIGIN, TINY, Vec, clamp, dot, polar, wrapped
from soccer_brains.native import Record, append
from soccer_brains.native.rng import Rng, new_rng, uniform
from soccer_brains.observation import NOBODY, Observation, RobotState, Side, has_bit, shirt_of
from soccer_brains.pitch import Pitch
from soccer_brains.senses import BallBlob, Percept, Picture, RobotBlob, Senses, Status

UPRIGHT = 0.1  # A smaller lean is not told from none, in rad.


class Sensor(Record):
    """The senses of one robot, or with `robot` NOBODY those that a team has off the pitch."""

    senses: Senses
    robot: int
    sensed: int  # A bit mask of the robots whose dribbler and kicker sensors are received.
    edge: float  # The cosine of half the field of view.
    camera: Rng
    link: Rng
    percept: Percept


def new_sensor(senses: Senses, pitch: Pitch, side: Side, shirt: int, seed: int) -> Sensor:
    first, owner = side * pitch.players, f"{side.name} {shirt}"
    own, team = (0 if shirt == NOBODY else 1 << first + shirt), (1 << pitch.players) - 1 << first
    return Sensor(
        senses=senses,
        robot=NOBODY if shirt == NOBODY else first + shirt,
        sensed=own if senses.onboard else team,
        edge=math.cos(min(senses.field_of_view / 2, math.pi)),
        camera=new_rng(seed, f"{owner} camera" if senses.onboard else "camera"),  # Overhead, all see the same.
        link=new_rng(seed, f"{owner} radio"),
    )


def sense(sensor: Sensor, pitch: Pitch, now: Observation, then: Observation) -> None:
    """Write the percept of this frame, whose picture shows the earlier one."""
    percept, senses = sensor.percept, sensor.senses
    _update_status(percept.status, sensor.sensed, pitch, now)
    percept.heard = 0
    for sender in range(pitch.players + 1):
        percept.heard |= (uniform(sensor.link) > senses.lost_signals) << sender
    picture = percept.picture
    picture.balls.count = picture.robots.count = 0
    blind = senses.onboard and sensor.robot == NOBODY
    if not blind and uniform(sensor.camera) > senses.dropped_frames:
        _take_picture(sensor, pitch, then, picture)


def _update_status(status: Status, sensed: int, pitch: Pitch, now: Observation) -> None:
    if now.game.placements != status.game.placements:
        status.spot = now.ball.position
    status.game, status.sensed, status.active, status.busy = now.game, sensed, 0, 0
    status.game.last_touch = NOBODY
    holder = now.game.holder
    if holder != NOBODY and (not has_bit(sensed, holder) or pitch.builds[shirt_of(pitch, holder)].pushes):
        status.game.holder = NOBODY
    for index, robot in enumerate(now.robots):
        status.active |= robot.active << index
        status.busy |= (robot.busy << index) & sensed


def _take_picture(sensor: Sensor, pitch: Pitch, then: Observation, picture: Picture) -> None:
    senses, rng, ball = sensor.senses, sensor.camera, then.ball
    lens, facing, lens_height = ORIGIN, ORIGIN, senses.camera_height
    if senses.onboard:
        me = then.robots[sensor.robot]
        lens, facing = me.position, polar(me.heading)
        lens_height = pitch.builds[shirt_of(pitch, sensor.robot)].height
    picture.stamp = then.game.clock
    late = senses.jitter * _near_normal(rng)
    for index, robot in enumerate(then.robots):
        noise = _noise(sensor, robot.position - lens, facing)
        if noise >= 0.0:
            append(picture.robots, _robot_blob(sensor, index, robot, noise, late))
    if senses.misread_markers > 0.0 and uniform(rng) < senses.misread_markers and len(picture.robots) > 0:
        _misread(picture, rng)
    if uniform(rng) < senses.false_balls:
        ghost = Vec((uniform(rng) - 0.5) * pitch.length, (uniform(rng) - 0.5) * pitch.width)
        if senses.onboard:  # Somewhere in view.
            way = polar(then.robots[sensor.robot].heading + (uniform(rng) - 0.5) * senses.field_of_view)
            ghost = lens + way * (math.sqrt(uniform(rng)) * min(senses.sight, pitch.width))
        append(picture.balls, BallBlob(ghost, 0.0, max(_noise(sensor, ghost - lens, facing), 0.0)))
    noise = _noise(sensor, ball.position - lens, facing)
    if noise >= 0.0 and not (senses.hidden_ball and _hidden(pitch, then, sensor, lens, lens_height)):
        at = ball.position + ball.velocity * late + Vec(_near_normal(rng), _near_normal(rng)) * noise
        append(picture.balls, BallBlob(at, ball.height + ball.climb * late + _near_normal(rng) * noise, noise))


def _misread(picture: Picture, rng: Rng) -> None:
    """Swap the ids of two robots or, as often, turn one's heading by one to three quarter turns."""
    count = len(picture.robots)
    place = int(uniform(rng) * count)
    blob = picture.robots[place]
    robot, heading = blob.robot, blob.heading
    if count > 1 and uniform(rng) < 0.5:
        second = (place + 1 + int(uniform(rng) * (count - 1))) % count
        other = picture.robots[second]
        picture.robots[second] = RobotBlob(robot, other.position, other.heading, other.height, other.lean)
        robot = other.robot
    else:
        heading = wrapped(heading + (1 + int(uniform(rng) * 3)) * math.pi / 2)
    picture.robots[place] = RobotBlob(robot, blob.position, heading, blob.height, blob.lean)


def _noise(sensor: Sensor, offset: Vec, facing: Vec) -> float:
    """The noise in the position of something there; negative if it is out of sight."""
    senses = sensor.senses
    if not senses.onboard:
        return senses.position_noise
    far = abs(offset)
    if far > senses.sight or dot(offset, facing) < far * sensor.edge - TINY:
        return -1.0
    return senses.position_noise + senses.distance_noise * far


def _robot_blob(sensor: Sensor, index: int, robot: RobotState, noise: float, late: float) -> RobotBlob:
    rng, askew = sensor.camera, sensor.senses.heading_noise
    at = robot.position + Vec(_near_normal(rng), _near_normal(rng)) * noise
    if late != 0.0:
        at += polar(robot.heading) * (robot.speed * late)
    heading = wrapped(robot.heading + robot.spin * late + _near_normal(rng) * askew)
    height = max(robot.height + _near_normal(rng) * noise, 0.0) if robot.height > 3.0 * noise else 0.0
    lean = robot.lean + _near_normal(rng) * askew if abs(robot.lean) > UPRIGHT else 0.0
    return RobotBlob(index, at, heading, height, lean)


def _hidden(pitch: Pitch, then: Observation, sensor: Sensor, lens: Vec, lens_height: float) -> bool:
    """Whether the line from the ball's centre to the lens passes through a robot."""
    ball = then.ball
    way, low = lens - ball.position, ball.height + pitch.ball.radius
    square = max(dot(way, way), TINY)
    for index, robot in enumerate(then.robots):
        build, offset = pitch.builds[shirt_of(pitch, index)], robot.position - ball.position
        under = (build.height - low) / max(lens_height - low, TINY)  # The share of the line that is below its top.
        gap = offset - way * clamp(dot(offset, way) / square, 0.0, min(under, 1.0))
        if (
            under > 0.0
            and dot(gap, gap) < build.size * build.size / 4
            and not (sensor.senses.onboard and index == sensor.robot)
        ):
            return True
    return False


def _near_normal(rng: Rng) -> float:
    """Nearly normal, within ±3, at a tenth of the cost: the sum of three uniform numbers cut from one."""
    uniform(rng)
    return ((rng.state & 1023) + (rng.state >> 10 & 1023) + (rng.state >> 20 & 1023) - 1534.5) / 512.0
