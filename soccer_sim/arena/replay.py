"""An arena game, turn by turn, for the viewer."""

from soccer_brains.observation import NOBODY, Observation, Phase
from soccer_sim.arena.game import Game
from soccer_sim.arena.model import PLAYERS
from soccer_sim.arena.rules import Arena
from soccer_sim.physics.scene import Call, Event
from soccer_sim.viewer import Capture, Reel


def record_replay(game: Game) -> Reel:
    """Play the game to its end, and give its reel."""
    arena, seen, events = game.arena, Observation(), [Event(Call.KICK_OFF)]
    seen.robots.count, seen.game.half, seen.game.phase = len(arena.bodies), 1, Phase.PLAY
    reel = Reel(game.pitch, *(team.name for team in game.teams))
    capture = Capture(reel, seen, events, [player for squad in game.squads for player in squad.players])
    last_holder = NOBODY
    while True:
        _observe(arena, seen)
        capture.add_frame()
        if game.over:
            return reel
        last_holder = last_holder if arena.holder == NOBODY else arena.holder
        before = [tally.copy() for tally in arena.tallies]
        game.advance()
        events.clear()
        kicker = divmod(last_holder, PLAYERS)  # Side and shirt.
        for side, (old, new) in enumerate(zip(before, arena.tallies, strict=True)):
            if new.shots > old.shots:
                events.append(Event(Call.SHOT, *kicker))
            if new.goals > old.goals:
                events.append(Event(Call.GOAL if kicker[0] == side else Call.OWN_GOAL, *kicker))
        if game.over:
            events.append(Event(Call.FULL_TIME))


def _observe(arena: Arena, seen: Observation) -> None:
    game = seen.game
    game.clock, game.holder, seen.ball.position = arena.turn, arena.holder, arena.ball
    game.red_goals, game.blue_goals = (tally.goals for tally in arena.tallies)
    game.placements = game.red_goals + game.blue_goals
    for robot, body in zip(seen.robots, arena.bodies, strict=True):
        robot.position = body.position
