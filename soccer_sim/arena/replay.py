"""An arena game, turn by turn, for the viewer."""

import math

from soccer_brains.geometry import Vec, clamp
from soccer_brains.observation import NOBODY, Observation, Phase
from soccer_sim.arena.game import Game
from soccer_sim.arena.model import LENGTH, PLAYERS
from soccer_sim.arena.rules import Arena
from soccer_sim.physics.scene import Call, Event
from soccer_sim.viewer import Capture, Reel

IN_THE_NET = 6.0  # Pixels behind the line.


def record_replay(game: Game) -> Reel:
    """Play the game to its end, and give its reel."""
    arena, seen, events = game.arena, Observation(), [Event(Call.KICK_OFF)]
    seen.robots.count, seen.game.half, seen.game.phase = len(arena.bodies), 1, Phase.PLAY
    reel = Reel(game.pitch, *(team.name for team in game.teams))
    capture = Capture(reel, seen, events, [player for squad in game.squads for player in squad.players])
    last_holder = NOBODY
    _observe(arena, seen)
    while True:
        capture.add_frame()
        if game.over:
            return reel
        last_holder = last_holder if arena.holder == NOBODY else arena.holder
        before = [tally.copy() for tally in arena.tallies]
        heading_for = arena.ball + arena.ball_velocity
        game.advance()
        events.clear()
        kicker = divmod(last_holder, PLAYERS)  # Side and shirt.
        for side, (old, new) in enumerate(zip(before, arena.tallies, strict=True)):
            if new.shots > old.shots:
                events.append(Event(Call.SHOT, *kicker))
            if new.goals > old.goals:
                events.append(Event(Call.GOAL if kicker[0] == side else Call.OWN_GOAL, *kicker))
        if any(event.call != Call.SHOT for event in events):
            _observe_goal(arena, seen, heading_for)
        else:
            _observe(arena, seen)
        if game.over:
            events.append(Event(Call.FULL_TIME))


def _observe_goal(arena: Arena, seen: Observation, heading_for: Vec) -> None:
    """The arena restarts in the turn of a goal. The replay keeps the players in place, and puts the ball in the net."""
    _observe_score(arena, seen)
    post = arena.model.goal_width / 2
    seen.ball.position = Vec(math.copysign(LENGTH / 2 + IN_THE_NET, heading_for.x), clamp(heading_for.y, -post, post))
    seen.game.holder = NOBODY


def _observe_score(arena: Arena, seen: Observation) -> None:
    seen.game.clock = arena.turn
    seen.game.red_goals, seen.game.blue_goals = (tally.goals for tally in arena.tallies)


def _observe(arena: Arena, seen: Observation) -> None:
    game = seen.game
    _observe_score(arena, seen)
    game.holder, seen.ball.position = arena.holder, arena.ball
    game.placements = game.red_goals + game.blue_goals
    for robot, body in zip(seen.robots, arena.bodies, strict=True):
        robot.position = body.position
