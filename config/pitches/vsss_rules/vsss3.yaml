# What a file gets from `base: vsss3` if it names the vsss rules.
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
