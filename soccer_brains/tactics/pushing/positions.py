"""Which pushing robot goes for the ball, and where the others stand."""

from soccer_brains.geometry import NEVER, Vec, clamp, dot, left_of, relative, sign, unit
from soccer_brains.intent import Action, Intent
from soccer_brains.pitch import Pitch, in_our_area, our_goal, their_goal
from soccer_brains.prediction.sprint import ball_after, first_touch, tempo
from soccer_brains.skills.pushing.scrum import after_ball
from soccer_brains.world import Robot, World, has_ball, ranked_distance

# In the time of `tempo`:
WAY_ROUND = 1.6  # What it costs to get round the ball from straight ahead of it.
HEAD_START = 0.1  # The head start of a robot that is already after the ball.
DOUBLING = 0.3  # Where others are left to cover, the second goes in as well if it is no later than this.
QUICK = 0.8  # A robot that is at top speed this soon also goes in second in our corner.
TREND = 0.15  # How far ahead the ball's roll is read.
# In shares of the pitch's length:
CORNER = 0.2  # That corner reaches this far up the pitch.
TERRITORY = 0.8  # The team attacks while the ball is this far up the pitch.
BEHIND = 0.08  # A run ends this far behind the ball,
DEEPEST = 0.28  # no further than this past the halfway line,
STAGGER = 0.12  # and this much further back for each free teammate with a higher shirt.
OUTLET = 0.18  # The others wait this far ahead of the sweeper for the keeper's clearance.
SWEEP_MIDDLE = -0.27  # The sweeper's x with the ball on the halfway line,
SWEEP_FAR = 0.07  # and on their goal line.
# In body sizes:
TIGHT = 3.5  # From an opponent to its marker.
STAND_CLEAR = 1.3  # From our area to the sweeper, which opponents must not be able to push into it.
FRINGE = -0.1  # The ball is the keeper's when it is this near the area, so when it is inside.
PASSING = 1.5  # From the ball to a robot that runs back past it.
# Other shares:
NARROW = 0.25  # What is left of a run's width.
FOLLOW = 0.3  # How far a run follows the ball across the pitch in midfield.
SHADE_MIDDLE = 0.8  # How far the sweeper follows it across with the ball in our half,
SHADE_END = 0.3  # and at their end, where it waits for a cross.


def _time_to_play(world: World, robot: Robot) -> float:
    """A robot is lined up if it is behind the ball, on the way from our goal to theirs."""
    pitch, touch = world.pitch, first_touch(world, robot)
    course = touch.point - our_goal(pitch) if touch.point.x < 0.0 else their_goal(pitch) - touch.point
    lined_up = dot(unit(touch.point - robot.position), unit(unit(course) + Vec(1.0, 0.0)))
    return touch.time / tempo(world) + WAY_ROUND * (1.0 - lined_up) / 2 - HEAD_START * after_ball(world, robot.shirt)


def _ball_soon(world: World) -> Vec:
    return ball_after(world, TREND * tempo(world))


def _keepers_ball(world: World) -> bool:
    """Whether the ball is in an area that is the keeper's alone, and stays there. To chase it is to give a penalty."""
    pitch, fringe = world.pitch, FRINGE * world.teammates[-1].build.size
    inside = in_our_area(pitch, world.ball.position, fringe) and in_our_area(pitch, _ball_soon(world), fringe)
    return inside and pitch.rules.area_defenders == 1


def well_placed(world: World, robot: Robot) -> bool:
    """Whether the robot can play the ball up the pitch sooner than those who claim it, or is a close second.

    Of two outfield robots only one goes, except to stop a run along our end wall.
    """
    if robot.keeper or _keepers_ball(world):
        return False
    mine, soonest, sooner = _time_to_play(world, robot), NEVER, 0
    for mate in world.teammates:
        if mate.active and not mate.keeper and mate.shirt != robot.shirt and after_ball(world, mate.shirt):
            time = _time_to_play(world, mate)
            soonest, sooner = min(soonest, time), sooner + (time < mine)
    if sooner == 1 and _in_our_corner(world) and robot.build.start_up < QUICK * tempo(world):
        return True
    return sooner == 0 or (sooner == 1 and len(world.teammates) > 3 and mine < soonest + DOUBLING)


def _in_our_corner(world: World) -> bool:
    pitch, ball = world.pitch, world.ball.position
    return ball.x < (CORNER - 0.5) * pitch.length and abs(ball.y) > pitch.penalty_area.width / 2


def on_the_attack(world: World) -> bool:
    """The ball changes hands too often for possession to say so."""
    return _ball_soon(world).x > (TERRITORY - 0.5) * world.pitch.length


def sweep(world: World, robot: Robot) -> Intent:
    """Nobody can catch a robot that is away with the ball, so the nearest free one stays between it and our goal."""
    spot = sweeping_spot(world.pitch, _ball_soon(world))
    if _nearest_free(world, robot, spot):
        return Intent(Action.RUN, "sweeping", _past_the_ball(world, robot, spot))
    if not _keepers_ball(world):
        return Intent(Action.NONE)
    outlet = Vec(spot.x + OUTLET * world.pitch.length, (world.ball.position.y + robot.position.y) / 2)
    return Intent(Action.RUN, "waiting for the clearance", outlet)


def sweeping_spot(pitch: Pitch, ball: Vec) -> Vec:
    """Before our area with the ball in our half, and further up as it nears their goal, for a run at a rebound."""
    up, front = 2.0 * ball.x / pitch.length, pitch.penalty_area.depth + STAND_CLEAR * pitch.builds[-1].size
    x = max((SWEEP_MIDDLE + (SWEEP_FAR - SWEEP_MIDDLE) * up) * pitch.length, front - pitch.length / 2)
    return Vec(x, ball.y * (SHADE_MIDDLE + (SHADE_END - SHADE_MIDDLE) * max(up, 0.0)))


def _past_the_ball(world: World, robot: Robot, spot: Vec) -> Vec:
    """The spot, moved aside for as long as the ball is on the way back to it."""
    way, berth = unit(spot - robot.position), PASSING * robot.build.size
    ball, span = relative(world.ball.position - robot.position, way), abs(spot - robot.position)
    if way.x > 0.0 or not 0.0 < ball.x < span or abs(ball.y) > berth:
        return spot
    return spot + left_of(way) * ((ball.y - berth * sign(ball.y)) * min(span / ball.x, 3.0))


def behind_the_ball(world: World, robot: Robot, spot: Vec) -> Vec:
    """The end of a run, drawn back to where the robot can run onto a ball that comes loose."""
    ball, length, ahead = world.ball.position, world.pitch.length, 0
    for mate in world.teammates:
        ahead += mate.shirt > robot.shirt and not after_ball(world, mate.shirt)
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
        free = not mate.keeper and not after_ball(world, mate.shirt) and not has_ball(world, mate.shirt)
        if free and ranked_distance(mate, point) < ranked_distance(robot, point):
            return False
    return True
