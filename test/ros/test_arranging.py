"""The simulator's services for set pieces, score and clock, and those of `simulation_interfaces`."""

import pytest
from ros.test_nodes import SMALL

from soccer_brains.observation import Phase
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import frame_stamp

pytestmark = pytest.mark.usefixtures("full_ros")


@pytest.mark.parametrize("lockstep", [True, False])
def test_the_players_follow_the_clock_forwards_and_back(harness, lockstep):
    players = [harness.add(name) for name in SMALL]
    simulator = harness.add("simulator", lockstep=lockstep, paused=True)
    game, controls = simulator.backend.simulator.scene.game, simulator.backend.controls
    for clock in (200.0, 199.8, 450.0, 3.0):
        harness.until(lambda: not controls.unanswered())
        assert harness.set("set_game", clock=clock).successful
        assert harness.set("award", restart="corner", side="blue", flank=-1).successful
        assert (game.phase, game.half, game.taker // 2) == (Phase.CORNER, 1 + (clock > 300), 1)
        assert simulator.frame.observation.ball.position.y < 0
        for frame in range(game.frame + 1, game.frame + 4):
            harness.until(lambda: not controls.unanswered())
            assert harness.call("step").success
            harness.until(lambda: all(each.played == frame_stamp(simulator.pitch, frame) for each in players))  # noqa: B023
    assert not harness.said("no signal") + harness.said("halts") + harness.said("ignoring")


def test_a_refused_request_says_why_and_changes_nothing(harness):
    simulator = harness.add("simulator", paused=True)
    before = bytes(simulator.frame.observation)
    for service, values, reason in [
        ("award", {"restart": "penalti", "side": "red"}, "did you mean 'penalty'"),
        ("award", {"restart": "penalty"}, "side"),
        ("set_game", {"red_goals": 3, "clock": 600}, "under the match's duration of 600 s"),
        ("set_game", {"red_goals": 3, "clock": 20, "half": 2}, "second half begins when the clock is at 300 s"),
        ("set_game", {"blue_goals": -1}, "blue_goals: must be from 0"),
        ("place", {"ball": 3.0}, "expected [x, y]"),
    ]:
        result = harness.set(service, **values)
        assert not result.successful and reason in result.reason
    assert bytes(simulator.backend.simulator.observation) == before


@pytest.fixture
def standard(harness):
    """Calls a service of `simulation_interfaces` by its type's name."""
    srv = pytest.importorskip("simulation_interfaces.srv", reason="simulation_interfaces is not installed")

    def call(kind, **request):
        service = "".join(f"_{each.lower()}" if each.isupper() else each for each in kind)[1:]
        return harness.call(service, getattr(srv, kind), **request)

    return call


@pytest.mark.parametrize("lockstep", [True, False])
def test_a_step_returns_when_its_frames_have_been_played(harness, standard, lockstep):
    from simulation_interfaces.msg import Result, SimulationState, SimulatorFeatures

    for name in SMALL:
        harness.add(name)
    simulator = harness.add("simulator", lockstep=lockstep, duration=1)

    def state(wanted):
        result = standard("SetSimulationState", state=SimulationState(state=wanted)).result.result
        return result, standard("GetSimulationState").state.state

    assert SimulatorFeatures.STEP_SIMULATION_MULTIPLE in standard("GetSimulatorFeatures").features.features
    assert standard("StepSimulation").result.result == Result.RESULT_OPERATION_FAILED
    assert state(SimulationState.STATE_STOPPED) == (Result.RESULT_OK, SimulationState.STATE_STOPPED)
    assert state(SimulationState.STATE_PAUSED) == (Result.RESULT_OK, SimulationState.STATE_PAUSED)
    assert state(SimulationState.STATE_PAUSED) == (101, SimulationState.STATE_PAUSED)
    for steps, frame in ((0, 0), (1, 1), (7, 8)):
        assert standard("StepSimulation", steps=steps).result.result == Result.RESULT_OK
        assert simulator.frame.observation.game.frame == frame
    assert standard("ResetSimulation", scope=2).result.result == Result.RESULT_OK
    game = simulator.frame.observation.game
    assert (game.frame, game.phase) == (8, Phase.KICK_OFF)
    assert standard("ResetSimulation", scope=4).result.result == Result.RESULT_FEATURE_UNSUPPORTED
    assert "cut short" in standard("StepSimulation", steps=100).result.error_message
    assert standard("ResetSimulation").result.result == Result.RESULT_OK
    assert simulator.frame.observation.game.frame == 0
    assert state(SimulationState.STATE_PLAYING) == (Result.RESULT_OK, SimulationState.STATE_PLAYING)


def test_an_entitys_state_is_set_and_read_back(harness, standard):
    from simulation_interfaces.msg import EntityFilters, Result

    harness.add("simulator", paused=True, wait=0)
    assert standard("GetEntities", filters=EntityFilters(filter="^b")).entities == [topics.BALL, "blue_0", "blue_1"]
    assert standard("GetEntityState", entity="red_2").result.result == Result.RESULT_NOT_FOUND
    for name, x in ((topics.BALL, 1.0), ("blue_1", -1.0)):
        state = standard("GetEntityState", entity=name).state
        state.pose.position.x, state.pose.position.y, state.twist.linear.x = x, 2.0, -1.0
        assert standard("SetEntityState", entity=name, state=state).result.result == Result.RESULT_OK
        read = standard("GetEntityState", entity=name).state
        assert (read.pose.position, read.twist.linear.x) == (state.pose.position, pytest.approx(-1.0, abs=1e-3))
    standard("StepSimulation", steps=2)
    ball, robot = standard("GetEntitiesStates", filters=EntityFilters(filter="ball|blue_1")).states
    assert 0.85 < ball.pose.position.x < 0.95 and robot.pose.position.x < -1.0
    state.pose.position.x = 99.0
    assert standard("SetEntityState", entity="blue_1", state=state).result.result == 101
