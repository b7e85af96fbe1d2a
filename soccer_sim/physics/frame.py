"""One frame of physics: the commands, the motion of discs or of boxes, and possession."""

import math
from typing import NamedTuple

from soccer_brains.geometry import NEVER, ORIGIN, TINY, Vec, clamp, polar, unit, within, wrapped
from soccer_brains.native import Record, Slots, append, slots, value
from soccer_brains.observation import NOBODY, halt, has_bit
from soccer_brains.pitch import Dive, Pitch, fastest_robot, lag_frames
from soccer_brains.prediction.walls import near_walls
from soccer_sim.physics.ball import body_contact, bounce_off_body, bounce_off_walls, fly
from soccer_sim.physics.ball_control import carried, carry, launch, settle_possession, start_kick
from soccer_sim.physics.rigid import Solver, rigid_step
from soccer_sim.physics.robots import collide, keep_inside, move, start_leap, stop_at
from soccer_sim.physics.scene import MAX_ROBOTS, Body, Scene

SUBSTEP = 0.01
RIGID_SUBSTEP = 0.004
ROBOT_STRIDE = 0.3  # The farthest that a robot drives in a substep, in radii of the smallest.
BALL_STRIDE = 0.8  # The farthest that the ball moves unchecked, in radii.
SQUEEZE = 0.1  # How far the ball gives between two things before it pushes back, in radii.
CORNER = math.sqrt(0.5)  # From a body's centre, in sizes.


@value
class Pair(NamedTuple):
    first: int
    second: int


class Neighbours(Record):
    """What may touch within this frame."""

    pairs: Slots[Pair] = slots(MAX_ROBOTS * (MAX_ROBOTS - 1) // 2)
    at_ball: Slots[int] = slots(MAX_ROBOTS)
    in_reach: Slots[int] = slots(MAX_ROBOTS)  # Near a robot, a wall or the ball.
    ball_clear: bool  # The ball rolls, near no robot or wall.
    solver: Solver  # For boxes, which need none of the above.


def advance(scene: Scene, near: Neighbours) -> None:
    """Carry out the robots' commands for one frame."""
    pitch = scene.pitch
    scene.kicker = NOBODY
    for body in scene.bodies:
        take_command(scene, body)
    if pitch.boxes:
        _move_boxes(scene, near)
    else:
        _move_discs(scene, near)
    for body in scene.bodies:
        end_frame(body, pitch.frame)
    settle_possession(scene)


def _move_boxes(scene: Scene, near: Neighbours) -> None:
    pitch, ball = scene.pitch, scene.ball
    stride = BALL_STRIDE * pitch.ball.radius / max(abs(ball.velocity), TINY)
    substeps = math.ceil(pitch.frame / min(RIGID_SUBSTEP, _longest_substep(pitch), stride) - TINY)
    for _ in range(substeps):
        rolling = ball.height == 0.0 and ball.climb == 0.0 and not carried(scene)
        rigid_step(scene, near.solver, pitch.frame / substeps, rolling)
        if not rolling:
            scene.skid, scene.ball_spin, near.at_ball.count = ORIGIN, 0.0, 0
            for body in scene.bodies:
                append(near.at_ball, body.index)
            _move_ball(scene, near, pitch.frame / substeps)


def _move_discs(scene: Scene, near: Neighbours) -> None:
    """Bodies that may touch something move in substeps, and the others in one step."""
    pitch = scene.pitch
    _find_neighbours(scene, near)
    substeps = math.ceil(pitch.frame / _longest_substep(pitch) - TINY)
    time = pitch.frame / substeps
    for _ in range(substeps):
        for index in near.in_reach:
            move(pitch, scene.bodies[index], time)
        for pair in near.pairs:
            collide(scene.bodies[pair.first], scene.bodies[pair.second])
        if not near.ball_clear:
            _move_ball(scene, near, time)
        for index in near.in_reach:
            body = scene.bodies[index]
            if near_walls(pitch, body.position, body.build.radius):
                keep_inside(pitch, body)


def _longest_substep(pitch: Pitch) -> float:
    smallest = NEVER
    for build in pitch.builds:
        smallest = min(smallest, build.radius)
    return min(SUBSTEP, ROBOT_STRIDE * smallest / fastest_robot(pitch))


def take_command(scene: Scene, body: Body) -> None:
    """Start the frame. Until `end_frame`, the body's command holds the wheel speeds that act in it."""
    command = body.command
    body.touched = False
    if not body.active:
        halt(command)
    if scene.pitch.command_lag > 0.0:
        _delay_wheels(body, lag_frames(scene.pitch))
    if not body.busy:
        if command.kick > 0.0:
            start_kick(scene, body)
        if body.busy_for <= 0.0 and (command.dive != Dive.NONE or command.jump > 0.0):
            start_leap(scene.pitch, body)
    if body.launch_in < TINY:
        launch(scene, body)
    dribbling = scene.game.holder == body.index and carried(scene)
    top = body.build.top_speed * (scene.pitch.dribbler.pace if dribbling else 1.0)
    if body.still_for > 0.0:
        top = 0.0
    command.left, command.right = clamp(command.left, -top, top), clamp(command.right, -top, top)


def _delay_wheels(body: Body, lag: int) -> None:
    pending, command = body.pending, body.command
    while len(pending) <= lag:
        append(pending, ORIGIN)
    for age in range(lag, 0, -1):
        pending[age] = pending[age - 1]
    pending[0] = Vec(command.left, command.right)
    command.left, command.right = pending[lag].x, pending[lag].y


def _find_neighbours(scene: Scene, near: Neighbours) -> None:
    """List what may touch, and move whatever is clear of it all through the whole frame."""
    pitch, ball = scene.pitch, scene.ball
    near.pairs.count = near.at_ball.count = near.in_reach.count = 0
    for body in scene.bodies:
        speed = max(abs(body.speed), abs(body.command.left + body.command.right) / 2)
        diving = 0.0
        if body.dive != Dive.NONE:
            diving = max(pitch.diving.reach, pitch.diving.moves[body.dive].push * pitch.frame)
        body.sweep = CORNER * body.build.size + speed * pitch.frame + diving
    ball_sweep = pitch.ball.radius + max(abs(ball.velocity), 2.0 * fastest_robot(pitch)) * pitch.frame
    paired = 0  # A bit mask of the robots that are in a pair.
    for body in scene.bodies:
        for other in scene.bodies:
            if other.index == body.index:
                break
            if within(body.position, other.position, body.sweep + other.sweep):
                append(near.pairs, Pair(other.index, body.index))
                paired |= 1 << other.index | 1 << body.index
    for body in scene.bodies:
        here, sweep = body.position, body.sweep
        at_ball = within(here, ball.position, sweep + ball_sweep)
        if at_ball:
            append(near.at_ball, body.index)
        if at_ball or has_bit(paired, body.index) or near_walls(pitch, here, sweep):
            append(near.in_reach, body.index)
        else:
            move(pitch, body, pitch.frame)
    rolling = ball.height == 0.0 and ball.climb == 0.0 and scene.game.holder == NOBODY
    near.ball_clear = rolling and len(near.at_ball) == 0 and not near_walls(pitch, ball.position, ball_sweep)
    if near.ball_clear:
        fly(pitch, ball, pitch.frame)


def _move_ball(scene: Scene, near: Neighbours, time: float) -> None:
    pitch, ball, game = scene.pitch, scene.ball, scene.game
    held = carried(scene)
    if held:
        carry(scene, time)
    strides = (abs(ball.velocity) + abs(ball.climb)) * (time / (BALL_STRIDE * pitch.ball.radius))
    steps = 1 + int(strides)
    touching = False
    for _ in range(steps):
        fly(pitch, ball, time / steps)
        for turn in range(len(near.at_ball)):
            # The order alternates by frame, so that neither side always gets the last touch.
            body = scene.bodies[near.at_ball[turn if game.frame % 2 else -1 - turn]]
            if bounce_off_body(pitch, ball, body):
                touching = body.touched = True
                if not held:
                    game.last_touch = body.index
        if near_walls(pitch, ball.position, pitch.ball.radius):
            bounce_off_walls(pitch, ball)
    if touching:
        _push_back(scene, near)


def _push_back(scene: Scene, near: Neighbours) -> None:
    """A ball with nowhere to go stops the robots that press on it."""
    give = SQUEEZE * scene.pitch.ball.radius
    for index in near.at_ball:
        body = scene.bodies[index]
        contact = body_contact(scene.pitch, scene.ball, body)
        if contact.depth > give and abs(contact.up) < 0.9:
            stop_at(body, -unit(contact.normal), contact.depth - give)


def end_frame(body: Body, frame: float) -> None:
    if len(body.pending) > 0:  # The newest command stands until another comes.
        body.command.left, body.command.right = body.pending[0].x, body.pending[0].y
    body.heading = wrapped(body.heading)
    body.facing = polar(body.heading)
    body.still_for -= frame + TINY
    body.busy_for -= frame + TINY
    body.beaten_for -= frame + TINY
    if body.launch_in < NEVER:
        body.launch_in -= frame
    body.busy = body.busy_for > 0.0 or body.height > 0.0
