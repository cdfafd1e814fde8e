"""Jobs that have no peer."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks import timing
from benchmarks.inputs import HUNGARIAN, LARGE, SEED, published, simulated
from benchmarks.timing import duration, row, table, timed
from harmonium.api.examples import tagalog
from tests.support import REAL_DATA

MAXENT, STOCHASTIC_OT = {"framework": "maxent"}, {"framework": "stochastic_ot"}
MODELS = {
    "maxent": MAXENT,
    "noisy_hg": {"framework": "noisy_hg"},
    "noisy_hg, unbounded": {"framework": "noisy_hg", "noisy_weights": "unbounded"},
    "noisy_hg, by cell": {"framework": "noisy_hg", "noise": {"scope": "cell"}},
    "noisy_hg, exponential": {"framework": "noisy_hg", "noisy_weights": "exponential"},
    "stochastic_ot": STOCHASTIC_OT,
    "stratified_ot": {"framework": "stratified_ot"},
    "partial_order_ot": {"framework": "partial_order_ot"},
}


def _both(ours):
    return f"{duration(ours.http)} / {duration(ours.client)}"


def frameworks(bench):
    columns = ("data", "model", "fit", "log likelihood", "predict", "simulate")
    table("Every framework, over HTTP / through the client", *columns)
    tree = {"framework": "decision_tree", "target": "substituted", "factors": ["prefix", "consonant"]}
    categorical = {name: {"framework": name} for name in ("harmonic_grammar", "classical_ot")}
    main = {name: MODELS[name] for name in ("maxent", "noisy_hg", "stochastic_ot")}
    cases = [
        ([*published(HUNGARIAN[1]), simulated(30, 4, 10)], MODELS),
        ([("Tagalog", tagalog())], {"decision_tree": tree}),
        (published(*LARGE, "hidden/paamese.txt"), main),
        (published(LARGE[1]), categorical),
    ]
    for inputs, models in cases:
        for name, data in inputs:
            for label, model in models.items():
                fit = bench.time("fit", data=data, model=model, predictions=False)
                uses = (
                    bench.time(operation, data=data, grammar=fit.answer["grammar"], seed=1)
                    for operation in ("predict", "simulate")
                )
                row(name, label, _both(fit), f"{fit.answer['log_likelihood']:.2f}", *map(_both, uses))


def _words(n_words):
    """Simulated words, each with its own propensity to change."""
    rng = np.random.default_rng(SEED)
    changes = rng.binomial(20, 1 / (1 + np.exp(-rng.normal(0.5, 1, n_words)))).tolist()
    tableaux = [
        {
            "input": str(word),
            "factors": {"word": str(word)},
            "candidates": [
                {"output": "changed", "frequency": count, "violations": [0]},
                {"output": "kept", "frequency": 20 - count, "violations": [1]},
            ],
        }
        for word, count in enumerate(changes)
    ]
    return {"constraints": ["Mark"], "tableaux": tableaux}


def analyses(bench):
    table("Statistics and experiments", "job", "data", "HTTP", "client")
    name, data = [*published(HUNGARIAN[1]), simulated(200, 2, 12)][0]
    grammar = bench.client.fit(data=data, model=MAXENT)["grammar"]
    rivals = [{"name": label, "model": MODELS[label]} for label in ("maxent", "noisy_hg", "stochastic_ot")]
    many_runs = {**STOCHASTIC_OT, "learner": {"method": "gla", "trials": 1_000_000, "runs": 20}}
    jobs = {
        "profile intervals, MaxEnt": ("fit", {"model": MAXENT, "intervals": {"method": "profile"}}),
        "1,000 resamples, MaxEnt": ("fit", {"model": MAXENT, "intervals": {"method": "bootstrap"}}),
        "1,000 resamples, Stochastic OT": (
            "fit",
            {"model": STOCHASTIC_OT, "intervals": {"method": "bootstrap"}},
        ),
        "10 folds of three models": ("compare", {"models": rivals, "folds": 10}),
        "drop each constraint": ("drop", {"model": MAXENT}),
        "stepwise selection": ("select", {"model": MAXENT}),
        "tune σ over five values": ("tune", {"model": MAXENT, "sigma": [0.1, 0.3, 1, 3, 10]}),
        "20 gradual runs of a million trials": ("fit", {"model": many_runs}),
        "30 participants, trial by trial": (
            "simulate",
            {"grammar": grammar, "participants": 30, "responses": True},
        ),
        "power, 200 studies, three models": (
            "power",
            {"grammar": grammar, "models": rivals, "participants": [1], "simulations": 200},
        ),
    }
    for label, (operation, request) in jobs.items():
        ours = bench.time(operation, data=data, **request)
        row(label, name, duration(ours.http), duration(ours.client))
    varying = {**MAXENT, "varying": [{"constraint": "Mark", "factor": "word"}]}
    for n_words in (100, 10_000):
        ours = bench.time("fit", data=_words(n_words), model=varying, predictions=False)
        row("a weight that varies by word", f"simulated, {n_words:,} words", *map(duration, ours[:2]))


def files(bench):
    table("Files and plots, over HTTP / through the client", "job", "Tagalog", "simulated 5,000 × 4 × 20")
    inputs = (tagalog(), simulated(5000, 4, 20)[1])
    fits = [bench.client.fit(data=data, model=MAXENT, predictions=False) for data in inputs]
    for form in ("otsoft", "csv", "xlsx", "praat"):
        written = [bench.time("export", data=data, format=form, drop_labels=True) for data in inputs]
        row(f"export {form}", *map(_both, written))
        row(f"import {form}", *(_imported(bench, each.answer) for each in written))
    for kind, form in (("scatter", "svg"), ("scatter", "png"), ("weights", "pdf")):
        sources = [
            {"fit": fit} | ({} if kind == "weights" else {"data": d})
            for d, fit in zip(inputs, fits, strict=True)
        ]
        row(
            f"plot {kind}, {form}", *(_both(bench.time("plot", kind=kind, format=form, **s)) for s in sources)
        )


def _imported(bench, file):
    http = bench.post("/v1/import", file.content)
    return _both(timing.Timing(http, *timed(lambda: bench.client.import_(file))))


def starting(bench):
    table("Starting", "step", "time")
    started = time.perf_counter()
    with timing.bench(warm=False) as fresh:
        row("`harmonium serve`, until it is healthy", duration(time.perf_counter() - started))
        for label in ("maxent", "noisy_hg", "stratified_ot"):
            started = time.perf_counter()
            fresh.client.fit(data=tagalog(), model=MODELS[label])
            row(f"then at once the first {label} fit", duration(time.perf_counter() - started))
    with tempfile.TemporaryDirectory() as folder:
        example = Path(folder, "tagalog.json")
        example.write_text(json.dumps(tagalog()))
        for path in [example, *([REAL_DATA / HUNGARIAN[0]] if REAL_DATA.is_dir() else [])]:
            for command in ("fit", "compare"):
                line = [Path(sys.executable).with_name("harmonium"), command, path]
                seconds, _ = timed(lambda line=line: subprocess.run(line, check=True, capture_output=True))
                row(f"`harmonium {command} {path.name}`", duration(seconds))
