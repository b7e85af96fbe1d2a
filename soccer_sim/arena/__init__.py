"""The thesis's own model of soccer, played by its own formulas.

Kutsenok, "Swarm AI: A Solution to Soccer", sections II and III. Units are pixels and turns.

result = Game(load_team("swarm"), load_team("coach"), load_model(), seed=1, turns=1_000_000).play()

The thesis gives the pitch (598 by 336 pixels), the control radius (6), the shift turns (every 10 turns) and every
formula of the swarm. Where it is unclear, we decided as follows:

- Possession belongs to the team that touched the ball last. Every kick that Figure 2 calls a shot counts as one.
- After a goal the scorers return to their half, and the nearest opponent gets the ball at `restart_depth`.
- A loose ball on the goal line between the posts is a goal.
- A player covers an opponent by running to intercept it, and always runs at full speed unless it is stunned.
- Runs are chosen in shift turns only, as in section III and not VII. Formation 2 follows section V, which section IX
  misstates.
- Interception takes a ball to stop at the line, so a pass that a teammate would reach only there is still played.
- No pass goes at the team's own goal or to a point within 24 pixels. An opponent up to 30 pixels behind the carrier
  counts as ahead.
- Paint divides a profit but leaves a loss as it is, since dividing a loss would make a painted target more
  attractive.
"""

from soccer_sim.arena.game import FULL_GAME, Game
from soccer_sim.arena.model import IDEAS, Model, load_model

__all__ = ["FULL_GAME", "IDEAS", "Game", "Model", "load_model"]
