"""What a plain Python brain is given: itself, and the world as its team sees it, attacking +x."""

import reprlib
from random import Random
from typing import Any

from soccer_brains.drawing import Colour, Form, Pad, Shape
from soccer_brains.geometry import ORIGIN, Vec, angle_to, distance
from soccer_brains.intent import Action, Intent
from soccer_brains.native import compiled
from soccer_brains.observation import NOBODY, Command
from soccer_brains.pitch import Dive, Pitch, our_goal, their_goal, typical_drag
from soccer_brains.player import Player
from soccer_brains.prediction.motion import ball_roll, interception_time
from soccer_brains.world import Robot, World, has_ball

PASS_ARRIVAL = 0.3  # The speed at which a pass arrives, as a share of the fastest kick.

Place = Any  # (x, y), or anything with a `position`, such as the ball or a robot.


def point(place: Place) -> Vec:
    try:
        x, y = place.position if hasattr(place, "position") else place
        return Vec(float(x), float(y))
    except (TypeError, ValueError):
        raise TypeError(f"a place is (x, y), the ball or a robot, not {reprlib.repr(place)}") from None


def pass_speed(pitch: Pitch, length: float) -> float:
    """The kick speed at which a pass of that length arrives at `PASS_ARRIVAL`."""
    return min(PASS_ARRIVAL * pitch.kicker.top_speed + typical_drag(pitch) * length, pitch.kicker.top_speed)


def first_to_ball(world: World, shirt: int) -> bool:
    path = ball_roll(world)
    mine = interception_time(world.teammates[shirt], path)
    for mate in world.teammates:
        if mate.active and not mate.keeper and (interception_time(mate, path), mate.shirt) < (mine, shirt):
            return False
    return True


class View(World):
    """A copy of the world, which a brain may keep or write on."""

    @property
    def our_goal(self) -> Vec:
        return our_goal(self.pitch)

    @property
    def their_goal(self) -> Vec:
        return their_goal(self.pitch)


class Me:
    """One player. It has its `Robot`'s fields too. An intent that it makes counts only when `act` returns it."""

    __slots__ = ("_first_to_ball", "_pad", "_robot", "_world", "lane", "random", "role", "shirt", "signal")

    def __init__(self, player: Player, world: World, random: Random, pad: Pad) -> None:
        self.shirt, self.role, self.lane, self.signal = player.shirt, player.role, player.lane, player.signal
        self.random, self._world, self._pad = random, world, pad
        self._robot, self._first_to_ball = world.teammates.items[self.shirt], compiled(first_to_ball)

    def __getattr__(self, name: str) -> Any:
        if name not in Robot.kinds:
            raise AttributeError(f"me has no attribute '{name}'", name=name, obj=self)
        return getattr(self._robot, name)

    def __repr__(self) -> str:
        return f"Me(shirt={self.shirt}, role={self.role.name}, position={self.position}, heading={self.heading})"

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *Robot.kinds]

    @property
    def has_ball(self) -> bool:
        """Whether the player holds the ball, or is to take the set piece."""
        return has_ball(self._world, self.shirt)

    @property
    def first_to_ball(self) -> bool:
        """Whether no outfield teammate would reach the ball sooner."""
        return self._first_to_ball(self._world, self.shirt)

    def distance_to(self, place: Place) -> float:
        return distance(self.position, point(place))

    def angle_to(self, place: Place) -> float:
        """The turn that would make the robot face the place: positive to the left."""
        return angle_to(self.facing, point(place) - self.position)

    def stand(self, why: str = "") -> Intent:
        return Intent(Action.NONE, why)

    def run_to(self, place: Place, why: str = "") -> Intent:
        """Go round robots and forbidden areas, then face the ball."""
        return Intent(Action.RUN, why, point(place))

    def guard(self, place: Place, why: str = "") -> Intent:
        """Go straight there, whatever is in the way, then face the ball."""
        return Intent(Action.GUARD, why, point(place))

    def face(self, place: Place, why: str = "") -> Intent:
        return Intent(Action.FACE, why, point(place))

    def mark(self, opponent: Robot, why: str = "") -> Intent:
        return Intent(Action.MARK, why, opponent.position, opponent.shirt)

    def intercept(self, why: str = "") -> Intent:
        """Win the ball, loose or held."""
        return Intent(Action.INTERCEPT, why, self._world.ball.position)

    def dribble_to(self, place: Place, why: str = "") -> Intent:
        return Intent(Action.DRIBBLE, why, point(place))

    def shoot(self, place: Place, why: str = "", *, speed: float | None = None, loft: float = 0.0) -> Intent:
        """Shoot at the place: by default at full speed, along the floor."""
        speed = self._world.pitch.kicker.top_speed if speed is None else speed
        return Intent(Action.SHOOT, why, point(place), NOBODY, speed, loft)

    def pass_to(self, mate: Robot | Place, why: str = "", *, speed: float | None = None, loft: float = 0.0) -> Intent:
        """Pass to a teammate, who gets a signal, or to a place. The default speed suits the distance."""
        pitch, target = self._world.pitch, point(mate)
        if speed is None:
            speed = pass_speed(pitch, distance(self._world.ball.position, target))
        return Intent(Action.PASS, why, target, getattr(mate, "shirt", NOBODY), speed, loft)

    def dive(self, dive: Dive, why: str = "") -> Intent:
        return Intent(Action.DIVE, why, dive=dive)

    def jump(self, why: str = "") -> Intent:
        return Intent(Action.JUMP, why, speed=self._world.pitch.jumping.top_speed)

    def drive(self, left: float, right: float, **others: Any) -> Command:
        """A raw command: the speeds of the wheels' rims, and any of `kick`, `loft`, `jump`, `dive` and `dribble`."""
        return Command(left=left, right=right, **others)

    def draw_point(self, place: Place, colour: str = "yellow") -> None:
        """Draw on the page, in RViz and in recordings, for this frame. So do the next two."""
        if self._pad.watched:
            self._draw(Form.POINT, colour, place)

    def draw_line(self, start: Place, end: Place, colour: str = "yellow") -> None:
        if self._pad.watched:
            self._draw(Form.LINE, colour, start, end)

    def draw_text(self, place: Place, text: object, colour: str = "yellow") -> None:
        if self._pad.watched:
            self._draw(Form.TEXT, colour, place, text=str(text).encode(errors="replace").decode())

    def _draw(self, form: Form, colour: str, start: Place, end: Place = ORIGIN, text: str = "") -> None:
        if str(colour).upper() not in Colour.__members__:
            raise ValueError(f"a colour is one of {', '.join(Colour.__members__).lower()}, not {reprlib.repr(colour)}")
        self._pad.drawn.append(Shape(form, Colour[colour.upper()], point(start), point(end), text))
