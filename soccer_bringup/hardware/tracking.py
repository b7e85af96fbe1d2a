"""The tracker, fed with real sightings and with the commands that were really sent."""

from collections.abc import Iterable, Mapping, Sequence

from soccer_brains.geometry import TINY, Vec, clamp, polar, wrapped
from soccer_brains.native import Record, Slots, append, compiled, slots
from soccer_brains.observation import NOBODY, Command, Game, Phase, Side
from soccer_brains.pitch import MAX_PLAYERS, Pitch
from soccer_brains.senses import BallBlob, Percept, Report, RobotBlob, Senses
from soccer_brains.tracker.estimator import Estimator, estimate, new_estimator
from soccer_brains.tracker.robots import Trust, gains
from soccer_brains.world import World, new_world
from soccer_sim.scene import Body, Scene

JITTER = 0.002  # What is left of the error in when a picture was taken, in s.
BUMPS, TWISTS = 4.0, 50.0  # Unforeseen m/s² and rad/s² of a commanded robot: real ones slip, and catch on walls.

Robots = Sequence[tuple[int, Vec, float, float]]  # Each one's number, position, heading and the sighting's age.
Balls = Sequence[tuple[Vec, float]]  # Position and age.


class View(Record):
    """One side's tracker. It is told that play never stops, since no whistle moves a real body."""

    estimator: Estimator
    world: World
    percept: Percept
    lag: float  # How much earlier than the tracker takes it to be a picture is that has only just come.
    ball_age: float  # Since the pictures came.
    robot_ages: Slots[float] = slots(2 * MAX_PLAYERS)


class Trackers:
    """A tracker for each of those sides, since each knows only its own robots' commands. The first leads."""

    def __init__(self, pitch: Pitch, sides: Iterable[int], delay: float, *noises: float) -> None:
        self._views = {side: _new_view(new_world(pitch, Side(side)), delay, *noises) for side in sides}
        self._lead = next(iter(self._views.values()))
        self._follow, self._mirror = compiled(follow), compiled(mirror)

    @property
    def have_ball(self) -> bool:
        return self._lead.world.ball_confidence > 0.0

    def track(self, scene: Scene, frame: int, sent: Mapping[int, Command], robots: Robots, balls: Balls) -> None:
        """Bring the scene up to that frame, given what was sent in the one before and what has been seen since."""
        for index, command in sent.items():
            side, shirt = divmod(index, scene.pitch.players)
            _tell(self._views[side], shirt, command)
            scene.bodies[index].command = command
        for view in self._views.values():
            _show(view, robots, balls)
            view.percept.news.game.frame = frame
            self._follow(view)
        red, blue = (self._views.get(side, self._lead).estimator for side in Side)
        self._mirror(scene, red, blue, self._lead.estimator)


def _new_view(world: World, delay: float, position_noise: float, heading_noise: float) -> View:
    pitch = world.pitch
    frames = round(delay / pitch.frame + 0.4)  # A picture waits for the next frame, on average for nearly half of one.
    senses = Senses(
        delay=frames * pitch.frame, jitter=JITTER, position_noise=position_noise, heading_noise=heading_noise
    )
    view = View(estimator=new_estimator(senses, pitch), world=world, lag=delay - senses.delay)
    view.estimator.commanded = Trust(
        gains(BUMPS, position_noise, pitch.frame), gains(TWISTS, heading_noise, pitch.frame), position_noise
    )
    # A real robot is no disc. One that was seen nearer a wall than it could be would seem to drive on into it for ever.
    view.estimator.past.berth = 0.0
    news, team = view.percept.news, (1 << pitch.players) - 1
    news.game = Game(half=1, phase=Phase.PLAY, taker=NOBODY, holder=NOBODY, last_touch=NOBODY)
    news.active, news.felt = team << pitch.players | team, team << world.side * pitch.players
    return view


def follow(view: View) -> None:
    """The camera keeps its own time, so each sighting is first moved to the instant that the tracker expects."""
    past, picture = view.estimator.past, view.percept.picture
    for place, blob in enumerate(picture.robots):
        robot, early = past.state.robots[blob.robot], view.lag + view.robot_ages[place]
        position = blob.position + polar(blob.heading) * (robot.speed * early)
        picture.robots[place] = RobotBlob(blob.robot, position, wrapped(blob.heading + robot.spin * early), 0.0, 0.0)
    for place, ball in enumerate(picture.balls):
        shifted = ball.position + past.ball.velocity * (view.lag + view.ball_age)
        picture.balls[place] = BallBlob(shifted, 0.0, ball.noise)
    _bench_the_absent(view.estimator, view.world.pitch)
    estimate(view.estimator, view.world, view.percept)


def _bench_the_absent(estimator: Estimator, pitch: Pitch) -> None:
    """A robot that has not been seen for long is put too far off for any tactic to count on it."""
    past = estimator.past
    for index, robot in enumerate(past.state.robots):
        if (past.frame - past.trails[index].seen_at) * pitch.frame > estimator.senses.memory:
            along = (index - pitch.players + 0.5) * 2.0 * pitch.builds[0].size
            robot.position, robot.speed, robot.spin = Vec(along, -pitch.width - pitch.length), 0.0, 0.0


def mirror(scene: Scene, red: Estimator, blue: Estimator, lead: Estimator) -> None:
    """Copy each side's robots from its tracker, and the ball from the leading one."""
    for body in scene.bodies:
        _mirror_robot(body, blue if body.side else red)
    ball, seen = scene.ball, lead.past.ball
    believed = lead.now.ball if lead.delay > 0 else seen
    ball.position, ball.velocity, ball.height, ball.climb = believed.position, believed.velocity, 0.0, 0.0
    pitch, line = scene.pitch, scene.pitch.length / 2
    if abs(seen.seen_in.x) > line and abs(seen.seen_in.y) < pitch.goal.width / 2:
        ball.position = seen.seen_in
    else:  # A goal has to be seen, not foreseen.
        ball.position = Vec(clamp(ball.position.x, TINY - line, line - TINY), ball.position.y)


def _mirror_robot(body: Body, estimator: Estimator) -> None:
    belief = estimator.now if estimator.delay > 0 else estimator.past
    robot = belief.state.robots[body.index]
    body.position, body.heading, body.speed, body.spin = robot.position, robot.heading, robot.speed, robot.spin
    body.facing = polar(body.heading)
    body.velocity = body.facing * body.speed


def _show(view: View, robots: Robots, balls: Balls) -> None:
    picture, noise = view.percept.picture, view.estimator.senses.position_noise
    picture.robots.count = picture.balls.count = view.robot_ages.count = 0
    for index, position, heading, age in robots:
        append(picture.robots, RobotBlob(index, position, heading, 0.0, 0.0))
        append(view.robot_ages, age)
    for position, age in balls:
        append(picture.balls, BallBlob(position, 0.0, noise))
        view.ball_age = age


def _tell(view: View, shirt: int, command: Command) -> None:
    """Say what one of its side was sent in the frame that is ending."""
    reports = view.world.signals[shirt].reports
    reports.count = 1
    reports[0] = Report(frame=view.percept.news.game.frame, command=command)
