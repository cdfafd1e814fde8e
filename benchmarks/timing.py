"""Timing requests to a live server, and printing the results as Markdown."""

import gc
import json
import statistics
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from typing import NamedTuple

from harmonium_client import Client
from tests.server.support import metric
from tests.serving import eventually, serving


def timed(work, budget=0.4, least=3):
    """The median seconds of repeated calls, and the last result. Slow work is not repeated."""
    # What the benchmark itself holds must not slow the collector down.
    gc.freeze()
    seconds, started = [], time.perf_counter()
    while True:
        before = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - before)
        spent = time.perf_counter() - started
        if spent > 5 * budget or (spent > budget and len(seconds) >= least):
            return statistics.median(seconds), result


class Timing(NamedTuple):
    http: float  # ready bytes out, all the answer's bytes back
    client: float  # Python objects to Python objects
    answer: object


class Bench:
    def __init__(self, server):
        self.server = server
        self.client = Client(server.url, progress=False, retries=0)

    def post(self, path, body):
        """Seconds for a round trip on a kept connection."""
        connection = HTTPConnection("127.0.0.1", self.server.port)

        def round_trip():
            connection.request("POST", path, body, {"Content-Type": "application/json"})
            response = connection.getresponse()
            content = response.read()
            assert response.status == 200, content[:500]

        try:
            return timed(round_trip)[0]
        finally:
            connection.close()

    def time(self, operation, **request):
        method = getattr(self.client, operation)
        body = json.dumps(request, separators=(",", ":")).encode()
        return Timing(self.post(f"/v1/{operation}", body), *timed(lambda: method(**request)))


@contextmanager
def bench(*flags, warm=True, **options):
    with serving("--warm-up", "--niceness", 10, *flags, **options) as server:
        made = Bench(server)
        if warm:
            eventually(lambda: not metric(server, "harmonium_workers", state="cold"), "warm workers")
        with made.client:
            yield made


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def times(ratio):
    return f"{ratio:.0f}×" if ratio >= 20 else f"{ratio:.1f}×"


def table(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
