# The bodies of firasim3.yaml, on the pitch and under the rules of vsss5.yaml.
description: Very Small Size Soccer, five a side, with the robots and the ball of FIRASim
base: vsss5

corner_cut: 0.118
frame: 0.016
command_lag: 0.016
boxes: true

ball:
  drag: 0
  deceleration: 0.074
  mass: 0.043
  wall_bounce: 0.5
  frame_bounce: 0.5
  robot_bounce: 0
  floor_friction: 0.8
  wall_friction: 1.0
  robot_friction: 0.2

robots:
  keeper: &cube
    {axle: 0.08, wheel_radius: 0.02, mass: 2.4, top_speed: 1.5, acceleration: 1.26, braking: 7.4, turning: 6.3,
     turning_friction: 1.6, tyre_width: 0.004, tyre_friction: 0.65, body_friction: 0.2}
  defender: *cube
  forward: *cube
