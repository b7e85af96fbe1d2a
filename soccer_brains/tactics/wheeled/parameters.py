"""The parameters of the swarm's ideas on wheels."""

from soccer_brains.native import setting
from soccer_brains.tactics.foundation import Foundation


class Parameters(Foundation):
    shot_time: float = setting(0.05, 2, "a place is half as dangerous if a shot from it takes this long, in s", 0.54)

    paint_base: float = setting(0, 1, "the reward for covering an opponent who is no danger yet", 0.084)
    paint_carrier: float = setting(1, 15, "how many times the reward is for whoever plays the ball next", 5.2)
    paint_zone: float = setting(0, 4, "the zone's reward, as a share of that for the ball's place", 1.5)
    paint_time: float = setting(0.1, 5, "a target's profit halves if it takes this long to reach, in s", 1.4)
    paint_share: float = setting(0, 0.5, "the share of a profit that a teammate's paint leaves", 0.083)
    paint_respect: float = setting(0, 3, "a player paints over a teammate who is this much later there, in s", 0.15)
    paint_stay: float = setting(0, 1, "what a target in their half is worth to a defender, as a share", 0.6)
    paint_guard: float = setting(0, 1, "how far the zone's guard goes from its post towards the ball", 0.3)
    paint_lost: float = setting(0, 3, "a player covers, rather than chase a ball that it is this late for, in s", 0.61)

    run_ahead: float = setting(0, 1, "how far ahead of the ball a forward runs, in pitch lengths", 0.53)
    run_depth: float = setting(0.1, 0.5, "how far from their goal line its run ends, in pitch lengths", 0.17)
    run_flank: float = setting(-1, 1, "how far a forward follows the ball across the pitch", 0.16)
    run_lanes: float = setting(0, 1.5, "how wide the forwards' own lanes lie; 0 for no lanes", 0.46)
    run_pull: float = setting(0, 1, "the strength of that pull across the pitch", 0.77)
    run_cover: float = setting(0, 2, "a forward avoids an opponent with under this time to cut its pass, in s", 0.54)
    run_push: float = setting(0, 2, "the strength of that push", 0.34)
    run_spacing: float = setting(0, 3, "a run keeps this far from teammates, in s at top speed", 1.0)
    run_clearing: float = setting(0, 2, "a forward keeps this far from a teammate's shot, in s at top speed", 0.58)
    run_patience: float = setting(0, 1, "a player stands facing the ball rather than run for less, in s", 0.11)
    run_support: float = setting(0, 1, "how far a defender goes from our goal towards the ball", 0.88)
    run_safety: float = setting(-1, 1, "a defender's head start on their foremost player, in s", -0.04)

    open_time: float = setting(0.01, 1, "the time in hand for which a player paints itself fully open, in s", 0.16)
    open_margin: float = setting(-0.2, 1, "a painted pass's least lead over an opponent who would cut it, in s", 0.22)
    open_ample: float = setting(0.01, 2, "the further lead that doubles that pass's worth, in s", 0.13)
    open_gain: float = setting(0, 5, "how much better placed a teammate must be to get an unforced pass", 1.4)
    open_ground: float = setting(0, 0.5, "what the pitch's length is worth, against a sure goal", 0.04)
    open_lead: float = setting(0, 1, "how far ahead of a running teammate a painted pass goes, in s", 0.33)
    open_width: float = setting(0, 1.5, "how far beside a teammate it may go, in s at top speed", 0.54)
    open_call: float = setting(0, 1, "the receiver's head start on the ball, from hearing the call, in s", 0.15)
