"""Plays a match's frames in Webots, with the light simulator's referee, statistics and rules for kicks and dives.

Webots rolls the wheels and the ball, and settles every collision. The kicker and the dribbler set the ball's
velocity, and a jump or a dive the robot's.
"""

from typing import Any

from soccer_brains.errors import BadInput
from soccer_brains.geometry import within
from soccer_brains.observation import NOBODY, Phase, robot_names
from soccer_brains.pitch import GRAVITY, Dive, Pitch, on_pitch
from soccer_bringup.backends.webots.bodies import BallSolid, RobotSolid
from soccer_bringup.backends.webots.world import basic_step
from soccer_bringup.messages import topics
from soccer_sim.physics.ball import body_contact
from soccer_sim.physics.ball_control import carried, carry, settle_possession
from soccer_sim.physics.frame import end_frame, take_command
from soccer_sim.physics.robots import move
from soccer_sim.physics.scene import Body, Scene, place_robot
from soccer_sim.simulator import Simulator, judge

TOUCH = 0.04  # A ball this near a robot touches it, in radii.
STRANDED = 1.0  # Seconds after which a robot that is off its wheels is stood up.


class Disconnected(Exception):
    """Webots has quit, reloaded the world or been reset from its window. One more request would end the process."""


class TimeWentBack(Exception):
    """The world has been reset by another supervisor, which leaves the controllers running."""


class WebotsPitch:
    """`supervisor` is a connected `controller.Supervisor`."""

    def __init__(self, supervisor: Any, pitch: Pitch) -> None:
        self._supervisor, self._period, self._time = supervisor, basic_step(pitch), supervisor.getTime()
        if (period := supervisor.getBasicTimeStep()) != self._period:
            raise BadInput(f"pitch: it needs a basicTimeStep of {self._period}, and the world in Webots has {period:g}")
        self._ball = BallSolid(supervisor, topics.BALL, pitch.ball.radius)
        self._robots = [RobotSolid(supervisor, name) for name in robot_names(pitch.players)]
        self._stranded_for = [0.0] * len(self._robots)
        self._padded = pitch.copy()
        self._padded.ball.radius *= 1 + TOUCH

    def step(self, simulator: Simulator) -> None:
        """Play one frame with the commands in `scene.bodies`, as `soccer_sim.simulator.step` does."""
        scene = simulator.scene
        if scene.game.phase != Phase.FULL_TIME:
            self.set_out(scene)
            if scene.game.phase != Phase.STOPPED:
                self._advance(scene)
            judge(simulator)

    def set_out(self, scene: Scene) -> None:
        """Put down in Webots whatever the referee, or anyone else, has moved in the scene."""
        moved = self._ball.sync(scene.ball, scene.game.placements)
        for robot, body in zip(self._robots, scene.bodies, strict=True):
            if robot.sync(body):
                moved = True
                robot.halt(self._time)
        if moved:  # A placed body is frozen for a step, in which a kick would be lost.
            self._step_physics()

    def check_connection(self) -> None:
        """Make a request that takes no simulated time."""
        if self._supervisor.step(0) == -1:
            raise Disconnected

    def _step_physics(self) -> None:
        if self._supervisor.step(self._period) == -1:
            raise Disconnected
        before, self._time = self._time, self._supervisor.getTime()
        if self._time <= before:
            for solid in (self._ball, *self._robots):
                solid.known = None
            raise TimeWentBack

    def _advance(self, scene: Scene) -> None:
        pitch, pairs = scene.pitch, list(zip(self._robots, scene.bodies, strict=True))
        scene.kicker = NOBODY
        for robot, body in pairs:
            take_command(scene, body)
            robot.drive(body, self._time)
            if body.climb > 0.0 and body.dive == Dive.NONE:
                robot.jump(body)
        if scene.kicker != NOBODY:
            self._ball.send(scene.ball)
        watched = [(robot, body) for robot, body in pairs if body.dive != Dive.NONE or _near_ball(scene, body)]
        for _ in range(round(pitch.frame * 1000) // self._period):
            self._substep(scene, watched)
        self._ball.read_velocity(scene.ball)
        for robot, body in pairs:
            robot.read_pose(body)
            robot.read_velocity(body)
            end_frame(body, pitch.frame)
            self._stand_up(scene, robot, body)
        settle_possession(scene)

    def _substep(self, scene: Scene, watched: list[tuple[RobotSolid, Body]]) -> None:
        time, held = self._period / 1000, carried(scene)
        if held:
            move(scene.pitch, scene.bodies[scene.game.holder], time)  # A forecast, or the ball would lag a step.
            carry(scene, time)
            self._ball.send(scene.ball)
        for robot, body in watched:
            if body.dive != Dive.NONE:
                move(scene.pitch, body, time)
                robot.steer(body, time)
        self._step_physics()
        self._ball.read_pose(scene.ball)
        for robot, body in watched:
            robot.read_pose(body)
            if body_contact(self._padded, scene.ball, body).depth > 0.0:  # Webots' contact points do not say with whom.
                body.touched = True
                if not held:
                    scene.game.last_touch = body.index

    def _stand_up(self, scene: Scene, robot: RobotSolid, body: Body) -> None:
        """Stand up a robot that has fallen, or has come to rest on top of something."""
        stranded = body.dive == Dive.NONE and (body.height > 0.0 or not robot.upright)
        self._stranded_for[body.index] = self._stranded_for[body.index] + scene.pitch.frame if stranded else 0.0
        flight = 2 * scene.pitch.jumping.top_speed / GRAVITY if body.build.jumps else 0.0
        if self._stranded_for[body.index] > STRANDED + flight:
            place_robot(scene, body, on_pitch(scene.pitch, body.position, body.build.size), body.heading)
            robot.known, self._stranded_for[body.index] = None, 0.0


def _near_ball(scene: Scene, body: Body) -> bool:
    """Whether they could meet in this frame. Only these robots are read at every step, since each read is a wait."""
    pitch = scene.pitch
    speed = max(abs(scene.ball.velocity), 2 * body.build.top_speed) + body.build.top_speed
    return within(scene.ball.position, body.position, body.build.size + pitch.ball.radius + speed * pitch.frame)
