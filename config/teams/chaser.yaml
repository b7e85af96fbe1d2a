name: chaser
description: Every outfield robot goes for the ball and shoots
brain: chaser
keeper: line
parameters:  # Its own best against swarm and coach.
  shot_depth: 125
  close_range: 598
  desperation: 4
  keeper_line: 0.13
