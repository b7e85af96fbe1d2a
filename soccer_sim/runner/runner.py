"""One run: its workers, its folder, and the tasks that it maps over them."""

import logging
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from soccer_brains.custom.watchdog import TIMEOUT, debugging
from soccer_sim.runner.data_check import DataCheck
from soccer_sim.runner.digests import digest, plain
from soccer_sim.runner.dispatch import dispatch
from soccer_sim.runner.executors import DaskExecutor, Executor, InProcessExecutor, ProcessExecutor
from soccer_sim.runner.folder import Folder
from soccer_sim.runner.progress import progress
from soccer_sim.runner.rows import Failure, Results, failure, in_words

T = TypeVar("T")

FAILURES_SHOWN = 10

log = logging.getLogger(__name__)


def cores() -> int:
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Runner(ExitStack):
    """One run, on `jobs` processes (by default one a core) or on the Dask scheduler at `cluster`. Use it in a `with`.

    With `out`, rows go to that folder as they finish, and the same run resumes from them. The folder of a run with
    other `settings`, tasks or code is refused with `BadInput`. Workers and folder are first touched by `map`, and
    the workers serve every `map` after it.

    A task fails if one call of a user's brain takes `timeout` seconds: by default a minute, and with 0 or under a
    debugger no limit. `Runner(jobs=1)` works in this process, and so with no limit, unless it is given a `timeout`.
    """

    def __init__(
        self,
        jobs: int | None = None,
        cluster: str | None = None,
        out: Path | None = None,
        settings: Mapping[str, Any] | None = None,
        timeout: float | None = None,
    ) -> None:
        super().__init__()
        self.jobs, self.cluster, self.out = jobs or cores(), cluster, out
        self._in_process = jobs == 1 and (timeout is None or debugging())
        self._timeout = 0.0 if debugging() else TIMEOUT if timeout is None else timeout
        self.failures: list[Failure] = []  # The failures of every `map` so far.
        self._settings, self._data = plain(settings or {}), DataCheck()

    def map(
        self,
        function: Callable[[T], Any],
        tasks: Sequence[T],
        name: str = "games",
        inputs: Mapping[str, bytes] | None = None,
    ) -> Results[T]:
        """Call `function` on each task. Each `map` of a run needs its own `name`, which labels its progress and rows.

        `function` is a top-level function, or a `functools.partial` of one that carries what all tasks share.
        A task is a small NamedTuple with a `seed`: its numbers and text go into its row, and name it if it fails.
        Both hold only data: numbers, text, lists, dicts, NamedTuples, dataclasses, arrays, functions, and Records
        with no plug.
        The result must depend on nothing else. It comes back as JSON holds it: NamedTuples and Records as dicts,
        tuples and arrays as lists. A task that throws is logged and left out, and is tried again on resuming.

        `inputs` are files, by name, that the folder keeps for replays. They too must be the same to resume.
        """
        executor, folder = self._executor, self._folder
        rows = folder.resume(name, digest(chain([function], tasks)), inputs or {}) if folder else {}
        self._data.resume(rows.values(), self.out)
        if rows:
            log.info("%s: %d of %d are already in %s", name, len(rows), len(tasks), self.out)
        earlier = len(self.failures)
        with progress(name, len(rows), len(tasks)) as show:
            for batch in dispatch(executor, function, tasks, (n for n in range(len(tasks)) if n not in rows)):
                self._data.add(batch.values())
                if folder:
                    folder.append(name, batch.values())
                rows.update(batch)
                for failed in filter(None, map(failure, batch.values())):
                    self._report(name, failed)
                show(len(rows))
        if folder:
            folder.rewrite(name, rows)
        self.failures[earlier:] = sorted(self.failures[earlier:])
        return Results(tasks, rows, self.failures[earlier:])

    def save(self, name: str, text: str | Iterable[str]) -> None:
        """Write a file, such as a report, into the run's folder if it has one."""
        if self._folder:
            self._folder.save(name, text)

    def _report(self, name: str, failed: Failure) -> None:
        self.failures.append(failed)
        if len(self.failures) <= FAILURES_SHOWN:
            log.error("%s: number %d failed (%s): %s", name, failed.number, in_words(failed.task), failed.error)

    @cached_property
    def _executor(self) -> Executor:
        if self.cluster:
            executor: Executor = DaskExecutor(self.cluster, self._timeout)
        else:
            executor = InProcessExecutor() if self._in_process else ProcessExecutor(self.jobs, self._timeout)
        self.callback(executor.close)
        return executor

    @cached_property
    def _folder(self) -> Folder | None:
        if self.out is None:
            return None
        folder = Folder(self.out, self._settings)
        self.callback(folder.close)
        return folder
