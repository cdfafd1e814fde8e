"""Serving with gunicorn: one threaded web process, which the arbiter restarts if it dies."""

import logging
import math
import os
import socket
import struct
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.http.errors import ParseException
from gunicorn.workers.gthread import ThreadWorker

from harmonium.api.problems import Problem
from harmonium.server import logs, replies
from harmonium.server.refusals import internal
from harmonium.server.service import Service, threads
from harmonium.server.settings import Settings

# Longer than a proxy keeps an idle connection, and than the gap between two trials.
_KEEPALIVE = 75
# How long a closing connection is read from, so that a caller still sending hears why it was refused.
_LINGER = 2.0

# gunicorn's reads never time out. Sockets being read are listed here, and cut off when their time is up.
_reading: dict[socket.socket, float] = {}


def serve(settings: Settings, listener: socket.socket) -> None:
    # Connections inherit this, which frees a thread from a caller that stops reading its answer.
    timeout = struct.pack("ll", math.ceil(settings.read_timeout), 0)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, timeout)
    _Application(settings, listener.detach()).run()


class _Application(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, descriptor: int) -> None:
        self.settings, self._descriptor = settings, descriptor
        self.service: Service | None = None
        super().__init__()

    def load_config(self) -> None:
        configuration = {
            "bind": f"fd://{self._descriptor}",
            "worker_class": _WebProcess,
            "workers": 1,
            "threads": threads(self.settings),
            "worker_connections": threads(self.settings) + 700,
            "keepalive": _KEEPALIVE,
            "timeout": 120,
            "graceful_timeout": math.ceil(self.settings.drain) + 3,
            "logger_class": _Logger,
            "control_socket_disable": True,
            "worker_exit": lambda arbiter, worker: self.service.close() if self.service else None,
        }
        for name, value in configuration.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        self.service = service = Service(self.settings)

        def app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            connection = environ["gunicorn.socket"]
            environ["wsgi.input"] = _Input(environ["wsgi.input"], connection, self.settings.read_timeout)
            environ["harmonium.hung_up"] = partial(_hung_up, connection)
            return service.app(environ, start_response)

        return app

    def drain(self, seconds: float) -> None:
        if self.service:
            self.service.workforce.drain(seconds)


class _Logger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        self.error_log.propagate = True
        self.error_log.setLevel(logging.WARNING)


class _WebProcess(ThreadWorker):  # type: ignore[misc]
    _quitting = False

    def load_wsgi(self) -> None:
        os.register_at_fork(after_in_child=self._stop_listening)
        super().load_wsgi()

    def set_accept_enabled(self, enabled: bool) -> None:
        super().set_accept_enabled(enabled)
        if not self.alive:
            # While draining, a new caller is refused at once and can go to another replica.
            self._stop_listening()

    def _stop_listening(self) -> None:
        for listener in self.sockets:
            listener.close()

    def handle(self, conn: Any) -> Any:
        _reading[conn.sock] = time.monotonic() + self.app.settings.read_timeout
        try:
            if not (keep := super().handle(conn)):
                _linger(conn.sock)
            return keep
        finally:
            _reading.pop(conn.sock, None)

    def handle_request(self, req: Any, conn: Any) -> Any:
        _reading.pop(conn.sock, None)
        return super().handle_request(req, conn)

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: Exception) -> None:
        """gunicorn would answer in HTML, and log the caller's address and words."""
        if isinstance(exc, ParseException):
            problem = Problem.plain(400, f"The request line or headers are refused ({type(exc).__name__}).")
        else:
            problem = internal()
            logs.record(logging.ERROR, "failure", trace=logs.trace(exc))
        response = replies.refusal(problem)
        with suppress(OSError):
            head = f"HTTP/1.1 {response.status}\r\nConnection: close\r\n{response.headers}"
            client.sendall(head.encode() + response.data)

    def notify(self) -> None:
        """Called on each turn of the main loop, and so at least once a second."""
        super().notify()
        if self._quitting:
            self.murder_keepalived(force=True)
        now = time.monotonic()
        for connection, deadline in _reading.copy().items():
            if now > deadline or self._quitting:
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RD)

    def handle_exit(self, sig: int, frame: Any) -> None:
        self.app.drain(self.app.settings.drain)
        super().handle_exit(sig, frame)

    def handle_quit(self, sig: int, frame: Any) -> None:
        """Ctrl-C arrives twice, from the terminal and the arbiter, which can deadlock gunicorn's handler."""
        self._quitting = True
        self.app.drain(0)
        super().handle_exit(sig, frame)


class _Input:
    """A body whose reads time out."""

    def __init__(self, stream: InputStream, connection: socket.socket, timeout: float) -> None:
        self._stream, self._connection, self._timeout = stream, connection, timeout

    def read(self, size: int) -> bytes:
        _reading[self._connection] = deadline = time.monotonic() + self._timeout
        try:
            return self._stream.read(size)
        except ParseException as error:
            raise OSError from error
        finally:
            del _reading[self._connection]
            if time.monotonic() > deadline:
                raise TimeoutError


def _hung_up(connection: socket.socket) -> bool:
    try:
        return not connection.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT)
    except OSError as error:
        return not isinstance(error, BlockingIOError)


def _linger(connection: socket.socket) -> None:
    """Wait for the caller to close. Left to gunicorn this happens in the main loop, and halts everyone."""
    deadline = time.monotonic() + _LINGER
    with suppress(OSError):
        connection.shutdown(socket.SHUT_WR)
        connection.settimeout(_LINGER)
        while connection.recv(2**18) and time.monotonic() < deadline:
            pass
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RD)
