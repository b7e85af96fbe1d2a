# The constants that Kutsenok's "Swarm AI: A Solution to Soccer" leaves out. Both teams share them.
# tools/fit_arena.py fitted them to the goals in its Figure 14: see docs/figures.md.
player_speed: 0.989  # a player's speed, in pixels a turn
ball_speed: 2.57  # a kicked ball's speed, in pixels a turn
ball_travel: 83  # turns for which a kicked ball rolls
kick_stun: 22  # turns for which a kicker is stunned
tackle_stun: 16  # turns for which a tackled player is stunned
late_stun: 27  # turns for which those narrowly beaten to the ball are stunned
late_radius: 49.9  # how near the ball such a player is, in pixels
out_stun: 131  # turns for which the team that put the ball out is stunned
restart_depth: 252  # how far from its goal a team restarts after conceding, in pixels
goal_width: 235  # width of the goal, in pixels
box_depth: 75.5  # depth of the penalty box, in which players shoot, in pixels
box_width: 336  # width of the penalty box, in pixels
shot_corner: 0.765  # how far towards a post a shot at a corner goes
pressure: 34.3  # an opponent this near ahead forces a pass, in pixels
desperation: 16.3  # an opponent this near leaves no time to escape, in pixels
forward_bias: 0.843  # how much more a pass ahead is worth than one across
ample_margin: 40.2  # a receiver's lead beyond which a pass is no better, in turns
guard_depth: 0.547  # where the zone is guarded from, in depths of the box
rubber_band: 209  # how far the coach's roles keep from the ball, in pixels
