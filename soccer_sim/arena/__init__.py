"""The thesis's own model of soccer, played by the tactics that drive the robots.

Kutsenok, "Swarm AI: A Solution to Soccer", sections II and III. Units are pixels and turns.

result = Game(load_team("swarm"), load_team("coach"), load_model(), seed=1, turns=1_000_000).play()
"""

from soccer_sim.arena.game import FULL_GAME, Game
from soccer_sim.arena.model import IDEAS, Model, load_model

__all__ = ["FULL_GAME", "IDEAS", "Game", "Model", "load_model"]
