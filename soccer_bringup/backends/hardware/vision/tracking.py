"""The tracker, fed with real sightings and with the commands that were really sent."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from soccer_brains.geometry import TINY, Vec, clamp, polar, wrapped
from soccer_brains.native import Record, Slots, append, compiled, slots
from soccer_brains.observation import NOBODY, Command, Game, Phase, Side, robot_names
from soccer_brains.perception.estimator import LONGEST_GAP, Estimator, estimate, new_estimator
from soccer_brains.perception.robot_filter import new_tuning
from soccer_brains.pitch import MAX_PLAYERS, Pitch, lag_frames
from soccer_brains.senses import BallBlob, Percept, Report, RobotBlob, Senses
from soccer_brains.world import World, new_world
from soccer_bringup.backends.hardware.vision.faults import IMPLAUSIBLE, MIRRORED, FaultDetector
from soccer_bringup.backends.hardware.vision.sightings import Vision
from soccer_sim.physics.scene import Body, Scene

OLDEST = 0.1  # After a stall, older sightings than this are not tracked.
JITTER = 0.002  # The residual error of a picture's capture time, in s.
LINEAR_NOISE, ANGULAR_NOISE = 4.0, 50.0  # The process noise of a commanded robot, in m/s² and rad/s². Real ones slip.

Robots = Sequence[tuple[int, Vec, float, float]]  # Each one's number, position, heading and the sighting's age.
Balls = Sequence[tuple[Vec, float]]  # Position and age.


class SideTracker(Record):
    """One side's tracker. Its phase is always PLAY, since a restart does not move real bodies."""

    estimator: Estimator
    world: World
    percept: Percept
    extra_latency: float  # The camera's latency minus the estimator's, which is a whole number of frames.
    ball_age: float  # The time since each measurement arrived.
    robot_ages: Slots[float] = slots(2 * MAX_PLAYERS)


class Trackers:
    """A tracker for each side, since a side knows only its own commands. The first one gives the ball."""

    def __init__(
        self, pitch: Pitch, sides: Iterable[int], delay: float, *noises: float, warn: Callable[[str], None] = print
    ) -> None:
        self.faults: dict[int, str] = {}  # By robot, why its pose cannot be trusted.
        self._pitch, self._warn, self._misidentified = pitch, warn, dict[int, str]()
        self._trackers = {side: _new_tracker(new_world(pitch, Side(side)), delay, *noises) for side in sides}
        self._detectors = {side: FaultDetector(tracker.estimator, pitch) for side, tracker in self._trackers.items()}
        self._lead = next(iter(self._trackers.values()))
        self._follow, self._mirror = compiled(follow), compiled(mirror)
        self.frame, self._now = -1, -math.inf  # The last frame that was tracked, and when.

    @property
    def have_ball(self) -> bool:
        return self._lead.world.ball_confidence > 0.0

    @property
    def mirrored(self) -> bool:
        return any(detector.mirrored for detector in self._detectors.values())

    @property
    def ball_unseen_for(self) -> float:
        return self._lead.world.ball_unseen_for

    def catch_up(
        self, scene: Scene, vision: Vision, sent: Mapping[int, Command], frame: int, now: float
    ) -> Iterator[int]:
        """Track each frame up to that one, and yield it. A frame that was missed has no picture."""
        for each in range(max(self.frame + 1, frame - LONGEST_GAP), frame + 1):
            since = max(self._now, now - OLDEST) if each == frame else math.inf
            robots = [(index, seen.position, seen.heading, now - seen.at) for index, seen in vision.robots(since)]
            self.track(scene, each, sent, robots, [(position, now - at) for position, at in vision.balls(since)])
            yield each
        self.frame, self._now = frame, now

    def track(self, scene: Scene, frame: int, sent: Mapping[int, Command], robots: Robots, balls: Balls) -> None:
        """Estimate the scene in that frame, from the commands of the frame before and the measurements since."""
        for index, command in sent.items():
            side, shirt = divmod(index, scene.pitch.players)
            _set_command(self._trackers[side], shirt, command)
            scene.bodies[index].command = command
        for side, tracker in self._trackers.items():
            _set_detections(tracker, robots, () if self._detectors[side].mirrored else balls)
            tracker.percept.status.game.frame = frame
            self._follow(tracker)
        self._find_faults()
        red, blue = (self._trackers.get(side, self._lead).estimator for side in Side)
        self._mirror(scene, red, blue, self._lead.estimator)

    def _find_faults(self) -> None:
        misidentified = {
            index: fault for detector in self._detectors.values() for index, fault in detector.update().items()
        }
        names = robot_names(self._pitch.players)
        for index, fault in misidentified.items():
            if index not in self._misidentified:
                self._warn(f"vision: {names[index]} {fault}")
        self._misidentified = misidentified
        implausible = {index: IMPLAUSIBLE for detector in self._detectors.values() for index in detector.implausible}
        everyone = range(len(names)) if self.mirrored and (misidentified or implausible) else ()
        self.faults = implausible | dict.fromkeys(everyone, MIRRORED) | misidentified


def _new_tracker(world: World, delay: float, position_noise: float, heading_noise: float) -> SideTracker:
    pitch = world.pitch
    delay = max(delay - lag_frames(pitch) * pitch.frame, 0.0)  # The file's delay is the whole loop's, with this lag.
    frames = round(delay / pitch.frame + 0.4)  # A picture waits for the next frame, on average for nearly half of one.
    senses = Senses(
        delay=frames * pitch.frame, jitter=JITTER, position_noise=position_noise, heading_noise=heading_noise
    )
    tracker = SideTracker(estimator=new_estimator(senses, pitch), world=world, extra_latency=delay - senses.delay)
    tracker.estimator.commanded = new_tuning(LINEAR_NOISE, ANGULAR_NOISE, position_noise, heading_noise, pitch.frame)
    # Real robots are not discs. With a wall margin, one that is seen inside it would seem to drive into the wall.
    tracker.estimator.past.wall_margin = 0.0
    status, team = tracker.percept.status, (1 << pitch.players) - 1
    status.game = Game(half=1, phase=Phase.PLAY, taker=NOBODY, holder=NOBODY, last_touch=NOBODY)
    status.active, status.sensed = team << pitch.players | team, team << world.side * pitch.players
    return tracker


def follow(tracker: SideTracker) -> None:
    """The camera keeps its own time, so each measurement is first predicted to the instant of the tracker's frame."""
    past, picture = tracker.estimator.past, tracker.percept.picture
    for place, blob in enumerate(picture.robots):
        robot, ahead = past.state.robots[blob.robot], tracker.extra_latency + tracker.robot_ages[place]
        position = blob.position + polar(blob.heading) * (robot.speed * ahead)
        picture.robots[place] = RobotBlob(blob.robot, position, wrapped(blob.heading + robot.spin * ahead), 0.0, 0.0)
    for place, ball in enumerate(picture.balls):
        shifted = ball.position + past.ball.velocity * (tracker.extra_latency + tracker.ball_age)
        picture.balls[place] = BallBlob(shifted, 0.0, ball.noise)
    _park_unseen(tracker.estimator, tracker.world.pitch)
    estimate(tracker.estimator, tracker.world, tracker.percept)


def _park_unseen(estimator: Estimator, pitch: Pitch) -> None:
    """A robot that has not been seen for long is put too far off for any tactic to count on it."""
    past = estimator.past
    for index, robot in enumerate(past.state.robots):
        seen_at = max(past.tracks[index].seen_at, estimator.candidates[index].last_at)
        if (past.frame - seen_at) * pitch.frame > estimator.senses.memory:
            along = (index - pitch.players + 0.5) * 2.0 * pitch.builds[0].size
            robot.position, robot.speed, robot.spin = Vec(along, -pitch.width - pitch.length), 0.0, 0.0


def mirror(scene: Scene, red: Estimator, blue: Estimator, lead: Estimator) -> None:
    """Copy each side's robots from its tracker, and the ball from `lead`."""
    for body in scene.bodies:
        _mirror_robot(body, blue if body.side else red)
    ball, seen = scene.ball, lead.past.ball
    believed = lead.now.ball if lead.delay > 0 else seen
    ball.position, ball.velocity, ball.height, ball.climb = believed.position, believed.velocity, 0.0, 0.0
    pitch, line = scene.pitch, scene.pitch.length / 2
    measured = seen.holder == NOBODY or seen.seen_at == lead.past.frame  # A dribbler carries `seen_in` along.
    candidate = lead.ball_candidate  # A shot may be on its way out of the goal by the time that it is believed.
    sighting = candidate.deepest if candidate.confirmed_at == lead.past.frame else seen.seen_in
    if measured and abs(sighting.x) > line and abs(sighting.y) < pitch.goal.width / 2:
        ball.position = sighting
    else:  # A goal must be measured, not predicted.
        ball.position = Vec(clamp(ball.position.x, TINY - line, line - TINY), ball.position.y)


def _mirror_robot(body: Body, estimator: Estimator) -> None:
    belief = estimator.now if estimator.delay > 0 else estimator.past
    robot = belief.state.robots[body.index]
    body.position, body.heading, body.speed, body.spin = robot.position, robot.heading, robot.speed, robot.spin
    body.facing = polar(body.heading)
    body.velocity = body.facing * body.speed


def _set_detections(tracker: SideTracker, robots: Robots, balls: Balls) -> None:
    picture, noise = tracker.percept.picture, tracker.estimator.senses.position_noise
    picture.robots.count = picture.balls.count = tracker.robot_ages.count = 0
    for index, position, heading, age in robots:
        append(picture.robots, RobotBlob(index, position, heading, 0.0, 0.0))
        append(tracker.robot_ages, age)
    for position, age in balls:
        append(picture.balls, BallBlob(position, 0.0, noise))
        tracker.ball_age = age


def _set_command(tracker: SideTracker, shirt: int, command: Command) -> None:
    """Record the command that a robot of its side was sent in the frame that is ending."""
    reports = tracker.world.signals[shirt].reports
    reports.count = 1
    reports[0] = Report(frame=tracker.percept.status.game.frame, command=command)
