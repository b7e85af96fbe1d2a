name: trees
description: Subramanian et al.'s decision trees, the keeper's included
brain: trees
keeper: trees
formation: 2
parameters:
  shot_corner: 0.8
  shot_height: 0.69
  pass_speed: 1
  guard_depth: 1.11
  loyalty: 6.76
  marking_gap: 6.38
