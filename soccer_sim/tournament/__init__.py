"""Round robins that settle which team is better.

tournament = RoundRobin([load_team("swarm"), load_team("coach")], load_pitch("aiwc"), games=100)
with Runner() as runner:
    summary = summarise(tournament, tournament.play(runner))
"""

from soccer_sim.tournament.round_robin import RoundRobin
from soccer_sim.tournament.summary import summarise

__all__ = ["RoundRobin", "summarise"]
