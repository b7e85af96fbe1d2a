name: swarm
description: Kutsenok's Swarm AI, with paint defence, runs and paint passing
brain: swarm
keeper: line
formation: 2
parameters:
  keeper_line: 0.13
  marking_gap: 9.3
