"""Action strategies: each looks through what the player could do to the ball or an opponent now."""

from soccer_brains.geometry import ORIGIN, Vec, clamp, distance, unit
from soccer_brains.intent import Action, Intent
from soccer_brains.observation import NOBODY, Phase
from soccer_brains.pitch import in_our_area, in_their_area, on_pitch, their_goal
from soccer_brains.player import Player
from soccer_brains.prediction.motion import ball_roll, interception_time, tackled_in, time_to, turn_time
from soccer_brains.tactics import foundation
from soccer_brains.tactics.foundation import clearance, directional_pass, in_shooting_range, meet_pass, race
from soccer_brains.tactics.playbook.measures import danger, pass_margin
from soccer_brains.tactics.playbook.moves import pressure
from soccer_brains.tactics.playbook.records import NO_ADVICE, Advice, Agent
from soccer_brains.world import Possession, Robot, World, has_ball, nearest_opponent, pass_coming

LONG_SHOT = 0.5  # The most that a shot from out of range is rated.
SET_UP = 0.15  # The head start that a receiver has while the passer lines up.
LEADS = (ORIGIN, Vec(0.0, 1.0), Vec(0.0, -1.0), Vec(0.0, 0.5), Vec(0.0, -0.5), Vec(0.7, 0.7), Vec(0.7, -0.7))


def shoot(agent: Agent, me: Player, world: World) -> Advice:
    """A shot is rated 1 in range. Out of range it is a way out of pressure, better the nearer the goal."""
    if not has_ball(world, me.shirt):
        return NO_ADVICE
    nearness = max(0.0, 1.0 - distance(world.ball.position, their_goal(world.pitch)) / world.pitch.length)
    rating = 1.0 if in_shooting_range(agent, world) else LONG_SHOT * nearness * _urgency(agent, world)
    return Advice(foundation.shoot(agent, me, world, ""), rating)


def pass_into_space(agent: Agent, me: Player, world: World) -> Advice:
    """The best of 16 passes that a teammate wins, rated by the need to be rid of the ball."""
    urgency = _urgency(agent, world) if has_ball(world, me.shirt) else 0.0
    if urgency == 0.0:
        return NO_ADVICE
    intent = directional_pass(agent, me, world, "")
    return NO_ADVICE if intent.action == Action.NONE else Advice(intent, urgency)


def pass_to_caller(agent: Agent, me: Player, world: World, caller: int) -> Advice:
    """The best pass for the teammate whose message asked for one: to its feet, or into the space round it."""
    if not has_ball(world, me.shirt) or caller in (NOBODY, me.shirt):
        return NO_ADVICE
    mate, best = world.teammates[caller], NO_ADVICE
    feet = mate.position + mate.velocity * mate.build.start_up  # Where it can stop.
    for lead in LEADS:
        advice = _pass_to(agent, me, world, mate, feet + lead * (agent.pass_lead * world.pitch.pixel))
        if advice.rating > best.rating:
            best = advice
    return best


def _pass_to(agent: Agent, me: Player, world: World, mate: Robot, point: Vec) -> Advice:
    """A pass to the point, rated by how far forward it goes and by the time that the receiver has."""
    pitch, ball = world.pitch, world.ball.position
    target, speed = on_pitch(pitch, point, mate.build.size), agent.pass_speed * pitch.kicker.top_speed
    course = unit(target - ball)
    tackled_first = world.phase == Phase.PLAY and turn_time(world.teammates[me.shirt], course) > tackled_in(world, ball)
    hurry = time_to(mate, target) / (distance(ball, target) / speed + SET_UP)
    if tackled_first or hurry > 1.0 or in_their_area(pitch, target, 0.0):
        return NO_ADVICE
    margin = clamp(pass_margin(world, mate, target, speed) / (agent.calm * pitch.turn), 0.0, 1.0)
    rating = margin * (1.0 - hurry / 2) * (1.0 + course.x) / 2
    return Advice(Intent(Action.PASS, "", target, mate.shirt, speed), rating)


def clear(agent: Agent, me: Player, world: World) -> Advice:
    """A high kick up the pitch, rated by nearness to our goal and by the pressure."""
    if not has_ball(world, me.shirt):
        return NO_ADVICE
    return Advice(clearance(me, world), danger(world, world.teammates[me.shirt]) * _urgency(agent, world))


def _urgency(agent: Agent, world: World) -> float:
    """The need to kick the ball, from 0 to 1. It is 1 at a set piece."""
    return pressure(agent, world) if world.phase == Phase.PLAY else 1.0


def take_ball(agent: Agent, me: Player, world: World) -> Advice:
    """Tackle their carrier, rated by how soon. Only the first player enters our area, where a crowd is a foul."""
    barred = in_our_area(world.pitch, world.ball.position, 0.0) and race(agent, world).first != me.shirt
    if world.possession != Possession.THEIRS or barred:
        return NO_ADVICE
    return _go_for_ball(agent, me, world)


def receive(agent: Agent, me: Player, world: World) -> Advice:
    """Go to where a pass is called for it, or trap a loose ball that it is first to."""
    if pass_coming(world, me.shirt):
        return Advice(meet_pass(world), 1.0)
    return _go_for_ball(agent, me, world) if agent.first_to_ball else NO_ADVICE


def _go_for_ball(agent: Agent, me: Player, world: World) -> Advice:
    time = interception_time(world.teammates[me.shirt], ball_roll(world))
    return Advice(Intent(Action.INTERCEPT, "", world.ball.position, world.carrier), _soon(agent, world, time))


def screen(agent: Agent, me: Player, world: World) -> Advice:
    """Step between our carrier and the opponent nearest to it, rated by how soon."""
    if world.possession != Possession.OURS or world.carrier == me.shirt:
        return NO_ADVICE
    ball, robot = world.ball.position, world.teammates[me.shirt]
    tackler = nearest_opponent(world, ball)
    post = tackler.position + unit(ball - tackler.position) * (2.0 * robot.build.size)
    return Advice(Intent(Action.RUN, "", post, tackler.shirt), _soon(agent, world, time_to(robot, post)))


def _soon(agent: Agent, world: World, time: float) -> float:
    return max(0.0, 1.0 - time / (agent.lunge * world.pitch.turn))
