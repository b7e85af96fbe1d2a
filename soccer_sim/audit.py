"""Invariants that must hold in every frame of every match, and random players that try to break them."""

import math
from typing import NamedTuple

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.geometry import NEVER, Vec, distance, dot, relative, sign, within
from soccer_brains.intent import Action, Intent
from soccer_brains.native import Plug, Record, compiled
from soccer_brains.native.rng import normal, uniform
from soccer_brains.observation import NOBODY, Command, Phase
from soccer_brains.pitch import GRAVITY, Dive, Pitch, fastest_robot
from soccer_brains.player import Player
from soccer_brains.prediction.walls import wall_contact
from soccer_brains.team.squad import Squad
from soccer_brains.world import World
from soccer_sim.match import Callbacks, Match, play_frames
from soccer_sim.physics.ball import INERTIA, body_contact
from soccer_sim.physics.boxes import CORNERS, box_overlaps, corner_overlap, post_overlap
from soccer_sim.physics.scene import Body, Scene
from soccer_sim.simulator import Simulator

RANDOM = "random"  # Stands for a team that gives random commands.
DEEP = 0.25  # An overlap counts from this share of the smaller radius.
DIVES = tuple(Dive)


class Worst(Record):
    """The largest value of each fault in a match."""

    not_a_number: float  # Frames.
    outside: float  # How far a body has been in a wall, in its radii.
    overlap: float  # Seconds for which the same two bodies have overlapped.
    free_energy: float  # The share that an untouched ball has gained in a frame.
    ball_speed: float  # In fastest kicks, or in the speed of a spinning robot's corner if that is more.
    robot_speed: float  # In top speeds of the fastest robot. A shove from behind can add to it.
    stall: float  # Time for which the ball has lain in one place, in the referee's longest waits.
    untouched: float  # Seconds for which no robot has played the ball in open play.


LIMITS = Worst(outside=0.5, overlap=1.0, free_energy=0.01, ball_speed=1.3, robot_speed=1.5, stall=1.5, untouched=60.0)


class Audit(Record):
    worst: Worst
    energy: float  # The ball's energy in the last frame.
    placements: int
    holder: int
    overlapping: int  # The pair of bodies that overlap,
    overlap_for: float  # and for how long.
    resting_at: Vec
    resting_for: float
    untouched_for: float


class Fixture(NamedTuple):
    red: str
    blue: str
    pitch: str
    senses: str
    duration: float
    seed: int


def audit_match(fixture: Fixture) -> dict[str, float]:
    """The worst of each fault. A ball may lie untouched unless both teams mean to play it."""
    names = fixture.red, fixture.blue
    red, blue = (load_team("idle" if name == RANDOM else name) for name in names)
    match = Match(red, blue, load_pitch(fixture.pitch), fixture.seed, fixture.duration, fixture.senses)
    for name, squad in zip(names, match.squads, strict=True):
        for player in squad.players if name == RANDOM else ():
            player.tactic, player.thinks_every = Plug(drive_at_random, Command()), 1
    audit = Audit(placements=NOBODY)
    compiled(_play_audited)(audit, match.callbacks, match.simulator, *match.squads)
    audit.worst.untouched *= not {RANDOM, "idle"} & set(names)
    return {name: getattr(audit.worst, name) for name in Worst.kinds}


def broken(worst: dict[str, float]) -> dict[str, float]:
    return {name: most for name, most in worst.items() if not most <= getattr(LIMITS, name)}


def drive_at_random(held: Command, me: Player, world: World) -> Intent:
    """Random commands, some beyond the robot's limits. They favour the ball, so that robots crowd it."""
    robot, rng = world.teammates[me.shirt], me.rng
    if uniform(rng) < 0.2:
        aside = relative(world.ball.position - robot.position, robot.facing).y
        speed, turn = 0.8 + 0.6 * normal(rng), 0.15 * sign(aside) + 0.15 * normal(rng) ** 3
        held.left, held.right = (speed - turn) * robot.build.top_speed, (speed + turn) * robot.build.top_speed
        held.kick, held.loft, held.jump = 10.0 * normal(rng) - 8.0, normal(rng), 3.0 * normal(rng) - 6.0
        held.dribble = uniform(rng) < 0.5
        held.dive = DIVES[int(uniform(rng) ** 8 * len(DIVES))]
    me.command = held
    return Intent(Action.DRIVE, "random")


def _play_audited(audit: Audit, callbacks: Callbacks, simulator: Simulator, red: Squad, blue: Squad) -> None:
    scene = simulator.scene
    while scene.game.phase != Phase.FULL_TIME:
        play_frames(callbacks, simulator, red, blue, 1)
        inspect(audit, scene)


def inspect(audit: Audit, scene: Scene) -> None:
    touched = scene.game.holder != NOBODY or audit.holder != NOBODY
    for body in scene.bodies:
        touched |= body.touched or body.launch_in < NEVER  # A wind-up draws the ball in.
    _inspect_bodies(audit.worst, scene)
    _inspect_overlaps(audit, scene)
    _inspect_ball(audit, scene, touched)
    audit.energy, audit.placements, audit.holder = _energy(scene), scene.game.placements, scene.game.holder


def _inspect_bodies(worst: Worst, scene: Scene) -> None:
    pitch, ball = scene.pitch, scene.ball
    total = abs(ball.position) + abs(ball.velocity) + ball.height + ball.climb
    for body in scene.bodies:
        total += abs(body.position) + body.heading + body.speed + body.spin + body.height + body.lean
        radius = body.build.radius
        worst.outside = max(worst.outside, _depth_in_walls(pitch, body) / radius)
        worst.robot_speed = max(worst.robot_speed, abs(body.speed) / max(fastest_robot(pitch), body.build.top_speed))
    worst.not_a_number += not math.isfinite(total)
    if scene.game.phase == Phase.PLAY or abs(ball.position.x) < pitch.length / 2:  # Else it may have gone over.
        radius = pitch.ball.radius
        worst.outside = max(worst.outside, wall_contact(pitch, ball.position, radius, ball.height).depth / radius)


def _depth_in_walls(pitch: Pitch, body: Body) -> float:
    if not pitch.boxes:
        return wall_contact(pitch, body.position, body.build.radius, 0.0).depth
    depth = post_overlap(pitch, body).depth
    for corner in CORNERS:
        depth = max(depth, corner_overlap(pitch, body, corner).depth)
    return depth


def _overlap_deeply(pitch: Pitch, body: Body, other: Body) -> bool:
    deep = DEEP * min(body.build.radius, other.build.radius)
    if not pitch.boxes:
        return within(body.position, other.position, body.build.radius + other.build.radius - deep)
    first, second = box_overlaps(body, other)
    return max(first.depth, second.depth) > deep


def _inspect_overlaps(audit: Audit, scene: Scene) -> None:
    pair, bodies = NOBODY, len(scene.bodies)
    for body in scene.bodies:
        if body_contact(scene.pitch, scene.ball, body).depth > 2.0 * DEEP * scene.pitch.ball.radius:
            pair = body.index * (bodies + 1)
        for other in range(body.index):
            if _overlap_deeply(scene.pitch, body, scene.bodies[other]):
                pair = body.index * bodies + other
    audit.overlap_for = audit.overlap_for + scene.pitch.frame if pair == audit.overlapping != NOBODY else 0.0
    audit.overlapping, audit.worst.overlap = pair, max(audit.worst.overlap, audit.overlap_for)


def _inspect_ball(audit: Audit, scene: Scene, touched: bool) -> None:
    pitch, ball, worst = scene.pitch, scene.ball, audit.worst
    put_down = scene.game.placements != audit.placements
    if not touched and not put_down:
        floor = GRAVITY * pitch.ball.radius  # So that a ball at rest has some.
        worst.free_energy = max(worst.free_energy, (_energy(scene) + floor) / (audit.energy + floor) - 1.0)
    fastest = max(pitch.kicker.top_speed, 3.0 * fastest_robot(pitch))
    worst.ball_speed = max(worst.ball_speed, abs(ball.velocity) / fastest)
    if put_down or distance(ball.position, audit.resting_at) > 2.0 * pitch.ball.radius:
        audit.resting_at, audit.resting_for = ball.position, 0.0
    audit.resting_for += pitch.frame
    audit.untouched_for = 0.0 if touched and scene.game.phase == Phase.PLAY else audit.untouched_for + pitch.frame
    rules = pitch.rules  # Without a limit on a ball in one place, the count of a slow ball may start again once.
    still = max(rules.deadlock_time, rules.crowd_time) if rules.crowd_time < NEVER else 2.0 * rules.deadlock_time
    wait = rules.restart_time + still
    worst.stall, worst.untouched = max(worst.stall, audit.resting_for / wait), max(worst.untouched, audit.untouched_for)


def _energy(scene: Scene) -> float:
    """The ball's energy for each kilogram. Its spin counts only with `boxes`."""
    ball, roll = scene.ball, scene.ball.velocity - scene.skid
    spin = INERTIA * (dot(roll, roll) + (scene.ball_spin * scene.pitch.ball.radius) ** 2) if scene.pitch.boxes else 0.0
    return (dot(ball.velocity, ball.velocity) + ball.climb * ball.climb + spin) / 2 + GRAVITY * ball.height
