"""What all sets of rules share: the clock, the score, stoppages and the timers for fouls.

A set of rules is the module of this package that has the name of its `RuleSet`. It has one public function,
`officiate`, which judges a frame of play and calls `score` or `award` to stop it.
"""

from collections.abc import Sequence
from importlib import import_module

from soccer_brains.geometry import ORIGIN, Vec, within
from soccer_brains.native import Plug, Record, Slots, append, slots
from soccer_brains.observation import NOBODY, Ball, Phase, Side
from soccer_brains.pitch import Pitch, Restart, Spot
from soccer_brains.player import Stateless
from soccer_brains.restarts import Placer, SetPiece
from soccer_sim.physics.scene import MAX_ROBOTS, Call, Event, Scene, towards
from soccer_sim.rules.restarts import set_out

HALF_FRAME = 0.5  # Timers are compared half a frame early, so that rounding never costs one.
DEFLECTION = 0.5  # A ball that goes in this soon after an attacker's push is its goal, even off a defender. In s.


class Timers(Record):
    """How long each thing that the rules limit has lasted. A restart clears them all."""

    restart_for: float  # The set piece.
    slow_for: float  # A slow ball.
    crowded_for: float  # A crowd round the ball.
    confined_for: float  # A ball that stays near `Referee.confined_to`: it may shake between two robots, or circle one.
    shielded_for: float  # Red alone at a ball that is slow, crowded or confined, less blue alone at it.
    held_for: float  # The defenders' ball in their area, in all since an attacker touched it,
    carried_for: float  # and the part of that in a dribbler.
    overfull_for: float  # Too many robots in an area,
    overrun_for: float  # and too many attackers, where the rules time them apart from the defenders.
    astray_for: Slots[float] = slots(MAX_ROBOTS)  # By robot: a stay in the wrong part of the pitch.


class Referee(Record):
    rules: Plug[None]  # Called with this record and the scene. Its state is here, so that a simulator copies whole.
    calls_fouls: bool  # If false, the referee calls only goals and a ball out of play.
    moves_robots: bool  # The referee may move robots during play, which it cannot do to real ones.
    frames: int  # In the whole match.
    restart: Restart  # What follows the stoppage,
    restart_side: int  # for whom,
    restart_flank: float  # and on which side of the pitch.
    placers: Slots[Placer] = slots(len(Side))
    timers: Timers
    penalty_due: bool  # A foul that is called when the attack ends.
    goal_kick_due: bool
    ball_in_area: bool  # In the last frame.
    confined_to: Vec
    just_restarted: bool  # No frame has been judged since the set piece was set out.
    set_out_overfull: bool  # The set piece itself put too many robots in an area, which is no foul.
    unplayed_for: float  # Since the last touch in open play. It runs on through set pieces.
    pusher: int  # The last attacker to touch the ball,
    pushed_at: float  # and when.
    scorer: int  # The side that scored in this frame.


def new_referee(scene: Scene, duration: float, placers: Sequence[Placer] = ()) -> Referee:
    """A referee for the rules that the pitch names. Without `placers`, by side, the teams take the default spots."""
    rules = import_module(f"{__package__}.{scene.pitch.rules.name.name.lower()}")
    referee = Referee(rules=Plug(rules.officiate, Stateless()), calls_fouls=True, moves_robots=True)
    referee.frames, referee.scorer, referee.pusher = max(round(duration / scene.pitch.frame), 1), NOBODY, NOBODY
    referee.timers.astray_for.count = len(scene.bodies)
    for placer in placers or (Placer(), Placer()):
        append(referee.placers, placer)
    return referee


def give_spots(referee: Referee, side: int, spots: Sequence[Spot]) -> None:
    """Take a team's spots for the next set piece, for every shirt and in the pitch's frame. The last given count."""
    referee.placers[side].spots.count = 0
    for spot in spots:
        append(referee.placers[side].spots, spot)


def awarded(referee: Referee, scene: Scene) -> SetPiece:
    """The set piece that will end the stoppage."""
    half = 2 if scene.game.frame >= max(referee.frames // 2, 1) else 1
    return SetPiece(referee.restart, referee.restart_side, half, referee.restart_flank)


def resume(referee: Referee, scene: Scene) -> None:
    """End a stoppage with the set piece that was awarded."""
    piece = awarded(referee, scene)
    scene.game.half = piece.half
    set_out(scene, piece, referee.placers)
    timers = referee.timers
    timers.restart_for = timers.slow_for = timers.crowded_for = timers.confined_for = 0.0
    timers.overfull_for = timers.overrun_for = timers.shielded_for = timers.held_for = timers.carried_for = 0.0
    referee.penalty_due = referee.goal_kick_due = False
    for index in range(len(timers.astray_for)):
        timers.astray_for[index] = 0.0
    referee.pusher, referee.just_restarted = NOBODY, True


def play_on(scene: Scene) -> None:
    scene.game.phase, scene.game.taker = Phase.PLAY, NOBODY
    for body in scene.bodies:
        body.active = True


def officiate(referee: Referee, scene: Scene) -> None:
    """Judge the frame that has just been played."""
    watch(referee, scene)
    referee.rules(referee, scene)
    referee.just_restarted = False


def watch(referee: Referee, scene: Scene) -> None:
    """Note who has played the ball, and end a set piece that has been taken."""
    referee.unplayed_for = 0.0 if _ball_played(scene) else referee.unplayed_for + scene.pitch.frame
    if scene.game.phase != Phase.PLAY and _set_piece_over(referee, scene):
        play_on(scene)
    _note_push(referee, scene)


def keep_time(referee: Referee, scene: Scene) -> None:
    """Count the frame, and call half-time and full time."""
    game = scene.game
    count_frame(scene)
    if game.frame >= referee.frames:
        stop(scene, Phase.FULL_TIME)
        append(scene.events, Event(Call.FULL_TIME))
    elif game.frame == referee.frames // 2:
        award(referee, scene, Restart.KICK_OFF, Side.BLUE.value)
        append(scene.events, Event(Call.HALF_TIME))


def count_frame(scene: Scene) -> None:
    scene.game.frame += 1
    scene.game.clock = scene.game.frame * scene.pitch.frame


def score(referee: Referee, scene: Scene, side: int) -> None:
    """Give that side a goal, and the other the kick-off."""
    game, referee.scorer = scene.game, side
    if referee.pusher != NOBODY and game.clock - referee.pushed_at < DEFLECTION:
        game.last_touch = referee.pusher
    game.red_goals += side == Side.RED
    game.blue_goals += side == Side.BLUE
    award(referee, scene, Restart.KICK_OFF, 1 - side)


def award(referee: Referee, scene: Scene, restart: Restart, side: int) -> None:
    """Stop play, to go on with that side's set piece on the ball's flank."""
    stop(scene, Phase.STOPPED)
    referee.restart, referee.restart_side, referee.restart_flank = restart, side, scene.ball.position.y


def stop(scene: Scene, phase: Phase) -> None:
    scene.game.phase, scene.game.taker, scene.game.holder = phase, NOBODY, NOBODY
    for body in scene.bodies:
        body.active = False


def lasted(scene: Scene, time: float, limit: float) -> bool:
    return time > limit - HALF_FRAME * scene.pitch.frame


def attacking_side(scene: Scene) -> int:
    """The side that attacks the half that the ball is in."""
    return Side.RED.value if towards(scene, Side.RED.value) * scene.ball.position.x > 0.0 else Side.BLUE.value


def in_goal_mouth(pitch: Pitch, ball: Ball) -> bool:
    """Whether a ball that has crossed a goal line is between the posts and under the bar."""
    return abs(ball.position.y) < pitch.goal.width / 2 and ball.height < pitch.goal.height - pitch.ball.radius


def robots_near(scene: Scene, point: Vec, radius: float) -> int:
    count = 0
    for body in scene.bodies:
        count += within(body.position, point, radius)
    return count


def _set_piece_over(referee: Referee, scene: Scene) -> bool:
    referee.timers.restart_for += scene.pitch.frame
    if lasted(scene, referee.timers.restart_for, scene.pitch.rules.restart_time):
        return True
    if scene.pitch.rules.all_move and (scene.game.phase == Phase.KICK_OFF or scene.game.phase == Phase.FREE_BALL):
        return True  # Both sides stand at the ball and race for it.
    if scene.game.phase == Phase.KICK_OFF:
        return not within(scene.ball.position, ORIGIN, scene.pitch.centre_radius)
    return scene.game.last_touch != NOBODY


def _ball_played(scene: Scene) -> bool:
    played = scene.game.holder != NOBODY
    for body in scene.bodies:
        played |= body.touched
    return played and scene.game.phase == Phase.PLAY


def _note_push(referee: Referee, scene: Scene) -> None:
    for body in scene.bodies:
        if body.touched and body.build.pushes and body.side == attacking_side(scene):
            referee.pusher, referee.pushed_at = body.index, scene.game.clock
