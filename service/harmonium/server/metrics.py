"""Prometheus metrics."""

from collections.abc import Iterator
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from harmonium.server.workforce import Workforce

MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_SECONDS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000)


class Metrics(Collector):
    def __init__(self, workforce: Workforce) -> None:
        self._workforce = workforce
        self._registry = registry = CollectorRegistry()
        registry.register(self)
        ProcessCollector(registry=registry)
        requests = Counter("harmonium_requests", "Requests ended.", ["route", "status"], registry=registry)
        seconds = Histogram(
            "harmonium_request_seconds", "Time to answer.", ["route"], registry=registry, buckets=_SECONDS
        )
        self._requests, self._seconds = cache(requests.labels), cache(seconds.labels)

    def count(self, route: str, status: int, seconds: float) -> None:
        self._requests(route, status).inc()
        self._seconds(route).observe(seconds)

    def collect(self) -> Iterator[Metric]:
        workers = GaugeMetricFamily("harmonium_workers", "Busy and idle workers.", labels=["lane", "state"])
        queued = GaugeMetricFamily("harmonium_queued", "Requests waiting for a worker.", labels=["lane"])
        replaced = CounterMetricFamily("harmonium_workers_replaced", "Killed or dead.", labels=["lane"])
        for name, lane in self._workforce.lanes.items():
            for state, count in lane.pool.census().items():
                workers.add_metric([name, state], count)
            queued.add_metric([name], lane.turns.waiting)
            replaced.add_metric([name], lane.pool.replaced)
        yield from (workers, queued, replaced)

    def text(self) -> bytes:
        return generate_latest(self._registry)
