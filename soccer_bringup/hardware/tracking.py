"""The tracker, fed with real sightings and with the commands that were really sent."""

from soccer_brains.geometry import Vec, polar, wrapped
from soccer_brains.native import Record, Slots, append, slots
from soccer_brains.observation import NOBODY, Command, Game, Phase
from soccer_brains.pitch import MAX_PLAYERS, Pitch
from soccer_brains.senses import BallBlob, Percept, Report, RobotBlob, Senses
from soccer_brains.tracker.estimator import Estimator, estimate, new_estimator
from soccer_brains.tracker.robots import Trust, gains
from soccer_brains.world import World

JITTER = 0.002  # What is left of the error in when a picture was taken, in s.
BUMPS, TWISTS = 4.0, 50.0  # Unforeseen m/s² and rad/s² of a commanded robot: real ones slip, and catch on walls.


class View(Record):
    """One side's tracker. It is told that play never stops, since no whistle moves a real body."""

    estimator: Estimator
    world: World
    percept: Percept
    lag: float  # How much earlier than the tracker takes it to be a picture is that has only just come.
    ball_age: float  # Since the pictures came.
    robot_ages: Slots[float] = slots(2 * MAX_PLAYERS)


def new_view(world: World, delay: float, position_noise: float, heading_noise: float) -> View:
    pitch = world.pitch
    frames = round(delay / pitch.frame + 0.4)  # A picture waits for the next frame, on average for nearly half of one.
    senses = Senses(
        delay=frames * pitch.frame, jitter=JITTER, position_noise=position_noise, heading_noise=heading_noise
    )
    view = View(estimator=new_estimator(senses, pitch), world=world, lag=delay - senses.delay)
    view.estimator.commanded = Trust(
        gains(BUMPS, position_noise, pitch.frame), gains(TWISTS, heading_noise, pitch.frame), position_noise
    )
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


def show(view: View, robots: list[tuple[int, Vec, float, float]], balls: list[tuple[Vec, float]]) -> None:
    """Make the next picture: of robots by number, position, heading and age, and of balls by position and age."""
    picture, noise = view.percept.picture, view.estimator.senses.position_noise
    picture.robots.count = picture.balls.count = view.robot_ages.count = 0
    for index, position, heading, age in robots:
        append(picture.robots, RobotBlob(index, position, heading, 0.0, 0.0))
        append(view.robot_ages, age)
    for position, age in balls:
        append(picture.balls, BallBlob(position, 0.0, noise))
        view.ball_age = age


def tell(view: View, shirt: int, command: Command) -> None:
    """Say what one of its side was sent in the frame that is ending."""
    reports = view.world.signals[shirt].reports
    reports.count = 1
    reports[0] = Report(frame=view.percept.news.game.frame, command=command)
