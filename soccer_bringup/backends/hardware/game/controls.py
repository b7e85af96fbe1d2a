"""What the operator can do, whether by a service or from the page. Each action gives a line, or raises BadInput."""

from collections.abc import Callable
from functools import partial
from typing import Any

from soccer_brains.files.reader import number, one_of, validate
from soccer_brains.geometry import sign
from soccer_brains.observation import Side
from soccer_bringup.backends.hardware.description import SLOWEST_CAP
from soccer_bringup.backends.hardware.game.match import HardwareMatch
from soccer_bringup.nodes.placement import checked_set_piece
from soccer_sim.rules.referee import attacking_side


def fastest_cap(game: HardwareMatch) -> float:
    return max(game.hardware.speed_cap, *(robot.build.top_speed for robot in game.hardware.driven))


class Controls:
    """`check` is called before any robot is armed, and raises BadInput if none may be."""

    def __init__(self, game: HardwareMatch, clock: Callable[[], float], check: Callable[[], None] = lambda: None):
        self._game, self._clock, self._check = game, clock, check
        self._robots = {robot.name: robot for robot in game.hardware.driven}
        self.buttons: dict[str, Callable[[], str]] = {
            "start": partial(self._arm, game.start),
            "play_on": partial(self._arm, game.play_on),
            "stop": game.stop,
            "emergency_stop": game.emergency_stop,
            "release": game.release,
            "goal_red": partial(game.goal, Side.RED),
            "goal_blue": partial(game.goal, Side.BLUE),
            "cancel_goal": game.cancel_goal,
            "reset": game.reset,
        }

    def act(self, action: Any, values: dict[str, Any]) -> str:
        """Do the named action, and announce its result."""
        more = {"award": self._award, "speed_cap": self._set_cap, "take": self._take, "drive": self._drive}
        name = validate("action", one_of({**self.buttons, **more}), action)
        text = more[name](values) if name in more else self.buttons[name]()
        if text:
            self._game.announce(text)
        return text

    def _arm(self, begin: Callable[[float], str]) -> str:
        self._check()
        return begin(self._clock())

    def _award(self, values: dict[str, Any]) -> str:
        """By default it is taken on the ball's flank, and a free ball in the ball's half."""
        scene = self._game.referee.scene
        usual: dict[str, Any] = {"flank": sign(scene.ball.position.y)}
        if values.get("restart") == "free_ball":
            usual["side"] = Side(attacking_side(scene)).name
        return self._game.award(*checked_set_piece(self._game.pitch, usual | values))

    def _set_cap(self, values: dict[str, Any]) -> str:
        cap = validate("speed_cap", number(SLOWEST_CAP, fastest_cap(self._game)), values.get("speed_cap"))
        self._game.guard.speed_cap = cap
        return f"the wheels are capped at {cap:g} m/s"

    def _take(self, values: dict[str, Any]) -> str:
        robot = self._robots[validate("robot", one_of(self._robots), values.get("robot"))]
        return self._arm(partial(self._game.take_by_hand, robot.index))

    def _drive(self, values: dict[str, Any]) -> str:
        """`ahead` and `turn` are from -1 to 1. This never arms a robot."""
        robot = self._robots[validate("robot", one_of(self._robots), values.get("robot"))]
        ahead, turn = (validate(key, number(-1, 1), values.get(key)) for key in ("ahead", "turn"))
        self._game.drive_by_hand(robot.index, ahead, turn, self._clock())
        return ""
