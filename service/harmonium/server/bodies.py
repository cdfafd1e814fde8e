"""Reading a request's body within the limits."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from wsgiref.types import WSGIEnvironment

from harmonium.api.problems import Problem
from harmonium.server.access import TRIAL_BYTES, Caller
from harmonium.server.refusals import Later, too_large

# Each piece must arrive within the read timeout, which sets the slowest upload that is served.
PIECE = 256 * 1024


class Bodies:
    """Holds at most four of the largest bodies at once, and two from one caller.

    The first `TRIAL_BYTES` of each are not counted, so small requests never wait for large ones.
    """

    def __init__(self, max_bytes: int) -> None:
        self._share = 2 * max_bytes
        self._held: Counter[Caller] = Counter()
        self._lock = threading.Lock()

    @contextmanager
    def read(self, environ: WSGIEnvironment, caller: Caller, most: int) -> Iterator[list[bytes]]:
        """The body, in at least one piece."""
        pieces, size, counted = [], 0, 0
        try:
            for piece in _pieces(environ, most):
                pieces.append(piece)
                size += len(piece)
                if size > most:
                    raise too_large(most)
                if size > TRIAL_BYTES:
                    self._hold(caller, len(piece))
                    counted += len(piece)
            yield pieces or [b""]
        finally:
            if counted:
                with self._lock:
                    self._held -= Counter({caller: counted})

    def _hold(self, caller: Caller, size: int) -> None:
        with self._lock:
            if self._held[caller] + size > self._share or self._held.total() + size > 2 * self._share:
                raise Later(503, "The server is holding too many large requests. Try again shortly.")
            self._held[caller] += size


def _pieces(environ: WSGIEnvironment, most: int) -> Iterator[bytes]:
    declared = int(environ.get("CONTENT_LENGTH") or 0)
    if declared > most:
        raise too_large(most)
    size = 0
    try:
        while piece := environ["wsgi.input"].read(PIECE):
            size += len(piece)
            yield piece
            if size == declared:
                return
    except TimeoutError:
        raise Problem.plain(408, "The body stopped arriving. Check the connection, and send again.") from None
    except OSError:
        raise Problem.plain(400, "The body's chunks are malformed or cut short. Send it again.") from None
    if size < declared:
        raise Problem.plain(400, f"The body ended after {size:,} of its {declared:,} bytes. Send it again.")
