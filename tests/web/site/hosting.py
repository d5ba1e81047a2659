"""A plain file host for the built site. It is under a sub-path, and sends no special headers."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SITE = Path(__file__).parents[3] / "site"
PLACE = "/club/tools/"
# It has never heard of WebAssembly.
TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}


class FileHost:
    """`asked` lists the paths asked for. `faults` maps the end of a path to a function that is given
    the file, and gives what to send instead, or None to hang up."""

    def __init__(self, folder=SITE, types=TYPES):
        assert (folder / "index.html").exists(), "Build the site first: make site"
        self.folder, self.types, self.asked, self.faults = folder, types, [], {}
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.host = self
        self._server.socket.listen(256)
        self._server.handle_error = lambda *_: None  # a browser may hang up at any time
        self.url = f"http://127.0.0.1:{self._server.server_port}{PLACE}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return self.server.host.types.get(Path(path).suffix, "application/octet-stream")

    def translate_path(self, path):
        self.directory = str(self.server.host.folder)
        inside = path.removeprefix(PLACE[:-1]) if path.startswith(PLACE) else "/nothing"
        return super().translate_path(inside)

    def do_GET(self):
        host = self.server.host
        path = self.path.partition("?")[0]
        host.asked.append(path)
        fault = next((one for end, one in host.faults.items() if path.endswith(end)), None)
        if fault is None:
            return super().do_GET()
        content = fault(Path(self.translate_path(self.path)).read_bytes())
        if content is not None:
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(path))
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)
        return None

    def end_headers(self):
        if self.server.host.faults:  # so that the next fault is met too
            self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass
