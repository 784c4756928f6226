"""A static host on loopback, as plain as the ones that the site is published on."""

from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import ClassVar

# The site must work under any path, so no test serves it from the root.
PREFIX = "/club/draughts/"


class _Handler(SimpleHTTPRequestHandler):
    extensions_map: ClassVar = {".mjs": "text/javascript", ".wasm": "application/wasm"}

    def do_GET(self):
        host = self.server
        if not self.path.startswith(PREFIX) or any(part in self.path for part in host.missing):
            self.send_error(404)
            return
        self.directory = host.folder
        self.path = self.path.removeprefix(PREFIX.rstrip("/"))
        # A page that is closed in mid-download is no error.
        with suppress(ConnectionError):
            super().do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    """Serves `folder` at `.url`. Set `.folder` to publish another, or `.missing` to lose files."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as host:
        host.folder, host.missing = str(folder), []
        host.url = f"http://127.0.0.1:{host.server_port}{PREFIX}"
        Thread(target=host.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
