"""The AI World Cup's client, by the names that its teams use. It needs nothing but the standard library."""

import codecs
import importlib.machinery
import importlib.util
import json
import os
import socket
import sys
import threading
import traceback
from collections.abc import Iterable, Iterator
from typing import Any


class Game:
    # A frame's `reset_reason`,
    NONE, GAME_START, SCORE_MYTEAM, SCORE_OPPONENT, GAME_END, DEADLOCK = range(6)
    GOALKICK, CORNERKICK, PENALTYKICK, HALFTIME, EPISODE_END = range(6, 11)
    # and its `game_state`.
    STATE_DEFAULT, STATE_KICKOFF, STATE_GOALKICK, STATE_CORNERKICK, STATE_PENALTYKICK = range(5)


class Frame:
    MY_TEAM, OP_TEAM, BALL = range(3)  # The parts of `coordinates`,
    X, Y, Z, TH, ACTIVE, TOUCH, BALL_POSSESSION = range(7)  # and of each robot there.

    time: Any = None
    score: Any = None
    reset_reason: Any = None
    game_state: Any = None
    ball_ownership: Any = None
    half_passed: Any = None
    subimages: Any = None
    coordinates: Any = None
    end_of_frame = False


class Participant:
    """Override `init`, `update` and `finish`, and call `run`. Private names are mangled, so that no team's clash."""

    keyboard = False
    frames_waiting = 0  # The number of frames queued behind the one that `update` has been given.
    _ignored_errors: tuple[type[Exception], ...] = (ValueError,)  # As in the platform's client.

    def __init__(self, arguments: list[str] | None = None) -> None:
        self.host, port, self.key, self.datapath = [*(arguments or sys.argv[1:]), ""][:4]
        self.port = int(port)
        self.socket = socket.create_connection((self.host, self.port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.__text = codecs.getincrementaldecoder("utf-8")()
        self.__sending = threading.Lock()
        self.__held: list[list[Any]] | None = None

    def init(self, info: dict[str, Any]) -> None:
        pass

    def update(self, frame: Frame) -> None:
        pass

    def finish(self, frame: Frame) -> None:
        pass

    def check_frame(self, frame: Frame) -> bool:
        """Whether to play on."""
        return frame.reset_reason != Game.GAME_END

    def run(self) -> None:
        self.send("get_info")
        messages = self.__messages()
        info = next(messages)
        update = self.__answer_once if info.get("lockstep") else self.update
        self.init(info)
        self.send("ready")
        for frame in map(self.create_frame_object, messages):
            if not self.check_frame(frame):
                self.finish(frame)
                return
            try:
                update(frame)
            except self._ignored_errors:
                traceback.print_exc()

    def __answer_once(self, frame: Frame) -> None:
        """Our simulator waits for one answer to each frame. A team with threads may give that later."""
        if threading.active_count() > 1:
            self.update(frame)
            return
        held = self.__held = []
        try:
            self.update(frame)
        finally:
            self.__held = None
            if held:
                self.send("set_speeds", held[-1])
        if not held:  # An error skips this, so a team that fails in every frame times out.
            self.send("carry_on")

    def __messages(self) -> Iterator[dict[str, Any]]:
        text, decoder = "", json.JSONDecoder()
        while True:
            text += self.receive()
            whole = []
            while "}" in text:
                try:
                    message, end = decoder.raw_decode(text, text.index("{"))
                except ValueError:
                    break
                whole.append(message)
                text = text[end:]
            while whole:
                self.frames_waiting = len(whole) - 1
                yield whole.pop(0)

    def create_frame_object(self, fields: dict[str, Any]) -> Frame:
        frame = Frame()
        vars(frame).update(fields, end_of_frame=fields.get("EOF", False))
        return frame

    def receive(self) -> str:
        try:
            data = self.socket.recv(1 << 20)
        except OSError:
            data = b""
        if not data:  # The platform has gone.
            sys.exit(0)
        return self.__text.decode(data)

    def send(self, message: str, arguments: Iterable[Any] = ()) -> None:
        listed = ", ".join(f'"{each}"' if isinstance(each, str) else str(each) for each in (self.key, *arguments))
        try:
            with self.__sending:
                self.socket.sendall(f"aiwc.{message}({listed})".encode())
        except OSError:
            sys.exit(0)

    def set_speeds(self, speeds: Iterable[Any]) -> None:
        if self.__held is None:
            self.send("set_speeds", speeds)
        else:
            self.__held.append(list(speeds))

    def set_default_formation(self, formation: Iterable[float] = (0,) * 15) -> None:
        self.send("default_formation", formation)

    def set_team_color(self, color: Iterable[Any]) -> None:
        self.send("team_color", color)

    def send_comment(self, commentary: Iterable[str]) -> None:
        self.send("commentate", commentary)

    def send_report(self, report: Iterable[str]) -> None:
        self.send("report", report)

    def printConsole(self, message: object) -> None:
        print(message, flush=True)


def _defer_to_teams_module() -> None:
    """If the team has its own `participant` further down the path, import that in place of this one."""
    here = os.path.dirname(os.path.realpath(__file__))
    spec: Any = importlib.machinery.PathFinder.find_spec(
        __name__, [folder for folder in sys.path if os.path.realpath(folder) != here]
    )
    if spec and spec.origin:
        theirs = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(theirs)
            sys.modules[__name__] = theirs
        except ImportError as error:  # The stock one needs a desktop, for its keyboard.
            print(f"{spec.origin}: {error}; swarm_soccer's participant stands in", file=sys.stderr)


if __name__ == "participant":
    _defer_to_teams_module()
