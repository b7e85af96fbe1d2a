"""Which pushing robot goes for the ball, and where the others stand."""

from soccer_brains.geometry import NEVER, Vec, clamp, dot, unit
from soccer_brains.intent import Action, Intent
from soccer_brains.pitch import in_our_area, our_goal, their_goal
from soccer_brains.prediction.motion import ball_roll, interception_time
from soccer_brains.world import Robot, World, has_ball, ranked_distance

# In a robot's time from rest to top speed:
WAY_ROUND = 3.0  # What it costs to get round the ball from straight ahead of it.
HEAD_START = 0.1  # The head start of a robot that is already after the ball.
DOUBLING = 4.0  # The second goes in as well if it is no later than this after the first,
GOAL_SIDE = 1.3  # or this much later still from the side of our goal.
TREND = 1.5  # How far ahead the ball's roll is read.
# In shares of the pitch's length:
TERRITORY = 0.8  # The team attacks while the ball is this far up the pitch.
BEHIND = 0.08  # A run ends this far behind the ball,
DEEPEST = 0.28  # no further than this past the halfway line,
STAGGER = 0.12  # and this much further back for each free teammate with a higher shirt.
# In body sizes:
TIGHT = 3.5  # From an opponent to its marker.
STAND_CLEAR = 1.2  # From our area, while the ball is the keeper's,
FRINGE = 0.25  # which it is from this near the area.
# Other shares:
NARROW = 0.25  # What is left of a run's width.
FOLLOW = 0.3  # How far a run follows the ball across the pitch in midfield.
WING = 0.32  # The wings begin this share of the pitch's width from its middle.
SWEEP = 0.42  # How far from our goal to the ball the sweeper stands,
STEP_UP = 0.3  # and how much further with the ball before their goal.
SHADE = 0.65  # How far it follows the ball across the pitch.
WIDE = 0.5  # How much of its own width a robot adds to that of the keeper's ball, to wait for it.


def _lined_up(robot: Robot, ball: Vec, course: Vec) -> float:
    """1 if the robot is right behind the ball, for that course, and -1 if it is right ahead."""
    return dot(unit(ball - robot.position), unit(course))


def _time_to_play(world: World, robot: Robot) -> float:
    ball = world.ball.position
    way_round = (1.0 - _lined_up(robot, ball, their_goal(world.pitch) - ball)) / 2
    delay = WAY_ROUND * way_round - HEAD_START * world.signals[robot.shirt].claim
    return interception_time(robot, ball_roll(world)) + delay * robot.build.start_up


def _ball_soon(world: World) -> Vec:
    return world.ball.position + world.ball.velocity * (TREND * world.teammates[-1].build.start_up)


def _keepers_ball(world: World) -> bool:
    """Whether the ball is coming into an area that is the keeper's alone. To chase it there is to give a penalty."""
    fringe = FRINGE * world.teammates[-1].build.size
    return world.pitch.rules.area_defenders == 1 and in_our_area(world.pitch, _ball_soon(world), fringe)


def _on_their_wing(world: World) -> bool:
    ball = _ball_soon(world)
    return ball.x > 0.0 and abs(ball.y) > WING * world.pitch.width


def well_placed(world: World, robot: Robot) -> bool:
    """Whether the robot can play the ball up the pitch sooner than those who claim it, or is a close second.

    On their wings a second robot wins no goal, and leaves nobody to stop a ball that comes back down the wall.
    """
    if robot.keeper or _keepers_ball(world):
        return False
    ball, mine, soonest, sooner = world.ball.position, _time_to_play(world, robot), NEVER, 0
    for mate in world.teammates:
        if mate.active and not mate.keeper and mate.shirt != robot.shirt and world.signals[mate.shirt].claim:
            time = _time_to_play(world, mate)
            soonest, sooner = min(soonest, time), sooner + (time < mine)
    if sooner != 1 or _on_their_wing(world):
        return sooner == 0
    slack = DOUBLING + GOAL_SIDE * _lined_up(robot, ball, ball - our_goal(world.pitch))
    return mine <= soonest + slack * robot.build.start_up


def on_the_attack(world: World) -> bool:
    """The ball changes hands too often for possession to say so."""
    return _ball_soon(world).x > (TERRITORY - 0.5) * world.pitch.length


def sweep(world: World, robot: Robot) -> Intent:
    """Nobody can catch a robot that is away with the ball, so the nearest free one stays between it and our goal."""
    pitch, ball, goal = world.pitch, world.ball.position, our_goal(world.pitch)
    if _keepers_ball(world):
        x = goal.x + pitch.penalty_area.depth + STAND_CLEAR * robot.build.size
        return Intent(Action.RUN, "leaving it to the keeper", Vec(x, _ball_soon(world).y + WIDE * robot.position.y))
    chance = max(0.0, 2.0 * ball.x / pitch.length) * (1.0 - 2.0 * abs(ball.y) / pitch.width)
    spot = Vec(goal.x + (ball.x - goal.x) * (SWEEP + STEP_UP * chance), SHADE * ball.y)
    return Intent(Action.RUN, "sweeping", spot) if _nearest_free(world, robot, spot) else Intent(Action.NONE)


def behind_the_ball(world: World, robot: Robot, spot: Vec) -> Vec:
    """The end of a run, drawn back to where the robot can run onto a ball that comes loose."""
    ball, length, ahead = world.ball.position, world.pitch.length, 0
    for mate in world.teammates:
        ahead += mate.shirt > robot.shirt and not world.signals[mate.shirt].claim
    x = min(ball.x - BEHIND * length, DEEPEST * length) - STAGGER * ahead * length
    return Vec(x, spot.y * NARROW + ball.y * FOLLOW * clamp(1.0 - ball.x / (0.4 * length), 0.0, 1.0))


def stand_goal_side(world: World, robot: Robot, mark: int) -> Intent:
    """Mark closely, or with nobody to mark guard the area."""
    pitch, size, ball, goal = world.pitch, robot.build.size, world.ball.position, our_goal(world.pitch)
    if mark < 0:
        return Intent(Action.RUN, "guarding the area", goal + unit(ball - goal) * pitch.penalty_area.depth)
    at = world.opponents[mark].position
    return Intent(Action.RUN, "covering", at + unit(goal - at) * (TIGHT * size), mark)


def _nearest_free(world: World, robot: Robot, point: Vec) -> bool:
    for mate in world.teammates:
        free = not mate.keeper and not world.signals[mate.shirt].claim and not has_ball(world, mate.shirt)
        if free and ranked_distance(mate, point) < ranked_distance(robot, point):
            return False
    return True
