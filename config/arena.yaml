# The constants that Kutsenok's "Swarm AI: A Solution to Soccer" leaves out. Both teams share them.
# tools/fit_arena.py fitted them to tests 1 and 3 of its Figure 14: see docs/thesis.md.
player_speed: 0.816  # a player's speed, in pixels a turn
ball_speed: 3.03  # a kicked ball's speed, in pixels a turn
ball_travel: 61  # turns for which a kicked ball rolls
kick_stun: 25  # turns for which a kicker is stunned
tackle_stun: 16  # turns for which a tackled player is stunned
late_stun: 20  # turns for which those narrowly beaten to the ball are stunned
late_radius: 42.5  # how near the ball such a player is, in pixels
out_stun: 96  # turns for which the team that put the ball out is stunned
restart_depth: 217  # how far from its goal a team restarts after conceding, in pixels
goal_width: 166  # width of the goal, in pixels
box_depth: 84.1  # depth of the penalty box, in which players shoot, in pixels
box_width: 314  # width of the penalty box, in pixels
shot_corner: 0.747  # how far towards a post a shot at a corner goes
pressure: 29.1  # an opponent this near ahead forces a pass, in pixels
desperation: 14.8  # an opponent this near leaves no time to escape, in pixels
forward_bias: 0.831  # how much more a pass ahead is worth than one across
ample_margin: 31  # time in hand beyond which a pass is no better, in turns
guard_depth: 0.661  # where the zone is guarded from, in depths of the box
rubber_band: 183  # how far the coach's roles keep from the ball, in pixels
