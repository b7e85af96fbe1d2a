"""The parameters of `adaptive`. Values, named `*_worth`, are in goals."""

from enum import IntEnum

from soccer_brains.native import Record, setting

ITERATION_FRAMES = 4  # Frames to one of the paper's iterations.


class Press(IntEnum):
    NEVER = 0
    CONDITIONAL = 1  # While we have 20% more goals than the opponents.
    PERMANENT = 2


class Reassignment(IntEnum):
    NEVER = 0
    AGGRESSIVE = 1  # Towards the flank that they favour.
    AVOIDANT = 2


class Parameters(Record):
    # What the ball is worth at a place.
    ball_worth: float = setting(0, 0.3, "what having the ball is worth, in goals", 0.03)
    ground_worth: float = setting(0, 0.5, "the value of advancing the length of the pitch, in goals", 0.08)
    threat_worth: float = setting(0, 2, "the value of the best place to shoot from, in goals", 0.5)
    threat_spread: float = setting(0, 1, "how slowly that value falls with distance and angle", 0.0)
    cross_worth: float = setting(0, 4, "the share added to `threat_worth` by a pass across their keeper", 0.6)
    room_time: float = setting(0.02, 1, "a receiver with this long before a tackle has most of the benefit, in s", 0.25)
    turnover_cost: float = setting(0, 0.5, "what losing the ball before our own goal costs", 0.1)

    # Kicks and dribbles.
    shot_range: float = setting(0.1, 1, "the longest shot, in pitch lengths", 0.4)
    shot_faith: float = setting(-2, 2, "what is taken off their keeper's predicted reach, in body sizes", 0.3)
    late_keeper: float = setting(0, 30, "what each second of the senses' latency adds to `shot_faith`", 0.0)
    shot_doubt: float = setting(0.05, 2, "the gap past the keeper that makes a shot 85% sure, in body sizes", 0.5)
    shot_inset: float = setting(0.5, 4, "how far inside the goal's frame a shot is aimed, in ball radii", 1.8)
    shot_caution: float = setting(0, 3, "how much further inside it is aimed, in mean misses of recent kicks", 0.0)
    rebound_worth: float = setting(0, 0.3, "what a saved shot is worth", 0.03)
    pass_speed: float = setting(0.2, 1, "speed of a pass, as a share of the fastest kick", 0.85)
    pass_worth: float = setting(0, 1.5, "what a pass along the ground is worth, as a share of where it ends", 0.9)
    lob_worth: float = setting(0, 1.5, "what a lob is worth, as a share of where it ends", 0.6)
    wall_pass_worth: float = setting(0, 1.5, "what a pass off a wall is worth, as a share of where it ends", 0.5)
    dribble_worth: float = setting(0, 1.5, "what a dribble is worth, as a share of where it ends", 0.9)
    clearance_worth: float = setting(0, 1, "the chance that a teammate wins a clearance", 0.3)
    dribble_length: float = setting(0.02, 0.2, "the look-ahead of a dribble, in pitch lengths", 0.07)
    lane_pace: float = setting(0, 1.5, "share of its top speed at which an opponent cuts out a pass", 0.5)
    lane_reaction: float = setting(0, 0.6, "an opponent's reaction time to a pass, in s", 0.15)
    lane_doubt: float = setting(0.05, 3, "the gap past an opponent that makes a pass 85% sure, in body sizes", 0.6)
    turn_caution: float = setting(0, 4, "the weight of a turn's duration in the risk of a tackle", 1.0)
    tackle_margin: float = setting(-0.3, 0.3, "how much sooner than predicted a tackle is expected, in s", 0.0)
    resolve: float = setting(1, 2, "hysteresis: the factor on the value of the current choice", 1.15)

    # Who takes which role.
    role_loyalty: float = setting(0, 1, "head start for the player that has a role already, in s", 0.25)
    role_bias: float = setting(0, 2, "head start for a defender to guard, and a forward to poach, in s", 0.2)
    ball_loyalty: float = setting(0.02, 0.5, "head start for the player that is after the ball, in s", 0.12)
    boldness: float = setting(-1, 1, "the team attacks if it is at most this much later to the ball, in s", 0.0)
    second_tackle: float = setting(0, 1.5, "a second defender challenges if it is this near the ball, in s", 0.0)

    # Where each role stands.
    guard_share: float = setting(0, 1, "where the guard stands, from our area (0) to the ball (1)", 0.25)
    guard_follow: float = setting(0, 1, "`guard_share` while the team attacks", 0.45)
    block_range: float = setting(0, 0.8, "the guard closes down their ball this near our goal, in pitch lengths", 0.0)
    block_gap: float = setting(1, 10, "how far from the ball it then stands, in body sizes", 3.0)
    block_lead: float = setting(0, 0.8, "how far ahead it predicts their dribble, in s", 0.2)
    deny_gap: float = setting(1, 8, "distance from an opponent that is being denied, in body sizes", 2.5)
    deny_side: float = setting(0, 3, "how far a denier leans from the goal side to the ball side", 1.0)
    deny_range: float = setting(0, 1.2, "an opponent this near our goal is denied, in pitch lengths", 0.75)
    sweep_range: float = setting(0, 1.2, "`deny_range` for the sweeper, in pitch lengths", 0.5)
    sweep_ahead: float = setting(-0.2, 0.6, "how far ahead of the ball the sweeper offers, in pitch lengths", 0.25)
    sweep_depth: float = setting(1, 4, "the sweeper's least gap to their goal line, in depths of the area", 1.5)
    sweep_wide: float = setting(0, 0.45, "the sweeper's offset towards the ball's flank, in pitch widths", 0.14)
    roam: float = setting(0, 0.2, "how far a player leaves its spot to be open, in pitch lengths", 0.06)
    poach_1_depth: float = setting(0.2, 4, "the first poaching spot, from their goal line, in depths of the area", 1.2)
    poach_1_wide: float = setting(-0.4, 0.4, "the first spot's offset away from the ball, in pitch widths", 0.14)
    poach_2_depth: float = setting(0.2, 4, "the second spot's depth", 0.7)
    poach_2_wide: float = setting(-0.4, 0.4, "the second spot's offset", 0.24)
    poach_3_depth: float = setting(0.2, 4, "the third spot's depth", 2.0)
    poach_3_wide: float = setting(-0.4, 0.4, "the third spot's offset", 0.05)

    # What the team learns during the match.
    learns_poaching: bool = setting(0, 1, "learn which poaching spot pays, and do not keep to the first", False)
    denies_poachers: bool = setting(0, 1, "the guard stays with an opponent that lurks before our goal", False)
    walls: bool = setting(0, 1, "wall off their restarts, until that fails the running test", False)
    wall_gap: float = setting(0.03, 0.4, "distance from the ball to a wall, in pitch lengths", 0.12)
    wall_time: float = setting(0.5, 10, "how long a wall stands after a restart, in s", 2.5)
    press: Press = setting(0, 2, "when the team presses in the opponents' half", Press.NEVER)
    reassignment: Reassignment = setting(0, 2, "the response to their favourite flank", Reassignment.NEVER)
    reassigned: int = setting(1, 2, "how many players a reassignment moves", 2)
    reassigned_by: float = setting(0, 0.4, "how far a reassignment moves them, in pitch widths", 0.12)
    maps_loose_balls: bool = setting(0, 1, "search and wait where loose balls have turned up", False)
    loose_ball_pull: float = setting(0, 1, "how far a waiting sweeper moves towards likely loose balls", 0.5)
