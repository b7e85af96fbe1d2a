"""Serves a reel's page to this machine alone, while frames are still being added."""

import json
import threading
from collections.abc import Callable
from http import HTTPStatus
from urllib.parse import parse_qs, urlsplit

from soccer_sim.viewer.local_server import LocalRequest, LocalServer
from soccer_sim.viewer.reel import Reel

WAITING = '<!doctype html><meta http-equiv="refresh" content="1"><title>swarm_soccer</title>Waiting for a match.'
LAST_POLL = 0.5  # The longest wait for an open page to fetch the end of the match, in s.


class Server(LocalServer):
    """`reel` gives the reel to show now, or None while there is none. Open pages follow when it changes."""

    def __init__(self, reel: Callable[[], Reel | None], port: int = 0, live: bool = True) -> None:
        self.reel, self.live = reel, live
        self.polled = self.closing = False
        self.sent_last = threading.Event()
        super().__init__(_Request, port)

    def close(self) -> None:
        self.closing = True
        if self.polled:
            self.sent_last.wait(LAST_POLL)
        super().close()


class _Request(LocalRequest):
    server: Server

    def do_GET(self) -> None:
        asked, reel = urlsplit(self.path), self.server.reel()
        since = parse_qs(asked.query).get("since", ["0"])[0]
        if asked.path == "/":
            self.reply("text/html", reel.page(self.server.live) if reel else WAITING)
        elif asked.path == "/frames" and reel and since.isdecimal() and len(since) < 20:
            self.server.polled, last = True, self.server.closing
            self.reply("application/json", json.dumps(reel.export(int(since))))
            if last:
                self.server.sent_last.set()
        else:
            self.send_error(HTTPStatus.NOT_FOUND)
