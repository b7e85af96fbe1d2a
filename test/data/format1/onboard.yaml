# Lengths in m, times in s, angles in rad. A file of your own may start from this one with `base: onboard`.
description: A camera on each robot, and a radio that loses signals
onboard: true
sight: 4
field_of_view: 2.44  # 140 degrees.
position_noise: 0.005
distance_noise: 0.01
heading_noise: 0.02
dropped_frames: 0.02
false_balls: 0.01
hidden_ball: true
lost_signals: 0.2
