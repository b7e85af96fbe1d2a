name: playbook
description: States of weighted strategies, changed by triggers and by teammates' messages
brain: playbook
keeper: line
formation: 1
playbook: standard
parameters:
  shot_depth: 190
  guard_depth: 2
  keeper_line: 0.13
  pass_tolerance: 0.04  # Its passes are long.
