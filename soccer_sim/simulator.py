"""The light simulator: commands in, physics and referee, an observation out."""

from collections.abc import Sequence
from typing import Any

from soccer_brains.geometry import Vec, clamp
from soccer_brains.native import Record, compiled
from soccer_brains.observation import NOBODY, STEPS, Observation, Phase, resolved
from soccer_brains.pitch import Pitch
from soccer_brains.senses import Senses
from soccer_brains.team.lineup import Team, new_placer
from soccer_sim.physics.frame import Neighbours, advance
from soccer_sim.physics.model_errors import draw_errors
from soccer_sim.physics.scene import Scene, new_scene
from soccer_sim.rules.referee import Referee, count_frame, keep_time, new_referee, officiate, resume, watch
from soccer_sim.rules.statistics import Statistics, new_statistics, update_statistics

HALF_TURN = 3.1415  # The largest heading observed: one rounded past π would come back from a quaternion changed.
TRACE_MODULUS = 2**47 - 115  # A prime small enough that the products below fit 64 bits.


class Simulator(Record):
    scene: Scene
    neighbours: Neighbours
    referee: Referee
    statistics: Statistics
    observation: Observation
    trace: int  # A hash of every position so far.


def new_simulator(
    pitch: Pitch, seed: int, duration: float, teams: Sequence[Team | None] = (), senses: Senses | None = None
) -> Simulator:
    """A match of that playing time, set out for red's kick-off. The teams that are given choose their own spots.

    The senses say how far the robots and the ball may differ from the pitch's.
    """
    scene, placers = new_scene(pitch, seed), [new_placer(team, pitch) for team in teams]
    if senses is not None and senses.model_error + senses.wheel_error > 0.0:
        draw_errors(scene, senses, seed)
    simulator = Simulator(scene=scene, referee=new_referee(scene, duration, placers), statistics=new_statistics())
    compiled(_begin)(simulator)
    return simulator


def _begin(simulator: Simulator) -> None:
    resume(simulator.referee, simulator.scene)
    observe(simulator)


def step(simulator: Simulator) -> None:
    """Play one frame with the commands in `scene.bodies`."""
    scene = simulator.scene
    if scene.game.phase != Phase.FULL_TIME:
        if scene.game.phase != Phase.STOPPED:
            advance(scene, simulator.neighbours)
        judge(simulator)


def judge(simulator: Simulator) -> None:
    """End a frame in which the bodies have moved, by our physics or another's, unless play was stopped."""
    scene, referee = simulator.scene, simulator.referee
    scene.events.count, referee.scorer = 0, NOBODY
    if scene.game.phase == Phase.STOPPED:  # A stoppage lasts one frame, in which its cause can be seen.
        scene.kicker = NOBODY
        resume(referee, scene)
    else:
        officiate(referee, scene)
    update_statistics(simulator.statistics, scene, referee.scorer)
    keep_time(referee, scene)
    observe(simulator)
    _extend_trace(simulator)


def follow(simulator: Simulator) -> None:
    """End a frame that an outside referee has judged (see `rules.outside`). The caller clears `scene.events`."""
    scene, referee = simulator.scene, simulator.referee
    if scene.game.phase != Phase.STOPPED and scene.game.phase != Phase.FULL_TIME:
        watch(referee, scene)
        count_frame(scene)
    update_statistics(simulator.statistics, scene, referee.scorer)
    referee.scorer = NOBODY
    observe(simulator)
    _extend_trace(simulator)


def observe(simulator: Simulator) -> None:
    """Copy the scene into the observation, at its fixed resolution."""
    scene, seen = simulator.scene, simulator.observation
    seen.game = scene.game
    seen.ball.position, seen.ball.velocity = _resolved(scene.ball.position), _resolved(scene.ball.velocity)
    seen.ball.height, seen.ball.climb = resolved(scene.ball.height), resolved(scene.ball.climb)
    seen.robots.count = len(scene.bodies)
    for body in scene.bodies:
        robot = seen.robots[body.index]
        robot.position, robot.heading = _resolved(body.position), resolved(clamp(body.heading, -HALF_TURN, HALF_TURN))
        robot.speed, robot.spin = resolved(body.speed), resolved(body.spin)
        robot.height, robot.lean = resolved(body.height), resolved(body.lean)
        robot.active, robot.busy = body.active, body.busy


def _resolved(vector: Vec) -> Vec:
    return Vec(resolved(vector.x), resolved(vector.y))


def _extend_trace(simulator: Simulator) -> None:
    seen = simulator.observation
    total = seen.ball.position.x + 3.0 * seen.ball.position.y + 5.0 * seen.ball.height
    for index, robot in enumerate(seen.robots):
        total += (index + 2) * (7.0 * robot.position.x + 11.0 * robot.position.y + 13.0 * robot.heading)
    simulator.trace = (simulator.trace * 48271 + int(total * STEPS)) % TRACE_MODULUS


def result(simulator: Simulator) -> dict[str, Any]:
    """The score and statistics so far. Pairs are [red, blue]."""
    game, stats = simulator.scene.game, simulator.statistics
    pairs = {name: [getattr(stats.red, name), getattr(stats.blue, name)] for name in stats.red.kinds}
    touched = sum(pairs["possession"]) or 1
    pairs["possession"] = [round(frames / touched, 3) for frames in pairs["possession"]]
    return {
        "score": [game.red_goals, game.blue_goals],
        "frames": game.frame,
        "trace": f"{simulator.trace:012x}",
        "stats": {**pairs, "deadlocks": stats.deadlocks},
    }
