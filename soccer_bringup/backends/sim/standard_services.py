"""The services of the package `simulation_interfaces`, which ROS 2's simulators share. It is optional."""

import math
import re
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from geometry_msgs.msg import Point, Pose
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future
from simulation_interfaces import srv
from simulation_interfaces.msg import EntityFilters, EntityState, Result, SimulationState, SimulatorFeatures

from soccer_brains.errors import BadInput, suggestion
from soccer_brains.files.reader import number, validate
from soccer_brains.geometry import Vec
from soccer_brains.observation import Side
from soccer_brains.pitch import Restart
from soccer_bringup.backends.sim import arranging
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import heading_and_lean
from soccer_bringup.nodes.match import MatchNode
from soccer_bringup.nodes.placement import checked_poses
from soccer_sim.simulator import Simulator

MAX_SPEED = 100.0  # In m/s or rad/s.
FEATURES = (
    SimulatorFeatures.ENTITY_STATE_GETTING,
    SimulatorFeatures.ENTITY_STATE_SETTING,
    SimulatorFeatures.SIMULATION_RESET,
    SimulatorFeatures.SIMULATION_RESET_STATE,
    SimulatorFeatures.SIMULATION_STATE_GETTING,
    SimulatorFeatures.SIMULATION_STATE_SETTING,
    SimulatorFeatures.SIMULATION_STATE_PAUSE,
    SimulatorFeatures.STEP_SIMULATION_SINGLE,
    SimulatorFeatures.STEP_SIMULATION_MULTIPLE,
)


class Simulation(Protocol):
    """What these services need of the simulator's back end."""

    node: MatchNode
    simulator: Simulator
    paused: bool

    def pause(self) -> None: ...
    def resume(self) -> None: ...
    def reset(self) -> None: ...
    def step(self, frames: int, done: Callable[[bool], None]) -> None: ...
    def arrange(self, service: str, change: Callable[[], None], in_stoppage: bool) -> None: ...


class Refusal(BadInput):
    def __init__(self, code: int, text: str) -> None:
        super().__init__(text)
        self.code = code


class StandardServices:
    """Each method fills in a response, or raises BadInput. The entities are the ball and the robots."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation, self._node = simulation, simulation.node
        self._stopped: Simulator | None = None  # The match that was last stopped.
        group = ReentrantCallbackGroup()  # The node's timers must run while a step is awaited.
        for kind, serve in (
            (srv.GetSimulatorFeatures, self.get_simulator_features),
            (srv.ResetSimulation, self.reset_simulation),
            (srv.StepSimulation, self.step_simulation),
            (srv.GetSimulationState, self.get_simulation_state),
            (srv.SetSimulationState, self.set_simulation_state),
            (srv.GetEntities, self.get_entities),
            (srv.GetEntityState, self.get_entity_state),
            (srv.GetEntitiesStates, self.get_entities_states),
            (srv.SetEntityState, self.set_entity_state),
        ):
            self._node.create_service(kind, serve.__name__, self._callback(serve), callback_group=group)

    def _callback(self, serve: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
        async def callback(request: Any, response: Any) -> Any:
            result = getattr(response, "result", Result())
            try:
                waiting = serve(request, response)
                self._node.on_wake()
                if waiting is not None and not await waiting:
                    raise BadInput("the steps were cut short by full time or by another service")
                result.result = Result.RESULT_OK
            except BadInput as error:
                result.result, result.error_message = getattr(error, "code", Result.RESULT_OPERATION_FAILED), str(error)
            return response

        return callback

    def get_simulator_features(self, _: Any, response: Any) -> None:
        response.features.features = FEATURES
        response.features.custom_info = "swarm_soccer: a step is one frame"

    def reset_simulation(self, request: Any, _: Any) -> None:
        """The state alone is a kick-off that keeps the clock and the score."""
        scope, simulation = request.scope or request.SCOPE_ALL, self._simulation
        if not scope & request.SCOPE_STATE:
            raise Refusal(Result.RESULT_FEATURE_UNSUPPORTED, "scope: only the state, or everything, can be reset")
        if scope & request.SCOPE_TIME:
            simulation.reset()
        else:
            kick_off = partial(arranging.set_out, simulation.simulator, Restart.KICK_OFF, Side.RED)
            simulation.arrange("reset_simulation", kick_off, True)

    def step_simulation(self, request: Any, _: Any) -> Future:
        done = Future()
        self._simulation.step(request.steps, done.set_result)
        return done

    def get_simulation_state(self, _: Any, response: Any) -> None:
        response.state.state = self._state()

    def _state(self) -> int:
        simulation = self._simulation
        if not simulation.paused:
            return SimulationState.STATE_PAUSED if self._node.over else SimulationState.STATE_PLAYING
        stopped = self._stopped is simulation.simulator and not simulation.simulator.scene.game.frame
        return SimulationState.STATE_STOPPED if stopped else SimulationState.STATE_PAUSED

    def set_simulation_state(self, request: Any, response: Any) -> None:
        wanted, simulation = request.state.state, self._simulation
        if wanted == SimulationState.STATE_PLAYING and self._node.over:
            raise Refusal(response.STATE_TRANSITION_ERROR, "the match is over; reset first")
        before, self._stopped = self._state(), None
        if wanted == SimulationState.STATE_PLAYING:
            simulation.resume()
        elif wanted == SimulationState.STATE_PAUSED:
            simulation.pause()
        elif wanted == SimulationState.STATE_STOPPED:
            simulation.pause()
            simulation.reset()
            self._stopped = simulation.simulator
        elif wanted == SimulationState.STATE_QUITTING:
            self._node.finished = True
        else:
            raise Refusal(response.INCORRECT_TRANSITION, f"state: expected 0 to 3, not {wanted}")
        if wanted == before:
            raise Refusal(response.ALREADY_IN_TARGET_STATE, "it is in that state already")

    def get_entities(self, request: Any, response: Any) -> None:
        filters = request.filters
        if filters != EntityFilters(filter=filters.filter):
            raise Refusal(Result.RESULT_FEATURE_UNSUPPORTED, "filters: entities are filtered only by name")
        try:
            response.entities = [name for name in self._states() if re.search(filters.filter, name)]
        except re.error as error:
            raise BadInput(f"filter: not a regular expression: {error}") from None

    def get_entities_states(self, request: Any, response: Any) -> None:
        self.get_entities(request, response)
        states = self._states()
        response.states = [states[name] for name in response.entities]

    def get_entity_state(self, request: Any, response: Any) -> None:
        states = self._states()
        if request.entity not in states:
            raise Refusal(Result.RESULT_NOT_FOUND, f"entity: unknown name{suggestion(request.entity, states)}")
        response.state = states[request.entity]

    def _states(self) -> dict[str, EntityState]:
        frame = self._node.frame
        state, states = self._node.writer.state(frame.stamp, frame.observation), {}
        for name, transform, twist in zip(state.joint_names, state.transforms, state.twist, strict=True):
            at = transform.translation
            pose = Pose(position=Point(x=at.x, y=at.y, z=at.z), orientation=transform.rotation)
            states[name] = EntityState(header=state.header, pose=pose, twist=twist)
        return states

    def set_entity_state(self, request: Any, response: Any) -> None:
        """Releases of the package after Jazzy's can keep the pose or the twist as it is."""
        name, now, scene = request.entity, srv.GetEntityState.Response(), self._simulation.simulator.scene
        self.get_entity_state(request, now)
        if request.state.header.frame_id not in ("", "world", topics.MAP):
            raise Refusal(Result.RESULT_FEATURE_UNSUPPORTED, f"frame_id: expected {topics.MAP}")
        pose = (request if getattr(request, "set_pose", True) else now).state.pose
        twist = (request if getattr(request, "set_twist", True) else now).state.twist
        x, y, climb, spin = (
            validate("twist", number(-MAX_SPEED, MAX_SPEED), each)
            for each in (twist.linear.x, twist.linear.y, twist.linear.z, twist.angular.z)
        )
        at, turn = pose.position, (pose.orientation.x, pose.orientation.y, pose.orientation.z, pose.orientation.w)
        if not 0.9 < math.hypot(*turn) < 1.1:
            raise Refusal(response.INVALID_POSE, "orientation: expected a unit quaternion")
        third = max(at.z - scene.pitch.ball.radius, 0.0) if name == topics.BALL else heading_and_lean(*turn)[0]
        try:
            poses = checked_poses(scene.pitch, {name: [at.x, at.y, third]})
        except BadInput as error:
            raise Refusal(response.INVALID_POSE, str(error)) from None

        def change() -> None:
            arranging.place_bodies(scene, poses)
            arranging.set_velocity(scene, name, Vec(x, y), climb, spin)

        self._simulation.arrange("set_entity_state", change, False)
