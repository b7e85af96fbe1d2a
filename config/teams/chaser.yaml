name: chaser
description: Every outfield robot goes for the ball and shoots
brain: chaser
keeper: line
parameters:  # Its own best against swarm and coach.
  shot_depth: 190
  shot_angle: 0
  close_range: 598
  desperation: 0
  keeper_line: 0.13
