"""A substep on a pitch with `boxes`: robots and a rolling ball as rigid bodies, with friction at every contact.

The motors and the tyres are solved together with the contacts, so a robot resists a push with the force that it has.

Every robot counts as at least a quarter of the heaviest's mass, and the ball as 1.5% of it.
"""

from soccer_brains.geometry import ORIGIN, TINY, Vec, clamp, dot, relative, rotated, within
from soccer_brains.native import Record, Slots, slots
from soccer_brains.pitch import GRAVITY, Dive
from soccer_brains.prediction.motion import ball_step
from soccer_brains.prediction.motors import motor_step
from soccer_brains.prediction.walls import near_walls, wall_contact
from soccer_sim.physics.ball import GRIP, INERTIA, body_contact
from soccer_sim.physics.boxes import CORNERS, Overlap, box_overlaps, corner_overlap, post_overlap
from soccer_sim.physics.impulses import Constraint, Rigid, relative_speed, set_axes, solve
from soccer_sim.physics.robots import dive_on, follow_arc, jump_on
from soccer_sim.physics.scene import MAX_ROBOTS, Body, Scene

BALL, WALL = MAX_ROBOTS, MAX_ROBOTS + 1  # Their places after the robots.
MAX_CONTACTS = 8 * MAX_ROBOTS
BOUNDS = 1.2  # The circle round a robot's corners, in its radii.
RECOVERY = 0.2  # The share of an overlap that a substep undoes (Baumgarte stabilisation),
FASTEST_RECOVERY = 0.5  # at no more than this speed, in m/s.
DEEPEST = 0.4  # The most that a body sinks into a wall, in its radii.
ITERATIONS = 50  # A light ball between a heavy robot and a wall needs many.
LIGHTEST_ROBOT, LIGHTEST_BALL = 0.25, 0.015  # As shares of the heaviest robot, which would crush anything lighter.
TOLERANCE = 0.001  # The solver stops when no contact changes by more, in m/s.


class Driven(Rigid):
    floor: Vec  # What the floor has added to its velocity in this substep, ahead and to the left,
    floor_spin: float  # and to its spin.
    pressed: bool  # It has a contact.


class Solver(Record):
    bodies: Slots[Driven] = slots(WALL + 1)
    contacts: Slots[Constraint] = slots(MAX_CONTACTS)


def rigid_step(scene: Scene, solver: Solver, time: float, rolling: bool) -> None:
    """Advance the robots, and the ball too if it is `rolling`: on the floor, and in nobody's dribbler."""
    solver.bodies.count, solver.contacts.count = WALL + 1, 0
    heaviest = 0.0
    for body in scene.bodies:
        heaviest = max(heaviest, body.build.mass)
    for body in scene.bodies:
        _load_robot(solver.bodies[body.index], body, max(body.build.mass, LIGHTEST_ROBOT * heaviest))
        _find_robot_contacts(scene, solver, body, time)
        _drive(solver.bodies[body.index], body, time)
    if rolling:
        _load_ball(scene, solver.bodies[BALL], max(scene.pitch.ball.mass, LIGHTEST_BALL * heaviest), time)
        _find_ball_contacts(scene, solver, time)
    for _ in range(ITERATIONS if len(solver.contacts) > 0 else 0):
        change = 0.0
        for contact in solver.contacts:
            change = max(change, solve(contact, solver.bodies[contact.first], solver.bodies[contact.second]))
        if change < TOLERANCE:
            break
        for body in scene.bodies:
            if solver.bodies[body.index].pressed:
                _drive(solver.bodies[body.index], body, time)
    for body in scene.bodies:
        _move_robot(scene, solver.bodies[body.index], body, time)
    if rolling:
        _move_ball(scene, solver, time)


def _load_robot(rigid: Driven, body: Body, mass: float) -> None:
    build = body.build
    rigid.position, rigid.velocity = body.position, rotated(Vec(body.speed, body.slide), body.facing)
    rigid.spin, rigid.floor, rigid.floor_spin, rigid.pressed = body.spin, ORIGIN, 0.0, False
    rigid.inverse_mass = 1.0 / mass
    # The same motors give both the turning and the thrust, so their ratio gives the moment of inertia.
    rigid.inverse_inertia = 8.0 * build.turning / ((build.acceleration + build.braking) * build.axle**2 * mass)


def _drive(rigid: Driven, body: Body, time: float) -> None:
    """Work out again what the motors and the tyres do in this substep, given the contacts' impulses so far."""
    if body.height > 0.0 or body.climb > 0.0:
        return
    free, spin = relative(rigid.velocity, body.facing) - rigid.floor, rigid.spin - rigid.floor_spin
    step = motor_step(body.build, free.x, spin, body.command.left, body.command.right, time)
    grip = body.build.tyre_friction * GRAVITY * time
    rigid.floor, rigid.floor_spin = Vec(step.speed - free.x, clamp(-free.y, -grip, grip)), step.spin - spin
    rigid.velocity, rigid.spin = rotated(free + rigid.floor, body.facing), step.spin


def _move_robot(scene: Scene, rigid: Driven, body: Body, time: float) -> None:
    body.position += rigid.velocity * time
    follow_arc(body, 0.0, rigid.spin * time)
    if near_walls(scene.pitch, body.position, BOUNDS * body.build.radius):
        for corner in CORNERS:
            body.position += _lift(corner_overlap(scene.pitch, body, corner), body.build.radius)
        body.position += _lift(post_overlap(scene.pitch, body), body.build.radius)
    velocity = relative(rigid.velocity, body.facing)
    body.speed, body.slide, body.spin = velocity.x, velocity.y, rigid.spin
    if body.height > 0.0 or body.climb > 0.0:
        jump_on(body, time)
    if body.dive != Dive.NONE:
        dive_on(scene.pitch, body, time)


def _find_robot_contacts(scene: Scene, solver: Solver, body: Body, time: float) -> None:
    """Add the robot's contacts with the walls, and with the robots of lower index."""
    pitch, friction, bounds = scene.pitch, body.build.body_friction, BOUNDS * body.build.radius
    if near_walls(pitch, body.position, bounds):
        for corner in CORNERS:
            _add(solver, body.index, WALL, corner_overlap(pitch, body, corner), friction, 0.0, time)
        _add(solver, body.index, WALL, post_overlap(pitch, body), friction, 0.0, time)
    for index in range(body.index):
        other = scene.bodies[index]
        if within(body.position, other.position, bounds + BOUNDS * other.build.radius):
            for overlap in box_overlaps(body, other):
                _add(solver, body.index, index, overlap, min(friction, other.build.body_friction), 0.0, time)


def _add(
    solver: Solver, first: int, second: int, overlap: Overlap, friction: float, restitution: float, time: float
) -> None:
    if overlap.depth <= 0.0 or len(solver.contacts) == MAX_CONTACTS:
        return
    solver.contacts.count += 1
    contact, a, b = solver.contacts[-1], solver.bodies[first], solver.bodies[second]
    contact.first, contact.second, contact.friction = first, second, friction
    set_axes(contact, a, b, overlap.point, overlap.normal)
    recovery = min(RECOVERY * overlap.depth / time, FASTEST_RECOVERY)
    contact.parting = max(-restitution * relative_speed(contact.normal, a, b), recovery)
    a.pressed = b.pressed = True


def _load_ball(scene: Scene, rigid: Driven, mass: float, time: float) -> None:
    """The floor acts first: it slows the ball, and its friction turns a skid into a roll."""
    model, ball, skid = scene.pitch.ball, scene.ball, abs(scene.skid)
    if skid > 0.0:
        gripped = scene.skid * min(model.floor_friction * GRAVITY * time / (GRIP * skid), 1.0)
        ball.velocity -= gripped * GRIP
        scene.skid -= gripped
    ball.velocity *= ball_step(model, ball.velocity, False, time)[1]
    if ball.velocity.x == 0.0 and ball.velocity.y == 0.0:
        scene.ball_spin = 0.0
    rigid.position, rigid.velocity, rigid.spin = ball.position, ball.velocity, scene.ball_spin
    rigid.inverse_mass, rigid.inverse_inertia = 1.0 / mass, 1.0 / (INERTIA * mass * model.radius**2)


def _find_ball_contacts(scene: Scene, solver: Solver, time: float) -> None:
    pitch, model, centre = scene.pitch, scene.pitch.ball, scene.ball.position
    if near_walls(pitch, centre, model.radius):
        restitution = model.frame_bounce if abs(centre.x) > pitch.length / 2 else model.wall_bounce
        clear = centre
        for _ in range(2):  # Two walls meet in a corner.
            wall = wall_contact(pitch, clear, model.radius, 0.0)
            overlap = Overlap(wall.depth, wall.normal, centre - wall.normal * model.radius)
            _add(solver, BALL, WALL, overlap, model.wall_friction, restitution, time)
            clear += wall.normal * (max(wall.depth, 0.0) + TINY)
    nearest = pitch.length
    for body in scene.bodies:
        if body.dive != Dive.NONE or within(centre, body.position, body.build.size + model.radius):
            side = body_contact(pitch, scene.ball, body)
            if side.depth > 0.0 and abs(side.up) < 0.9:
                normal = side.normal * (1.0 / abs(side.normal))
                overlap = Overlap(side.depth, normal, centre - normal * model.radius)
                _add(solver, BALL, body.index, overlap, model.robot_friction, model.robot_bounce, time)
                body.touched = True
                if abs(centre - body.position) < nearest:  # Of two that touch it, neither side is always the last.
                    scene.game.last_touch, nearest = body.index, abs(centre - body.position)


def _move_ball(scene: Scene, solver: Solver, time: float) -> None:
    ball, rigid = scene.ball, solver.bodies[BALL]
    roll = ball.velocity - scene.skid  # The velocity that its spin would give it on the floor.
    for contact in solver.contacts:
        if contact.first == BALL:
            # An upright surface also rubs against the roll. A ball that rolls into one hops up it, and keeps some.
            into = -dot(roll, contact.normal.direction)
            most = contact.friction * contact.normal.impulse * rigid.inverse_mass / INERTIA
            roll += contact.normal.direction * clamp(min(into, into * (1.0 - GRIP)), -most, most)
    if rigid.pressed:
        scene.skid, rigid.pressed = rigid.velocity - roll, False
    ball.velocity, scene.ball_spin = rigid.velocity, rigid.spin
    ball.position += ball.velocity * time
    if near_walls(scene.pitch, ball.position, scene.pitch.ball.radius):
        wall = wall_contact(scene.pitch, ball.position, scene.pitch.ball.radius, 0.0)
        ball.position += _lift(Overlap(wall.depth, wall.normal), scene.pitch.ball.radius)


def _lift(overlap: Overlap, radius: float) -> Vec:
    """Very strong motors can outdo the solver, so a body that has sunk too far into a wall is moved back."""
    return overlap.normal * max(overlap.depth - DEEPEST * radius, 0.0)
