"""Serves a reel's page to this machine alone, while frames are still being added."""

import json
import sys
import threading
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qs, urlsplit

from soccer_brains.errors import BadInput
from soccer_sim.viewer.reel import Reel

ADDRESS = "127.0.0.1"
HOSTS = (ADDRESS, "localhost")  # Any other Host header is refused, against DNS rebinding.
WAITING = '<!doctype html><meta http-equiv="refresh" content="1"><title>swarm_soccer</title>Waiting for a match.'
POLL_PERIOD = 0.05


class Server(ThreadingHTTPServer):
    """Serves from its own thread until `close`, or the end of a `with`. Port 0 is any free one.

    `reel` gives the reel to show now, or None while there is none. Open pages follow when it changes.
    """

    def __init__(self, reel: Callable[[], Reel | None], port: int = 0, live: bool = True) -> None:
        self.reel, self.live = reel, live
        try:
            super().__init__((ADDRESS, port), _Request)
        except OSError as error:
            raise BadInput(f"port: cannot listen on {ADDRESS}:{port}: {error.strerror}") from None
        self.url = f"http://{ADDRESS}:{self.server_port}/"
        threading.Thread(target=self.serve_forever, args=[POLL_PERIOD], daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()

    def __exit__(self, *_: object) -> None:
        self.close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exc_info()[1], ConnectionError):  # A closed page causes that one.
            super().handle_error(request, client_address)


class _Request(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def do_GET(self) -> None:
        asked, reel = urlsplit(self.path), self.server.reel()
        since = parse_qs(asked.query).get("since", ["0"])[0]
        if self.headers.get("Host", "").partition(":")[0] not in HOSTS:
            self.send_error(HTTPStatus.FORBIDDEN)
        elif asked.path == "/":
            self._reply("text/html", reel.page(self.server.live) if reel else WAITING)
        elif asked.path == "/frames" and reel and since.isdecimal() and len(since) < 20:
            self._reply("application/json", json.dumps(reel.export(int(since))))
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _reply(self, kind: str, text: str) -> None:
        body = text.encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: Any) -> None:
        """Stay quiet: a page asks ten times a second."""
