# The constants that Kutsenok's "Swarm AI: A Solution to Soccer" leaves out. Both teams share them.
# tools/fit_arena.py fitted them to tests 1 and 3 of its Figure 14: see docs/thesis.md.
player_speed: 1.39  # a player's speed, in pixels a turn
ball_speed: 3.54  # a kicked ball's speed, in pixels a turn
ball_travel: 68  # turns for which a kicked ball rolls
kick_stun: 23  # turns for which a kicker is stunned
tackle_stun: 18  # turns for which a tackled player is stunned
late_stun: 25  # turns for which those narrowly beaten to the ball are stunned
late_radius: 22  # how near the ball such a player is, in pixels
out_stun: 103  # turns for which the team that put the ball out is stunned
restart_depth: 168  # how far from its goal a team restarts after conceding, in pixels
goal_width: 154  # width of the goal, in pixels
box_depth: 60.6  # depth of the penalty box, in which players shoot, in pixels
box_width: 171  # width of the penalty box, in pixels
shot_corner: 0.587  # how far towards a post a shot at a corner goes
pressure: 42.9  # an opponent this near ahead forces a pass, in pixels
desperation: 15  # an opponent this near leaves no time to escape, in pixels
forward_bias: 0.866  # how much more a pass ahead is worth than one across
guard_depth: 0.524  # where the zone is guarded from, in depths of the box
rubber_band: 196  # how far the coach's roles keep from the ball, in pixels
