"""One player: its place in the team, its memory and what it last decided."""

from soccer_brains.geometry import Vec
from soccer_brains.intent import Intent
from soccer_brains.native import Plug, Record, setting
from soccer_brains.native.rng import Rng
from soccer_brains.observation import Command
from soccer_brains.pitch import Role
from soccer_brains.signals import Signal


class Skills(Record):
    """How a player handles its robot, and what the skills remember."""

    turn_gain: float = setting(1, 40, "spin for each radian still to turn, per second", 15.0)
    top_spin: float = setting(1, 40, "fastest turn, in rad/s", 22.0)
    braking: float = setting(0.05, 1, "planned deceleration, as a share of the robot's acceleration", 0.6)
    elbow_room: float = setting(0, 3, "gap to leave when passing a robot, in body sizes", 0.05)
    waypoint_front: float = setting(-1, 5, "a waypoint's distance before a penalty area's corner, in body sizes", 1.0)
    waypoint_flank: float = setting(-1, 5, "a waypoint's distance beside that corner, in body sizes", 1.0)
    waypoint_reach: float = setting(0.5, 8, "a waypoint counts as reached within this distance, in body sizes", 1.5)
    marking_gap: float = setting(1, 12, "distance from a marked opponent, in body sizes", 7.5)
    ball_side: float = setting(0, 3, "how far a marker leans from the goal side to the ball side", 0.5)
    shielding: float = setting(0, 10, "the ball is shielded from an opponent this near, in body sizes", 3.3)
    shot_tolerance: float = setting(0.005, 0.5, "largest aiming error of a shot, in rad", 0.03)
    pass_tolerance: float = setting(0.005, 0.5, "largest aiming error of a pass, in rad", 0.08)
    haste: float = setting(0, 1, "further aiming error that is accepted with an opponent on the ball, in rad", 0.5)
    aiming_time: float = setting(0, 5, "how long a player keeps to a kick chosen in open play, in s", 0.7)
    snap_kicks: bool = setting(0, 1, "kick in mid-spin, and let the wind-up's braking finish the aim", True)
    traps: bool = setting(0, 1, "predict lobs and rebounds, and square up to a fast ball", True)
    snap_caution: float = setting(0, 100, "how much a snap kick slows for each rad that recent kicks missed", 0.0)
    kick_frames: int  # Frames until the last kick is judged.
    kick_heading: float  # The heading that is predicted for then,
    kick_turn: float  # and the turn that leads to it.
    kick_turns: float  # The fading sum of such turns' squares.
    slip: float  # The share by which the wheels roll further in a wind-up than the robot's build says.
    scatter: float  # The mean error of recent kicks' headings, in rad.
    last_progress: Vec  # Where the robot last was while it made progress.
    stuck_for: float
    backing_for: float  # Time left of backing out.
    backing: float  # The direction: +1 or -1.
    time_in_their_area: float
    leaving: bool  # The robot is driving out of their area.
    ball_lain_for: float  # A keeper's count of the time for which the ball has been slow in its area.


class Player(Record):
    shirt: int
    role: Role
    lane: float  # Its place across the pitch, as a share of the width left of the centre.
    tactic: Plug[Intent]  # Called with this record and the world.
    perform: Plug[None]  # The skill set of its robot's build. Called likewise, it writes the command for the intent.
    helps_keeper: bool
    keeper_help: Plug[Intent]  # Called like the tactic, in every frame. Any intent but NONE overrides the tactic's.
    overridden: bool
    override: Plug[Intent]  # A user's, called likewise. Any intent but NONE overrides both.
    thinks_every: int  # Frames.
    my_turn: bool  # This decision is the player's periodic one, and not one that an event prompted.
    rng: Rng
    skills: Skills
    intent: Intent
    intent_time: float  # When the player chose the intent.
    signal: Signal
    command: Command


class Stateless(Record):
    """The state of a plug that has nothing to set or remember."""
