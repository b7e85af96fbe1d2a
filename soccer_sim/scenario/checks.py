"""Playing a scenario, and what must hold while it plays."""

import hashlib
import inspect
import os
import re
import sys
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from soccer_brains.files.reader import number, validate
from soccer_sim.match import MAX_DURATION
from soccer_sim.scenario.base import BaseScenario
from soccer_sim.scenario.conditions import Condition, Invariant

S = TypeVar("S", bound="Scenario")


class ScenarioFailed(AssertionError):
    """The message names the condition, the time and the replay page."""


class Scenario(BaseScenario):
    """A failed check leaves a replay page in the folder `replays`. In a `with`, so does any other exception."""

    def __init__(self, *teams: Any, replays: Path | str = "failed-scenarios", **options: Any) -> None:
        super().__init__(*teams, **options)
        self.replays = Path(replays)
        self._invariants: list[Invariant] = []

    def always(self, condition: Condition, what: str = "") -> None:
        """Fail unless the condition holds now and after every frame to come."""
        __tracebackhide__ = True
        self._invariants.append(Invariant(condition, True, what))
        self._check_invariants()

    def never(self, condition: Condition, what: str = "") -> None:
        """Fail if the condition holds now or after any frame to come."""
        __tracebackhide__ = True
        self._invariants.append(Invariant(condition, False, what))
        self._check_invariants()

    def eventually(self, condition: Condition, within: float, what: str = "") -> float:
        """Play until the condition holds, and give the seconds that it took. Fail after `within` seconds."""
        __tracebackhide__ = True
        start = self.time
        if not self.run(within, until=condition):
            limit = "before full time" if self.match.over else f"within {within:g} s"
            self._fail(f"not {limit}: {what or _source(condition)}")
        return self.time - start

    def run(self, seconds: float, until: Condition = lambda: False) -> bool:
        """Play for that long, or to full time, and stop early when `until` holds. Says whether it does."""
        __tracebackhide__ = True
        for _ in range(round(validate("seconds", number(0, MAX_DURATION), float(seconds)) / self.pitch.frame)):
            if until():
                return True
            if self.match.over:
                return False
            self.step()
        return bool(until())

    def step(self) -> None:
        __tracebackhide__ = True
        super().step()
        self._check_invariants()

    def write_page(self, path: Path | str | None = None) -> Path:
        """Write the replay so far: by default into `replays`, named after the running test."""
        if path is None:
            self.replays.mkdir(parents=True, exist_ok=True)
            path = self.replays / f"{_test_name()}.html"
        self._replay_capture()
        self.reel.write(path)
        return Path(path).resolve()

    def __enter__(self: S) -> S:
        return self

    def __exit__(self, kind: Any, error: BaseException | None, trace: Any) -> None:
        if isinstance(error, Exception) and not isinstance(error, ScenarioFailed):
            print(self._replay(), file=sys.stderr)

    def _check_invariants(self) -> None:
        __tracebackhide__ = True
        for each in self._invariants:
            if bool(each.condition()) != each.truth:
                self._fail(f"should {'always' if each.truth else 'never'} hold: {each.what or _source(each.condition)}")

    def _fail(self, message: str) -> NoReturn:
        __tracebackhide__ = True
        (x, y), (red, blue) = self.ball.position, self.score
        state = f"at {self.time:.2f} s: score {red}-{blue}, ball at ({x:.2f}, {y:.2f}), seed {self.match.seed}"
        raise ScenarioFailed(f"{message}\n{state}\n{self._replay()}")

    def _replay(self) -> str:
        try:
            return f"replay: {self.write_page().as_uri()}"
        except OSError as error:
            return f"no replay: {error}"


def _source(condition: Condition) -> str:
    try:
        return " ".join(inspect.getsource(condition).split())
    except (OSError, TypeError):
        return repr(condition)


def _test_name() -> str:
    """The hash tells apart tests of the same name in other files, and parameters that differ only in signs."""
    test = os.environ.get("PYTEST_CURRENT_TEST", "scenario").rsplit(" (", 1)[0]
    words = re.findall(r"\w+", test.partition("::")[2] or test, re.ASCII)
    return f"{'-'.join(words)[:150]}-{hashlib.sha256(test.encode()).hexdigest()[:6]}"
