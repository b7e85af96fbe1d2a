"""The referee's part of a frame, on a scene that only mirrors the real pitch."""

from soccer_brains.geometry import TINY, Vec, clamp, polar, within
from soccer_brains.observation import NOBODY
from soccer_brains.pitch import Dive
from soccer_brains.tracker.estimator import Estimator
from soccer_sim.physics.control import settle_possession
from soccer_sim.referee import keep_time, officiate
from soccer_sim.scene import Body, Scene
from soccer_sim.simulator import Simulator
from soccer_sim.statistics import take_notes

TOUCH = 1.25  # A ball within this many of a robot's reaches is taken to touch it.


def mirror(simulator: Simulator, red: Estimator, blue: Estimator, lead: Estimator) -> None:
    """Copy each side's robots from its tracker, and the ball from the leading one."""
    scene, pitch = simulator.scene, simulator.scene.pitch
    for body in scene.bodies:
        _mirror_robot(body, blue if body.side else red)
    ball, seen = scene.ball, lead.past.ball
    believed = lead.now.ball if lead.delay > 0 else seen
    ball.position, ball.velocity, ball.height, ball.climb = believed.position, believed.velocity, 0.0, 0.0
    line = pitch.length / 2
    if abs(seen.seen_in.x) > line and abs(seen.seen_in.y) < pitch.goal.width / 2:
        ball.position = seen.seen_in
    else:  # A goal has to be seen, not foreseen.
        ball.position = Vec(clamp(ball.position.x, TINY - line, line - TINY), ball.position.y)


def _mirror_robot(body: Body, estimator: Estimator) -> None:
    belief = estimator.now if estimator.delay > 0 else estimator.past
    robot = belief.state.robots[body.index]
    body.position, body.heading, body.speed, body.spin = robot.position, robot.heading, robot.speed, robot.spin
    body.facing = polar(body.heading)
    body.velocity = body.facing * body.speed


def judge(simulator: Simulator) -> None:
    """Referee one frame of play. Whatever the referee puts down stays in the scene until the next `mirror`."""
    scene, referee = simulator.scene, simulator.referee
    referee.scorer = scene.kicker = NOBODY
    for body in scene.bodies:
        _feel(scene, body)
        referee.astray_for[body.index] = 0.0  # Nobody can send a loiterer home.
    velocity = scene.ball.velocity
    settle_possession(scene)
    scene.ball.velocity = velocity
    officiate(referee, scene)
    take_notes(simulator.statistics, scene, referee.scorer)
    keep_time(referee, scene)


def _feel(scene: Scene, body: Body) -> None:
    """Real robots report no touch, kick or dive, so those are read from the picture and from their commands."""
    pitch, command = scene.pitch, body.command
    body.touched = within(body.position, scene.ball.position, TOUCH * body.build.reach)
    if body.touched:
        scene.game.last_touch = body.index
    body.busy_for, body.beaten_for = body.busy_for - pitch.frame, body.beaten_for - pitch.frame
    if body.busy_for <= 0.0 and command.kick > 0.0:
        body.busy_for = pitch.kicker.duration
    elif body.busy_for <= 0.0 and command.dive != Dive.NONE:
        body.busy_for = pitch.diving.recovery
    elif body.busy_for <= 0.0 and command.jump > 0.0:
        body.busy_for = pitch.jumping.recovery
    body.busy = body.busy_for > 0.0
