"""A task's row: one line of JSON with its `number`, the `task` in brief, and its `result` or `error`.

A result for which users' brains read files has their hashes too, under `files`.
"""

import json
import traceback
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from soccer_brains.custom.workspace import files_used
from soccer_brains.errors import BadInput
from soccer_sim.runner.digests import fields, plain

T = TypeVar("T")


class Failure(NamedTuple):
    number: int
    task: Any  # The task's numbers and text, with its seed.
    error: str


def run_task(function: Callable[[T], Any], number: int, task: T) -> str:
    """Run the task, and give its row."""
    files_used()  # Forget those of earlier tasks.
    try:
        result, files = plain(function(task)), files_used()
        return _row(number, task, result=result, **{"files": files} if files else {})
    except BadInput as error:  # Its message already names the line in the user's file.
        return failed_row(number, task, str(error))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return failed_row(number, task, f"{type(error).__name__}: {error} ({place.filename}, line {place.lineno})")


def failed_row(number: int, task: Any, error: str) -> str:
    return _row(number, task, error=error)


def _row(number: int, task: Any, **outcome: Any) -> str:
    return json.dumps({"number": number, "task": _brief(task), **outcome}, separators=(",", ":"))


def _brief(task: Any) -> Any:
    named = fields(task)
    if named is None:
        return plain(task)
    return plain({key: each for key, each in named.items() if isinstance(each, str | int | float)})


def in_words(task: Any) -> str:
    """The task in brief, for a message."""
    brief = _brief(task)
    named = brief if isinstance(brief, dict) else {"task": brief}
    return ", ".join(f"{key} {json.dumps(each, ensure_ascii=False)}" for key, each in named.items())


def failure(row: str) -> Failure | None:
    parsed = json.loads(row)
    return Failure(**parsed) if "error" in parsed else None


class Results(Generic[T]):
    """`(task, result)` for each task that did not fail, in the order of the tasks. Loop over it as often as you like.

    Rows stay as text until they are read, which keeps long runs small.
    """

    def __init__(self, tasks: Sequence[T], rows: dict[int, str], failures: list[Failure]) -> None:
        self._tasks, self._rows = tasks, rows
        self.failures = failures

    def __len__(self) -> int:
        return len(self._tasks) - len(self.failures)

    def __iter__(self) -> Iterator[tuple[T, Any]]:
        for number, task in enumerate(self._tasks):
            row = json.loads(self._rows[number])
            if "result" in row:
                yield task, row["result"]
