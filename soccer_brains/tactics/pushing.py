"""What changes for a tactic when its robots only push: nobody keeps the ball, or can use one that is behind it."""

from soccer_brains.geometry import NEVER, Vec, clamp, dot, unit
from soccer_brains.intent import Action, Intent
from soccer_brains.motion import ball_roll, interception_time
from soccer_brains.pitch import in_our_area, our_goal, outside_their_area, their_goal
from soccer_brains.world import Robot, World, ball_flank, ranked_distance

# In a robot's time from rest to top speed:
WAY_ROUND = 1.9  # What it costs to get round the ball from straight ahead of it.
LOYALTY = 0.3  # The head start of a robot that is already after the ball.
DOUBLING_DOWN = 1.2  # One that is no later than this after the first goes in as well, in defence,
DOUBLING_UP = 0.3  # and in attack.
TREND = 1.5  # How far ahead the ball's roll is read to tell attack from defence.
# In shares of the pitch's length:
TERRITORY = 0.85  # The team attacks while the ball is this far up the pitch.
BEHIND = 0.08  # A run ends this far behind the ball,
DEEPEST = 0.28  # no further than this past the halfway line,
STAGGER = 0.12  # and this much further back for each free teammate with a higher shirt.
# In body sizes:
LANE = 3.0  # From the ball to a blocker.
TIGHT = 3.5  # From an opponent to its marker.
FENCE = 0.65  # From our area to a blocker,
STAND_CLEAR = 1.5  # and while the ball is the keeper's.
# Other shares:
NARROW = 0.25  # What is left of a run's width.
FOLLOW = 0.3  # How far a run follows the ball across the pitch in midfield.
NEAR_POST = 0.65  # How far towards the near post a blocker covers.


def _time_to_play(world: World, robot: Robot) -> float:
    path = ball_roll(world)
    lined_up = dot(unit(path.start - robot.position), unit(their_goal(world.pitch) - path.start))
    delay = WAY_ROUND * (1.0 - lined_up) / 2 - LOYALTY * world.signals[robot.shirt].claim
    return interception_time(robot, path) + delay * robot.build.start_up


def _keepers_ball(world: World) -> bool:
    return world.pitch.rules.area_defenders == 1 and in_our_area(world.pitch, world.ball.position, 0.0)


def well_placed(world: World, robot: Robot) -> bool:
    """Whether no teammate can play the ball up the pitch much sooner."""
    if robot.keeper or _keepers_ball(world):
        return False
    soonest = NEVER
    for mate in world.teammates:
        if mate.active and not mate.keeper:
            soonest = min(soonest, _time_to_play(world, mate))
    slack = DOUBLING_UP if on_the_attack(world) else DOUBLING_DOWN
    return _time_to_play(world, robot) <= soonest + slack * robot.build.start_up


def on_the_attack(world: World) -> bool:
    """The ball changes hands too often for possession to say so."""
    x = world.ball.position.x + world.ball.velocity.x * TREND * world.teammates[-1].build.start_up
    return x > (TERRITORY - 0.5) * world.pitch.length


def behind_the_ball(world: World, robot: Robot, spot: Vec) -> Vec:
    """The end of a run, drawn back to where the robot can run onto a ball that comes loose."""
    ball, length, ahead = world.ball.position, world.pitch.length, 0
    for mate in world.teammates:
        ahead += mate.shirt > robot.shirt and not world.signals[mate.shirt].claim
    x = min(ball.x - BEHIND * length, DEEPEST * length) - STAGGER * ahead * length
    return Vec(x, spot.y * NARROW + ball.y * FOLLOW * clamp(1.0 - ball.x / (0.4 * length), 0.0, 1.0))


def stand_goal_side(world: World, robot: Robot, mark: int) -> Intent:
    """The nearest free robot blocks the ball's way to our goal, and the others mark closely."""
    pitch, size, ball, goal = world.pitch, robot.build.size, world.ball.position, our_goal(world.pitch)
    if _keepers_ball(world):
        spot = Vec(goal.x + pitch.penalty_area.depth + STAND_CLEAR * size, (robot.position.y + ball.y) / 2)
        return Intent(Action.RUN, "leaving it to the keeper", spot)
    lane = ball + unit(goal + Vec(0.0, ball_flank(world) * NEAR_POST * pitch.goal.width / 2) - ball) * (LANE * size)
    if _nearest_free(world, robot, lane):
        return Intent(Action.GUARD, "blocking the way to goal", -outside_their_area(pitch, -lane, FENCE * size))
    if mark < 0:
        return Intent(Action.RUN, "guarding the area", goal + unit(ball - goal) * pitch.penalty_area.depth)
    at = world.opponents[mark].position
    return Intent(Action.RUN, "covering", at + unit(goal - at) * (TIGHT * size), mark)


def _nearest_free(world: World, robot: Robot, point: Vec) -> bool:
    for mate in world.teammates:
        free = not mate.keeper and not world.signals[mate.shirt].claim
        if free and ranked_distance(mate, point) < ranked_distance(robot, point):
            return False
    return True
