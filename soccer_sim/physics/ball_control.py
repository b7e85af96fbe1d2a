"""The dribbler and the kicker: who has the ball, and how it leaves."""

import math

from soccer_brains.geometry import NEVER, TINY, clamp, dot, polar, rotated
from soccer_brains.native.rng import normal
from soccer_brains.observation import NOBODY, Phase
from soccer_brains.pitch import STRUCK, Dive, in_their_area
from soccer_sim.physics.scene import Body, Scene, towards

GROUNDED = 0.01  # Only a ball this low can be played.


def _in_zone(scene: Scene, body: Body, reach: float, half_angle: float) -> bool:
    offset = scene.ball.position - body.position
    if dot(offset, offset) > reach * reach or abs(scene.ball.height - body.height) > GROUNDED:
        return False
    ahead = dot(offset, body.facing)
    return (abs(ahead) if body.build.pushes else ahead) >= abs(offset) * math.cos(half_angle)


def _banned(scene: Scene, body: Body) -> bool:
    """Whether the robot may only push the ball, because it is in the opposing area."""
    banned = scene.pitch.rules.area_ban and in_their_area(scene.pitch, body.position * towards(scene, body.side), 0.0)
    return banned and body.index != scene.game.taker  # On a small pitch a set piece may lie in the area.


def _may_play(scene: Scene, body: Body) -> bool:
    ready = body.active and body.beaten_for <= 0.0 and body.dive == Dive.NONE and body.height == 0.0
    return ready and not _banned(scene, body)


def start_kick(scene: Scene, body: Body) -> None:
    """Begin the kick that the command asks for, if the ball is there. The robot holds it until it leaves."""
    kicker, holder = scene.pitch.kicker, scene.game.holder
    contested = holder != NOBODY and holder != body.index
    if (
        body.build.kicks
        and not contested
        and _may_play(scene, body)
        and _in_zone(scene, body, kicker.reach, kicker.half_angle)
    ):
        body.kick_speed = min(body.command.kick, kicker.top_speed)
        body.kick_loft = clamp(body.command.loft, 0.0, kicker.top_loft)
        body.launch_in = kicker.wind_up
        body.still_for = body.busy_for = max(kicker.duration, TINY)
        scene.game.holder = body.index


def launch(scene: Scene, body: Body) -> None:
    """End the wind-up, and send the ball off unless the robot has lost it."""
    ball, game, kicker = scene.ball, scene.game, scene.pitch.kicker
    body.launch_in = NEVER
    if game.holder != body.index:
        return
    game.holder = NOBODY
    if _in_zone(scene, body, kicker.reach, kicker.half_angle):
        course = rotated(body.facing, polar(kicker.scatter * normal(scene.rng)))
        ball.velocity = course * (body.kick_speed * math.cos(body.kick_loft))
        ball.climb = body.kick_speed * math.sin(body.kick_loft)
        game.last_touch = scene.kicker = body.index
        body.touched = True


def carried(scene: Scene) -> bool:
    """Whether the holder has a grip on the ball. Without a dribbler it only has the ball at its front."""
    if scene.game.holder == NOBODY:
        return False
    holder = scene.bodies[scene.game.holder]
    return holder.build.dribbles or holder.launch_in < NEVER


def carry(scene: Scene, time: float) -> None:
    """Draw a held ball to its place ahead of the holder. Walls and robots still stop it."""
    body, ball = scene.bodies[scene.game.holder], scene.ball
    pull = (body.position + body.facing * scene.pitch.dribbler.carry - ball.position) * (1.0 / time)
    speed, most = abs(pull), 2.0 * body.build.top_speed
    ball.velocity = pull if speed <= most else pull * (most / speed)


def settle_possession(scene: Scene) -> None:
    """After a frame: the holder keeps or loses the ball, and whoever has touched it may take it."""
    game, dribbler = scene.game, scene.pitch.dribbler
    _note_strike(scene)
    loser = game.holder
    if loser != NOBODY:
        holder = scene.bodies[loser]
        if carried(scene):
            scene.ball.velocity = holder.facing * holder.speed
        holding = holder.launch_in < NEVER or (_wants_ball(holder) and _may_play(scene, holder))
        if not holding or not _in_zone(scene, holder, dribbler.keep, dribbler.half_angle):
            game.holder = NOBODY
        elif holder.launch_in < NEVER:  # A ball in a wind-up can be blocked, but not taken away.
            return
        else:
            _knock_loose(scene, holder)
    taker, nearest = NOBODY, NEVER
    for body in scene.bodies:
        if (body.touched or body.index == game.last_touch) and body.index != loser and _can_take(scene, body):
            gap = abs(scene.ball.position - body.position - body.facing * dribbler.carry)
            if gap < nearest:
                taker, nearest = body.index, gap
    if taker != NOBODY:
        game.holder = taker
        if loser != NOBODY:
            scene.bodies[loser].beaten_for = dribbler.regain
    if game.holder != NOBODY:
        game.last_touch = game.holder
        scene.ball.height = scene.ball.climb = 0.0


def _knock_loose(scene: Scene, holder: Body) -> None:
    """An attacker's tackle in the area cannot win the ball, but it ends the dribble."""
    game, dribbler = scene.game, scene.pitch.dribbler
    for body in scene.bodies:
        tackles = body.touched and body.side != holder.side and _banned(scene, body)
        if tackles and _in_zone(scene, body, dribbler.reach, dribbler.half_angle):
            game.holder, game.last_touch, holder.beaten_for = NOBODY, body.index, dribbler.regain


def _note_strike(scene: Scene) -> None:
    """A robot without a kicker that has driven or spun the ball up the pitch has kicked it, and no longer has it."""
    if scene.game.last_touch == NOBODY:
        return
    body, ball = scene.bodies[scene.game.last_touch], scene.ball.velocity
    if not body.touched or not body.build.pushes or body.beaten_for > 0.0:
        return
    fast = STRUCK * body.build.top_speed
    driven = abs(body.speed) + abs(body.spin) * body.build.size / 2 > fast / 2
    if driven and abs(ball) > fast and ball.x * towards(scene, body.side) > 0.0:
        scene.kicker, scene.game.holder, body.beaten_for = body.index, NOBODY, scene.pitch.dribbler.regain


def _wants_ball(body: Body) -> bool:
    if body.build.pushes:  # A keeper's touch is a block.
        return not body.keeper
    return body.command.dribble or not body.build.dribbles


def _can_take(scene: Scene, body: Body) -> bool:
    dribbler = scene.pitch.dribbler
    able = _wants_ball(body) and body.still_for <= 0.0 and scene.game.phase == Phase.PLAY
    return able and _may_play(scene, body) and _in_zone(scene, body, dribbler.reach, dribbler.half_angle)
