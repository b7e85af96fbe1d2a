"""The ball and the robots as a supervisor reaches them: reading them into the scene, and moving them."""

import math
from typing import Any

import numpy as np

from soccer_brains.errors import BadInput
from soccer_brains.geometry import Vec, dot, left_of, polar, wrapped
from soccer_brains.observation import Ball
from soccer_brains.pitch import GRAVITY, Dive
from soccer_bringup.backends.webots.robot_proto import BODY_SHARE, centre_of_mass_height
from soccer_bringup.backends.webots.wheels import command_text
from soccer_sim.physics.ball_control import GROUNDED
from soccer_sim.physics.scene import Body

UPRIGHT = 0.8  # The least cosine of a robot's tilt.
FASTEST_TIP, FASTEST_LIFT = 30.0, 4.0  # The limits of the velocities that correct a hindered dive, in rad/s and m/s.


class Solid:
    def __init__(self, supervisor: Any, name: str) -> None:
        self.node = supervisor.getFromDef(name.upper())
        if self.node is None:
            raise BadInput(f"pitch: the world in Webots has no {name.upper()}; make it from the same pitch file")
        self._translation, self._rotation = self.node.getField("translation"), self.node.getField("rotation")
        self.known: object = None  # The scene's pose at the last sync. None forces a placement.

    def _put(self, position: Vec, z: float, heading: float) -> None:
        self._translation.setSFVec3f([position.x, position.y, z])
        self._rotation.setSFRotation([0.0, 0.0, 1.0, heading])
        self.node.resetPhysics()

    def _finite(self, numbers: list[float]) -> bool:
        """Webots gives NaN when the world is closing, and when its physics has blown up."""
        if math.isfinite(sum(numbers)):
            return True
        self.known = None
        return False


class BallSolid(Solid):
    def __init__(self, supervisor: Any, name: str, radius: float) -> None:
        super().__init__(supervisor, name)
        self.radius, self._placements = radius, 0

    def sync(self, ball: Ball, placements: int) -> bool:
        """Place the solid in Webots if it has been moved in the scene. Return whether it was."""
        moved = self.known != ball.position or self._placements != placements
        if moved:
            self._put(ball.position, ball.height + self.radius, 0.0)
            self.known, self._placements = ball.position, placements
        return moved

    def read_pose(self, ball: Ball) -> None:
        if self._finite(centre := self.node.getPosition()):
            x, y, z = centre
            self.known = ball.position = Vec(x, y)
            ball.height = z - self.radius if z - self.radius > GROUNDED else 0.0

    def read_velocity(self, ball: Ball) -> None:
        if self._finite(velocity := self.node.getVelocity()):
            ball.velocity, ball.climb = Vec(*velocity[:2]), velocity[2] if ball.height else 0.0

    def send(self, ball: Ball) -> None:
        """Give the ball the scene's velocity, and the spin at which it rolls without skidding."""
        self.node.setVelocity([*ball.velocity, ball.climb, *left_of(ball.velocity) * (1 / self.radius), 0.0])


class RobotSolid(Solid):
    def __init__(self, supervisor: Any, name: str) -> None:
        super().__init__(supervisor, name)
        self._custom_data = self.node.getField("customData")
        self._origin, self._up = (0.0, 0.0, 0.0), (0.0, 0.0, 1.0)

    @property
    def upright(self) -> bool:
        return self._up[2] > UPRIGHT

    def sync(self, body: Body) -> bool:
        """Place the solid in Webots if it has been moved in the scene. Return whether it was."""
        moved = self.known != (body.position, body.heading)
        if moved:
            self._put(body.position, body.build.size / 2, body.heading)
            self.known = body.position, body.heading
            self._origin, self._up = (*body.position, body.build.size / 2), (0.0, 0.0, 1.0)
        return moved

    def read_pose(self, body: Body) -> None:
        """A diver keeps the height that its dive calls for, which `steer` brings it to."""
        if not self._finite(pose := self.node.getPose()):
            return
        self._origin, self._up = (pose[3], pose[7], pose[11]), (pose[2], pose[6], pose[10])
        body.position, body.heading = Vec(pose[3], pose[7]), wrapped(math.atan2(pose[4], pose[0]))
        body.facing = polar(body.heading)
        if body.dive == Dive.NONE:
            gap = pose[11] - body.build.size / 2 * sum(map(abs, pose[8:11]))  # Under its lowest corner.
            body.height, body.climb = gap if gap > GROUNDED else 0.0, 0.0
        else:
            body.lean = math.atan2(dot(Vec(*self._up[:2]), left_of(body.facing)), self._up[2])
        self.known = body.position, body.heading

    def read_velocity(self, body: Body) -> None:
        if self._finite(velocity := self.node.getVelocity()):
            body.speed, body.spin = dot(Vec(*velocity[:2]), body.facing), velocity[5]

    def drive(self, body: Body, time: float) -> None:
        radius = body.build.wheel_radius
        self._custom_data.setSFString(command_text(time, body.command.left / radius, body.command.right / radius))

    def halt(self, time: float) -> None:
        self._custom_data.setSFString(command_text(time, 0.0, 0.0))

    def jump(self, body: Body) -> None:
        """Webots sets the velocity of the body alone, which then has to lift the wheels."""
        self.node.setVelocity([*body.facing * body.speed, body.climb / BODY_SHARE, 0.0, 0.0, body.spin])

    def steer(self, body: Body, time: float) -> None:
        """Set the velocity that brings the robot to the scene's pose in that time, unless something is in the way."""
        sin, cos = math.sin(body.lean), math.cos(body.lean)
        tip = np.cross(self._up, (*left_of(body.facing) * sin, cos)) / time
        tip *= FASTEST_TIP / max(math.hypot(*tip), FASTEST_TIP)
        origin = *body.position, body.height + body.build.size / 2 * (abs(sin) + cos)
        velocity = np.clip(np.subtract(origin, self._origin) / time, -FASTEST_LIFT, FASTEST_LIFT)
        velocity += np.cross(tip, self._up) * centre_of_mass_height(body.build)  # Webots moves the centre of mass.
        velocity[2] += GRAVITY * time
        self.node.setVelocity([*velocity.tolist(), *tip.tolist()])
