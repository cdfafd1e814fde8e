"""What goes round every request: its id, the common headers, and its entry in the log and the metrics."""

import logging
import os
import re
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wsgi import ClosingIterator

from harmonium.server import cors, logs
from harmonium.server.metrics import Metrics
from harmonium.server.settings import Settings

_GIVEN_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
_ALWAYS = [("X-Content-Type-Options", "nosniff"), ("Vary", "Origin")]
_UNLOGGED = {"/healthz", "/metrics"}


def enveloped(
    app: WSGIApplication, settings: Settings, metrics: Metrics, routes: set[str]
) -> WSGIApplication:
    """Paths that are not among the `routes` are the caller's own text, and are recorded as `other`."""

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        given = environ.get("HTTP_X_REQUEST_ID")
        request_id = given if given and _GIVEN_ID.fullmatch(given) else os.urandom(12).hex()
        environ["harmonium.id"] = request_id

        def start(status: str, headers: list[tuple[str, str]], *failure: Any) -> Any:
            # A stream that ends in a problem overwrites this.
            environ["harmonium.status"] = int(status[:3])
            headers += [("X-Request-Id", request_id), *_ALWAYS, *cors.headers(settings, environ)]
            return start_response(status, headers, *failure)

        def finish() -> None:
            seconds, status = time.perf_counter() - started, environ["harmonium.status"]
            route = environ["PATH_INFO"] if environ["PATH_INFO"] in routes else "other"
            metrics.count(route, status, seconds)
            if route not in _UNLOGGED:
                logs.record(
                    logging.WARNING if status >= 500 else logging.INFO,
                    "request",
                    request_id=request_id,
                    method=environ["REQUEST_METHOD"],
                    route=route,
                    status=status,
                    seconds=round(seconds, 5),
                    caller=environ.get("harmonium.caller"),
                )

        return ClosingIterator(app(environ, start), finish)

    return serve
