"""Lining up a shot, a pass or a set piece, and letting it go."""

import math

from soccer_brains.geometry import distance, dot, relative, unit, within
from soccer_brains.intent import Action, Intent
from soccer_brains.player import Player
from soccer_brains.skills.drive import face, stopping_speed
from soccer_brains.skills.kicking.aim import aiming_error, note_kick
from soccer_brains.skills.kicking.dribble import back_from_our_line, dribble, holds_ball, shielded_turn
from soccer_brains.skills.kicking.snap import snap_turn
from soccer_brains.skills.kicking.win import run_onto_ball
from soccer_brains.world import Robot, World, nearest_opponent

HURRIED = 4.0  # An opponent within this many body sizes of the ball hurries a kick.


def kick(me: Player, world: World, robot: Robot, intent: Intent) -> None:
    """Line up and kick: by turning with a held ball, or else by getting behind it."""
    ball, kicker = world.ball.position, world.pitch.kicker
    tolerance = me.skills.shot_tolerance if intent.action == Action.SHOOT else me.skills.pass_tolerance
    room = distance(nearest_opponent(world, ball).position, ball) / (HURRIED * robot.build.size)
    if robot.facing.x > 0.0 or ball.x > 0.0:  # A kick towards our own end is never hurried.
        tolerance += me.skills.haste * max(0.0, 1.0 - room)
    offset = relative(ball - robot.position, robot.facing)
    in_reach = within(ball, robot.position, kicker.reach) and abs(offset.y) < offset.x * math.tan(kicker.half_angle)
    course = unit(intent.target - ball)
    if holds_ball(world, robot) and not robot.build.kicks:  # Run with it, and let it go once on course.
        dribble(me, world, robot, ball + course)
        me.command.dribble = dot(course, robot.velocity) < 0.98 * robot.build.top_speed * world.pitch.dribbler.pace
        return
    if holds_ball(world, robot) or (in_reach and robot.build.kicks and dot(course, robot.facing) > 0.9):
        if not back_from_our_line(me, world, robot):
            point = shielded_turn(me, world, robot, intent.target)
            if me.skills.snap_kicks:
                snap_turn(me, world, robot, point)
            else:
                face(me, world, robot, point)
    else:
        span = abs(ball - robot.position) - (kicker.reach + robot.build.reach) / 2
        pace = stopping_speed(me, world, robot, max(span, 0.0)) if robot.build.kicks else robot.build.top_speed
        run_onto_ball(me, world, robot, ball, course, pace)
    me.command.dribble = True
    if in_reach and abs(aiming_error(me, world, robot, intent.target)) < tolerance:
        me.command.kick, me.command.loft = intent.speed, intent.loft
        if not robot.busy:
            note_kick(me, world, robot)
