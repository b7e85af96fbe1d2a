name: start
description: Where the tuning of adaptive starts
brain: adaptive
keeper: predictive
formation: 1
parameters:
  snap_kicks: true
  traps: true
  aiming_time: 0
  shot_tolerance: 0.015
  pass_tolerance: 0.015
  haste: 0.05
  braking: 0.85
