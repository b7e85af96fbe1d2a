"""Contacts between rigid bodies in the plane, solved by sequential impulses with Coulomb friction."""

from soccer_brains.geometry import Vec, clamp, cross, dot, left_of
from soccer_brains.native import Record


class Rigid(Record):
    """A body as the solver sees it. A wall has an inverse mass and an inverse inertia of 0."""

    position: Vec
    velocity: Vec
    spin: float
    inverse_mass: float
    inverse_inertia: float


class Axis(Record):
    """One direction in which a contact can push."""

    direction: Vec
    first_arm: float  # The torque on each body of a unit force.
    second_arm: float
    mass: float  # The impulse that changes the relative speed by 1 m/s.
    impulse: float  # So far in this step.


class Constraint(Record):
    first: int  # The two bodies. The normal points towards the first.
    second: int
    normal: Axis
    tangent: Axis
    friction: float
    parting: float  # The least speed at which they must part.


def set_axes(constraint: Constraint, first: Rigid, second: Rigid, point: Vec, normal: Vec) -> None:
    _set_axis(constraint.normal, first, second, point, normal)
    _set_axis(constraint.tangent, first, second, point, left_of(normal))


def _set_axis(axis: Axis, first: Rigid, second: Rigid, point: Vec, direction: Vec) -> None:
    axis.direction, axis.impulse = direction, 0.0
    axis.first_arm = cross(point - first.position, direction)
    axis.second_arm = cross(point - second.position, direction)
    turning = first.inverse_inertia * axis.first_arm**2 + second.inverse_inertia * axis.second_arm**2
    axis.mass = 1.0 / (first.inverse_mass + second.inverse_mass + turning)


def relative_speed(axis: Axis, first: Rigid, second: Rigid) -> float:
    turning = first.spin * axis.first_arm - second.spin * axis.second_arm
    return dot(first.velocity - second.velocity, axis.direction) + turning


def solve(constraint: Constraint, first: Rigid, second: Rigid) -> float:
    """Satisfy one contact as if it were alone. Gives the change of relative speed that this took."""
    normal, tangent = constraint.normal, constraint.tangent
    wanted = normal.impulse + (constraint.parting - relative_speed(normal, first, second)) * normal.mass
    change = _apply(normal, first, second, max(wanted, 0.0))
    wanted = tangent.impulse - relative_speed(tangent, first, second) * tangent.mass
    most = constraint.friction * normal.impulse
    return max(change, _apply(tangent, first, second, clamp(wanted, -most, most)))


def _apply(axis: Axis, first: Rigid, second: Rigid, impulse: float) -> float:
    added, axis.impulse = impulse - axis.impulse, impulse
    first.velocity += axis.direction * (added * first.inverse_mass)
    first.spin += axis.first_arm * added * first.inverse_inertia
    second.velocity -= axis.direction * (added * second.inverse_mass)
    second.spin -= axis.second_arm * added * second.inverse_inertia
    return abs(added) / axis.mass
