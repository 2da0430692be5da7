"""An HTTP server on loopback that keeps what is sent to it."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Receiver:
    """It answers with each of `statuses` in turn, and from then on with `status`."""

    def __init__(self, *statuses):
        self.statuses, self.status = list(statuses), 200
        self.arrival = threading.Condition()
        self.requests = []
        """Triples of path, body and the status that it got."""

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.receiver = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *raised):
        self._server.shutdown()
        self._server.server_close()

    def wait_for(self, text):
        with self.arrival:
            assert self.arrival.wait_for(lambda: any(text in r[1] for r in self.requests), 60)

    def accepted(self, case=None):
        bodies = [json.loads(body) for _, body, status in self.requests if status == 200]
        return [body for body in bodies if case in (None, body["case"])]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver = self.server.receiver
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status = receiver.statuses.pop(0) if receiver.statuses else receiver.status
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()
        with receiver.arrival:
            receiver.requests.append((self.path, body, status))
            receiver.arrival.notify_all()

    do_GET = do_PATCH = do_POST

    def log_message(self, *arguments):
        pass
