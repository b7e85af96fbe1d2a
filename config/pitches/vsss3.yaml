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
command_lag: 0.02
boxes: true

ball:  # A golf ball.
  radius: 0.0215
  drag: 0
  deceleration: 0.15
  air_drag: 0.1
  floor_bounce: 0.3
  wall_bounce: 0.5
  frame_bounce: 0.1
  robot_bounce: 0.5

robots:
  keeper: &cube
    {size: 0.075, height: 0.075, axle: 0.07, wheel_radius: 0.026, mass: 0.4, top_speed: 1.2, acceleration: 5,
     body_friction: 0.2, kicks: false, dribbles: false, jumps: false, dives: false}
  defender: *cube
  forward: *cube

# There is neither device. `kicker.top_speed` is the speed that the tactics expect of a struck ball,
# and the dribbler's zone is where a robot counts as having the ball.
kicker: {top_speed: 1.8, top_loft: 0, reach: 0.075, half_angle: 0.6, wind_up: 0, duration: 0, scatter: 0}
dribbler: {reach: 0.08, keep: 0.1, half_angle: 0.7, carry: 0.06, pace: 1, regain: 0.3}

rules:
  name: vsss
  area_ban: false
  area_defenders: 1
  area_attackers: 1
  area_time: 3
  restart_time: 2
  deadlock_speed: 0.1
  deadlock_time: 5
  contest_radius: 0.1125
  keep_ends: true
  all_move: true
  placement_gap: 0.0825

# These are VSSReferee's default spots. It gives the taker's to the lowest shirt after the keeper, and we to the last.
restarts:
  drawn_for: [1.5, 1.3]
  kick_off:
    fixed_flank: true
    ball: [0, 0]
    taking: [[-0.675, 0, 0], [-0.4, 0, 0], [-0.2, 0, 0]]
    facing: [[-0.675, 0, 0], [-0.4, 0, 0], [-0.2, 0, 0]]
  goal_kick:
    fixed_flank: true
    ball: [-0.6, 0.3535]
    taking: [[-0.675, 0.27, 48], [-0.3, -0.47, 0], [-0.45, 0.32, 0]]
    facing: [[-0.675, 0, 0], [0.15, 0.32, 0], [0.225, -0.1, 0]]
  penalty:
    fixed_flank: true
    ball: [0.375, 0]
    taking: [[-0.65, 0, 0], [-0.1, 0.4, 0], [0.3, 0, 0]]
    facing: [[-0.7125, 0, 0], [0.1, 0.4, 0], [0.1, -0.25, 0]]
  free_ball:  # `taking` is the side that attacks that half.
    ball: [0.375, 0.4]
    taking: [[-0.675, 0, 0], [0.1, -0.2, 0], [0.175, 0.4, 0]]
    facing: [[-0.675, 0, 0], [-0.3, 0.1, 0], [-0.575, -0.4, 0]]
