"""How often 95% intervals cover the truth, and tests reject a true model, on simulated data.

Run `python -m benchmarks.coverage [RUNS]`. Everything is seeded, so the figures repeat.
"""

import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from harmonium.api.codec import decode, encode
from harmonium.api.fields import Json
from harmonium.api.operation import Call
from harmonium.api.operations import OPERATIONS

VALUES = {"A": 1.5, "B": 2.5, "C": 1.0, "D": 2.0}
N_TABLEAUX, TRIALS = 24, 50
# Label, settings, candidates a tableau, interval methods.
CASES = (
    ("MaxEnt", {"framework": "maxent"}, 3, ("wald", "profile", "bootstrap")),
    ("Noisy HG", {"framework": "noisy_hg"}, 2, ("wald", "profile")),
    ("Noisy HG, simulated", {"framework": "noisy_hg"}, 5, ("wald",)),
    ("Stochastic OT", {"framework": "stochastic_ot"}, 3, ("wald", "profile")),
)
# The slow cases get a share of the runs.
SHARES = {"bootstrap": 0.25, "Noisy HG, simulated": 0.25}


def call(name: str, **request: Any) -> Json:
    operation = OPERATIONS[name]
    answer: Json = decode(operation.respond(operation.load(Call(encode(request)))).content)
    return answer


def items(n_candidates: int, constraints: list[str]) -> Json:
    table = np.random.default_rng(0).integers(0, 3, (N_TABLEAUX, n_candidates, len(constraints)))
    tableaux = [
        {"input": str(t), "candidates": [{"output": str(c), "violations": row} for c, row in enumerate(rows)]}
        for t, rows in enumerate(table.tolist())
    ]
    return {"constraints": constraints, "tableaux": tableaux}


def grammar(settings: Json, ignored: list[str]) -> Json:
    member = "ranking_values" if settings["framework"] == "stochastic_ot" else "weights"
    return settings | {member: VALUES, "ignored": ignored}


def samples(data: Json, truth: Json, runs: int) -> Iterator[tuple[int, Json]]:
    for seed in range(runs):
        yield seed, call("simulate", data=data, grammar=truth, trials=TRIALS, seed=seed)["data"]


def candidates(answer: Json) -> list[Json]:
    return [row for tableau in answer["predictions"] for row in tableau["candidates"]]


def coverage(settings: Json, n_candidates: int, method: str, runs: int) -> str:
    """The share covered among the intervals given, for parameters and for probabilities."""
    data, truth = items(n_candidates, list(VALUES)), grammar(settings, [])
    true_p = [row["probability"] for row in candidates(call("predict", data=data, grammar=truth))]
    model, plan = settings | {"learner": {"restarts": 0}}, {"method": method, "resamples": 200}
    parameters, probabilities = [], []
    for seed, sample in samples(data, truth, runs):
        fit = call("fit", data=sample, model=model, intervals=plan, seed=seed)
        reference = [row for row in fit["parameters"] if row["name"] in fit.get("relative_to", ())]
        shift = np.mean([row["estimate"] - VALUES[row["name"]] for row in reference] or 0)
        parameters += covered(fit["parameters"], [value + shift for value in VALUES.values()])
        probabilities += covered(candidates(fit), true_p)
    given = len(parameters) / (runs * len(VALUES))
    return f"{runs} | {np.mean(parameters):.1%} | {given:.0%} | {np.mean(probabilities):.1%}"


def covered(rows: list[Json], truths: list[float]) -> list[bool]:
    return [
        row["lower"] <= truth <= row["upper"]
        for row, truth in zip(rows, truths, strict=True)
        if row.get("lower") is not None and row.get("upper") is not None
    ]


def rejections(settings: Json, idle: list[str], runs: int) -> float:
    """How often a test at the 5% level prefers a model with constraints that played no part."""
    model = settings | {"learner": {"restarts": 0}}
    models = [
        {"name": "true", "model": model | {"constraints": list(VALUES)}},
        {"name": "more", "model": model},
    ]
    data = items(3, [*VALUES, *idle])
    # Where only an idle constraint tells two candidates apart, rankings with and without it do not nest.
    data["tableaux"] = [
        tableau
        for tableau in data["tableaux"]
        if len({tuple(row["violations"][: len(VALUES)]) for row in tableau["candidates"]}) == 3
    ]
    answers = (
        call("compare", data=sample, models=models)
        for _, sample in samples(data, grammar(settings, idle), runs)
    )
    return float(np.mean([answer["tests"][0]["better"] == "more" for answer in answers]))


def main(runs: int = 400) -> None:
    print("| model | method | runs | parameters covered | intervals given | probabilities covered |")
    for label, settings, n_candidates, methods in CASES:
        for method in methods:
            share = SHARES.get(method, SHARES.get(label, 1))
            print(
                f"| {label} | {method} | {coverage(settings, n_candidates, method, round(runs * share))} |",
                flush=True,
            )
    print("\n| model | idle constraints | rejected at 5% |")
    for label, settings, *_ in (CASES[0], CASES[-1]):
        for idle in (["X"], ["X", "Y", "Z"]):
            print(f"| {label} | {len(idle)} | {rejections(settings, idle, runs):.1%} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
