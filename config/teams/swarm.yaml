name: swarm
description: Kutsenok's Swarm AI, with paint defence, runs and paint passing
brain: swarm
keeper: line
formation: 2
parameters:
  keeper_line: 0.13
  # Tuned for coach, and the same in both teams.
  shot_depth: 271
  shot_width: 300
  shot_angle: 0.24
  close_range: 87.9
  shot_corner: 0.758
  shot_height: 0.967
  clearing_depth: 141
  pass_margin: 20
  ample_margin: 100
  forward_bias: 0.849
  wall_pass: 0.007
  guard_depth: 1.13
  loyalty: 16
  stay_back: false
  marking_gap: 5.63
  ball_side: 3
