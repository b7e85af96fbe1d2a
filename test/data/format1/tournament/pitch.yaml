# IEEE Very Small Size Soccer. Pitch and ball are as in the league's VSSReferee and FIRASim; the wheels are rSim's.
# All that is not here is as in aiwc.yaml, whose first lines give the units.
description: Very Small Size Soccer, three a side, for robots that only drive

length: 1.5
width: 1.3
centre_radius: 0.2
corner_cut: 0.07
wall_height: 0.05
goal: {depth: 0.1, width: 0.4, height: 0.05}
penalty_area: {depth: 0.15, width: 0.7}
players: 3
frame: 0.02

ball:  # A golf ball.
  radius: 0.0215
  drag: 0.5
  air_drag: 0.1
  floor_bounce: 0.3
  wall_bounce: 0.5
  frame_bounce: 0.1
  robot_bounce: 0.5

robots:
  keeper: &cube
    {size: 0.075, height: 0.075, axle: 0.07, wheel_radius: 0.026, mass: 0.4, top_speed: 1.2, acceleration: 5,
     kicks: false, dribbles: false, jumps: false, dives: false}
  defender: *cube
  forward: *cube

# There is neither device. `kicker.top_speed` is the speed that the tactics expect of a struck ball,
# and the dribbler's zone is where a robot counts as having the ball.
kicker: {top_speed: 1.8, top_loft: 0, reach: 0.075, half_angle: 0.6, wind_up: 0, duration: 0, scatter: 0}
dribbler: {reach: 0.08, keep: 0.1, half_angle: 0.7, carry: 0.06, pace: 1, regain: 0.3}

rules:
  area_ban: false
  area_defenders: 1
  area_attackers: 1
  area_time: 0.5  # The league lets off a robot that is only passing through.
  loiter_time: 1000000  # No limit.
  restart_time: 2
  deadlock_speed: 0.1
  deadlock_time: 5
  crowd: 3
  crowd_radius: 0.12
  crowd_time: 10
  drop_height: 0

# The league has no corners. Both kinds are set out as its free ball.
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
