"""Playing the ball without a dribbler: by pushing it."""

from soccer_brains.geometry import Vec, cross, sign, unit
from soccer_brains.intent import Action, Intent, is_kick
from soccer_brains.motion import ball_roll, interception_time, position_at
from soccer_brains.pitch import in_our_area, on_pitch, their_goal
from soccer_brains.player import Player
from soccer_brains.skills.ball import run_onto_ball
from soccer_brains.world import Robot, World, has_ball


def must_push(robot: Robot, intent: Intent) -> bool:
    """Whether the intent is to play the ball, and the robot has no device for it."""
    if robot.build.dribbles:
        return False
    return not robot.build.kicks if is_kick(intent) else intent.action in (Action.INTERCEPT, Action.DRIBBLE)


def push(me: Player, world: World, robot: Robot) -> None:
    """Get behind the ball and drive it at the intent's target, or at their goal while it is still to be won."""
    pitch, ball, target = world.pitch, world.ball.position, me.intent.target
    if not is_kick(me.intent) and not (me.intent.action == Action.DRIBBLE and has_ball(world, me.shirt)):
        path = ball_roll(world)
        ball = on_pitch(pitch, position_at(path, interception_time(robot, path)), pitch.ball.radius)
        goal = their_goal(pitch)
        target = Vec(goal.x, -0.3 * pitch.goal.width * sign(cross(goal - ball, world.opponents[0].position - ball)))
        if in_our_area(pitch, ball, 0.0) and ball.x < robot.position.x + robot.build.radius:  # Sweep it aside.
            target = ball + Vec(0.5, sign(ball.y - robot.position.y))
    run_onto_ball(me, world, robot, ball, unit(target - ball), robot.build.top_speed)
