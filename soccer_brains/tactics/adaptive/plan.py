"""The parameters of `adaptive`. Places are shares of the pitch, gaps are in body sizes, and worth is in goals."""

from soccer_brains.native import Record, setting


class Plan(Record):
    # What the ball is worth at a place.
    ball_worth: float = setting(0, 0.5, "what having the ball is worth, in goals", 0.03)
    ground_worth: float = setting(0, 0.5, "what the length of the pitch adds to that", 0.08)
    threat_worth: float = setting(0, 2, "what the best place to shoot from adds", 0.5)
    cross_worth: float = setting(0, 4, "how much more that is for each radian that a pass moves their keeper", 0.6)
    room_time: float = setting(0.02, 2, "a receiver with this long before a tackle has half the benefit, in s", 0.25)
    turnover_cost: float = setting(0, 0.5, "what losing the ball before our own goal costs", 0.1)
    # Kicks.
    shot_range: float = setting(0.1, 1, "the longest shot, in pitch lengths", 0.4)
    shot_faith: float = setting(-3, 3, "how much less than it could a keeper is taken to reach, in body sizes", 0.3)
    shot_doubt: float = setting(0.05, 3, "the gap past the keeper that makes a shot 85% sure, in body sizes", 0.5)
    shot_inset: float = setting(0.5, 5, "how far inside the frame it aims, in ball radii", 1.8)
    rebound_worth: float = setting(0, 0.5, "what a saved shot is worth", 0.03)
    pass_speed: float = setting(0.2, 1, "speed of a pass, as a share of the fastest kick", 0.85)
    pass_worth: float = setting(0, 1.5, "what a pass along the ground is worth, as a share of its place", 0.9)
    lob_worth: float = setting(0, 1.5, "the same for a lob", 0.6)
    wall_pass_worth: float = setting(0, 1.5, "the same for a pass off a wall", 0.5)
    dribble_worth: float = setting(0, 1.5, "the same for a dribble", 0.9)
    dribble_length: float = setting(0.02, 0.3, "how far ahead it judges a dribble, in pitch lengths", 0.07)
    lane_pace: float = setting(0, 1.5, "share of its top speed at which an opponent cuts out a pass", 0.5)
    lane_reaction: float = setting(0, 1, "time before it starts to, in s", 0.15)
    lane_doubt: float = setting(0.05, 5, "the gap past an opponent that makes a pass 85% sure, in body sizes", 0.6)
    resolve: float = setting(1, 2, "how much more the choice that it has begun on is worth", 1.15)
    # Roles.
    loyalty: float = setting(0, 2, "head start for the player that has a role already, in s", 0.25)
    ball_loyalty: float = setting(0, 1, "head start for the player that is after the ball, in s", 0.12)
    boldness: float = setting(-1, 1, "it attacks when we reach the ball less than this after them, in s", 0.0)
    guard_share: float = setting(0, 1, "where the guard stands, from our area (0) to the ball (1)", 0.25)
    guard_follow: float = setting(0, 1, "the same while we attack", 0.45)
    deny_gap: float = setting(1, 12, "distance from an opponent that is being denied", 2.5)
    deny_side: float = setting(0, 3, "how far it leans from the goal side to the ball side", 1.0)
    deny_range: float = setting(0, 1.2, "it denies a second opponent this near our goal, in pitch lengths", 0.5)
    sweep_ahead: float = setting(-0.5, 0.6, "how far ahead of the ball the sweeper offers, in pitch lengths", 0.25)
    sweep_depth: float = setting(1, 4, "but no nearer their goal line than this, in depths of the area", 1.5)
    sweep_wide: float = setting(0, 0.5, "its distance from the middle, in pitch widths", 0.14)
    roam: float = setting(0, 0.3, "how far a player leaves its spot to be open, in pitch lengths", 0.06)
    poach_depth: float = setting(0.2, 4, "the poacher's distance from their goal line, in depths of the area", 1.2)
    poach_wide: float = setting(0, 0.5, "and from the middle, in pitch widths", 0.14)
