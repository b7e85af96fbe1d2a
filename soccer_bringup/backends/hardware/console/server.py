"""Serves the operator's page to this machine, and takes orders from that page alone.

A browser names the page behind each POST in its `Origin` header, which no script can change. No other page may show
this one in a frame, where it could steal a click.
"""

import json
from collections.abc import Callable
from concurrent.futures import Future, TimeoutError
from http import HTTPStatus
from importlib.resources import files
from queue import SimpleQueue
from typing import Any

from soccer_brains.errors import BadInput
from soccer_sim.viewer.local_server import LocalRequest, LocalServer

FILES = {
    "/": ("page.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/page.js": ("page.js", "text/javascript"),
    "/pitch.js": ("pitch.js", "text/javascript"),
}
POLICY = "default-src 'self'; img-src data:; frame-ancestors 'none'"
STOPS = ("stop", "emergency_stop")
PATIENCE = 0.5  # An order that has waited this many seconds is dropped, unless it is a stop.
MAX_BYTES = 1000
MAX_BURST = 20  # Orders in one frame, so that a flood cannot keep the guard waiting.


class Console(LocalServer):
    """Call `serve` in every frame. `act` and `report` are called only from there, and `act` may raise BadInput."""

    def __init__(self, act: Callable[[Any, dict[str, Any]], str], report: Callable[[], dict[str, Any]], port: int = 0):
        self._act, self._report = act, report
        self._orders = SimpleQueue[tuple[dict[str, Any], Future[dict[str, Any]]]]()
        super().__init__(_Request, port, "operator_port")

    def serve(self) -> None:
        for _ in range(min(self._orders.qsize(), MAX_BURST)):
            order, answer = self._orders.get()
            if answer.set_running_or_notify_cancel():
                answer.set_result(self._answer(order))

    def ask(self, order: dict[str, Any]) -> dict[str, Any]:
        """Wait for `serve` to answer. This is for the server's own threads."""
        self._orders.put((order, answer := Future[dict[str, Any]]()))
        try:
            return answer.result(PATIENCE)
        except TimeoutError:
            if order.get("action") not in STOPS:
                answer.cancel()
            return {"refused": "the robots' node does not answer"}

    def _answer(self, order: dict[str, Any]) -> dict[str, Any]:
        try:
            action, values = order.get("action"), {key: value for key, value in order.items() if key != "action"}
            return self._report() if action == "report" else {"done": self._act(action, values)}
        except BadInput as error:
            return {"refused": str(error)}


class _Request(LocalRequest):
    server: Console

    def end_headers(self) -> None:
        self.send_header("Content-Security-Policy", POLICY)
        super().end_headers()

    def do_GET(self) -> None:
        if self.path not in FILES:
            return self.send_error(HTTPStatus.NOT_FOUND)
        name, kind = FILES[self.path]
        self.reply(kind, (files(__package__) / name).read_text("utf-8"))

    def do_POST(self) -> None:
        if self.headers.get("Origin") != f"http://{self.headers['Host']}":
            return self.send_error(HTTPStatus.FORBIDDEN)
        try:
            length = int(self.headers.get("Content-Length", ""))
            order = json.loads(self.rfile.read(length)) if 0 < length <= MAX_BYTES else None
        except (ValueError, RecursionError):
            order = None
        if not isinstance(order, dict):
            return self.send_error(HTTPStatus.BAD_REQUEST)
        self.reply("application/json", json.dumps(self.server.ask(order)))
