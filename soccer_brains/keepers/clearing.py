"""How a keeper that can only push gets the ball out of its area, where a ball left lying costs a penalty."""

import math

from soccer_brains.geometry import Vec, cross, left_of, sign, unit, within
from soccer_brains.intent import Action, Intent
from soccer_brains.observation import Phase
from soccer_brains.pitch import in_our_area
from soccer_brains.player import Player
from soccer_brains.prediction.sprint import first_opponent, first_touch
from soccer_brains.skills.pushing.bounds import at_our_goal
from soccer_brains.skills.pushing.drive import ACROSS
from soccer_brains.world import Robot, World, ball_flank, has_ball

SLOW = 0.3  # The keeper goes for a ball that is slower than this share of its top speed,
LEAD = 0.2  # if it is there this many seconds before any opponent.
PERSISTENCE = 0.15  # Once it has set off, it counts on this much more.
PATIENCE = 0.5  # It goes in any case after this share of the time for which the rules let a ball lie.
SPIN_TIME = 0.2  # It cannot block while it spins, so it needs this many seconds to itself.
ROUND_TIME = 0.5  # It needs this many to go round the ball.
SWEEP = 0.95  # It spins for a ball within this share of its corners' reach.
LEVEL = 0.3  # A ball is behind it unless it is this far ahead, in body sizes.
BERTH = 1.4  # It passes such a ball at this distance, in body sizes.
LENGTHWAYS = Vec(1.0, 0.0)


def clear_area(me: Player, world: World, line: float) -> Intent:
    """NONE while the keeper had better stay on its line, whose x is given."""
    pitch, robot, ball = world.pitch, world.teammates[me.shirt], world.ball.position
    inside, speed, skills = in_our_area(pitch, ball, 0.0), abs(world.ball.velocity), me.skills
    lying = inside and speed < 2.0 * pitch.rules.deadlock_speed and not world.whistle
    skills.ball_lain_for = skills.ball_lain_for + pitch.frame if lying else 0.0
    if world.phase != Phase.PLAY and has_ball(world, me.shirt):
        return Intent(Action.INTERCEPT, "taking the goal kick", ball)
    if not inside:
        return Intent(Action.NONE)
    (shirt, theirs), mine = first_opponent(world), first_touch(world, robot)
    lead = theirs.time - mine.time + PERSISTENCE * (me.intent.action == Action.INTERCEPT)
    going = lead > LEAD and speed < SLOW * robot.build.top_speed and in_our_area(pitch, mine.point, 0.0)
    if skills.ball_lain_for > PATIENCE * pitch.rules.deadlock_time:
        if within(world.opponents[shirt].position, ball, pitch.rules.contest_radius):  # This ends in a free ball.
            return Intent(Action.SLIDE, "holding it up", Vec(line, ball.y), facing=ACROSS)
        going = True
    behind = ball.x < min(line, robot.position.x + LEVEL * robot.build.size) and abs(ball.y) < pitch.goal.width / 2
    if going and behind and theirs.time > ROUND_TIME:
        return _go_round(world, robot)
    sense = _flick_sense(world, robot) if theirs.time > SPIN_TIME else 0.0
    if sense != 0.0:
        return Intent(Action.SPIN, "spinning it clear", ball, speed=sense * skills.top_spin)
    return Intent(Action.INTERCEPT, "pushing it clear", ball) if going else Intent(Action.NONE)


def _go_round(world: World, robot: Robot) -> Intent:
    """Pass a ball on the goal line in straight legs, and end inside the goal, from where it can be pushed out."""
    here, ball, size, why = robot.position, world.ball.position, robot.build.size, "going round the ball"
    side, corner = sign(here.y - ball.y), size / math.sqrt(2.0)
    if side * ball.y + BERTH * size + corner > world.pitch.goal.width / 2:  # The post is in the way.
        side = -sign(ball.y)
    aside, behind = (here.y - ball.y) * side, Vec(ball.x - corner, ball.y + side * BERTH * size)
    if aside > corner + 1.2 * world.pitch.ball.radius:
        return Intent(Action.SLIDE, why, behind, facing=LENGTHWAYS)
    before = max(here.x, ball.x + 1.2 * size)
    if aside < 0.0 and here.x < ball.x + size:
        return Intent(Action.SLIDE, why, Vec(before, here.y), facing=LENGTHWAYS)
    return Intent(Action.SLIDE, why, Vec(before, behind.y), facing=ACROSS)


def _flick_sense(world: World, robot: Robot) -> float:
    """1 or -1 to spin left or right, so that a corner flicks the ball out towards its wing; 0 if none would."""
    pitch, ball = world.pitch, world.ball.position
    reach, outwards = SWEEP * robot.build.size / math.sqrt(2.0) + pitch.ball.radius, unit(ball - robot.position)
    sense = sign(cross(outwards, Vec(1.0, 0.5 * ball_flank(world))))
    if not within(ball, robot.position, reach) or outwards.x < -LEVEL:
        return 0.0
    return 0.0 if at_our_goal(pitch, ball, unit(outwards + left_of(outwards) * sense)) else sense
