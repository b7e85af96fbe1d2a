"""Fits the motor model to how a robot was seen to move, wherever nothing can have touched it.

The fit is by output error: the model is run on the commands alone, and its travel in each short window is compared
with the travel that was seen. A value that the motion does not determine is left out.
"""

import math
from collections import deque
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import least_squares

from soccer_brains.geometry import clamp
from soccer_brains.observation import Command
from soccer_brains.pitch import Build
from soccer_bringup.backends.hardware.calibration.log import Log
from soccer_bringup.backends.hardware.description import Hardware, Robot
from soccer_bringup.backends.hardware.safety.clearance import is_clear
from soccer_bringup.backends.hardware.safety.travel import ExpectedTravel, stride
from soccer_bringup.backends.hardware.trim import LIMITS, LONGEST_DELAY, Trim
from soccer_bringup.backends.hardware.vision.journal import Drive

WINDOW = 0.14  # In s. One begins at each sighting.
RECOVERY = 0.3  # Seconds after a contact in which the model's speeds are still wrong.
LEAD_IN = 0.6  # The model is run from this many seconds before each window.
FEWEST, MOST = 150, 4000  # Windows.
STEP = 0.03  # The model's longest time step, in s.
SCATTER = 0.004  # A window that is further from the model counts for less, in m.
PRECISION = 0.04  # A value is given if its standard error is under this share of it,
FLOORS = {"dead_band": 0.1, "delay": 0.06}  # or of this, since these two may be near zero.
HARDEST = 20.0  # The most braking, in accelerations.
SATURATED = 1.1  # The top speed is given only if the robot was asked for this many times as much.


class Model(NamedTuple):
    gain: float
    balance: float
    dead_band: float
    top_speed: float
    acceleration: float
    braking: float
    turning: float
    axle: float
    delay: float

    def wheels(self, left: float, right: float) -> list[float]:
        """The speeds that a command asks of the wheels, before the top speed limits them."""
        gains = Trim(self.gain, self.balance).gains
        return [
            gain * (told - clamp(told, -self.dead_band, self.dead_band))
            for gain, told in zip(gains, (left, right), strict=True)
        ]


class RobotFit(NamedTuple):
    values: dict[str, float]  # Those of Model's that the motion determines.
    fastest: float = 0.0  # The greatest speed of a wheel that was seen.


def fit_robot(hardware: Hardware, robot: Robot, log: Log) -> RobotFit:
    windows = _windows(hardware, robot, log)
    if len(windows) < FEWEST:
        return RobotFit({})
    (starts, ends, ahead, turn), build = windows.T, robot.build
    steps, arm = _steps(log.drives[robot.index], starts, ends), build.axle / 2
    fastest = float(np.percentile((abs(ahead) + abs(turn) * arm) / (ends - starts), 99))
    runs: dict[Model, ExpectedTravel] = {}

    def residuals(numbers: Any) -> Any:
        model = _model(numbers)
        if (key := model._replace(delay=0.0)) not in runs:
            runs.clear()
            runs[key] = _run(model, build, steps)
        left, right = runs[key].between(starts, ends, model.delay).T
        return np.concatenate([(left + right) / 2 - ahead, ((right - left) / model.axle - turn) * arm])

    harder = max(build.braking / build.acceleration, 1.25)
    first = Model(*robot.trim, max(fastest, 0.1), build.acceleration, harder, build.turning, build.axle, 0.0)
    delay = min(np.arange(0.01, LONGEST_DELAY, 0.02), key=lambda each: abs(residuals(first._replace(delay=each))).sum())
    limits = LIMITS | {key: (each.low, each.high) for key, each in Build.settings.items()}
    limits |= {"braking": (1.0, HARDEST), "turning": limits["acceleration"], "delay": (0.0, LONGEST_DELAY)}
    low, high = np.array([limits[key] for key in Model._fields]).T
    first = first._replace(delay=delay, dead_band=max(first.dead_band, 0.02))
    start = np.clip(first, low * 1.001, high * 0.999)
    found = least_squares(
        residuals, start, bounds=(low, high), x_scale=start, diff_step=0.005, loss="soft_l1", f_scale=SCATTER, ftol=1e-4
    )
    return RobotFit(_determined(_model(found.x), found, steps), fastest)


def _model(numbers: Any) -> Model:
    """Braking is fitted as a multiple of the acceleration, since a pitch file's is at least that."""
    model = Model(*map(float, numbers))
    return model._replace(braking=model.braking * model.acceleration)


def _determined(model: Model, found: Any, steps: list[tuple[float, float, float]]) -> dict[str, float]:
    scales = np.array([max(value, FLOORS.get(key, 0.0)) for key, value in zip(Model._fields, found.x, strict=True)])
    slopes = found.jac * scales
    variance = 2 * found.cost / len(found.fun)
    errors = np.sqrt(variance * np.diag(np.linalg.inv(slopes.T @ slopes + 1e-12 * np.eye(len(scales)))))
    known = {key for key, error in zip(Model._fields, errors, strict=True) if error < PRECISION}
    if max(max(map(abs, model.wheels(*told))) for _, *told in steps) < SATURATED * model.top_speed:
        known.discard("top_speed")
    if "acceleration" not in known:
        known.discard("braking")
    return {key: value for key, value in model._asdict().items() if key in known}


def _windows(hardware: Hardware, robot: Robot, log: Log) -> Any:
    """A row for each window of free motion: its start and end, and how far the robot went and turned."""
    rows, size, drives = [], robot.build.size, log.drives[robot.index]
    times, moving = [each.at for each in drives], np.cumsum([0, *(bool(d.told_left or d.told_right) for d in drives)])
    path: deque[tuple[float, float, float]] = deque()  # The time, and how far it had gone and turned by then.
    touched_at = times[0] - RECOVERY if times else math.inf
    for before, (seen, robots, balls) in pairwise(log.robots[robot.marker]):
        step = stride(before.seen, seen, size)
        if not is_clear(hardware.pitch, seen.position, size, robots, balls):
            touched_at = max(touched_at, seen.at)
        if not step or seen.at < touched_at + RECOVERY:
            path.clear()
            continue
        _, ahead, turn = path[-1] if path else (0.0, 0.0, 0.0)
        path.append((seen.at, ahead := ahead + step.ahead, turn := turn + step.turn))
        while seen.at > path[0][0] + WINDOW:
            began, gone, turned = path.popleft()
            first, last = np.searchsorted(times, [began - LEAD_IN, seen.at])
            if moving[last] > moving[max(first - 1, 0)]:  # A robot that is not driven may be in someone's hand.
                rows.append((began, seen.at, ahead - gone, turn - turned))
    return np.array(rows[:MOST])


def _steps(drives: list[Drive], starts: Any, ends: Any) -> list[tuple[float, float, float]]:
    """The times at which to step the model near the windows, each with the command from then on."""
    changes = np.array([each.at for each in drives])
    edges = pairwise([starts[0] - LEAD_IN, *changes, ends[-1] + STEP])
    times = np.sort(np.concatenate([np.linspace(a, b, math.ceil((b - a) / STEP), False) for a, b in edges if b > a]))
    following = np.minimum(np.searchsorted(ends + STEP, times), len(ends) - 1)
    times = times[(times > starts[following] - LEAD_IN) & (times < ends[-1] + STEP)]
    told = [(0.0, 0.0), *((each.told_left, each.told_right) for each in drives)]
    return [
        (at, *told[place]) for at, place in zip(times.tolist(), np.searchsorted(changes, times, "right"), strict=True)
    ]


def _run(model: Model, nominal: Build, steps: list[tuple[float, float, float]]) -> ExpectedTravel:
    build, command, top = nominal.copy(), Command(), model.top_speed
    for key in Build.settings.keys() & Model._fields:
        setattr(build, key, getattr(model, key))
    travel = ExpectedTravel(build, math.inf)
    for at, left, right in steps:
        command.left, command.right = (clamp(speed, -top, top) for speed in model.wheels(left, right))
        travel.send(command, at)
    return travel
