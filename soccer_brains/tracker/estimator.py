"""Turns percepts and teammates' reports into an estimate of the state now.

Pictures are late, so it keeps a belief of the frame that they show. In each frame it merges the teammates'
beliefs into that, advances it, corrects it by the picture, and plays a copy forward through the news and
the commands since.
"""

from soccer_brains.geometry import NEVER, Vec, distance, within
from soccer_brains.native import Record, Slots, append, slots
from soccer_brains.observation import NOBODY, Phase, Side, has_bit
from soccer_brains.pitch import Pitch
from soccer_brains.player import Player
from soccer_brains.senses import MAX_DELAY, News, Percept, Picture, Report, Senses, Sighting
from soccer_brains.tracker import Tracker, track
from soccer_brains.tracker.ball import GATE, GLIMPSE, could_be_ball, guess_holder, move_ball, restart_ball, see_ball
from soccer_brains.tracker.belief import LONG_AGO, Belief, Note, new_belief
from soccer_brains.tracker.robots import Trust, gains, move_robots, see_robot
from soccer_brains.world import World

# Standard deviations of unforeseen accelerations, in m/s² and rad/s²: of a robot whose commands are known, or not.
BUMPS, TWISTS = 2.5, 5.0
SWERVES, TURNS = 8.0, 100.0
LONGEST_GAP = 20  # Frames that it makes up for, if it has missed some.


class Estimator(Record):
    senses: Senses
    delay: int  # Frames.
    commanded: Trust
    watched: Trust
    started: bool
    placements: int
    stamp: float  # Of the last picture.
    stray: Vec  # The last ball that was seen where the ball could not be,
    stray_at: int  # and in which frame.
    past: Belief
    now: Belief
    tracker: Tracker
    notes: Slots[Note] = slots(MAX_DELAY + 1)  # A ring, by frame.


def new_estimator(senses: Senses, pitch: Pitch) -> Estimator:
    near, frame = senses.position_noise, pitch.frame
    far = near + senses.onboard * senses.distance_noise * min(senses.sight, pitch.width) / 2
    estimator = Estimator(
        senses=senses,
        delay=round(senses.delay / frame),
        commanded=Trust(gains(BUMPS, near, frame), gains(TWISTS, senses.heading_noise, frame), near),
        watched=Trust(gains(SWERVES, far, frame), gains(TURNS, senses.heading_noise, frame), far),
        stray_at=LONG_AGO,
        past=new_belief(pitch),
    )
    estimator.notes.count = estimator.delay + 1
    for note in estimator.notes:
        note.commands.count = pitch.players
    return estimator


def estimate(estimator: Estimator, world: World, percept: Percept) -> None:
    """Bring the world up to date. Its signals are those that have been heard so far."""
    past, pitch, frame, delay = estimator.past, world.pitch, percept.news.game.frame, estimator.delay
    if not estimator.started or not 0 < frame - delay - past.frame <= LONGEST_GAP:
        estimator.started, past.frame = True, frame - delay - 1
        if frame > 0:  # It has come late, and missed the referee's word.
            estimator.placements = percept.news.game.placements
        for note in estimator.notes:
            note.news, note.put_down, note.commanded = percept.news, False, 0
    for missed in range(past.frame + delay + 1, frame + 1):
        _take_note(estimator, world, percept.news, missed)
        if missed == frame and estimator.senses.onboard:
            _merge(past, world, percept.news)
        _advance(estimator, past, pitch)
    _look(estimator, world, percept.picture)
    if delay > 0:
        estimator.now = past
        for _ in range(delay):
            _advance(estimator, estimator.now, pitch)
    _publish(estimator, estimator.now if delay > 0 else past, world, percept.news)


def _take_note(estimator: Estimator, world: World, news: News, frame: int) -> None:
    note = estimator.notes[frame % len(estimator.notes)]
    note.news, note.put_down = news, news.game.placements != estimator.placements
    note.first, note.commanded = world.side * world.pitch.players, 0
    estimator.placements = news.game.placements
    for shirt, signal in enumerate(world.signals):
        for report in signal.reports:
            if report.frame == frame - 1:
                note.commands[shirt] = report.command
                note.commanded |= 1 << shirt


def _advance(estimator: Estimator, belief: Belief, pitch: Pitch) -> None:
    belief.frame += 1
    note = estimator.notes[belief.frame % len(estimator.notes)]
    move_robots(belief, pitch, note)
    move_ball(belief, pitch, note)


def _merge(past: Belief, world: World, news: News) -> None:
    """Take over whatever a teammate saw later, or the ball if it saw it as late and better."""
    ball, first = past.ball, world.side * world.pitch.players
    for shirt, signal in enumerate(world.signals):
        for report in signal.reports:
            if report.frame != news.game.frame - 1 or has_bit(news.felt, first + shirt):
                continue
            theirs = report.ball
            if theirs.seen_at > ball.seen_at or (theirs.seen_at == ball.seen_at and theirs.variance < ball.variance):
                past.ball = theirs
            for sighting in report.sightings:
                trail = past.trails[sighting.robot]
                if sighting.seen_at > trail.seen_at or sighting.robot == first + shirt:
                    robot, trail.seen_at = past.state.robots[sighting.robot], sighting.seen_at
                    robot.position, robot.heading = sighting.position, sighting.heading
                    robot.speed, robot.spin = sighting.speed, sighting.spin


def _look(estimator: Estimator, world: World, picture: Picture) -> None:
    past, pitch = estimator.past, world.pitch
    note = estimator.notes[past.frame % len(estimator.notes)]
    if picture.stamp != 0.0 and picture.stamp == estimator.stamp:
        return
    estimator.stamp = picture.stamp
    for blob in picture.robots:
        shirt = blob.robot - note.first
        told = 0 <= shirt < pitch.players and has_bit(note.commanded, shirt)
        if not told:
            see_robot(past, pitch, blob, estimator.watched)
        elif has_bit(note.news.felt, blob.robot):  # Any other teammate has reported where it is.
            see_robot(past, pitch, blob, estimator.commanded)
    if note.news.game.holder == NOBODY:
        _look_for_ball(estimator, pitch, picture)
        if _unseen_for(past, pitch, past.frame) >= estimator.senses.memory:
            past.ball.holder = NOBODY
        elif note.news.game.phase == Phase.PLAY:
            guess_holder(past, pitch, pitch.players if world.side == Side.RED else 0, estimator.watched.noise)


def _look_for_ball(estimator: Estimator, pitch: Pitch, picture: Picture) -> None:
    """Follow the nearest blob. One that is out of the ball's reach counts only when it is seen again."""
    if len(picture.balls) == 0:
        return
    past, nearest, least = estimator.past, picture.balls[0], NEVER
    for blob in picture.balls:
        gap = distance(blob.position, past.ball.position)
        if gap < least:
            nearest, least = blob, gap
    since = (past.frame - estimator.stray_at) * pitch.frame
    reach = pitch.kicker.top_speed * since + GATE * nearest.noise
    if could_be_ball(past, pitch, nearest):
        see_ball(past, pitch, nearest, estimator.senses.jitter)
    elif past.frame - estimator.stray_at <= GLIMPSE and within(nearest.position, estimator.stray, reach):
        restart_ball(past, pitch, nearest, estimator.stray, since)
    else:
        estimator.stray, estimator.stray_at = nearest.position, past.frame


def _unseen_for(belief: Belief, pitch: Pitch, frame: int) -> float:
    return max(frame - belief.ball.seen_at, 0) * pitch.frame


def _publish(estimator: Estimator, now: Belief, world: World, news: News) -> None:
    state, ball, pitch, shown = now.state, now.ball, world.pitch, estimator.past.frame
    state.game = news.game
    state.game.holder, state.game.last_touch = ball.holder, now.last_touch
    state.ball.position, state.ball.velocity = ball.position, ball.velocity
    state.ball.height, state.ball.climb = ball.height, ball.climb
    track(estimator.tracker, world, state)
    fade = 1.0 / estimator.senses.memory
    world.ball_unseen_for = _unseen_for(now, pitch, shown) if news.game.phase == Phase.PLAY else 0.0
    world.ball_confidence = max(1.0 - world.ball_unseen_for * fade, 0.0)
    for side in range(2):
        for robot in world.teammates if side == world.side else world.opponents:
            unseen = max(shown - now.trails[side * pitch.players + robot.shirt].seen_at, 0)
            robot.confidence = max(1.0 - unseen * pitch.frame * fade, 0.0)


def report(estimator: Estimator, world: World, me: Player) -> None:
    """Add to a player's signal its command and, if it has its own camera, what it believes."""
    me.signal.reports.count = 1
    told, past, players = me.signal.reports[0], estimator.past, world.pitch.players
    told.frame, told.command, told.sightings.count = world.frame, me.command, 0
    if estimator.senses.onboard:
        told.ball = past.ball
        _add_sighting(told, past, world.side * players + me.shirt)
        for shirt in range(players):
            _add_sighting(told, past, (1 - world.side) * players + shirt)


def _add_sighting(told: Report, past: Belief, index: int) -> None:
    robot, seen_at = past.state.robots[index], past.trails[index].seen_at
    append(told.sightings, Sighting(index, robot.position, robot.heading, robot.speed, robot.spin, seen_at))
