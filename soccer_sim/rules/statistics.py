"""Shots, saves, passes and own goals, read from the play itself so that any team is counted alike."""

from soccer_brains.geometry import NEVER, Vec, within
from soccer_brains.native import Record, append
from soccer_brains.observation import NOBODY, Phase
from soccer_brains.prediction.flight import flight_of, passing
from soccer_sim.physics.scene import Body, Call, Event, Scene, towards

SHOT_TIME = 1.2  # A kick is a shot if it would reach the goal line this soon,
SHOT_MARGIN = 0.2  # within this share of the goal's width from the posts.
SAVE_TIME = 0.75  # A keeper's touch is a save if no goal comes of it in this time.
SHORTEST_PASS = 3.0  # Body sizes.


class Tally(Record):
    shots: int
    passes: int
    saves: int
    own_goals: int
    possession: int  # Frames in which this side was the last to touch the ball.


class Statistics(Record):
    red: Tally
    blue: Tally
    deadlocks: int
    passer: int  # The robot whose kick may yet be a pass,
    passed_from: Vec
    shooter: int  # or whose shot is on its way in,
    shot_ends: float  # until then.
    saver: int  # The keeper that has touched it.
    placements: int


def new_statistics() -> Statistics:
    return Statistics(passer=NOBODY, shooter=NOBODY, saver=NOBODY)


def _tally(stats: Statistics, side: int) -> Tally:
    return stats.blue if side else stats.red


def _credit(scene: Scene, call: Call, robot: int) -> None:
    append(scene.events, Event(call, scene.bodies[robot].side, scene.bodies[robot].shirt))


def update_statistics(stats: Statistics, scene: Scene, scorer: int) -> None:
    """Count what happened in this frame, in which the side `scorer` may have scored."""
    game = scene.game
    for event in scene.events:
        stats.deadlocks += event.call == Call.DEADLOCK
    if game.placements != stats.placements:
        stats.placements, stats.passer = game.placements, NOBODY
        _end_shot(stats, scene)
    if game.last_touch != NOBODY:
        toucher = scene.bodies[game.last_touch]
        _tally(stats, toucher.side).possession += 1
        _follow_pass(stats, scene, toucher)
        if scene.kicker != NOBODY:
            _note_kick(stats, scene, scene.bodies[scene.kicker])
        if (
            stats.shooter != NOBODY
            and toucher.keeper
            and stats.saver == NOBODY
            and toucher.side != scene.bodies[stats.shooter].side
        ):
            stats.saver, stats.shot_ends = toucher.index, game.clock + SAVE_TIME
    if scorer != NOBODY:
        _note_goal(stats, scene, scorer)
    elif stats.shooter != NOBODY and (
        game.clock > stats.shot_ends or game.holder != NOBODY or game.phase == Phase.STOPPED
    ):
        _end_shot(stats, scene)


def _follow_pass(stats: Statistics, scene: Scene, toucher: Body) -> None:
    """A pass is complete when a teammate has the ball under control and no opponent has touched it."""
    if stats.passer == NOBODY:
        return
    passer = scene.bodies[stats.passer]
    received = scene.game.holder == toucher.index or scene.kicker == toucher.index
    if toucher.side == passer.side and not received:
        return
    far = not within(scene.ball.position, stats.passed_from, SHORTEST_PASS * passer.build.size)
    if toucher.side == passer.side and toucher.index != passer.index and far:
        _tally(stats, passer.side).passes += 1
        _credit(scene, Call.PASS, passer.index)
    stats.passer = NOBODY


def _note_kick(stats: Statistics, scene: Scene, kicker: Body) -> None:
    pitch, forward = scene.pitch, towards(scene, kicker.side)
    _end_shot(stats, scene)
    at_line = passing(pitch, flight_of(scene.ball), Vec(forward * pitch.length / 2, 0.0), Vec(-forward, 0.0))
    wide_by = abs(at_line.point.y) - pitch.goal.width / 2 if at_line.time < SHOT_TIME else NEVER
    if wide_by > SHOT_MARGIN * pitch.goal.width:
        stats.passer, stats.passed_from = kicker.index, scene.ball.position
        return
    _tally(stats, kicker.side).shots += 1
    _credit(scene, Call.SHOT, kicker.index)
    if wide_by < 0.0 and at_line.height < pitch.goal.height:
        stats.shooter, stats.shot_ends = kicker.index, scene.game.clock + at_line.time + SAVE_TIME


def _end_shot(stats: Statistics, scene: Scene) -> None:
    if stats.saver != NOBODY:
        _tally(stats, scene.bodies[stats.saver].side).saves += 1
        _credit(scene, Call.SAVE, stats.saver)
    stats.shooter = stats.saver = NOBODY


def _note_goal(stats: Statistics, scene: Scene, scorer: int) -> None:
    """A shot on target is the shooter's goal even if it is deflected. Any other is the last toucher's."""
    author = scene.game.last_touch
    on_target = stats.shooter != NOBODY and scene.bodies[stats.shooter].side == scorer
    if on_target and (author == NOBODY or scene.bodies[author].side != scorer):
        author = stats.shooter
    stats.shooter = stats.saver = stats.passer = NOBODY
    if author == NOBODY:
        append(scene.events, Event(Call.GOAL, scorer))
    elif scene.bodies[author].side == scorer:
        _credit(scene, Call.GOAL, author)
    else:
        _tally(stats, 1 - scorer).own_goals += 1
        _credit(scene, Call.OWN_GOAL, author)
