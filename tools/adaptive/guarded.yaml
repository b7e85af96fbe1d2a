name: guarded
description: The playbook team with the best keeper
brain: playbook
keeper: predictive
formation: 1
playbook: standard
parameters:
  shot_depth: 190
  guard_depth: 2
  pass_tolerance: 0.04
