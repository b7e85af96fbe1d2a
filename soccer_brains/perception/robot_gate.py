"""The validation gate for robots: a measurement that no robot could have reached does not update its track."""

from soccer_brains.geometry import Vec, distance, within, wrapped
from soccer_brains.observation import shirt_of
from soccer_brains.perception.belief import Belief
from soccer_brains.perception.candidate import (
    CONFIRMATION,
    Candidate,
    drop_candidate,
    extend_candidate,
    has_lasted,
    start_candidate,
)
from soccer_brains.perception.robot_filter import STALE, Tuning, restart_robot, update_robot
from soccer_brains.pitch import Build, Pitch
from soccer_brains.senses import RobotBlob

GATE = 6.0  # The part of a gate that allows for noise, in standard deviations of a measurement.
WIDEST = 4.0  # The gate of a robot that is unseen grows to at most this many body sizes.
SPIN_LAG = 0.1  # The estimate of a robot's spin may be this far behind, in s.
HAND_SPEED = 3.0  # The speed at which a robot may be carried, in m/s.


class RobotCandidate(Candidate):
    heading: float  # Of the first measurement.
    expected: Vec  # The pose that was predicted for that measurement.
    expected_heading: float
    mistaken: bool  # It is never confirmed. Whoever knows that the vision system is at fault sets this.


def observe_robot(
    belief: Belief, candidate: RobotCandidate, pitch: Pitch, blob: RobotBlob, tuning: Tuning, lost_after: float
) -> bool:
    """Update the robot's track or else its candidate, and say whether the track took the measurement."""
    track = belief.tracks[blob.robot]
    unseen = max(belief.frame - track.seen_at, 1) * pitch.frame
    gap = (belief.frame - candidate.last_at) * pitch.frame
    pending = candidate.last_at > track.seen_at and gap <= lost_after
    if pending and _continues(belief, candidate, pitch, blob, tuning):
        extend_candidate(candidate, belief.frame, blob.position)
        if candidate.mistaken or not has_lasted(candidate, pitch, CONFIRMATION):
            return False
        restart_robot(belief, blob)
    elif pending and candidate.mistaken and has_lasted(candidate, pitch, CONFIRMATION):
        if gap <= CONFIRMATION:  # One odd picture does not show that a lasting fault is over.
            return False
        restart_robot(belief, blob)
        track.found_at = belief.frame
    elif unseen > lost_after:
        restart_robot(belief, blob)
        track.found_at = belief.frame
    elif not _in_gate(belief, pitch, blob, tuning, unseen):
        if not pending or not has_lasted(candidate, pitch, gap):  # A lone outlier does not displace a longer run.
            robot = belief.state.robots[blob.robot]
            start_candidate(candidate, belief.frame, blob.position)
            candidate.heading, candidate.mistaken = blob.heading, False
            candidate.expected, candidate.expected_heading = robot.position, robot.heading
        return False
    elif unseen > STALE:
        restart_robot(belief, blob)
    else:
        update_robot(belief, pitch, blob, tuning, unseen)
    drop_candidate(candidate)
    return True


def _in_gate(belief: Belief, pitch: Pitch, blob: RobotBlob, tuning: Tuning, unseen: float) -> bool:
    """Whether driving, being pushed or being blocked for that long can explain the innovation."""
    robot, build = belief.state.robots[blob.robot], pitch.builds[shirt_of(pitch, blob.robot)]
    run = min((build.top_speed + abs(robot.speed)) * unseen, WIDEST * build.size)
    turn = (abs(robot.spin) + _spin_gained(build, unseen + SPIN_LAG)) * unseen
    return (
        within(blob.position, robot.position, run + GATE * tuning.noise)
        and abs(wrapped(blob.heading - robot.heading)) <= turn + GATE * tuning.heading_noise
        and (
            within(blob.position, robot.position, build.size / 2 + GATE * tuning.noise / 2)
            or _vacant(belief, pitch, blob)
        )
    )


def _spin_gained(build: Build, time: float) -> float:
    return 2.0 * min(build.turning * time, build.top_speed) / build.axle


def _vacant(belief: Belief, pitch: Pitch, blob: RobotBlob) -> bool:
    """Whether no other robot is tracked there. This rejects swapped neighbours, which are within each other's reach."""
    for index, robot in enumerate(belief.state.robots):
        fresh = (belief.frame - belief.tracks[index].seen_at) * pitch.frame <= STALE
        room = pitch.builds[shirt_of(pitch, index)].size / 2
        if index != blob.robot and fresh and within(blob.position, robot.position, room):
            return False
    return True


def _continues(belief: Belief, candidate: RobotCandidate, pitch: Pitch, blob: RobotBlob, tuning: Tuning) -> bool:
    """Whether the measurement can belong to the candidate, and fits it better than it fits the track."""
    robot, build = belief.state.robots[blob.robot], pitch.builds[shirt_of(pitch, blob.robot)]
    step = distance(blob.position, candidate.last)
    reach = max(HAND_SPEED, build.top_speed) * (belief.frame - candidate.last_at) * pitch.frame
    if step > reach + GATE * tuning.noise:
        return False
    if not within(candidate.first, candidate.expected, build.size / 2):
        return step < distance(blob.position, robot.position)
    turned = abs(wrapped(blob.heading - candidate.heading)) - abs(wrapped(blob.heading - robot.heading))
    return step + turned * build.size < distance(blob.position, robot.position)
