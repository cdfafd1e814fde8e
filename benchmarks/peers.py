"""Our operations beside Praat and xlogit, which run in this process."""

from functools import cache

import numpy as np
from parselmouth.praat import call
from xlogit import MultinomialLogit

from benchmarks.inputs import FITS, HUNGARIAN, grammar_of, matrices, published, simulated
from benchmarks.timing import duration, row, table, timed, times
from tests.praat import praat_grammar, praat_pairs, praat_rates
from tests.support import column

STRATEGIES = {"noisy_hg": "LinearOT", "stochastic_ot": "OptimalityTheory"}
COLUMNS = ("peer", "HTTP", "client", "faster: HTTP", "client", "goal")
QUALITY = ("log likelihood: peer", "ours")


def speeds(peer, ours, goal):
    return (
        *map(duration, (peer, ours.http, ours.client)),
        times(peer / ours.http),
        times(peer / ours.client),
        goal,
    )


def quality(bench, data, peers_grammar, ours):
    theirs = bench.client.predict(data=data, grammar=peers_grammar)["log_likelihood"]
    return f"{theirs:.2f}", f"{ours['log_likelihood']:.2f}"


def xlogit_fit(data):
    """One weighted choice for each observed candidate."""
    choices = [
        (v, c, n) for v, f in zip(*matrices(data, pooled=False), strict=True) for c, n in enumerate(f) if n
    ]
    size = len(choices[0][0])
    arguments = {
        "X": -np.concatenate([violations for violations, _, _ in choices]),
        "y": np.concatenate([np.arange(size) == chosen for _, chosen, _ in choices]),
        "weights": np.repeat([count for *_, count in choices], size),
        "alts": np.tile(np.arange(size), len(choices)),
        "ids": np.arange(len(choices)).repeat(size),
    }

    def fit():
        model = MultinomialLogit()
        model.fit(**arguments, varnames=[f"C{k}" for k in range(len(data["constraints"]))], verbose=0)
        return grammar_of("maxent", data, model.coeff_)

    return timed(fit)


def maxent(bench):
    table("MaxEnt fit with standard errors, against xlogit", "data", *COLUMNS, *QUALITY)
    for name, data in [*published(*HUNGARIAN), simulated(100, 3, 8), simulated(5000, 4, 20)]:
        peer, grammar = xlogit_fit(data)
        ours = bench.time("fit", data=data, model={"framework": "maxent"}, predictions=False)
        row(name, *speeds(peer, ours, "2×"), *quality(bench, data, grammar, ours.answer))


@cache
def learning_inputs():
    """Each data set with its goal."""
    fresh = [simulated(200, 2, 12), simulated(30, 4, 10)]
    groups = [(published(*HUNGARIAN), "10×"), (published(*FITS), "5×"), (fresh, "2×")]
    return {name: (data, goal) for inputs, goal in groups for name, data in inputs}


@cache
def praat_run(name, framework):
    """A million trials of Praat's learner with its usual settings, on the pooled tableaux."""
    data, _ = learning_inputs()[name]
    violations, counts = matrices(data, pooled=True)
    width, pairs = len(data["constraints"]), praat_pairs(counts)
    start = [100 if framework == "stochastic_ot" else 0] * width
    learners = [praat_grammar(violations, start, STRATEGIES[framework]) for _ in range(5)]

    def learn():
        learner = learners.pop()
        call([learner, pairs], "Learn", 2.0, "Symmetric all", 1.0, 250_000, 0.1, 4, 0.1, "yes", 1)
        return grammar_of(framework, data, [call(learner, "Get ranking value", k + 1) for k in range(width)])

    return timed(learn)


def _learning(bench, title, learner):
    table(f"{title}, against a Praat run of a million trials", "data", "framework", *COLUMNS, *QUALITY)
    for name, (data, goal) in learning_inputs().items():
        for framework in STRATEGIES:
            peer, grammar = praat_run(name, framework)
            # Praat lets a weight fall below 0, so ours may too.
            model = {"framework": framework, "learner": learner, "bounds": {"lower": None}}
            ours = bench.time("fit", data=data, model=model, predictions=False)
            row(name, framework, *speeds(peer, ours, goal), *quality(bench, data, grammar, ours.answer))


def maximum_likelihood(bench):
    _learning(bench, "Maximum likelihood", {"method": "ml"})


def gradual_learner(bench):
    learner = {"method": "gla", "trials": 1_000_000, "runs": 1, "plasticity": [1, 0.001]}
    _learning(bench, "One run of the gradual learner", learner)


def comparison(bench):
    table("Comparing the paper's four constraint models, against one Praat run", "data", *COLUMNS)
    models = [
        {"name": name, "model": {"framework": name}} for name in ("maxent", *STRATEGIES, "stratified_ot")
    ]
    for name, data in published(*HUNGARIAN):
        ours = bench.time("compare", data=data, models=models)
        row(name, *speeds(praat_run(name, "stochastic_ot")[0], ours, "1×"))


def _predict(bench, name, data, framework, goal):
    """Praat gets 100,000 trials a tableau, or where we simulate, as many as equal our standard error."""
    violations, _ = matrices(data, pooled=True)
    grammar = praat_run(name, framework)[1] if name in learning_inputs() else None
    grammar = grammar or grammar_of(framework, data, np.linspace(1, 6, len(data["constraints"])))
    ours = bench.time("predict", data=data, grammar=grammar)
    method, trials = ours.answer["method"], 100_000
    if method == "simulated":
        p = column(ours.answer)
        trials = round((p * (1 - p)).max() / column(ours.answer, "standard_error").max() ** 2)
    values = list(grammar.get("weights", grammar.get("ranking_values")).values())
    judge = praat_grammar(violations, values, STRATEGIES[framework])
    # Praat's time is linear in the trials, so a tenth of them is timed.
    peer = 10 * timed(lambda: praat_rates(judge, trials // 10))[0]
    row(name, framework, method, f"{trials:,}", *speeds(peer, ours, goal))


def prediction(bench):
    table("Predict, against Praat's sampling", "data", "framework", "method", "Praat's trials", *COLUMNS)
    pairs = [*published(*HUNGARIAN), simulated(200, 2, 12)]
    many = [*published(*FITS[1:]), simulated(30, 4, 10), simulated(20, 12, 12), simulated(5, 100, 20)]
    for inputs, goal in ((pairs, "300×"), (many, "10×")):
        for name, data in inputs:
            for framework in STRATEGIES:
                _predict(bench, name, data, framework, goal)
