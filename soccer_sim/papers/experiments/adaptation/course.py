"""One robot, alone in the simulator, drives to a string of destinations that lie round the penalty areas."""

import random
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from soccer_brains.geometry import ORIGIN, Vec, within
from soccer_brains.intent import Action, Intent
from soccer_brains.native import Record, compiled
from soccer_brains.observation import Side, robot_name
from soccer_brains.pitch import Pitch, in_our_area, in_their_area
from soccer_brains.team.lineup import Team
from soccer_brains.team.squad import Squad
from soccer_sim.match import MAX_DURATION, Callbacks, play_frames
from soccer_sim.scenario.base import BaseScenario
from soccer_sim.simulator import Simulator

AREA_PENALTY = 5.0  # Seconds added to a leg that enters an area: more than any cut saves.
LEG_TIMEOUT = 15.0  # A leg is given up after this long, in s.
CLEAR = 1.5  # Destinations lie this far from walls and areas, in body sizes.


class Course(NamedTuple):
    seed: int
    legs: int
    team: Team  # The robot drives with this team's skills.


class Run(NamedTuple):
    """Means over the legs."""

    time: float
    trespasses: float

    @property
    def charged(self) -> float:
        return self.time + AREA_PENALTY * self.trespasses


class Leg(Record):
    robot: int
    target: Vec
    time: float
    trespassed: bool
    over: bool


def drive(leg: Leg, callbacks: Callbacks, simulator: Simulator, red: Squad, blue: Squad, frames: int) -> None:
    """Play up to that many frames of the leg. The ball is kept out of the way, by the touchline."""
    scene = simulator.scene
    pitch, body = scene.pitch, scene.bodies[leg.robot]
    for _ in range(frames):
        scene.ball.position, scene.ball.velocity = Vec(0.0, pitch.width / 2 - pitch.ball.radius), ORIGIN
        play_frames(callbacks, simulator, red, blue, 1)
        leg.time += pitch.frame
        leg.trespassed |= in_our_area(pitch, body.position, 0.0) or in_their_area(pitch, body.position, 0.0)
        leg.over = within(body.position, leg.target, body.build.size) or leg.time > LEG_TIMEOUT
        if leg.over:
            return


def destinations(pitch: Pitch, seed: int) -> Iterator[Vec]:
    """Endless destinations, starting from the centre spot. The line from each to the next crosses a penalty area."""
    rng, clear, here = random.Random(seed), CLEAR * pitch.builds[-1].size, (0.0, 0.0)
    end, side = pitch.length / 2 - clear, pitch.width / 2 - clear
    front, flank = pitch.length / 2 - pitch.penalty_area.depth, pitch.penalty_area.width / 2
    while True:
        there = rng.uniform(-end, end), rng.uniform(-side, side)
        allowed = abs(there[0]) < front - clear or abs(there[1]) > flank + clear
        if allowed and (_cuts_area(here, there, front, flank) or _cuts_area(there, here, front, flank)):
            here = there
            yield Vec(*there)


def _cuts_area(start: tuple[float, float], end: tuple[float, float], front: float, flank: float) -> bool:
    """Whether a line that starts beside an area crosses the side of it."""
    (x, y), (to_x, to_y) = start, end
    across = to_y if y > 0 else -to_y
    if abs(x) < front or across >= flank:
        return False
    share = (abs(y) - flank) / (abs(y) - across)
    return abs(x) + share * ((to_x if x > 0 else -to_x) - abs(x)) > front


def _legs(pitch: Pitch, course: Course, frames: int) -> Iterator[tuple[Leg, Vec]]:
    """The current leg and the robot's position, every so many frames. A defender and a forward take turns by seed."""
    team, shirt = replace(course.team, brain="idle", keeper="idle"), 1 if course.seed % 2 else pitch.players - 1
    scenario = BaseScenario(team, team, pitch=pitch, duration=MAX_DURATION, fouls=False)
    name = robot_name(Side.RED, shirt)
    scenario.only(name)
    scenario.place(name, 0, 0)
    scenario.place_ball(0, pitch.width / 2 - pitch.ball.radius)
    match, body, driven = scenario.match, scenario.robot(name), compiled(drive)
    for _, target in zip(range(course.legs), destinations(pitch, course.seed), strict=False):
        scenario.intend(name, Intent(Action.RUN, "on the course", target))
        leg = Leg(robot=body.index, target=target)
        while not leg.over:
            driven(leg, match.callbacks, match.simulator, match.squads[0], match.squads[1], frames)
            yield leg, body.position


def run_course(pitch: Pitch, course: Course) -> Run:
    legs = [leg for leg, _ in _legs(pitch, course, 2 * round(LEG_TIMEOUT / pitch.frame))]
    return Run(sum(leg.time for leg in legs) / len(legs), sum(leg.trespassed for leg in legs) / len(legs))


def trail(pitch: Pitch, course: Course) -> list[list[float]]:
    return [[round(place.x, 2), round(place.y, 2)] for _, place in _legs(pitch, course, 2)]
