"""One game in the arena."""

from dataclasses import replace
from typing import Any

from soccer_brains.errors import BadInput
from soccer_brains.native import Plug, append, compiled
from soccer_brains.observation import Phase, Side
from soccer_brains.pitch import Pitch
from soccer_brains.tactics.coach import Coach, assign_marks
from soccer_brains.tactics.goal_setting import set_goal
from soccer_brains.team.lineup import BRAINS, Team, new_player
from soccer_brains.team.squad import Squad
from soccer_brains.world import new_world
from soccer_sim.arena.model import IDEAS, LENGTH, PLAYERS, SHIFT, Model, arena_pitch, arena_tactics
from soccer_sim.arena.rules import Arena, Tally, new_arena, play_until
from soccer_sim.arena.shift import take_shift

FULL_GAME = 1_000_000  # Turns.


def play_turns(arena: Arena, red: Squad, blue: Squad, turns: int) -> None:
    end = arena.turn + turns
    while arena.turn < end:
        shifts, since = divmod(arena.turn, SHIFT)
        if since == 0:
            take_shift(arena, blue if shifts % 2 else red)
            if abs(arena.ball.x) > LENGTH / 6:
                arena.tallies[int(arena.ball.x > 0.0)].ball_in_third += SHIFT
        play_until(arena, min(end, (shifts + 1) * SHIFT))


class Game:
    """A game takes each team's formation and its three swarm switches. The model sets all other parameters."""

    def __init__(self, red: Team, blue: Team, model: Model, seed: int = 0, turns: int = FULL_GAME) -> None:
        self.teams, self.seed, self.turns = (red, blue), seed, turns
        self.pitch = arena_pitch(model)
        self.squads = [_squad(team, model, self.pitch, side, seed) for team, side in zip(self.teams, Side, strict=True)]
        self.arena = new_arena(model, red.positions(PLAYERS, keepers=0), blue.positions(PLAYERS, keepers=0), seed)
        self._play_turns = compiled(play_turns)

    @property
    def over(self) -> bool:
        return self.arena.turn >= self.turns

    def advance(self, turns: int = 1) -> None:
        self._play_turns(self.arena, self.squads[0], self.squads[1], min(turns, self.turns - self.arena.turn))

    def play(self) -> dict[str, Any]:
        """Play to the end, and give the result: each figure of a `Tally` as a pair, red first."""
        while not self.over:
            self.advance(FULL_GAME)  # Python handles Ctrl-C between these calls.
        figures = {name: [getattr(tally, name) for tally in self.arena.tallies] for name in Tally.kinds}
        return {"teams": [team.name for team in self.teams], "seed": self.seed, "turns": self.turns, **figures}


def _squad(team: Team, model: Model, pitch: Pitch, side: Side, seed: int) -> Squad:
    if team.brain not in BRAINS or BRAINS[team.brain].tactic is not set_goal:
        raise BadInput(f"{team.name}: brain: the arena plays 'swarm' and 'coach', not '{team.brain}'")
    ideas = {name: team.parameters[name] for name in IDEAS if name in team.parameters}
    team = replace(team, keeper="idle", parameters=arena_tactics(model) | ideas)
    squad = Squad(world=new_world(pitch, side), coached=team.coached)
    squad.world.phase = Phase.PLAY
    squad.world.teammates[0].keeper = squad.world.opponents[0].keeper = False
    for shirt, position in enumerate(team.positions(PLAYERS, keepers=0)):
        append(squad.players, new_player(team, position, pitch.builds[shirt], side, shirt, seed))
        squad.players[shirt].my_turn = True
    if squad.coached:
        squad.coach = Plug(assign_marks, Coach())
    return squad
