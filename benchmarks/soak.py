"""Measure a server of its own on loopback: latency, isolation, speed-up, and a bounded soak.

    python -m benchmarks.soak [--seconds 60]

The data are simulated. It exits with 1 if the soak meets a wrong answer, a lost request or growing memory.
Linux only.
"""

import argparse
import gzip
import http.client
import json
import os
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the server, so that answers can be compared exactly

import numpy as np
import psutil

from harmonium.api.examples import tagalog, tagalog_grammar
from tests.server.support import metric, raw
from tests.serving import eventually, serving
from tests.support import call, make_data, random_tableaux

WORKER_MEGABYTES = 1024
CALLERS = 4
OUTCOMES = ("answered", "refused", "hung up", "wrong", "lost")
# Memory counts as flat if it grows by less than this factor over the last third of the soak.
FLAT = 1.1


def encoded(**request):
    return json.dumps(request).encode()


def simulated(n_tableaux, n_candidates=2, n_constraints=10):
    rng = np.random.default_rng(n_tableaux)
    tableaux = random_tableaux(rng, n_tableaux, n_candidates, n_constraints)
    odds = np.exp(-tableaux @ rng.random(n_constraints))
    return make_data(*tableaux, frequencies=rng.multinomial(20, odds / odds.sum(1, keepdims=True)))


def restarts(count):
    return {"data": tagalog(), "model": {"framework": "stochastic_ot", "learner": {"restarts": count}}}


ONE_TABLEAU = {"data": tagalog() | {"tableaux": tagalog()["tableaux"][:1]}, "grammar": tagalog_grammar()}
ENDLESS = encoded(**restarts(10_000))


@contextmanager
def warm_server(*flags):
    with serving("--warm-up", "--niceness", 10, "--worker-memory", WORKER_MEGABYTES, *flags) as server:
        eventually(lambda: not metric(server, "harmonium_workers", state="cold"), "the warm-up")
        yield server


def connect(server):
    return closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=120))


def exchange(connection, path, body=None, headers=None):
    connection.request("GET" if body is None else "POST", path, body, headers or {})
    response = connection.getresponse()
    return response.status, response.read()


def milliseconds(server, path, body, count, pause=0.0):
    times = []
    with connect(server) as connection:
        for _ in range(count):
            time.sleep(pause)
            started = time.perf_counter()
            status, answer = exchange(connection, path, body)
            times.append(1000 * (time.perf_counter() - started))
            assert status == 200, answer
    return np.array(times)


def latency(server):
    empty = np.median(milliseconds(server, "/healthz", None, 1000))
    small = np.median(milliseconds(server, "/v1/predict", encoded(**ONE_TABLEAU), 1000))
    print(f"one-tableau predict: {small:.2f} ms, {small / empty:.1f} times /healthz ({empty:.2f} ms)")
    body = encoded(data=simulated(1100), model={"framework": "maxent"}, predictions=False)
    fit = np.median(milliseconds(server, "/v1/fit", body, 50))
    print(f"MaxEnt fit of {len(body) // 1000} kB: {fit:.1f} ms")


def isolation(server, workers):
    """Requests come after pauses, as a participant's do, and so find the cores already taken."""
    weights = {f"C{k}": 1 for k in range(10)}
    larger = encoded(data=simulated(1100), grammar={"framework": "maxent", "weights": weights})
    for name, body in (("one-tableau", encoded(**ONE_TABLEAU)), (f"{len(larger) // 1000} kB", larger)):
        idle = np.percentile(milliseconds(server, "/v1/predict", body, 300, 0.005), 95)
        with ExitStack() as fits:
            for _ in range(workers):
                fits.enter_context(raw(server, "fit", ENDLESS))
            eventually(lambda: metric(server, "harmonium_workers", lane="long", state="busy") == workers)
            busy = np.percentile(milliseconds(server, "/v1/predict", body, 300, 0.005), 95)
            assert metric(server, "harmonium_workers", lane="long", state="busy") == workers
        eventually(lambda: not metric(server, "harmonium_workers", state="busy"))
        print(f"{name} predict, p95: {idle:.2f} ms idle, {busy:.2f} ms busy, {busy / idle:.1f} times")


def speed_up():
    maxent = {"data": simulated(200), "model": {"framework": "maxent"}, "predictions": False}
    jobs = {
        "6 restarts": (encoded(**restarts(6)), 15),
        "200 restarts": (encoded(**restarts(200)), 3),
        "2,000 resamples": (encoded(**maxent, intervals={"method": "bootstrap", "resamples": 2000}), 3),
    }
    with warm_server("--workers", 1) as one, warm_server("--workers", 2) as two:
        for name, job in jobs.items():
            alone, shared = (np.median(milliseconds(server, "/v1/fit", *job)) for server in (one, two))
            print(f"{name}: {alone:.0f} ms on one worker, {shared:.0f} ms on two, {alone / shared:.2f} times")


def mixture():
    """(weight, path, body, headers, the answer or the status that is right)."""

    def good(weight, name, request, headers=None, pack=bytes):
        return weight, f"/v1/{name}", pack(encoded(**request)), headers, call(name, **request)

    maxent = {"framework": "maxent"}
    small, zipped = encoded(**ONE_TABLEAU), {"Content-Encoding": "gzip"}
    return [
        good(200, "predict", ONE_TABLEAU),
        good(100, "simulate", ONE_TABLEAU | {"seed": 1}),
        good(20, "predict", ONE_TABLEAU, zipped, gzip.compress),
        good(20, "fit", {"data": tagalog(), "model": maxent}),
        good(5, "fit", restarts(6)),
        good(2, "fit", restarts(60), {"Accept": "application/x-ndjson"}),
        good(2, "fit", {"data": simulated(20_000, 4), "model": maxent, "predictions": False}),
        (20, "/v1/predict", small[:-9], None, 400),
        (10, "/v1/fit", b"[" * 100_000, None, 400),
        (20, "/v1/predict", small.replace(b'"grammar"', b'"gramar"'), None, 422),
        (10, "/v1/nothing", small, None, 404),
        (1, "/v1/fit", gzip.compress(bytes(300 * 2**20), 1), zipped, 413),
        (4, "/v1/fit", ENDLESS, None, "hang up"),
    ]


def attempt(server, connection, path, body, headers, right):
    if right == "hang up":
        with raw(server, "fit", body):
            time.sleep(0.2)
        return "hung up"
    try:
        status, answer = exchange(connection, path, body, headers)
    except (OSError, http.client.HTTPException):
        connection.close()
        return "lost"
    if isinstance(right, int):
        return "refused" if status == right == json.loads(answer)["status"] else "wrong"
    last = json.loads(answer.splitlines()[-1])
    return "answered" if status == 200 and last.get("result", last) == right else "wrong"


def megabytes(server):
    """Of all the server's processes, with shared pages counted once."""
    top, total = psutil.Process(server.process.pid), 0
    for process in (top, *top.children(recursive=True)):
        try:
            total += process.memory_full_info().pss
        except psutil.Error:
            continue
    return total / 2**20


def bombard(server, kinds, seconds, seed):
    rng, outcomes, end = random.Random(seed), Counter(), time.monotonic() + seconds
    with connect(server) as connection:
        while time.monotonic() < end:
            ((_, *kind),) = rng.choices(kinds, [weight for weight, *_ in kinds])
            outcomes[attempt(server, connection, *kind)] += 1
    return outcomes


def soak(server, seconds):
    kinds, outcomes, memory = mixture(), Counter(), []
    with ThreadPoolExecutor(CALLERS) as threads:
        for third in range(3):
            # Hang-ups replace workers, which would hide a leak, so only the first third has them.
            chosen = [kind for kind in kinds if third == 0 or kind[-1] != "hang up"]
            seeds = range(third * CALLERS, (third + 1) * CALLERS)
            outcomes += sum(threads.map(partial(bombard, server, chosen, seconds / 3), seeds), Counter())
            eventually(lambda: not metric(server, "harmonium_workers", state="busy"))
            memory.append(megabytes(server))
    counts = ", ".join(f"{outcomes[kind]:,} {kind}" for kind in OUTCOMES)
    print(f"soak of {seconds:g} s, {CALLERS} callers, {WORKER_MEGABYTES} MB a worker: {counts}")
    print("memory at rest after each third: {:.0f}, {:.0f}, {:.0f} MB".format(*memory))
    return not outcomes["wrong"] and not outcomes["lost"] and memory[2] <= FLAT * memory[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=60, help="the length of the soak")
    seconds = parser.parse_args().seconds
    workers = len(os.sched_getaffinity(0))
    with warm_server("--workers", workers) as server:
        latency(server)
        isolation(server, workers)
        sound = soak(server, seconds)
    speed_up()
    return 0 if sound else 1


if __name__ == "__main__":
    raise SystemExit(main())
