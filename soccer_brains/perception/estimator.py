"""Turns percepts and teammates' reports into an estimate of the state now.

Pictures have a latency, so the filters run in the frame that the pictures show. In each frame the estimator merges
the teammates' estimates, predicts, and updates with the measurements that pass their gates. It then predicts a copy
across the latency, from the referee's status and the commands that were sent since.

Time comes from the frame count and `delay`, and a camera's stamp only shows that a picture is repeated.

- Merge: with onboard cameras, each signal carries the sender's estimates. The latest sighting wins, and for the ball
  then the most certain. A lost signal leaves the last one standing for up to 0.5 s.
- Predict: our robots follow the commands that they signalled, opponents keep their speed, and the ball follows its
  physics. A placed ball is at rest, and at a set piece every robot stands where the rules say.
- Update: robots have alpha-beta filters, and the ball has a Kalman filter that restarts at each touch. A sighting
  outside the validation gate starts a tentative track, which replaces the old one only if it lasts. An opponent has
  the ball when it sits in its dribbler, and a robot that only pushes has it when it lies at its front or back.
"""

from soccer_brains.native import Record, Slots, append, slots
from soccer_brains.observation import NOBODY, Phase, Side, has_bit
from soccer_brains.perception.ball_filter import guess_holder, predict_ball
from soccer_brains.perception.ball_gate import BallCandidate, observe_ball
from soccer_brains.perception.belief import Belief, Inputs, new_belief
from soccer_brains.perception.candidate import drop_candidate
from soccer_brains.perception.command_lag import report_command
from soccer_brains.perception.identification import (
    RobotModel,
    RollModel,
    learn_robot,
    learn_roll,
    new_robot_model,
    new_roll_model,
)
from soccer_brains.perception.possession import pusher_of
from soccer_brains.perception.robot_filter import STALE, Tuning, new_tuning, predict_robots
from soccer_brains.perception.robot_gate import RobotCandidate, observe_robot
from soccer_brains.perception.tracker import Tracker, track
from soccer_brains.pitch import MAX_PLAYERS, Pitch
from soccer_brains.player import Player
from soccer_brains.senses import MAX_DELAY, Percept, Picture, Report, Senses, Sighting, Status
from soccer_brains.world import World

# The process noise, in m/s² and rad/s², of a robot whose commands are known and of one whose commands are not.
COMMANDED_LINEAR, COMMANDED_ANGULAR = 2.5, 5.0
WATCHED_LINEAR, WATCHED_ANGULAR = 8.0, 100.0
LONGEST_GAP = 20  # The estimator predicts across at most this many missed frames.


class Estimator(Record):
    senses: Senses
    delay: int  # The latency, in frames.
    lost_after: float  # A robot that is unseen for longer is accepted anywhere, in s.
    commanded: Tuning
    watched: Tuning
    started: bool
    placements: int
    stamp: float  # The timestamp of the last picture.
    ball_candidate: BallCandidate
    candidates: Slots[RobotCandidate] = slots(2 * MAX_PLAYERS)  # By robot.
    past: Belief
    now: Belief
    tracker: Tracker
    pusher: int  # The robot without a dribbler that seems to have the ball.
    robot_models: Slots[RobotModel] = slots(MAX_PLAYERS)  # By shirt; none if the pitch file is taken to be right.
    roll_model: RollModel
    history: Slots[Inputs] = slots(MAX_DELAY + 1)  # A ring buffer, by frame.


def new_estimator(senses: Senses, pitch: Pitch) -> Estimator:
    near, frame = senses.position_noise, pitch.frame
    far = near + senses.onboard * senses.distance_noise * min(senses.sight, pitch.width) / 2
    estimator = Estimator(
        senses=senses,
        delay=round(senses.delay / frame),
        lost_after=STALE if senses.onboard else senses.memory,
        commanded=new_tuning(COMMANDED_LINEAR, COMMANDED_ANGULAR, near, senses.heading_noise, frame),
        watched=new_tuning(WATCHED_LINEAR, WATCHED_ANGULAR, far, senses.heading_noise, frame),
        past=new_belief(pitch),
        pusher=NOBODY,
        roll_model=new_roll_model(pitch.ball, senses),
    )
    for build in pitch.builds if senses.model_error + senses.wheel_error > 0.0 else ():
        append(estimator.robot_models, new_robot_model(build, senses))
    estimator.candidates.count = 2 * pitch.players
    for candidate in (estimator.ball_candidate, *estimator.candidates):
        drop_candidate(candidate)
    estimator.history.count = estimator.delay + 1
    for inputs in estimator.history:
        inputs.commands.count = pitch.players
    return estimator


def estimate(estimator: Estimator, world: World, percept: Percept) -> None:
    """Estimate the world in the percept's frame, from the percept and the signals that the world holds."""
    past, frame, delay = estimator.past, percept.status.game.frame, estimator.delay
    if not estimator.started or not 0 < frame - delay - past.frame <= LONGEST_GAP:
        estimator.started, past.frame = True, frame - delay - 1
        if frame > 0:  # The player has joined late, and missed the referee's last placement.
            estimator.placements = percept.status.game.placements
        for inputs in estimator.history:
            inputs.status, inputs.put_down, inputs.commanded = percept.status, False, 0
    for missed in range(past.frame + delay + 1, frame + 1):
        _record_inputs(estimator, world, percept.status, missed)
        if missed == frame and estimator.senses.onboard:
            _merge(past, world, percept.status)
        _predict(estimator, past, world)
    _update(estimator, world, percept.picture)
    if len(estimator.robot_models) > 0:
        _learn(estimator, world, percept.picture)
    if delay > 0:
        estimator.now = past
        for _ in range(delay):
            _predict(estimator, estimator.now, world)
    _publish(estimator, estimator.now if delay > 0 else past, world, percept.status)


def _record_inputs(estimator: Estimator, world: World, status: Status, frame: int) -> None:
    inputs = estimator.history[frame % len(estimator.history)]
    inputs.status, inputs.put_down = status, status.game.placements != estimator.placements
    inputs.first, inputs.commanded = world.side * world.pitch.players, 0
    estimator.placements = status.game.placements
    for shirt, signal in enumerate(world.signals):
        for report in signal.reports:
            if report.frame == frame - 1:
                inputs.commands[shirt] = report.command
                inputs.commanded |= 1 << shirt
                if len(estimator.tracker.pending) > 0:  # The wheels have obeyed an older command.
                    wheels = estimator.tracker.pending[shirt].wheels[0]
                    inputs.commands[shirt].left, inputs.commands[shirt].right = wheels.x, wheels.y


def _predict(estimator: Estimator, belief: Belief, world: World) -> None:
    belief.frame += 1
    inputs = estimator.history[belief.frame % len(estimator.history)]
    predict_robots(belief, world, inputs)
    predict_ball(belief, world.pitch, inputs)


def _merge(past: Belief, world: World, status: Status) -> None:
    """Adopt each teammate's track that is newer than ours, or for the ball as new and of less variance."""
    ball, first = past.ball, world.side * world.pitch.players
    for shirt, signal in enumerate(world.signals):
        for report in signal.reports:
            if report.frame != status.game.frame - 1 or has_bit(status.sensed, first + shirt):
                continue
            theirs = report.ball
            if theirs.seen_at > ball.seen_at or (theirs.seen_at == ball.seen_at and theirs.variance < ball.variance):
                past.ball = theirs
            for sighting in report.sightings:
                ours = past.tracks[sighting.robot]
                if sighting.seen_at > ours.seen_at or sighting.robot == first + shirt:
                    robot, ours.seen_at = past.state.robots[sighting.robot], sighting.seen_at
                    robot.position, robot.heading = sighting.position, sighting.heading
                    robot.speed, robot.spin = sighting.speed, sighting.spin


def _update(estimator: Estimator, world: World, picture: Picture) -> None:
    past, pitch = estimator.past, world.pitch
    inputs = estimator.history[past.frame % len(estimator.history)]
    if picture.stamp != 0.0 and picture.stamp == estimator.stamp:
        return
    estimator.stamp = picture.stamp
    accepted = rejected = 0
    for blob in picture.robots:
        shirt, candidate = blob.robot - inputs.first, estimator.candidates[blob.robot]
        told = 0 <= shirt < pitch.players and has_bit(inputs.commanded, shirt)
        if told and not has_bit(inputs.status.sensed, blob.robot):  # This teammate has reported where it is.
            continue
        tuning = estimator.commanded if told else estimator.watched
        if observe_robot(past, candidate, pitch, blob, tuning, estimator.lost_after):
            accepted += 1
        elif not candidate.mistaken:
            rejected += 1
    if inputs.status.game.holder == NOBODY:
        if rejected <= accepted:  # A picture that has most robots wrong has the ball wrong too.
            observe_ball(past, estimator.ball_candidate, pitch, picture, estimator.senses)
        if _unseen_for(past, pitch, past.frame) >= estimator.senses.memory:
            past.ball.holder = NOBODY
        elif inputs.status.game.phase == Phase.PLAY:
            guess_holder(past, pitch, pitch.players if world.side == Side.RED else 0, estimator.watched.noise)


def _learn(estimator: Estimator, world: World, picture: Picture) -> None:
    past, senses = estimator.past, estimator.senses
    inputs = estimator.history[past.frame % len(estimator.history)]
    for shirt, model in enumerate(estimator.robot_models):
        learn_robot(model, world.teammates[shirt].build, past, world.pitch, inputs, shirt, senses)
    learn_roll(estimator.roll_model, past, world.pitch, inputs, picture)


def _unseen_for(belief: Belief, pitch: Pitch, frame: int) -> float:
    return max(frame - belief.ball.seen_at, 0) * pitch.frame


def _publish(estimator: Estimator, now: Belief, world: World, status: Status) -> None:
    state, ball, pitch, shown = now.state, now.ball, world.pitch, estimator.past.frame
    state.game = status.game
    state.game.holder, state.game.last_touch = ball.holder, now.last_touch
    state.ball.position, state.ball.velocity = ball.position, ball.velocity
    state.ball.height, state.ball.climb = ball.height, ball.climb
    in_view = status.game.phase == Phase.PLAY and ball.holder == NOBODY and _unseen_for(now, pitch, shown) <= STALE
    estimator.pusher = pusher_of(state, pitch, estimator.pusher, estimator.watched.noise) if in_view else NOBODY
    if estimator.pusher != NOBODY:
        state.game.holder = state.game.last_touch = estimator.pusher
    track(estimator.tracker, world, state)
    world.latency = estimator.delay * pitch.frame
    fade = 1.0 / estimator.senses.memory
    world.ball_unseen_for = _unseen_for(now, pitch, shown) if status.game.phase == Phase.PLAY else 0.0
    world.ball_confidence = max(1.0 - world.ball_unseen_for * fade, 0.0)
    for side in range(2):
        for robot in world.teammates if side == world.side else world.opponents:
            unseen = max(shown - now.tracks[side * pitch.players + robot.shirt].seen_at, 0)
            robot.confidence = max(1.0 - unseen * pitch.frame * fade, 0.0)


def report(estimator: Estimator, world: World, me: Player) -> None:
    """Add to a player's signal its command and, if it has its own camera, its tracks."""
    report_command(me, world)
    told, past, players = me.signal.reports[0], estimator.past, world.pitch.players
    if estimator.senses.onboard:
        told.ball = past.ball
        _add_sighting(told, past, world.side * players + me.shirt)
        for shirt in range(players):
            _add_sighting(told, past, (1 - world.side) * players + shirt)


def _add_sighting(told: Report, past: Belief, index: int) -> None:
    robot, seen_at = past.state.robots[index], past.tracks[index].seen_at
    append(told.sightings, Sighting(index, robot.position, robot.heading, robot.speed, robot.spin, seen_at))
