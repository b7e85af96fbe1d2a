"""Movement strategies: each recommends where to go for one goal of its own."""

from soccer_brains.geometry import NEVER, Vec, clamp, distance, polar, steady_sign
from soccer_brains.intent import Action, Intent
from soccer_brains.observation import NOBODY
from soccer_brains.pitch import on_pitch
from soccer_brains.player import Player
from soccer_brains.prediction.motion import tackled_in
from soccer_brains.tactics.coach import rubber_band
from soccer_brains.tactics.foundation import advance, cover, dribble_away, race
from soccer_brains.tactics.playbook.measures import danger, intercept_point, lane_width, widest_gap
from soccer_brains.tactics.playbook.records import NO_ADVICE, Advice, Agent
from soccer_brains.tactics.swarm import carries, make_run, painted_by_teammate
from soccer_brains.world import DEAD_BAND, ZONE, Possession, World, has_ball

SUPPORT_BEARINGS = tuple(polar(angle) for angle in (0.4, 0.9, 1.4, 2.0))  # From straight ahead, in rad.
LANE_SPREAD = 0.8


def pressure(agent: Agent, world: World) -> float:
    """From 0 for a ball that no opponent can reach soon to 1 for one that is about to be taken."""
    return max(0.0, 1.0 - tackled_in(world, world.ball.position) / (agent.calm * world.pitch.turn))


def dribble(agent: Agent, me: Player, world: World) -> Advice:
    return Advice(advance(agent, me, world), 1.0) if has_ball(world, me.shirt) else NO_ADVICE


def dribble_to_gap(agent: Agent, me: Player, world: World) -> Advice:
    """Dribble through the widest gap among the opponents ahead."""
    if not has_ball(world, me.shirt):
        return NO_ADVICE
    ball, flank = world.ball.position, world.pitch.width / 3
    gap = widest_gap(world, ball.x, -flank, flank)
    target = Vec(ball.x + agent.stretch * world.pitch.pixel, gap.middle)
    return Advice(Intent(Action.DRIBBLE, "", target), gap.width / (2.0 * flank))


def escape(agent: Agent, me: Player, world: World) -> Advice:
    """Dribble away from the nearest opponent."""
    return Advice(dribble_away(agent, me, world), pressure(agent, world)) if has_ball(world, me.shirt) else NO_ADVICE


def chase(agent: Agent, me: Player, world: World) -> Advice:
    """Chase a loose ball, if no teammate is there sooner."""
    if not agent.first_to_ball:
        return NO_ADVICE
    return Advice(Intent(Action.INTERCEPT, "", world.ball.position), 1.0)


def press(agent: Agent, me: Player, world: World) -> Advice:
    """Tackle their carrier, if no teammate is there sooner."""
    if world.possession != Possession.THEIRS or race(agent, world).first != me.shirt:
        return NO_ADVICE
    return Advice(cover(agent, world, world.carrier), 1.0)


def cut_off(agent: Agent, me: Player, world: World) -> Advice:
    """Run to where their carrier's run can be met."""
    if world.possession != Possession.THEIRS:
        return NO_ADVICE
    robot = world.teammates[me.shirt]
    point = intercept_point(world, robot, world.opponents[world.carrier])
    return Advice(Intent(Action.RUN, "", point, world.carrier), _nearness(world, me, point))


def mark(agent: Agent, me: Player, world: World) -> Advice:
    """Mark the most dangerous opponent within reach that has neither the ball nor a marker."""
    best, best_rating = NOBODY, 0.0
    for opponent in world.opponents:
        if not (opponent.keeper or carries(world, opponent) or painted_by_teammate(me, world, opponent.shirt)):
            rating = danger(world, opponent) * _nearness(world, me, opponent.position)
            if rating > best_rating:
                best, best_rating = opponent.shirt, rating
    return NO_ADVICE if best == NOBODY else Advice(cover(agent, world, best), best_rating)


def guard(agent: Agent, me: Player, world: World) -> Advice:
    """Stand between the ball and our goal, unless a teammate is doing so."""
    if painted_by_teammate(me, world, ZONE):
        return NO_ADVICE
    post = cover(agent, world, ZONE).target
    return Advice(Intent(Action.RUN, "", post), _nearness(world, me, post))


def _nearness(world: World, me: Player, point: Vec) -> float:
    """1 for a point at hand, falling to 0 a pitch's length away."""
    return max(0.0, 1.0 - distance(world.teammates[me.shirt].position, point) / world.pitch.length)


def hold_shape(agent: Agent, me: Player, world: World) -> Advice:
    """Keep to the player's lane, ahead of the ball as a forward and behind it as a defender."""
    return _run_to(agent, world, rubber_band(me, world, agent.stretch * world.pitch.pixel, LANE_SPREAD), 1.0)


def run(agent: Agent, me: Player, world: World) -> Advice:
    """The swarm's run: away from others, towards a goal and the ball."""
    return _run_to(agent, world, make_run(me, world, 2.0 * agent.stretch * world.pitch.pixel), 1.0)


def find_gap(agent: Agent, me: Player, world: World) -> Advice:
    """Run ahead of the ball, into the widest gap on the player's side of the pitch."""
    pitch, ball = world.pitch, world.ball.position
    middle, span = me.lane * LANE_SPREAD * pitch.width * 0.75, 0.2 * pitch.width
    gap = widest_gap(world, ball.x, middle - span, middle + span)
    return _run_to(agent, world, Vec(ball.x + agent.stretch * pitch.pixel, gap.middle), gap.width / (2.0 * span))


def poach(agent: Agent, me: Player, world: World) -> Advice:
    """Run to a shooting position in the player's lane."""
    return _run_to(agent, world, Vec(world.pitch.length / 2, me.lane * world.pitch.width / 2), 1.0)


def support(agent: Agent, me: Player, world: World) -> Advice:
    """Run to the place near the ball, on the player's side of it, that has the clearest line for a pass."""
    pitch, ball, robot = world.pitch, world.ball.position, world.teammates[me.shirt]
    reach = agent.support_range * pitch.pixel
    side = steady_sign(robot.position.y - ball.y, DEAD_BAND * pitch.width, me.intent.target.y - ball.y)
    best, best_value = ball, -NEVER
    for bearing in SUPPORT_BEARINGS:
        way = Vec(bearing.x, bearing.y * side) * reach
        spot = on_pitch(pitch, ball + way, robot.build.size)
        value = lane_width(world, ball + way * 0.3, spot) - 0.25 * distance(robot.position, spot)
        if value > best_value:
            best, best_value = spot, value
    return _run_to(agent, world, best, _nearness(world, me, best))


def _run_to(agent: Agent, world: World, spot: Vec, rating: float) -> Advice:
    """Run to the spot, but no nearer to either goal line than a poacher waits."""
    deepest = max(0.0, world.pitch.length / 2 - agent.poaching_depth * world.pitch.pixel)
    return Advice(Intent(Action.RUN, "", Vec(clamp(spot.x, -deepest, deepest), spot.y)), rating)
