"""A double of the part of Webots R2025a's Python API that we use, over MuJoCo bodies built from a world file.

It runs each robot's controller from the world's project, and has the traps of the real one:
- A supervisor has no motors. A PROTO shows only the fields of its interface, and those are written at the next step.
- `resetPhysics` freezes a body for a step and then zeroes its velocity. `setVelocity` leaves out the wheels.
- A body that is idle falls asleep, unless the world forbids it, and `setVelocity` does not wake it.
- A motor holds its angle until its target is infinite, then runs at top speed. A reset has it hold its angle again.
- `step` takes an int that is a multiple of the basic step, or 0, which takes no time.
- On reset, reload or quit, Webots waits 1 s for a request and closes the socket. A later request ends the process
  with status 1. After one in time, velocities are NaN and the next `step` returns -1; then a request exits with 0.
"""

import math
import runpy
import sys
import time
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import mujoco
import numpy as np
from greenlet import getcurrent, greenlet

from doubles.wbt import SUBSTEPS, Builder, quaternion, read_world

QUIT_TIMEOUT = 1.0  # Seconds.


class World:
    """Webots itself. Tests look at `data`, and stand in for its user with `reset`, `drop` and `warnings`."""

    def __init__(self, path):
        nodes = read_world(path)
        self.model = mujoco.MjModel.from_xml_string(Builder(nodes).text)
        self.data = mujoco.MjData(self.model)
        (info,) = (node for node in nodes if node.kind == "WorldInfo")
        self.period, self.sleep_after = info.number("basicTimeStep", 32), info.number("physicsDisableTime", 1)
        self.solids = {node.label: Node(self, node) for node in nodes if node.label}
        self.extern = [node for node in nodes if node.fields.get("controller") == "<extern>"]
        self.writes, self.warnings, self.labels = [], [], {}
        self.milliseconds = self.requests = 0
        self.dropped_at, self.quitting, self.closed = None, False, False
        self._resetting = False
        mujoco.mj_forward(self.model, self.data)
        self.robots = [Robot(solid) for solid in self.solids.values() if solid.source.kind == "Robot"]
        self._controllers = [self._start(robot, Path(path).parents[1]) for robot in self.robots]

    def _start(self, robot, project):
        name = robot._solid.source.fields["controller"]
        controller = greenlet(runpy.run_path(str(project / "controllers" / name / f"{name}.py"))["main"])
        with patch.dict(sys.modules, controller=SimpleNamespace(Robot=lambda: robot)):
            controller.switch()
        return controller

    exit = staticmethod(sys.exit)  # How the library ends the process.

    def request(self):
        """A round trip from the supervisor."""
        if self.closed:
            self.exit(0)
        if self.dropped_at is not None and not self.quitting:
            if time.time() - self.dropped_at > QUIT_TIMEOUT:
                self.exit(1)
            self.quitting = True
        self.requests += 1

    def drop(self):
        """Drop the supervisor, as the buttons reset, reload and close do."""
        self.dropped_at = time.time()

    def reset(self):
        """As another supervisor would, at the end of the next step."""
        self._resetting = True

    def step(self):
        while self.writes:
            self.writes.pop(0)()
        held = [(solid, solid.joint.qpos.copy()) for solid in self.solids.values() if solid.held()]
        mujoco.mj_step(self.model, self.data, nstep=SUBSTEPS)
        assert not self.data.warning.number.any(), "MuJoCo has diverged"
        for solid, pose in held:
            solid.joint.qpos = pose
            solid.stop()
        self.milliseconds += round(self.period)
        if self._resetting:
            mujoco.mj_resetData(self.model, self.data)
            self.milliseconds, self._resetting = 0, False
            for motor in (motor for robot in self.robots for motor in robot._motors.values()):
                motor._position = 0.0
        mujoco.mj_kinematics(self.model, self.data)
        for controller in self._controllers:
            controller.switch()


class Robot:
    def __init__(self, solid):
        self._world, self._solid = solid.world, solid
        hinges = [child for child in solid.source.fields["children"] if child.kind == "HingeJoint"]
        self._motors = {each.fields["name"]: Motor(solid, each) for hinge in hinges for each in hinge.fields["device"]}

    def getBasicTimeStep(self):
        return self._world.period

    def getTime(self):
        return self._world.milliseconds / 1000

    def getDevice(self, name):
        return self._motors.get(name)

    def getCustomData(self):
        return self._solid.custom_data

    def step(self, time_step=None):
        for _ in range(self._steps(time_step)):
            getcurrent().parent.switch()
        return 0

    def _steps(self, time_step):
        assert type(time_step) is int and time_step >= 0 and time_step % self._world.period == 0
        return round(time_step / self._world.period)


class Supervisor(Robot):
    def __init__(self, world, name="referee"):
        (node,) = (node for node in world.extern if node.fields["name"] == name)
        assert node.fields["supervisor"] is True
        self._world, self._motors = world, {}

    def step(self, time_step=None):
        self._world.request()
        if self._world.quitting:
            self._world.closed = True
            return -1
        for _ in range(self._steps(time_step)):
            self._world.step()
        return 0

    def getFromDef(self, d):
        self._world.request()
        return self._world.solids.get(d)

    def setLabel(self, id, label, x, y, size, color, transparency=0, font="Arial"):
        self._world.request()
        assert all(0 <= each <= 1 for each in (x, y, size, transparency)) and type(color) is int
        self._world.labels[id] = label

    def simulationQuit(self, status):
        self._world.request()
        self._world.drop()


class Motor:
    def __init__(self, solid, node):
        self._world, self._top = solid.world, node.number("maxVelocity", 10)
        self._control = solid.world.data.actuator(f"{solid.name}/{node.fields['name']}").ctrl
        self._position, self._velocity = 0.0, self._top

    def getMaxVelocity(self):
        return self._top

    def setPosition(self, position):
        self._position = position
        self.setVelocity(self._velocity)

    def setVelocity(self, velocity):
        if not abs(velocity) <= self._top:
            self._world.warnings.append(f"the requested velocity {velocity} exceeds maxVelocity")
        self._velocity = min(max(velocity, -self._top), self._top)
        self._control[0] = self._velocity if self._position == math.inf else 0.0


class Node:
    def __init__(self, world, source):
        self.world, self.source, self.name = world, source, source.fields["name"]
        self.joint, self.body = world.data.joint(self.name), world.data.body(self.name)
        self.custom_data, self._frozen, self._idle_for = source.fields.get("customData", ""), False, 0.0
        model, first = world.model.body(self.name), world.model.joint(self.name).dofadr[0]
        self._speeds = world.data.qvel[first : first + 6 + int((world.model.body_parentid == model.id).sum())]
        self._centre, self._share = model.ipos, model.mass[0] / model.subtreemass[0]
        if damping := source.fields["physics"].fields.get("damping"):
            linear, angular = (-math.log(1 - damping.number(name, 0.2)) for name in ("linear", "angular"))
            world.model.dof_damping[first : first + 6] = [*[linear * model.mass[0]] * 3, *angular * model.inertia]

    def held(self):
        """Whether it stays where it is in this step."""
        frozen, self._frozen = self._frozen, False
        if not self.world.sleep_after:
            return frozen
        asleep = self._idle_for >= self.world.sleep_after and self.source.kind != "Robot"
        if not asleep:
            self._idle_for = self._idle_for + self.world.period / 1000 if abs(self._speeds).max() < 0.01 else 0.0
        return frozen or asleep

    def stop(self):
        self._speeds[:] = 0.0

    def getField(self, fieldName):
        self.world.request()
        return Field(self, fieldName) if fieldName in (self.source.exposed or ("translation", "rotation")) else None

    def getPosition(self):
        self.world.request()
        return self.body.xpos.tolist()

    def getPose(self, fromNode=None):
        self.world.request()
        turn, (x, y, z) = self.body.xmat.tolist(), self.body.xpos.tolist()
        return [*turn[:3], x, *turn[3:6], y, *turn[6:], z, 0.0, 0.0, 0.0, 1.0]

    def getVelocity(self):
        """Of the centre of mass, and in the world's frame."""
        self.world.request()
        return [math.nan] * 6 if self.world.quitting else self._velocity()

    def _velocity(self):
        turn, spin = self.body.xmat.reshape(3, 3), self._speeds[3:6]
        return [*(self._speeds[:3] + turn @ self._swing(spin)).tolist(), *(turn @ spin).tolist()]

    def setVelocity(self, velocity):
        assert len(velocity) == 6 and np.isfinite(velocity).all()
        self.world.request()
        old, turn = np.array(self._velocity()), self.body.xmat.reshape(3, 3)
        new = old + (velocity - old) * self._share
        self._speeds[3:6] = turn.T @ new[3:]
        self._speeds[:3] = new[:3] - turn @ self._swing(self._speeds[3:6])

    def _swing(self, spin):
        (a, b, c), (x, y, z) = spin.tolist(), self._centre.tolist()
        return b * z - c * y, c * x - a * z, a * y - b * x

    def resetPhysics(self):
        self.world.request()
        self.stop()
        self._frozen, self._idle_for = True, 0.0


class Field:
    def __init__(self, node, name):
        self._node, self._name = node, name

    def _queue(self, name, write):
        assert self._name == name, f"{self._name} is of another type"
        self._node.world.writes.append(write)

    def setSFVec3f(self, value):
        self._queue("translation", lambda: np.copyto(self._node.joint.qpos[:3], value))

    def setSFRotation(self, value):
        self._queue("rotation", lambda: np.copyto(self._node.joint.qpos[3:], quaternion(value)))

    def setSFString(self, value):
        self._queue("customData", lambda: setattr(self._node, "custom_data", value))
