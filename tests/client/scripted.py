"""A server on loopback that misbehaves as told, standing in for proxies and dying replicas."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from harmonium.api.problems import Problem

ANSWER = {"warnings": [], "log_likelihood": -1.5}


def problem(status, detail="No."):
    return Problem.plain(status, detail).document()


def reply(status=200, body=ANSWER, headers=(), missing=0):
    """A step that answers; with `missing`, it hangs up that many bytes short."""
    content = body if isinstance(body, bytes) else json.dumps(body).encode()
    kind = "application/json" if status == 200 else "application/problem+json"

    def step(handler):
        handler.send_response(status)
        for header in (
            {"Content-Type": kind, "Content-Length": len(content) + missing} | dict(headers)
        ).items():
            handler.send_header(*header)
        handler.end_headers()
        handler.wfile.write(content)
        handler.close_connection = missing > 0

    return step


def stream(*lines, chunk=7):
    """A step that streams NDJSON in chunks that do not end where lines do."""
    content = "".join(f"{json.dumps(line)}\n" for line in lines).encode()

    def step(handler):
        handler.send_response(200)
        handler.send_header("Content-Type", "application/x-ndjson")
        handler.send_header("Transfer-Encoding", "chunked")
        handler.end_headers()
        for piece in [content[start : start + chunk] for start in range(0, len(content), chunk)] + [b""]:
            handler.wfile.write(b"%x\r\n%b\r\n" % (len(piece), piece))

    return step


def hang_up(handler):
    handler.close_connection = True


def stay_silent(handler):
    """Until the caller hangs up."""
    handler.rfile.read()
    hang_up(handler)


@contextmanager
def scripted(*steps, pause=0):
    """Take one step for each request, the last one repeatedly. Reading a megabyte takes `pause` seconds."""
    seen = []

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self):
            body = b""
            while left := int(self.headers["Content-Length"]) - len(body):
                time.sleep(pause)
                body += self.rfile.read(min(left, 10**6))
            seen.append(
                SimpleNamespace(path=self.path, headers=self.headers, body=body, peer=self.client_address)
            )
            steps[min(len(seen), len(steps)) - 1](self)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", seen
        finally:
            server.shutdown()
