"""Trigger functions: they watch for a condition, or for a change to it, and name the players to notify."""

from soccer_brains.geometry import distance
from soccer_brains.native import Slots
from soccer_brains.observation import Phase
from soccer_brains.pitch import Role
from soccer_brains.player import Player
from soccer_brains.prediction.motion import tackled_in
from soccer_brains.tactics.foundation import in_shooting_range
from soccer_brains.tactics.playbook.measures import pass_margin, threat, widest_gap
from soccer_brains.tactics.playbook.records import Agent, Fact, Group, Term, Trigger
from soccer_brains.tactics.roles import role_of
from soccer_brains.world import Possession, Robot, World, has_ball, nearest_teammate, pass_coming


def fires(trigger: Trigger, agent: Agent, me: Player, world: World) -> bool:
    if holds(trigger.condition, agent, me, world):
        fired, trigger.armed = trigger.repeats or trigger.armed, False
        return fired
    trigger.armed = trigger.armed or holds(trigger.after, agent, me, world)
    return False


def holds(condition: Slots[Term], agent: Agent, me: Player, world: World) -> bool:
    for term in condition:
        if term.fact.value < Fact.BALL_X.value:
            true = _flag(term.fact, agent, me, world)
        elif term.fact.value < Fact.TEAMMATE_X.value:
            true = term.above < _number(term.fact, agent, me, world) < term.below
        else:  # A smaller team has no such shirt.
            true = term.shirt < world.pitch.players and term.above < _about_shirt(term, world) < term.below
        if true == term.negated:
            return False
    return True


def _flag(fact: Fact, agent: Agent, me: Player, world: World) -> bool:
    if fact == Fact.HAS_BALL:
        return has_ball(world, me.shirt)
    if fact == Fact.OUR_BALL:
        return world.possession == Possession.OURS
    if fact == Fact.THEIR_BALL:
        return world.possession == Possession.THEIRS
    if fact == Fact.LOOSE_BALL:
        return world.possession == Possession.LOOSE
    if fact == Fact.ATTACKING:
        return agent.attacking
    if fact == Fact.FIRST_TO_BALL:
        return agent.first_to_ball
    if fact == Fact.PASS_COMING:
        return pass_coming(world, me.shirt)
    if fact == Fact.IN_RANGE:
        return in_shooting_range(agent, world)
    if fact == Fact.SET_PIECE:
        return world.phase != Phase.PLAY
    if fact == Fact.KICK_OFF:
        return world.phase == Phase.KICK_OFF
    if fact == Fact.CORNER:
        return world.phase == Phase.CORNER
    if fact == Fact.PENALTY:
        return world.phase == Phase.PENALTY
    return me.role == (Role.FORWARD if fact == Fact.FORWARD else Role.DEFENDER)


def _number(fact: Fact, agent: Agent, me: Player, world: World) -> float:
    """Places and distances are in halves of the pitch's length or, across it, of its width."""
    pitch, robot, ball = world.pitch, world.teammates[me.shirt], world.ball.position
    along, across = pitch.length / 2, pitch.width / 2
    if fact == Fact.BALL_X:
        return ball.x / along
    if fact == Fact.BALL_Y:
        return ball.y / across
    if fact == Fact.MY_X:
        return robot.position.x / along
    if fact == Fact.MY_Y:
        return robot.position.y / across
    if fact == Fact.AHEAD:
        return (robot.position.x - ball.x) / along
    if fact == Fact.TO_BALL:
        return distance(robot.position, ball) / along
    if fact == Fact.ROOM:
        return tackled_in(world, robot.position)
    if fact == Fact.PASS_MARGIN:
        return pass_margin(world, robot, robot.position, agent.pass_speed * pitch.kicker.top_speed)
    if fact == Fact.GAP:
        return widest_gap(world, ball.x, -across, across).width / across
    if fact == Fact.THREAT:
        return _greatest_threat(world)
    if fact == Fact.SHIRT:
        return float(me.shirt)
    if fact == Fact.LEAD:
        return float(world.lead)
    return world.time if fact == Fact.CLOCK else (world.frame - agent.entered) * pitch.frame


def _greatest_threat(world: World) -> float:
    greatest = 0.0
    for opponent in world.opponents:
        greatest = max(greatest, threat(world, opponent))
    return greatest


def _about_shirt(term: Term, world: World) -> float:
    if term.fact == Fact.OPPONENT_THREAT:
        return threat(world, world.opponents[term.shirt])
    robots = world.teammates if term.fact == Fact.TEAMMATE_X else world.opponents
    return robots[term.shirt].position.x / (world.pitch.length / 2)


def notified(trigger: Trigger, agent: Agent, me: Player, world: World) -> int:
    """The trigger's notification list as it stands now, as a bit mask of shirts."""
    shirts, nearest = trigger.shirts, nearest_teammate(world, world.teammates[me.shirt].position, me.shirt)
    for mate in world.teammates:
        if not mate.keeper and trigger.groups & _groups_of(mate, nearest, agent, me, world):
            shirts |= 1 << mate.shirt
    return shirts


def _groups_of(mate: Robot, nearest: int, agent: Agent, me: Player, world: World) -> int:
    groups = _bit(Group.TEAM) | _bit(Group.FORWARDS if role_of(agent, mate) == Role.FORWARD else Group.DEFENDERS)
    if has_ball(world, mate.shirt):
        groups |= _bit(Group.CARRIER)
    if mate.shirt == me.shirt:
        return groups | _bit(Group.ME)
    if mate.shirt == nearest:
        groups |= _bit(Group.NEAREST)
    return (
        groups | _bit(Group.TEAMMATES) | _bit(Group.AHEAD if mate.position.x > world.ball.position.x else Group.BEHIND)
    )


def _bit(group: Group) -> int:
    return 1 << group.value
