"""A pitch of rigid bodies in MuJoCo. It takes its sizes from a Pitch, and no physics from the light simulator.

Robots are boxes on two driven wheels that can slip, with a skid at each end. They have no kicker, dribbler or dive.
They are numbered as everywhere: red's shirts, then blue's. Positions are in the pitch's frame.
"""

import math
from typing import NamedTuple

import mujoco

from soccer_brains.pitch import GRAVITY, typical_drag

TIMESTEP = 0.005
MOTOR_LAG = 0.015  # Time constant of a wheel's speed loop, while it has torque to spare.
ROTOR = 0.2  # The inertia of motors and gears, as a share of the robot's.
RUBBER = 0.9  # The least friction of a tyre on the floor.
THICK = 0.5  # Of the walls, so that nothing crosses one within a step.
FLOOR, SOLID = 1, 2  # Collision bits: what meets only the floor, and what meets everything.


class RobotPose(NamedTuple):
    x: float
    y: float
    heading: float
    speed: float  # Along the heading.
    spin: float
    upright: float  # The cosine of its tilt.


class BallPose(NamedTuple):
    x: float
    y: float
    height: float  # Of its underside.
    vx: float
    vy: float


class RigidScene:
    """Starts with everyone at rest in the formation that faces a kick-off, red at -x."""

    def __init__(self, pitch, ball_mass=0.046, timestep=TIMESTEP):
        self.builds = [*pitch.builds, *pitch.builds]
        self.ball_radius = pitch.ball.radius
        self.model = mujoco.MjModel.from_xml_string(_scene(pitch, self.builds, ball_mass, timestep))
        self.data = mujoco.MjData(self.model)
        self._robots = [self.data.joint(f"robot{index}") for index in range(len(self.builds))]
        self._ball = self.data.joint("ball")
        self._due = 0.0
        slowed = self.model.joint("ball").dofadr[0]  # The carpet slows the ball's travel and spin alike.
        self.model.dof_damping[slowed : slowed + 3] = typical_drag(pitch) * ball_mass
        self.model.dof_damping[slowed + 3 : slowed + 6] = typical_drag(pitch) * self.model.body("ball").inertia
        for shirt in range(pitch.players):
            (x, y), heading = pitch.layouts[0].facing[shirt]
            self.place_robot(shirt, x, y, heading)
            self.place_robot(pitch.players + shirt, -x, -y, heading + math.pi)
        self.place_ball(0.0, 0.0)

    @property
    def time(self):
        return self.data.time

    def step(self, seconds):
        """Let that much time pass. What is left over of a time step is carried to the next call."""
        self._due += seconds
        steps = round((self._due - self.time) / self.model.opt.timestep)
        if steps > 0:
            mujoco.mj_step(self.model, self.data, nstep=steps)
        assert abs(self._due - self.time) < self.model.opt.timestep, "MuJoCo diverged and started again"

    def drive(self, index, left, right):
        """Ask a robot's motors for these rim speeds, in m/s. They hold them, and go no faster than the top speed."""
        radius = self.builds[index].wheel_radius
        self.data.ctrl[2 * index : 2 * index + 2] = left / radius, right / radius

    def wheels(self, index):
        """The left and right rim speeds, as encoders would measure them."""
        radius = self.builds[index].wheel_radius
        return tuple(float(self.data.joint(f"{side}{index}").qvel[0]) * radius for side in ("left", "right"))

    def robot(self, index):
        x, y, _, w, i, j, k = self._robots[index].qpos.tolist()
        vx, vy, _, _, _, spin = self._robots[index].qvel.tolist()
        heading = math.atan2(2 * (w * k + i * j), 1 - 2 * (j * j + k * k))
        speed = vx * math.cos(heading) + vy * math.sin(heading)
        return RobotPose(x, y, heading, speed, spin, 1 - 2 * (i * i + j * j))

    def ball(self):
        x, y, z = self._ball.qpos[:3].tolist()
        return BallPose(x, y, max(z - self.ball_radius, 0.0), *self._ball.qvel[:2].tolist())

    def place_robot(self, index, x, y, heading):
        """Put a robot down at rest, with its motors told to stand."""
        turn = math.cos(heading / 2), 0, 0, math.sin(heading / 2)
        self._robots[index].qpos = x, y, self.builds[index].wheel_radius, *turn
        for name in ("robot", "left", "right"):
            self.data.joint(f"{name}{index}").qvel = 0
        self.drive(index, 0.0, 0.0)

    def place_ball(self, x, y, vx=0.0, vy=0.0, height=0.0):
        """Put the ball down, rolling at that velocity."""
        self._ball.qpos = x, y, self.ball_radius + height, 1, 0, 0, 0
        self._ball.qvel = vx, vy, 0, -vy / self.ball_radius, vx / self.ball_radius, 0


def springiness(restitution, timestep):
    """MuJoCo's `solref` for a contact that gives back about that share of the speed."""
    decay = -math.log(max(restitution, 0.01))
    ratio, rate = decay / math.hypot(math.pi, decay), 0.5 / timestep
    return f"{-rate * rate} {-2 * ratio * rate}"


def _scene(pitch, builds, ball_mass, timestep):
    return f"""<mujoco>
      <option timestep="{timestep}" integrator="implicitfast" gravity="0 0 {-GRAVITY}" cone="elliptic"/>
      <default><geom contype="{SOLID}" conaffinity="{SOLID}" friction="0.2" solref="{2 * timestep} 1"/></default>
      <worldbody>
        <geom type="plane" size="0 0 1" conaffinity="{FLOOR | SOLID}"/>
        {_walls(pitch, timestep)}
        {"".join(_robot(index, build) for index, build in enumerate(builds))}
        <body name="ball"><freejoint name="ball"/><geom size="{pitch.ball.radius}" mass="{ball_mass}"/></body>
      </worldbody>
      <actuator>{"".join(_motors(index, build) for index, build in enumerate(builds))}</actuator>
    </mujoco>"""


def _walls(pitch, timestep):
    """Side walls, and at each end the two stretches beside the goal, the cut corners, the crossbar and the net."""
    x, y, goal = pitch.length / 2, pitch.width / 2, pitch.goal
    top = max(pitch.wall_height, goal.height, 4 * pitch.ball.radius) + THICK
    board = f'priority="1" friction="0.2" solref="{springiness(pitch.ball.wall_bounce, timestep)}"'

    def box(near, far, left, right, bottom, kind):
        size = f"{abs(far - near) / 2} {abs(left - right) / 2} {(top - bottom) / 2}"
        centre = f"{(near + far) / 2} {(left + right) / 2} {(top + bottom) / 2}"
        return f'<geom type="box" size="{size}" pos="{centre}" {kind}/>'

    def plane(at_x, at_y, out_x, out_y, kind):
        return f'<geom type="plane" size="0 0 1" pos="{at_x} {at_y} 0" zaxis="{-out_x} {-out_y} 0" {kind}/>'

    parts = []
    for end in (-1, 1):
        line, back = end * x, end * (x + goal.depth + THICK)
        parts += [plane(0, end * y, 0, end, board), plane(end * (x + goal.depth), 0, end, 0, "")]
        if goal.height > max(build.height for build in pitch.builds):
            parts.append(box(line, back, -goal.width / 2, goal.width / 2, goal.height, ""))
        for flank in (-1, 1):
            parts.append(box(line, back, flank * goal.width / 2, flank * (y + THICK), -THICK, board))
            if pitch.corner_cut > 0:
                parts.append(plane(end * (x - pitch.corner_cut), flank * y, end, flank, board))
    return "".join(parts)


def _robot(index, build):
    """The body's origin is the middle of the axle. Its weight lies low, as a battery's does."""
    half, radius, mass = build.size / 2, build.wheel_radius, build.mass
    clearance, skid = 0.2 * radius, 0.15 * radius
    tall = (min(build.height, build.size) - clearance) / 2  # No ball flies here, and tall boxes lever each other over.
    grip = max(RUBBER, 1.2 * build.acceleration / GRAVITY)
    low = min(radius, 0.6 * half * GRAVITY / build.acceleration)  # Or else it would tip at full torque.
    inertia = 0.9 * mass * build.size**2 / 6
    underneath = f'contype="{FLOOR}" conaffinity="0" priority="1"'
    wheels = "".join(
        f"""<body pos="0 {y} 0">
          <joint name="{side}{index}" axis="0 1 0" armature="{ROTOR * mass / 2 * radius**2}"/>
          <geom size="{radius}" mass="{0.05 * mass}" friction="{grip}" {underneath}/>
        </body>"""
        for side, y in (("left", build.axle / 2), ("right", -build.axle / 2))
    )
    skids = "".join(
        f'<geom size="{skid}" pos="{x} 0 {skid - 0.99 * radius}" condim="1" {underneath}/>'
        for x in (half - skid, skid - half)
    )
    return f"""<body>
      <freejoint name="robot{index}"/>
      <inertial pos="0 0 {low - radius}" mass="{0.9 * mass}" diaginertia="{inertia} {inertia} {inertia}"/>
      <geom type="box" size="{half} {half} {tall}" pos="0 0 {clearance + tall - radius}"/>
      {skids}{wheels}
    </body>"""


def _motors(index, build):
    radius = build.wheel_radius
    inertia = (1 + ROTOR) * build.mass / 2 * radius**2  # What one motor has to turn.
    torque, top = inertia * build.acceleration / radius, build.top_speed / radius
    limits = f'kv="{inertia / MOTOR_LAG}" forcerange="{-torque} {torque}" ctrlrange="{-top} {top}"'
    return "".join(f'<velocity joint="{side}{index}" {limits}/>' for side in ("left", "right"))
