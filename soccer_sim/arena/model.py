"""The arena's constants, and the pitch and tactics that they make."""

from pathlib import Path

from soccer_brains.files.reader import config_folder, header_keys, read_yaml, section, settings_of, validate
from soccer_brains.native import Record, append, setting
from soccer_brains.pitch import THESIS_LENGTH, Box, Build, Goal, Pitch
from soccer_brains.tactics.goal_setting import GoalSetting

FORMAT = 1

# The thesis's own constants.
LENGTH, WIDTH = THESIS_LENGTH, 336.0
PLAYERS = 5
CONTROL = 6.0  # The radius of a player's circle.
SHIFT = 5  # Turns from one team's shift turn to the other's.

IDEAS = ("paint_defence", "runs", "paint_passing")

# The parameters that adapt the tactics to two wheels, at the values that give the thesis's own rules.
NEUTRAL = {
    "by_time": False,
    "stay_back": True,
    "spacing": 0.0,
    "byline_gap": -LENGTH,
    "lane_spread": 1.0,
    "clearing_depth": 0.0,
    "loyalty": 0.0,
    "pass_speed": 1.0,
    "pass_margin": 0.0,
    "wall_pass": 1.0,
    "foresight": 0.0,
    "shot_angle": 0.0,
    "close_range": LENGTH,
}


class Model(Record):
    """The constants that the thesis leaves out. Both teams share them."""

    player_speed: float = setting(0.5, 3, "a player's speed, in pixels a turn")
    ball_speed: float = setting(1, 6, "a kicked ball's speed, in pixels a turn")
    ball_travel: int = setting(20, 400, "turns for which a kicked ball rolls")
    kick_stun: int = setting(7, 200, "turns for which a kicker is stunned")
    tackle_stun: int = setting(2, 200, "turns for which a tackled player is stunned")
    late_stun: int = setting(1, 200, "turns for which those narrowly beaten to the ball are stunned")
    late_radius: float = setting(12, 100, "how near the ball such a player is, in pixels")
    out_stun: int = setting(10, 400, "turns for which the team that put the ball out is stunned")
    restart_depth: float = setting(0, LENGTH / 2, "how far from its goal a team restarts after conceding, in pixels")
    goal_width: float = setting(30, 250, "width of the goal, in pixels")
    box_depth: float = setting(30, 200, "depth of the penalty box, in which players shoot, in pixels")
    box_width: float = setting(100, WIDTH, "width of the penalty box, in pixels")
    shot_corner: float = setting(0.3, 0.99, "how far towards a post a shot at a corner goes")
    pressure: float = setting(12, 150, "an opponent this near ahead forces a pass, in pixels")
    desperation: float = setting(12, 100, "an opponent this near leaves no time to escape, in pixels")
    forward_bias: float = setting(0.05, 1, "how much more a pass ahead is worth than one across")
    ample_margin: float = setting(5, 400, "a receiver's lead beyond which a pass is no better, in turns")
    guard_depth: float = setting(0.1, 2, "where the zone is guarded from, in depths of the box")
    rubber_band: float = setting(40, 400, "how far the coach's roles keep from the ball, in pixels")


def load_model(path: Path | None = None) -> Model:
    """The shipped constants, with those in the file at `path` laid over them."""
    constants: dict[str, float] = {}
    for file in filter(None, (config_folder() / "arena.yaml", path)):
        constants |= validate(file, section(header_keys(FORMAT) | settings_of(Model)), read_yaml(file))
    return Model(**{name: constants[name] for name in Model.settings})


def arena_pitch(model: Model) -> Pitch:
    """A pitch on which a player needs no time to turn or speed up, and the ball keeps its speed."""
    pitch = Pitch(length=LENGTH, width=WIDTH, centre_radius=WIDTH / 8, players=PLAYERS, frame=1.0, pixel=1.0, turn=1.0)
    pitch.goal = Goal(width=model.goal_width)
    pitch.penalty_area = Box(depth=model.box_depth, width=model.box_width)
    pitch.kicker.top_speed, pitch.ball.travel_time = model.ball_speed, model.ball_travel
    for _ in range(PLAYERS):
        append(pitch.builds, Build(top_speed=model.player_speed, reach=CONTROL, kicks=True, dribbles=True))
    return pitch


def arena_tactics(model: Model) -> dict[str, float]:
    """Every parameter of the tactics that the arena sets: all that matter there but the three ideas."""
    fitted = {name: getattr(model, name) for name in Model.settings if name in GoalSetting.settings}
    return {**NEUTRAL, **fitted, "shot_depth": model.box_depth, "shot_width": model.box_width}
