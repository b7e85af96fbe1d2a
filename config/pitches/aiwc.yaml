# Lengths in m, times in s, masses in kg, angles in rad (but headings under `restarts` in degrees).
# A pitch file of your own needs only the values that differ from these.
description: The AI World Cup's five-a-side pitch, with kickers, dribblers and a keeper that dives

length: 10.14
width: 6.045
centre_radius: 0.65
corner_cut: 0.13
wall_height: 1.0
goal: {depth: 0.585, width: 1.3, height: 0.5}
penalty_area: {depth: 1.17, width: 2.34}
players: 5
frame: 0.05

ball:
  radius: 0.05
  drag: 0.35
  air_drag: 0.223
  floor_bounce: 0.3
  wall_bounce: 0.3
  frame_bounce: 0.05
  robot_bounce: 0.0

# Shirt 0 is the keeper. The others are defenders, then forwards, half and half.
robots:
  keeper:
    {size: 0.15, height: 0.42, axle: 0.14, wheel_radius: 0.04, mass: 2.8, top_speed: 1.8, acceleration: 13,
     kicks: true, dribbles: true, jumps: true, dives: true}
  defender:
    {size: 0.15, height: 0.42, axle: 0.14, wheel_radius: 0.04, mass: 2.2, top_speed: 2.1, acceleration: 26,
     kicks: true, dribbles: true, jumps: true, dives: false}
  forward:
    {size: 0.15, height: 0.42, axle: 0.14, wheel_radius: 0.04, mass: 1.7, top_speed: 2.55, acceleration: 11,
     kicks: true, dribbles: true, jumps: true, dives: false}

kicker: {top_speed: 7.5, top_loft: 0.873, reach: 0.185, half_angle: 0.393, wind_up: 0.15, duration: 0.3, scatter: 0.015}
dribbler: {reach: 0.215, keep: 0.265, half_angle: 0.785, carry: 0.155, pace: 0.8, regain: 0.5}
jumping: {top_speed: 2.73, recovery: 1.0}
diving: {reach: 0.47, tip_time: 0.1, push_start: 0.05, push_end: 0.25, down_time: 1.0, recovery: 1.3}
dives:
  fall: {lean: 1.5, push: 0}
  tilt: {lean: 1.05, push: 0}
  low: {lean: 1.5, push: 1.0}
  high: {lean: 0.75, push: 1.2}
  hop: {lean: 0, push: 0.5}
  leap: {lean: 0, push: 1.5}

rules:
  name: aiwc
  area_ban: true
  area_defenders: 3
  area_attackers: 2
  area_time: 0
  loiter_time: 1
  restart_time: 3
  deadlock_speed: 0.4
  deadlock_time: 4
  crowd: 3
  crowd_radius: 0.4
  crowd_time: 7
  hold_time: 4  # The platform has no rule against time-wasting; 1000000 switches it off.
  drop_height: 0.2

# Spots are [x, y, heading] by shirt, each team attacking +x. They are scaled from `drawn_for`
# to the pitch, and mirrored to the ball's flank. The keeper takes a goal kick, the last shirt all else.
restarts:
  drawn_for: [7.8, 4.65]
  drop_spot: [1.5, 1.0]
  kick_off:
    ball: [0, 0]
    taking: [[-3.8, 0, 0], [-2.25, 1, 0], [-2.25, -1, 0], [-0.9, 0, 0], [0.4, 0, 180]]
    facing: [[-3.8, 0, 0], [-2.25, 1, 0], [-2.25, -1, 0], [-0.65, 0.3, 0], [-0.65, -0.3, 0]]
  goal_kick:
    ball: [-3.25, 0]
    taking: [[-3.8, 0, 0], [-2.5, 0.45, 0], [-2.5, -0.45, 0], [-1.5, 0.8, 0], [-1.5, -0.8, 0]]
    facing: [[-3.8, 0, 0], [-0.5, 0.8, 0], [-0.5, -0.8, 0], [0.5, 0.45, 0], [0.5, -0.45, 0]]
  corner:
    ball: [2.75, 1.5]
    taking: [[-3.8, 0, 0], [3.25, 1, -90], [2.25, 1, -90], [2.25, 0, 0], [2.75, 2, -90]]
    facing: [[-3.8, 0, 0], [-3.25, 0.5, -90], [-3.25, -0.5, -90], [-2.25, 0.5, -90], [-2.25, -0.5, -90]]
  own_corner:
    ball: [-2.75, 1.5]
    taking: [[-3.8, 0, 0], [-2.25, 1, -90], [-3.25, 1, -90], [-3.25, 0, 0], [-2.75, 2, -90]]
    facing: [[-3.8, 0, 0], [-1.5, 0.45, 0], [-1.5, -0.45, 0], [-0.5, 0.8, 0], [-0.5, -0.8, 0]]
  penalty:
    ball: [2.95, 0]
    taking: [[-3.8, 0, 0], [0.5, -0.8, 0], [1, -0.8, 0], [1.5, -0.8, 0], [2, 0, 0]]
    facing: [[-3.8, 0, 0], [-1.5, -0.8, 90], [-1.5, -1.05, 90], [-1.25, -0.8, 90], [-1.25, -1.05, 90]]
