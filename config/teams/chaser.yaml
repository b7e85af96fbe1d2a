name: chaser
description: Every outfield robot goes for the ball and shoots
brain: chaser
keeper: line
parameters:  # Its own best against swarm and coach.
  shot_depth: 190
  desperation: 0
