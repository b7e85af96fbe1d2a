# Lengths in m, times in s, angles in rad. A file of your own may start from this one with `base: camera`.
description: One overhead camera that both teams share
delay: 0.1
jitter: 0.001
position_noise: 0.005
heading_noise: 0.02
dropped_frames: 0.05
false_balls: 0.03
hidden_ball: true
