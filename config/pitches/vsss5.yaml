# The robots and the ball are those of vsss3.yaml. The penalty area is the inner of the league's two areas.
description: Very Small Size Soccer, five a side, for robots that only drive
base: vsss3

length: 2.2
width: 1.8
centre_radius: 0.25
goal: {depth: 0.15, width: 0.4}
penalty_area: {depth: 0.15, width: 0.5}
players: 5

rules: {outer_depth: 0.35, outer_width: 0.8, outer_defenders: 4, outer_attackers: 3}

restarts:
  drawn_for: [2.2, 1.8]
  kick_off:
    taking: [[-1.1, 0, 0], [-0.7, 0, 0], [-0.45, -0.2, 0], [-0.45, 0.2, 0], [-0.3, 0, 0]]
    facing: [[-1.1, 0, 0], [-0.7, 0, 0], [-0.45, 0.2, 0], [-0.45, -0.2, 0], [-0.3, 0, 0]]
  goal_kick:
    ball: [-0.95, 0]
    taking: [[-1.03, 0, 0], [-0.4, -0.5, 0], [0.2, -0.4, 0], [0.4, 0.2, 0], [0.45, 0.45, 0]]
    facing: [[-1.03, 0, 0], [-0.6, 0.6, 0], [-0.5, 0.3, 0], [-0.2, -0.4, 0], [-0.15, 0, 0]]
  penalty:
    ball: [0.725, 0]
    taking: [[-1.03, 0, 0], [-0.3, 0.55, 0], [-0.3, 0.05, 0], [-0.3, -0.45, 0], [0.6, 0, 0]]
    facing: [[-1.0625, 0, 0], [0.3, -0.8, 0], [0.3, -0.3, 0], [0.3, 0.2, 0], [0.3, 0.7, 0]]
  free_ball:
    ball: [0.55, 0.6]
    taking: [[-1.03, 0, 0], [-0.4, 0.6, 0], [-0.4, -0.6, 0], [0.7, -0.1, 0], [0.3, 0.6, 0]]
    facing: [[-1.03, 0, 0], [-0.3, 0.5, 0], [0.4, 0, 0], [-0.4, 0.1, 0], [-0.8, -0.6, 0]]
