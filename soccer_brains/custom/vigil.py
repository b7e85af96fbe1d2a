"""Says which of a user's code is holding a match up. It only looks on, so it costs a thought nothing."""

import logging
import sys
import threading
import time
import traceback
from collections.abc import Callable
from functools import cache
from types import CodeType, FrameType

PATIENCE = 5.0  # Seconds.

log = logging.getLogger(__name__)

Describe = Callable[[FrameType], str]


@cache
def keep_vigil(runner: CodeType, describe: Describe) -> None:
    """From now on, warn once of each call of `runner` that lasts. `describe` says whom that call runs."""
    threading.Thread(target=_watch, args=(runner, describe), daemon=True).start()


def _watch(runner: CodeType, describe: Describe) -> None:
    looks: dict[FrameType, int] = {}
    while True:
        time.sleep(PATIENCE / 5)
        calls = _calls_of(runner)
        looks = {call: looks.get(call, -1) + 1 for call in calls}
        for call, inner in calls.items():
            if looks[call] == 5:
                where = "".join(traceback.StackSummary.extract(inner[:5]).format()).rstrip()
                log.warning(
                    "%s has not returned for %g s; Ctrl-C stops it. It is at\n%s", describe(call), PATIENCE, where
                )


def _calls_of(runner: CodeType) -> dict[FrameType, list[tuple[FrameType, int]]]:
    """Its calls in progress in any thread, each with the frames that it has led to, outermost first."""
    calls = {}
    for top in sys._current_frames().values():
        inner: list[tuple[FrameType, int]] = []
        for frame, line in traceback.walk_stack(top):
            if frame.f_code is runner:
                calls[frame] = inner[::-1]
                break
            if frame.f_code.co_filename != runner.co_filename:
                inner.append((frame, line))
    return calls
