# What a file gets from `base: vsss3` if it names the aiwc rules, or uses a key that only they have.
rules:
  area_ban: false
  area_defenders: 1
  area_attackers: 1
  area_time: 0.5
  loiter_time: 1000000
  restart_time: 2
  deadlock_speed: 0.1
  deadlock_time: 5
  crowd: 3
  crowd_radius: 0.12
  crowd_time: 10
  drop_height: 0

# Both kinds of corner are set out as the league's free ball.
restarts:
  drawn_for: [1.5, 1.3]
  drop_spot: [0.375, 0.4]
  kick_off:
    ball: [0, 0]
    taking: [[-0.69, 0, 90], [-0.4, -0.15, 0], [-0.15, 0.03, -10]]
    facing: [[-0.69, 0, 90], [-0.45, 0.1, 0], [-0.26, 0, 0]]
  goal_kick:
    ball: [-0.61, 0.2]
    taking: [[-0.69, 0.12, 45], [-0.45, -0.2, 0], [-0.15, 0.5, 0]]
    facing: [[-0.69, 0, 90], [-0.35, 0, 0], [-0.06, -0.25, 0]]
  corner:
    ball: [0.375, 0.4]
    taking: [[-0.69, 0, 90], [-0.1, -0.1, 0], [0.175, 0.4, 0]]
    facing: [[-0.69, -0.1, 90], [-0.45, 0.1, 0], [-0.575, -0.4, 0]]
  own_corner:
    ball: [-0.375, 0.4]
    taking: [[-0.69, 0.1, 90], [-0.45, -0.1, 0], [-0.575, 0.4, 0]]
    facing: [[-0.69, 0, 90], [-0.1, 0.1, 0], [0.175, -0.4, 0]]
  penalty:
    ball: [0.375, 0]
    taking: [[-0.69, 0, 90], [-0.1, 0.3, 0], [0.22, 0, 0]]
    facing: [[-0.69, 0, 90], [0.1, 0.3, 180], [0.1, -0.15, 180]]

# These limits and set pieces go with robots that are discs, and a ball that has only a drag.
boxes: false
command_lag: 0
ball: {radius: 0.0215, drag: 0.5, air_drag: 0.1, floor_bounce: 0.3, wall_bounce: 0.5, frame_bounce: 0.1, robot_bounce: 0.5}
