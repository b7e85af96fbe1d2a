"""An outside node's intents and signals, as named numbers. Their places are in the pitch's frame.

`forward` is the team's `attack_direction`, which turns them to the team's frame and back.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from soccer_brains.custom.view import pass_speed
from soccer_brains.errors import BadInput
from soccer_brains.files.reader import number, section, validate
from soccer_brains.geometry import Vec, distance
from soccer_brains.intent import Action, Intent
from soccer_brains.observation import NOBODY, robot_name
from soccer_brains.pitch import Dive, Pitch, their_goal
from soccer_brains.signals import Duty, Signal
from soccer_brains.world import ZONE, World
from soccer_bringup.messages.conversions import read_numbers

WHY = "asked by an outside node"
MAX_SPEED = 100.0
PLACE = ("x", "y")
NEEDS = {  # The actions, and the names that must come with each.
    "hold": (),
    "run": PLACE,
    "guard": PLACE,
    "face": PLACE,
    "mark": ("other",),
    "intercept": (),
    "dribble": PLACE,
    "pass": (),
    "shoot": (),
    "dive": (),
    "jump": (),
}


class Request(NamedTuple):
    """An intent as it was asked for. `intent_of` fills in the rest, anew in each frame."""

    action: Action
    numbers: Mapping[str, Any]


def read_request(pitch: Pitch, message: Any) -> Request:
    limits = dict.fromkeys(NEEDS, number(0, 1, int)) | {
        "dive": number(0, max(Dive).value, int),
        "jump": number(0, MAX_SPEED),
        "other": number(NOBODY, pitch.players - 1, int),
        "speed": number(0, MAX_SPEED),
        "loft": number(0, 1.57),
    }
    numbers = _checked("set_intent", message, limits, pitch, PLACE)
    if numbers.get("other") == NOBODY:
        del numbers["other"]
    actions = [name for name in NEEDS if numbers.get(name)]
    if len(actions) != 1:
        raise BadInput(f"set_intent: expected one of {', '.join(NEEDS)} above zero, not {len(actions)}")
    [action] = actions
    needs = PLACE if action == "pass" and "other" not in numbers else NEEDS[action]
    if not numbers.keys() >= set(needs):
        raise BadInput(f"set_intent: {action}: needs {' and '.join(needs)}{', or other' * (action == 'pass')}")
    return Request(Action[action.upper()], numbers)


def intent_of(request: Request, world: World, forward: float) -> Intent:
    """A shot is at the goal's centre and at full speed, and a pass suits its length, unless the request says more."""
    action, numbers = request
    pitch, ball, other = world.pitch, world.ball.position, numbers.get("other", NOBODY)
    if "x" in numbers:
        target = Vec(numbers["x"], numbers["y"]) * forward
    elif action in (Action.MARK, Action.PASS):
        target = (world.opponents if action == Action.MARK else world.teammates)[other].position
    else:
        target = their_goal(pitch) if action == Action.SHOOT else ball
    speeds = {
        Action.SHOOT: pitch.kicker.top_speed,
        Action.PASS: pass_speed(pitch, distance(ball, target)),
        Action.JUMP: numbers.get("jump", 0.0),
    }
    speed = numbers.get("speed") or speeds.get(action, 0.0)
    return Intent(action, WHY, target, other, speed, numbers.get("loft", 0.0), Dive(numbers.get("dive", 0)))


def read_signal_fields(pitch: Pitch, message: Any) -> dict[str, Any]:
    """The fields that `with_fields` sets."""
    flag, last = number(0, 1, int), pitch.players - 1
    limits = {
        "claim": flag,
        "passing": flag,
        "receiver": number(NOBODY, last, int),
        "mark": number(ZONE, last, int),
        "openness": number(0, 3, int),
        "duty": number(0, max(Duty).value, int),
    }
    return _checked("set_signal", message, limits, pitch, ("pass_x", "pass_y"))


def with_fields(signal: Signal, fields: Mapping[str, Any], forward: float) -> Signal:
    signal = signal.copy()
    for name in fields.keys() & Signal.kinds.keys():
        setattr(signal, name, Signal.kinds[name](fields[name]))
    if "pass_x" in fields:
        signal.pass_to = Vec(fields["pass_x"], fields["pass_y"]) * forward
    return signal


def team_signals(world: World, shirt: int, forward: float) -> dict[str, float]:
    """Each teammate's signal, as `red_2/claim` and so on, and the coach's order for that shirt."""
    orders = world.coach.orders
    numbers: dict[str, float] = {"order": orders[shirt] if shirt < len(orders) else NOBODY}
    for mate, signal in enumerate(world.signals):
        if mate != shirt:
            x, y = signal.pass_to * forward
            fields = {name: getattr(signal, name) for name in ("claim", "passing", "receiver", "mark", "openness")}
            fields |= {"duty": signal.duty, "pass_x": x, "pass_y": y}
            numbers |= {f"{robot_name(world.side, mate)}/{name}": each for name, each in fields.items()}
    return numbers


def _checked(
    topic: str, message: Any, limits: Mapping[str, Any], pitch: Pitch, place: tuple[str, str]
) -> dict[str, Any]:
    """The message's numbers. Those named in `place` come together, and may lie well beyond the walls."""
    limits = {**limits, **dict.fromkeys(place, number(-10 * pitch.length, 10 * pitch.length))}
    numbers = validate(topic, section(limits), dict(read_numbers(topic, message, limits)))
    if len(numbers.keys() & set(place)) == 1:
        raise BadInput(f"{topic}: expected both {' and '.join(place)}")
    return numbers
