# A second fit to tests 1 and 3, for --constants: see figures.md.
player_speed: 0.817  # a player's speed, in pixels a turn
ball_speed: 2.98  # a kicked ball's speed, in pixels a turn
ball_travel: 67  # turns for which a kicked ball rolls
kick_stun: 21  # turns for which a kicker is stunned
tackle_stun: 10  # turns for which a tackled player is stunned
late_stun: 18  # turns for which those narrowly beaten to the ball are stunned
late_radius: 39.1  # how near the ball such a player is, in pixels
out_stun: 134  # turns for which the team that put the ball out is stunned
restart_depth: 230  # how far from its goal a team restarts after conceding, in pixels
goal_width: 141  # width of the goal, in pixels
box_depth: 97.4  # depth of the penalty box, in which players shoot, in pixels
box_width: 193  # width of the penalty box, in pixels
shot_corner: 0.966  # how far towards a post a shot at a corner goes
pressure: 30.1  # an opponent this near ahead forces a pass, in pixels
desperation: 13.3  # an opponent this near leaves no time to escape, in pixels
forward_bias: 0.477  # how much more a pass ahead is worth than one across
ample_margin: 16.9  # time in hand beyond which a pass is no better, in turns
guard_depth: 1.2  # where the zone is guarded from, in depths of the box
rubber_band: 198  # how far the coach's roles keep from the ball, in pixels
