"""Serves a tournament's report from its folder, and plays a game again when it is clicked."""

import shlex
import threading
from functools import lru_cache
from html import escape
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.reader import number, validate
from soccer_bringup.backends.hosting import hosted
from soccer_bringup.cli import options
from soccer_sim.match import MAX_DURATION, MAX_SEED
from soccer_sim.runner.folder import read_rows
from soccer_sim.viewer import capture_match
from soccer_sim.viewer.local_server import LocalRequest, LocalServer

KEPT_PAGES = 8
NAMING = ("red", "blue", "seed")  # What tells a game from the others.
REFUSAL = (
    '<!doctype html><title>swarm_soccer</title><pre style="white-space: pre-wrap">This game cannot be played: {}</pre>'
)


class TournamentServer(LocalServer):
    """The folder is the working directory, as the games' commands expect."""

    def __init__(self, folder: Path, port: int) -> None:
        try:
            self.report = Path("report.html").read_text("utf-8", "replace")
        except FileNotFoundError:
            raise BadInput(f"{folder}: has no report yet; the same command that began this run resumes it") from None
        tasks = ((row.get("task"), row) for row, _ in read_rows(Path("games.jsonl")))
        self.games = {_key(task): row for task, row in tasks if isinstance(task, dict) and task.get("replay")}
        self._playing, self._page = threading.Lock(), lru_cache(KEPT_PAGES)(lambda key: _page(self.games[key]))
        super().__init__(_Request, port)

    def page(self, key: tuple[str, ...]) -> str:
        with self._playing:
            try:
                return self._page(key)
            except BadInput as error:
                return REFUSAL.format(escape(str(error)))


class _Request(LocalRequest):
    server: TournamentServer

    def do_GET(self) -> None:
        asked = urlsplit(self.path)
        key = _key(dict(parse_qsl(asked.query)))
        if asked.path == "/":
            self.reply("text/html", self.server.report)
        elif asked.path == "/game" and key in self.server.games:
            self.reply("text/html", self.server.page(key))
        else:
            self.send_error(HTTPStatus.NOT_FOUND)


def _key(game: dict[str, Any]) -> tuple[str, ...]:
    return tuple(str(game.get(name)) for name in NAMING)


def _page(row: dict[str, Any]) -> str:
    """The game's page. One that fails ends with its error, and one that goes another way than it did says so."""
    with hosted(*_settings(row["task"]["replay"])) as match:
        capture = capture_match(match)
        capture.reel.teams = str(row["task"]["red"]), str(row["task"]["blue"])
        try:
            for _ in match.frames():
                capture.add_frame()
        except BadInput as error:
            capture.reel.fail(error)
        else:
            capture.reel.notice = _difference(row, match.result())
    return capture.reel.page()


def _settings(command: str) -> tuple[Any, ...]:
    """The arguments of `Match` that a row's `soccer match` command gives. No other part of it is obeyed."""
    try:
        _, _, red, blue, *rest = shlex.split(command)
        given = dict(zip(rest[::2], rest[1::2], strict=True))
    except (ValueError, AttributeError):
        raise BadInput(f"games.jsonl: replay: expected a soccer match command, not {command!r:.200}") from None
    seed = validate("games.jsonl: --seed", number(0, MAX_SEED, int), given.get("--seed"))
    duration = validate("games.jsonl: --duration", number(0.1, MAX_DURATION), given.get("--duration"))
    teams = map(options.team_or_guest, (red, blue))
    return *teams, load_pitch(given.get("--pitch", "aiwc")), seed, duration, given.get("--senses")


def _difference(row: dict[str, Any], result: dict[str, Any]) -> str:
    if not isinstance(row.get("result"), dict):
        return f"In the tournament this game failed: {row.get('error')}"
    if row["result"].get("trace") == result["trace"]:
        return ""
    score = "-".join(map(str, row["result"].get("score", ())))
    return f"This is not how the game went in the tournament, where it ended {score}: the code or the machine differs."
