"""Serving with waitress, where gunicorn cannot run."""

import math
import signal
import socket
import sys
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import waitress

from harmonium.server.service import Service, threads
from harmonium.server.settings import Settings


def serve(settings: Settings, listener: socket.socket) -> None:
    service = Service(settings)

    def app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["harmonium.hung_up"] = environ["waitress.client_disconnected"]
        return service.app(environ, start_response)

    def stop(*_: Any) -> None:
        service.workforce.drain(0)
        sys.exit()

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    try:
        waitress.create_server(
            app,
            sockets=[listener],
            threads=threads(settings),
            connection_limit=500,  # what select() can watch on Windows
            channel_request_lookahead=1,  # which is how it notices a hang-up
            channel_timeout=math.ceil(settings.read_timeout),
            clear_untrusted_proxy_headers=False,
            # waitress reads a whole body before the service sees it. With this margin, a body that is
            # merely too large gets the service's own refusal.
            max_request_body_size=2 * settings.max_bytes + 2**20,
        ).run()
    finally:
        service.close()
