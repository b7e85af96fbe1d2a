name: trees
description: Subramanian et al.'s decision trees, the keeper's included
brain: trees
keeper: trees
formation: 2
parameters:
  shot_corner: 0.76
  shot_height: 0.7
  pass_speed: 1
  guard_depth: 1.18
  marking_gap: 7.12
  pass_margin: 30.93
  forward_bias: 0.75
