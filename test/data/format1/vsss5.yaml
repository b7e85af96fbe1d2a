# The robots and the ball are those of vsss3.yaml. The area is the outer of the league's two.
description: Very Small Size Soccer, five a side, for robots that only drive
base: vsss3

length: 2.2
width: 1.8
centre_radius: 0.25
goal: {depth: 0.15, width: 0.4}
penalty_area: {depth: 0.35, width: 0.8}
players: 5

rules: {area_defenders: 3, area_attackers: 2}

restarts:
  drawn_for: [2.2, 1.8]
  drop_spot: [0.55, 0.6]
  kick_off:
    ball: [0, 0]
    taking: [[-1.04, 0, 90], [-0.65, 0.25, 0], [-0.65, -0.25, 0], [-0.15, -0.45, 0], [-0.15, 0.03, -10]]
    facing: [[-1.04, 0, 90], [-0.65, 0.2, 0], [-0.65, -0.2, 0], [-0.25, 0.35, 0], [-0.31, 0, 0]]
  goal_kick:
    ball: [-0.93, 0.18]
    taking: [[-1.03, 0.1, 40], [-0.65, -0.05, 0], [-0.65, -0.45, 0], [-0.1, -0.3, 0], [-0.3, 0.7, 0]]
    facing: [[-1.04, 0, 90], [-0.6, 0.25, 0], [-0.6, -0.25, 0], [-0.06, 0.1, 0], [-0.06, -0.4, 0]]
  corner:
    ball: [0.55, 0.6]
    taking: [[-1.04, 0, 90], [-0.55, 0, 0], [-0.1, 0.4, 0], [0.35, -0.15, 0], [0.3, 0.6, 0]]
    facing: [[-1.04, -0.1, 90], [-0.68, 0.08, 0], [-0.5, 0.35, 0], [0.25, -0.3, 0], [-0.8, -0.6, 0]]
  own_corner:
    ball: [-0.55, 0.6]
    taking: [[-1.04, 0.1, 90], [-0.68, -0.08, 0], [-0.5, -0.35, 0], [0.25, 0.3, 0], [-0.8, 0.6, 0]]
    facing: [[-1.04, 0, 90], [-0.55, 0, 0], [-0.1, -0.4, 0], [0.35, 0.15, 0], [0.3, -0.6, 0]]
  penalty:
    ball: [0.725, 0]
    taking: [[-1.04, 0, 90], [-0.55, 0, 0], [-0.1, 0.45, 0], [-0.1, -0.45, 0], [0.57, 0, 0]]
    facing: [[-1.04, 0, 90], [0.1, 0.65, 180], [0.1, -0.65, 180], [0.1, 0.2, 180], [0.1, -0.2, 180]]
