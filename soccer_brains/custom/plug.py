"""Wraps a user's brain as a `Plug`, so that a player calls it like a shipped tactic."""

import ctypes
import importlib
import inspect
import reprlib
import sys
import traceback
from pathlib import Path
from random import Random
from typing import Any

from soccer_brains.custom import heartbeat
from soccer_brains.custom.adapter import MEMORY_WORDS, Adapter, run_brain
from soccer_brains.custom.source import Custom, resolve, state_of, workspace_of
from soccer_brains.custom.view import Me, View, point
from soccer_brains.custom.workspace import Workspace
from soccer_brains.drawing import Pad
from soccer_brains.errors import BadInput
from soccer_brains.intent import Action, Intent, is_kick
from soccer_brains.native import Plug
from soccer_brains.observation import Command, Side, robot_name
from soccer_brains.pitch import Dive
from soccer_brains.player import Player

MAX_WHY = 200  # Bytes.
STANDING, DRIVING = Intent(Action.NONE), Intent(Action.DRIVE)


class BrainFailed(BadInput):
    """A user's brain raised an exception or gave an invalid answer. The simulator has not played that frame."""


class CustomPlug(Plug[Intent]):
    """Whatever the brain prints goes to standard error, since standard output is for results."""

    def __init__(self, brain: Custom, player: Player, side: Side, seed: int) -> None:
        adapter = Adapter(player=player, think=self._think, raise_error=self._raise_error)
        super().__init__(run_brain, adapter)
        self._robot, self._seed = robot_name(side, player.shirt), seed
        self._load(brain)
        self._player, self._world = adapter.player, adapter.world
        self._answer: Intent | None = None  # The last answer, which the adapter still holds.
        # A double buffer for `why`, since the viewer may still be reading the previous text.
        self._reasons = [ctypes.create_string_buffer(MAX_WHY + 1) for _ in range(2)]
        adapter.call.side, adapter.call.shirt = side, player.shirt
        adapter.beat = Plug(heartbeat.beat, heartbeat.current())
        self.memory = self._new_memory(state_of(brain))
        if inspect.isclass(self._brain):
            self.pad = Pad()
            self._me = Me(self._player, self._world, Random(f"{seed}/{self._robot}"), self.pad)
            with heartbeat.watched():
                self._object = self._guarded(self._brain)
            self._decide = self._ask_object
        else:
            self._decide = self._ask_function
            if not _prints(self._brain):
                adapter.compiled, adapter.tactic = True, self._compiled()

    def __call__(self, *records: Any) -> Intent:
        """The intent's `why` stays a buffer. In uncompiled play it would become a str, which is interned for ever."""
        intent = super().__call__(*records)
        text: Any = intent.why if self.state.compiled else self._reasons[0]
        return intent._replace(why=text)

    def __reduce__(self) -> tuple[Any, ...]:
        """The brain's modules come first, since a pickle finds the classes of its objects there by name."""
        workspace_of(self._custom)
        copying, kept = super().__reduce__()[2]
        del kept["_brain"], kept["_workspace"]
        kept["_reasons"] = [text.value for text in self._reasons]
        return _loaded, (self._custom, list(self._workspace.modules)), (copying, kept)

    def __setstate__(self, state: Any) -> None:
        super().__setstate__(state)
        self._reasons = [ctypes.create_string_buffer(text, MAX_WHY + 1) for text in state[1]["_reasons"]]
        adapter, memory = self.state, self.memory
        self.memory = type(memory).from_buffer(adapter.memory.items)
        self.memory.__setstate__(memory.__getstate__())
        if adapter.compiled:
            adapter.tactic = self._compiled()

    def _load(self, brain: Custom) -> None:
        self._custom, self._brain, self._workspace = brain, resolve(brain), workspace_of(brain)
        Workspace.used.update(self._workspace.files)

    def _new_memory(self, kind: Any) -> Any:
        """Make the brain's state record inside the adapter's `memory`."""
        adapter, words = self.state, -(-ctypes.sizeof(kind) // 8)
        if words > MEMORY_WORDS:
            raise self._failure(f"its state is larger than the limit of {MEMORY_WORDS * 8} bytes")
        adapter.memory.count = adapter.before.count = words
        memory = kind.from_buffer(adapter.memory.items)
        with heartbeat.watched():
            self._guarded(memory.__init__)
        return memory

    def _compiled(self) -> Plug[Intent]:
        try:
            return Plug(self._brain, self.memory)
        except Exception as error:
            raise self._failure(f"it does not compile; a class with act() would not need to\n{error}") from None

    def _think(self) -> None:
        self._guarded(self._decide)

    def _guarded(self, call: Any) -> Any:
        usual, sys.stdout = sys.stdout, sys.stderr  # `redirect_stdout` would double the cost of a call.
        try:
            with self._workspace:
                return call()
        except (BrainFailed, KeyboardInterrupt):
            heartbeat.current().call.running = False
            raise
        except BaseException as error:
            raise self._failure(f"it raised an exception\n{_own_traceback(error)}") from None
        finally:
            sys.stdout = usual

    def _ask_object(self) -> None:
        self.pad.drawn.clear()
        self._accept(self._object.act(self._me, View.from_buffer_copy(self._world)))  # type: ignore[attr-defined]

    def _ask_function(self) -> None:
        self._accept(self._brain(self.memory, self._player, self._world))

    def _accept(self, answer: Any) -> None:
        try:
            if isinstance(answer, Command):
                Dive(answer.dive)
                self._player.command, answer = answer, DRIVING
            elif answer is None:
                answer = STANDING
            elif not isinstance(answer, Intent):
                raise TypeError("expected an intent, a command or None")
            if answer is not self._answer:
                self._keep(answer)
        except (TypeError, ValueError, OverflowError) as error:
            raise self._failure(f"it returned {reprlib.repr(answer)}: {error}") from None

    def _keep(self, answer: Intent) -> None:
        action, why, target, other, speed, loft, dive, facing, jump, dribble = answer
        intent = Intent(action, why, point(target), other, speed, loft, dive, point(facing), jump, dribble)
        if not isinstance(why, str):
            hint = f"; for a speed, write speed={why}" if is_kick(intent) and isinstance(why, int | float) else ""
            raise TypeError(f"its reason, `why`, must be text, not {reprlib.repr(why)}{hint}")
        if intent != self._answer:
            self._reasons.reverse()
            text: Any = self._reasons[0]
            text.value = why.encode(errors="replace")[:MAX_WHY]
            self.state.intent = intent._replace(action=Action(action), why=text, dive=Dive(dive))
        self._answer = answer if type(target) is type(intent.target) else intent  # A list could change unseen.

    def _raise_error(self) -> None:
        adapter = self.state
        raise self._failure(
            adapter.error.format(intent=adapter.intent, command=self._player.command, signal=self._player.signal)
        )

    def _failure(self, what: str) -> BrainFailed:
        heartbeat.current().call.running = False
        return BrainFailed(f"{self._doing('failed')}: {what}")

    def _doing(self, verb: str) -> str:
        code = getattr(getattr(self._brain, "act", self._brain), "__code__", None)
        place = f" ({code.co_filename}, line {code.co_firstlineno})" if code else ""
        when = f"frame {self._world.frame} of seed {self._seed}"
        return f"{self._brain.__name__}{place} {verb} as {self._robot} in {when}"


def _loaded(brain: Custom, modules: list[str]) -> CustomPlug:
    """Start to unpickle a plug. `modules` are the brain's own, some of which it may have imported during play."""
    plug = CustomPlug.__new__(CustomPlug)
    plug._load(brain)
    with plug._workspace:
        for name in modules:
            importlib.import_module(name)
    return plug


def _own_traceback(error: BaseException) -> str:
    """The traceback from the first frame that is the user's."""
    trace = error.__traceback__
    while trace and Path(trace.tb_frame.f_code.co_filename) == Path(__file__):
        trace = trace.tb_next
    return "".join(traceback.format_exception(type(error), error, trace)).rstrip()


def _prints(function: Any) -> bool:
    """Whether any function of the brain's module prints. The brain is then being debugged, and runs uncompiled."""
    neighbours = filter(inspect.isfunction, function.__globals__.values())
    return any("print" in each.__code__.co_names for each in neighbours if each.__globals__ is function.__globals__)
