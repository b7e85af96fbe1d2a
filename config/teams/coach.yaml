name: coach
description: Kutsenok's centralized team, with a coach's marking and rubber-band roles
brain: coach
keeper: line
formation: 1
parameters:
  paint_defence: false
  runs: false
  paint_passing: false
  keeper_line: 0.13
  marking_gap: 9.3
