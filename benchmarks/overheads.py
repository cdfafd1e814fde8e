"""Our operations beside their own floors: an empty route, a JSON parser, smaller data, one worker."""

import gc
import json
import tracemalloc

import numpy as np
import orjson

from benchmarks import timing
from benchmarks.inputs import HUNGARIAN, SEED, grammar_of, published, simulated
from benchmarks.timing import duration, row, table, timed, times
from harmonium.api.operation import Call
from harmonium.api.operations import OPERATIONS
from tests.support import make_data, random_tableaux

FRAMEWORKS = ("maxent", "noisy_hg", "stochastic_ot")


def between_trials(bench):
    columns = ("request", "empty route", "HTTP", "client", "of empty: HTTP", "client", "goal")
    table("Between trials, against an empty Flask route", *columns)
    rng = np.random.default_rng(SEED)
    one = make_data([[1, 0, 2, 0, 0, 1, 0, 0, 0, 1], [0, 1, 0, 0, 1, 1, 2, 0, 0, 0]])
    items = make_data(*random_tableaux(rng, 100, 2, 10, 0.3))
    grammars = {name: grammar_of(name, one, np.linspace(1, 4, 10)) for name in FRAMEWORKS}
    requests = {}
    for name, grammar in grammars.items():
        requests[f"predict, {name}"] = ("predict", {"data": one, "grammar": grammar}, "2×")
        draw = {"data": one, "grammar": grammar, "seed": 1, "trial": 7, "responses": True}
        requests[f"simulate, {name}"] = ("simulate", draw, "2×")
    so_far = [{"input": f"in{t}", "output": "out0"} for t in range(10)]
    hotter = {**grammars["maxent"], "temperature": 2}
    for name, rival in (("maxent", hotter), ("noisy_hg", grammars["noisy_hg"])):
        rivals = [{"name": "a", "grammar": grammars["maxent"]}, {"name": "b", "grammar": rival}]
        choice = {"data": items, "rivals": rivals, "responses": so_far, "top": 1}
        requests[f"next of 100 items, maxent or {name}"] = ("design", choice, "3×")
    for label, (operation, request, goal) in requests.items():
        ours = bench.time(operation, **request)
        # The empty route gets the same request, both ways.
        empty = bench.post("/empty", json.dumps(request, separators=(",", ":")).encode())
        by_client, _ = timed(lambda request=request: _empty_call(bench.client, request))
        ratios = times(ours.http / empty), times(ours.client / by_client)
        row(label, *map(duration, (empty, ours.http, ours.client)), *ratios, goal)


def _empty_call(client, request):
    return client._send("POST", "/empty", orjson.dumps(request), {"Accept": "application/json"})


def reading(bench):
    table(
        "Reading and checking a request, against orjson",
        "data",
        "size",
        "orjson",
        "ours",
        "of orjson",
        "goal",
    )
    inputs = [
        (f"{name}, 6 times over", {**d, "tableaux": d["tableaux"] * 6}) for name, d in published(HUNGARIAN[0])
    ]
    name, data = simulated(28_000, 4, 20)
    named = json.loads(json.dumps({**data, "tableaux": data["tableaux"][:22_000]}))
    for candidate in (each for tableau in named["tableaux"] for each in tableau["candidates"]):
        candidate["violations"] = {f"C{k}": v for k, v in enumerate(candidate["violations"]) if v}
    for label, tableaux in [*inputs, (name, data), ("simulated, violations by name", named)]:
        body = orjson.dumps({"data": tableaux, "model": {"framework": "maxent"}})
        # orjson's best case: left on, the garbage collector takes most of its time.
        gc.disable()
        floor, _ = timed(lambda body=body: orjson.loads(body))
        gc.enable()
        ours, _ = timed(lambda body=body: OPERATIONS["fit"].load(Call(body)))
        row(label, f"{len(body) / 1e6:.1f} MB", duration(floor), duration(ours), times(ours / floor), "2×")


def _cost(bench, operation, request):
    """Seconds over HTTP, and the peak memory that the same request allocates in this process."""
    body = orjson.dumps(request)
    seconds = bench.post(f"/v1/{operation}", body)
    entry = OPERATIONS[operation]
    entry.respond(entry.load(Call(body)))
    tracemalloc.start()
    entry.respond(entry.load(Call(body)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def scaling(bench):
    table("Ten times the data", "request", "from", "to", "time", "growth: time", "peak memory", "goal")
    for small, large in (((500, 2, 12), (5000, 2, 12)), ((10, 10, 10), (10, 100, 10))):
        for framework in FRAMEWORKS:
            for operation in ("fit", "predict"):
                costs = []
                for _, data in (simulated(*small), simulated(*large)):
                    grammar = grammar_of(framework, data, np.linspace(1, 6, small[2]))
                    member = (
                        {"model": {"framework": framework}} if operation == "fit" else {"grammar": grammar}
                    )
                    costs.append(_cost(bench, operation, {"data": data, **member}))
                shapes = (" × ".join(f"{n:,}" for n in shape) for shape in (small, large))
                growth = (times(after / before) for before, after in zip(*costs, strict=True))
                row(f"{operation}, {framework}", *shapes, duration(costs[1][0]), *growth, "12×")


def workers(bench):
    table("Two workers against one", "work", "one", "two", "faster", "goal", "same answer")
    _, data = simulated(400, 2, 12)
    models = [{"name": name, "model": {"framework": name}} for name in FRAMEWORKS]
    jobs = {
        "10 folds of 3 models": ("compare", {"models": models, "folds": 10}),
        "100 restarts": ("fit", {"model": {"framework": "stochastic_ot", "learner": {"restarts": 100}}}),
        "1,000 resamples": ("fit", {"model": {"framework": "maxent"}, "intervals": {"method": "bootstrap"}}),
    }
    with timing.bench("--workers", 1) as alone:
        for label, (operation, request) in jobs.items():
            one, two = (server.time(operation, data=data, **request) for server in (alone, bench))
            same = "yes" if one.answer == two.answer else "NO"
            row(label, duration(one.http), duration(two.http), times(one.http / two.http), "1.7×", same)
