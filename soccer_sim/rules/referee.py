"""The AI World Cup's rules. The referee looks at centre points once a frame."""

from soccer_brains.geometry import ORIGIN, Vec, distance, sign, within
from soccer_brains.native import Record, Slots, append, slots
from soccer_brains.observation import NOBODY, Ball, Phase, Side
from soccer_brains.pitch import Pitch, Restart, in_our_area, in_their_area, only_pushes
from soccer_sim.physics.scene import MAX_ROBOTS, Body, Call, Event, Scene, place_ball, towards
from soccer_sim.rules.restarts import put_on, set_out

HALF_FRAME = 0.5  # Timers are compared half a frame early, so that rounding never costs one.
DEFLECTION = 0.5  # A ball that goes in this soon after an attacker's push is its goal, even off a defender. In s.
UNPLAYED = 15.0  # After this long with no touch in open play, a foul or a deadlock gives no set piece. In s.


class Referee(Record):
    frames: int  # In the whole match.
    restart: Restart  # What follows the stoppage,
    restart_side: int  # for whom,
    restart_flank: float  # and on which side of the pitch.
    restart_for: float  # How long the set piece, the slow ball and the crowd have lasted.
    slow_for: float
    crowded_for: float
    pen: Vec  # A place that the ball has not got away from,
    penned_for: float  # for this long: it may shake between two robots, or circle one.
    packed_for: float  # How long an area has held too many.
    set_out_packed: bool  # The set piece itself put them there, which is no foul.
    unplayed_for: float  # Since the last touch in open play. It runs on through set pieces.
    pusher: int  # The last attacker to touch the ball,
    pushed_at: float  # and when.
    astray_for: Slots[float] = slots(MAX_ROBOTS)  # By robot: time in the wrong part of the pitch.
    scorer: int  # The side that scored in this frame.


def new_referee(scene: Scene, duration: float) -> Referee:
    referee = Referee(frames=max(round(duration / scene.pitch.frame), 1), scorer=NOBODY, pusher=NOBODY)
    referee.astray_for.count = len(scene.bodies)
    return referee


def resume(referee: Referee, scene: Scene) -> None:
    """End a stoppage with the set piece that was awarded."""
    scene.game.half = 2 if scene.game.frame >= max(referee.frames // 2, 1) else 1
    set_out(scene, referee.restart, referee.restart_side, referee.restart_flank)
    referee.restart_for = referee.slow_for = referee.crowded_for = referee.penned_for = referee.packed_for = 0.0
    referee.pusher, referee.set_out_packed = NOBODY, _area_offender(scene) != NOBODY
    for index in range(len(referee.astray_for)):
        referee.astray_for[index] = 0.0


def play_on(scene: Scene) -> None:
    scene.game.phase, scene.game.taker = Phase.PLAY, NOBODY
    for body in scene.bodies:
        body.active = True


def officiate(referee: Referee, scene: Scene) -> None:
    """Judge the frame that has just been played."""
    referee.unplayed_for = 0.0 if _ball_played(scene) else referee.unplayed_for + scene.pitch.frame
    if scene.game.phase != Phase.PLAY and _set_piece_over(referee, scene):
        play_on(scene)
    _note_push(referee, scene)
    if abs(scene.ball.position.x) > scene.pitch.length / 2:
        _goal_or_out(referee, scene)
    elif scene.game.phase == Phase.PLAY and not _area_foul(referee, scene):
        for body in scene.bodies:
            _check_whereabouts(referee, scene, body)
        _check_deadlock(referee, scene)


def keep_time(referee: Referee, scene: Scene) -> None:
    game = scene.game
    game.frame += 1
    game.clock = game.frame * scene.pitch.frame
    if game.frame >= referee.frames:
        _stop(scene, Phase.FULL_TIME)
        append(scene.events, Event(Call.FULL_TIME))
    elif game.frame == referee.frames // 2:
        _award(referee, scene, Restart.KICK_OFF, Side.BLUE.value)
        append(scene.events, Event(Call.HALF_TIME))


def _stop(scene: Scene, phase: Phase) -> None:
    scene.game.phase, scene.game.taker, scene.game.holder = phase, NOBODY, NOBODY
    for body in scene.bodies:
        body.active = False


def _award(referee: Referee, scene: Scene, restart: Restart, side: int) -> None:
    _stop(scene, Phase.STOPPED)
    referee.restart, referee.restart_side, referee.restart_flank = restart, side, scene.ball.position.y


def _lasted(scene: Scene, time: float, limit: float) -> bool:
    return time > limit - HALF_FRAME * scene.pitch.frame


def _set_piece_over(referee: Referee, scene: Scene) -> bool:
    referee.restart_for += scene.pitch.frame
    if _lasted(scene, referee.restart_for, scene.pitch.rules.restart_time):
        return True
    if scene.game.phase == Phase.KICK_OFF:
        return not within(scene.ball.position, ORIGIN, scene.pitch.centre_radius)
    return scene.game.last_touch != NOBODY


def _attackers(scene: Scene) -> int:
    """The side that attacks the half that the ball is in."""
    return Side.RED.value if towards(scene, Side.RED.value) * scene.ball.position.x > 0.0 else Side.BLUE.value


def _ball_played(scene: Scene) -> bool:
    played = scene.game.holder != NOBODY
    for body in scene.bodies:
        played |= body.touched
    return played and scene.game.phase == Phase.PLAY


def _note_push(referee: Referee, scene: Scene) -> None:
    for body in scene.bodies:
        if body.touched and only_pushes(body.build) and body.side == _attackers(scene):
            referee.pusher, referee.pushed_at = body.index, scene.game.clock


def in_goal_mouth(pitch: Pitch, ball: Ball) -> bool:
    """Whether a ball that has crossed a goal line is between the posts and under the bar."""
    return abs(ball.position.y) < pitch.goal.width / 2 and ball.height < pitch.goal.height - pitch.ball.radius


def _goal_or_out(referee: Referee, scene: Scene) -> None:
    game, attackers = scene.game, _attackers(scene)
    if in_goal_mouth(scene.pitch, scene.ball):
        referee.scorer = attackers
        if referee.pusher != NOBODY and game.clock - referee.pushed_at < DEFLECTION:
            game.last_touch = referee.pusher
        game.red_goals += attackers == Side.RED
        game.blue_goals += attackers == Side.BLUE
        _award(referee, scene, Restart.KICK_OFF, 1 - attackers)
    elif game.last_touch != NOBODY and scene.bodies[game.last_touch].side == attackers:
        _award(referee, scene, Restart.GOAL_KICK, 1 - attackers)
    else:
        _award(referee, scene, Restart.CORNER, attackers)


def _area_offender(scene: Scene) -> int:
    """The side that has too many robots in an area with the ball, or NOBODY."""
    pitch, end = scene.pitch, sign(scene.ball.position.x)
    if not in_their_area(pitch, scene.ball.position * end, 0.0):
        return NOBODY
    attackers, attacking, defending = _attackers(scene), 0, 0
    for body in scene.bodies:
        if in_their_area(pitch, body.position * end, 0.0):
            attacking += body.side == attackers
            defending += body.side != attackers
    if defending > pitch.rules.area_defenders:
        return 1 - attackers
    return attackers if attacking > pitch.rules.area_attackers else NOBODY


def _area_foul(referee: Referee, scene: Scene) -> bool:
    """Call a foul if an area has held too many for too long."""
    offender = _area_offender(scene)
    if offender == NOBODY:
        referee.packed_for, referee.set_out_packed = 0.0, False
        return False
    referee.packed_for += scene.pitch.frame
    excused = referee.set_out_packed or referee.unplayed_for > UNPLAYED
    if excused or not _lasted(scene, referee.packed_for, scene.pitch.rules.area_time):
        return False
    append(scene.events, Event(Call.AREA_FOUL, offender))
    _award(referee, scene, Restart.GOAL_KICK if offender == _attackers(scene) else Restart.PENALTY, 1 - offender)
    return True


def _check_whereabouts(referee: Referee, scene: Scene, body: Body) -> None:
    """Send home a robot that loiters in the opposing area, or a keeper that stays out of its own."""
    pitch, forward = scene.pitch, towards(scene, body.side)
    here = body.position * forward
    astray = not in_our_area(pitch, here, 0.0) if body.keeper else in_their_area(pitch, here, 0.0)
    time = referee.astray_for[body.index] + pitch.frame if astray else 0.0
    if _lasted(scene, time, pitch.rules.loiter_time):
        home = pitch.layouts[Restart.KICK_OFF].facing[body.shirt]
        if _vacant(scene, home.position * forward, 1.5 * body.build.size):
            touched = body.touched
            put_on(scene, body, home, 1.0)
            body.touched = touched  # The ball is still in play, with whatever that touch gave it.
            append(scene.events, Event(Call.LOITERING, body.side, body.shirt))
            time = 0.0
    referee.astray_for[body.index] = time


def _robots_near(scene: Scene, point: Vec, radius: float) -> int:
    count = 0
    for body in scene.bodies:
        count += within(body.position, point, radius)
    return count


def _vacant(scene: Scene, point: Vec, radius: float) -> bool:
    return _robots_near(scene, point, radius) == 0 and not within(scene.ball.position, point, radius)


def _check_deadlock(referee: Referee, scene: Scene) -> None:
    pitch, rules, ball = scene.pitch, scene.pitch.rules, scene.ball
    slow = within(ball.velocity, ORIGIN, rules.deadlock_speed)
    crowded = _robots_near(scene, ball.position, rules.crowd_radius) >= rules.crowd
    referee.slow_for = referee.slow_for + pitch.frame if slow else 0.0
    referee.crowded_for = referee.crowded_for + pitch.frame if crowded else 0.0
    referee.penned_for += pitch.frame
    if not within(ball.position, referee.pen, max(rules.crowd_radius, 2.0 * pitch.ball.radius)):
        referee.pen, referee.penned_for = ball.position, 0.0
    stalled = _lasted(scene, referee.slow_for, rules.deadlock_time)
    if not stalled and not _lasted(scene, max(referee.crowded_for, referee.penned_for), rules.crowd_time):
        return
    if ball.height > 0.0 and scene.game.last_touch == NOBODY:  # The last drop has yet to land.
        return
    append(scene.events, Event(Call.DEADLOCK))
    referee.slow_for = referee.crowded_for = referee.penned_for = 0.0
    at_an_end = abs(ball.position.x) > pitch.length / 2 - pitch.penalty_area.depth
    if stalled and at_an_end and referee.unplayed_for <= UNPLAYED:
        owner = _region_owner(scene)
        if _region(scene, ball.position) == 0:
            restart = Restart.PENALTY if owner == _attackers(scene) else Restart.GOAL_KICK
        else:
            restart = Restart.CORNER if owner == _attackers(scene) else Restart.OWN_CORNER
        _award(referee, scene, restart, owner)
    else:
        spot = Vec(pitch.drop_spot.x * sign(ball.position.x), pitch.drop_spot.y * sign(ball.position.y))
        covered = _robots_near(scene, spot, 2.0 * pitch.builds[0].reach) > 0
        place_ball(scene, spot, rules.drop_height + (pitch.builds[0].height if covered else 0.0))


def _region(scene: Scene, point: Vec) -> int:
    """At either end: 0 in the penalty area, and ±1 in the corners beside it."""
    return 0 if abs(point.y) < scene.pitch.penalty_area.width / 2 else int(sign(point.y))


def _region_owner(scene: Scene) -> int:
    """The side with more robots in the ball's region; then the nearer one; then the attackers."""
    pitch, ball, attackers = scene.pitch, scene.ball.position, _attackers(scene)
    majority, further = 0, 0.0  # Both in the attackers' terms.
    for body in scene.bodies:
        at_that_end = body.position.x * sign(ball.x) > pitch.length / 2 - pitch.penalty_area.depth
        if at_that_end and _region(scene, body.position) == _region(scene, ball):
            weight = 1 if body.side == attackers else -1
            majority += weight
            further += weight * distance(body.position, ball)
    return attackers if majority > 0 or (majority == 0 and further <= 0.0) else 1 - attackers
