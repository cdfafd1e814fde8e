"""Answers, streams and problems as HTTP responses."""

import logging
import re
import time
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import lru_cache
from urllib.parse import quote
from wsgiref.types import WSGIEnvironment

from flask import Response
from werkzeug.http import parse_accept_header

from harmonium.api import codec
from harmonium.api.operation import CSV, JSON, File
from harmonium.api.problems import MEDIA_TYPE, Problem
from harmonium.server import logs
from harmonium.server.messages import Progress
from harmonium.server.refusals import HungUp, Later, internal

NDJSON = "application/x-ndjson"
# A stream starts only after this long, so that what ends sooner has its true status.
STREAM_AFTER = 0.25
# Progress is written at most this often, and at least every heartbeat, to keep proxies from timing out.
_LINE_INTERVAL = 0.1
HEARTBEAT = 5.0

Steps = Generator[Progress, None, File]


@lru_cache(maxsize=64)
def preferred(accept: str) -> str:
    """The kind of answer that an Accept header names most keenly; JSON if it names none."""
    named = {kind.partition(";")[0].lower(): quality for kind, quality in parse_accept_header(accept)}
    best = max((NDJSON, CSV, JSON), key=lambda kind: named.get(kind, 0))
    return best if named.get(best) else JSON


def whole(steps: Steps) -> Response:
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        file: File = stop.value
    response = Response(file.content, content_type=file.media_type)
    if file.name:
        response.headers["Content-Disposition"] = disposition(file.name)
    return response


def disposition(name: str) -> str:
    name = re.sub(r"[\x00-\x1f\x7f/\\]", "_", name)[-120:]
    plain = re.sub(r"[^\w.-]", "_", name, flags=re.ASCII)
    full = "" if plain == name else f"; filename*=UTF-8''{quote(name, safe='')}"
    return f'attachment; filename="{plain}"{full}'


def streamed(steps: Steps, environ: WSGIEnvironment) -> Response:
    started = None
    try:
        while True:
            progress = next(steps)
            started = started or time.monotonic()
            if time.monotonic() > started + STREAM_AFTER:
                break
    except StopIteration as stop:
        return Response(_line(b"result", stop.value.content), content_type=NDJSON)
    headers = {"X-Accel-Buffering": "no", "Cache-Control": "no-store"}
    response = Response(_lines(progress, steps, environ), content_type=NDJSON, headers=headers)
    response.call_on_close(steps.close)
    return response


def _lines(progress: Progress, steps: Steps, environ: WSGIEnvironment) -> Iterator[bytes]:
    written, written_at = None, -HEARTBEAT
    environ["harmonium.status"] = HungUp.status  # unless the stream reaches its end
    try:
        with closing(steps):
            while True:
                pause = HEARTBEAT if progress == written else _LINE_INTERVAL
                finished = progress != written and progress.done == progress.total
                if finished or time.monotonic() > written_at + pause:
                    written, written_at = progress, time.monotonic()
                    yield _line(b"progress", codec.encode(progress._asdict()))
                progress = next(steps)
    except StopIteration as stop:
        environ["harmonium.status"] = 200
        yield _line(b"result", stop.value.content)
    except HungUp:
        return
    except Exception as error:
        problem = error if isinstance(error, Problem) else unexpected(error, environ)
        environ["harmonium.status"] = problem.status
        yield _line(b"problem", codec.encode(problem.document()))


def _line(key: bytes, value: bytes) -> bytes:
    return b'{"%b":%b}\n' % (key, value)


def unexpected(error: Exception, environ: WSGIEnvironment) -> Problem:
    logs.record(logging.ERROR, "failure", request_id=environ["harmonium.id"], trace=logs.trace(error))
    return internal()


def refusal(problem: Problem) -> Response:
    response = Response(codec.encode(problem.document()), problem.status, content_type=MEDIA_TYPE)
    if isinstance(problem, Later):
        response.headers["Retry-After"] = str(problem.seconds)
    if problem.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
