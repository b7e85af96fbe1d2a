"""An HTTP server for this machine alone."""

import sys
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from soccer_brains.errors import BadInput

ADDRESS = "127.0.0.1"
HOSTS = (ADDRESS, "localhost")  # Any other Host header is refused, against DNS rebinding.
POLL_PERIOD = 0.05


class LocalServer(ThreadingHTTPServer):
    """Serves from its own thread until `close`, or the end of a `with`. Port 0 is any free one."""

    def __init__(self, handler: type["LocalRequest"], port: int, option: str = "port") -> None:
        try:
            super().__init__((ADDRESS, port), handler)
        except OSError as error:
            raise BadInput(f"{option}: cannot listen on {ADDRESS}:{port}: {error.strerror}") from None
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


class LocalRequest(BaseHTTPRequestHandler):
    timeout = 30

    def parse_request(self) -> bool:
        if not super().parse_request():
            return False
        local = self.headers.get("Host", "").partition(":")[0] in HOSTS
        if not local:
            self.send_error(HTTPStatus.FORBIDDEN)
        return local

    def reply(self, kind: str, text: str) -> None:
        body = text.encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: Any) -> None:
        """Stay quiet: a page asks ten times a second."""
