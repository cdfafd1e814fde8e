"""The compare operation."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from marshmallow import fields, post_load, validates_schema

from harmonium.api.common import data_field, figure, lapse_field, resolved_lapse, seed_field
from harmonium.api.csv_answers import comparison_csv
from harmonium.api.examples import tagalog
from harmonium.api.fields import (
    Flag,
    Integer,
    Items,
    Json,
    Names,
    Number,
    Schema,
    Text,
    between,
    choice,
    doc,
    length,
)
from harmonium.api.frameworks import dump_grammar, dump_model, grammar_field, model_field
from harmonium.api.operation import Operation
from harmonium.api.problems import invalid
from harmonium.api.statistics import (
    CriteriaSchema,
    SignificanceSchema,
    StandingSchema,
    SummarisedSchema,
    cases_field,
    count,
    dump_standing,
    fitting_seconds,
    folds_field,
    observations_field,
    observed_data,
    requested_folds,
)
from harmonium.api.summaries import comparison_summary
from harmonium.errors import Notice, within
from harmonium.frameworks.grammar import ContinuousGrammar, Grammar
from harmonium.inference.comparison import Entry, Result, baseline, evaluate, gathered_notices, noise_notices
from harmonium.inference.criteria import akaike_weights, criteria
from harmonium.inference.diagnostics import proportion_notices
from harmonium.inference.significance import pairwise_test
from harmonium.learning.likelihood import Likelihood
from harmonium.learning.model import Model
from harmonium.names import canonical, positions, quoted, repeated
from harmonium.running import Runner
from harmonium.tableaux import MOST_FACTORS, Tableaux

MOST_MODELS = 100


class ComparedSchema(Schema):
    """A `model` to fit, or a `grammar` to score as it is."""

    name = Text(required=True, metadata=doc("Its label in the answer."))
    model = model_field()
    grammar = grammar_field()
    n_parameters = Integer(
        validate=between(0, 10**9),
        metadata=doc("For a grammar: how many of its parameters were fitted to these data."),
    )

    @post_load
    def _entry(self, members: Json, **_: Any) -> Entry:
        if ("model" in members) == ("grammar" in members):
            raise invalid("Give either a `model` to fit or a `grammar` to score.")
        if "model" in members and "n_parameters" in members:
            raise invalid(
                "A model's parameters are counted when it is fitted. Leave this out.", "n_parameters"
            )
        return Entry(members["name"], members.get("model") or members["grammar"], members.get("n_parameters"))


class CompareRequestSchema(Schema):
    """Observed tableaux, and rival accounts of them."""

    data = data_field("The tableaux, with frequencies.")
    models = Items(
        fields.Nested(ComparedSchema),
        required=True,
        validate=length(1, MOST_MODELS),
        metadata=doc("The rivals."),
    )
    test_data = data_field("Other observations, scored but never fitted.", required=False)
    folds = folds_field("Asks for cross-validation with this many folds, the same for every model.")
    fold_by = cases_field("What is held out whole")
    baseline_by = Names(
        MOST_FACTORS, metadata=doc("Factors that the perfect model reads; by default, those the models do.")
    )
    tests = Flag(load_default=True, metadata=doc("Whether each pair of models is tested."))
    lapse = lapse_field()
    seed = seed_field("For folds, restarts and simulation.")

    @validates_schema
    def _coherent(self, members: Json, **_: Any) -> None:
        if (name := repeated(entry.name for entry in members["models"])) is not None:
            raise invalid(f"{quoted([name])} comes twice. Give each model its own name.", "models")
        if "folds" not in members and members["fold_by"] != self.fields["fold_by"].load_default:
            raise invalid("Give the number of `folds` too.", "fold_by")


class ComparedModelSchema(StandingSchema):
    """How one model fared. With an `error`, all but its name and framework are null."""

    name = Text(required=True, metadata=doc("As in the request."))
    framework = Text(required=True, metadata=doc("As in the request."))
    grammar = grammar_field("Fitted to all the data, or as supplied.", required=True, allow_none=True)
    method = choice(
        "exact", "simulated", required=True, allow_none=True, metadata=doc("Of its probabilities.")
    )
    n_parameters_nominal = count("How many parameters were free to vary.")
    delta_aic = figure("Its AIC above the lowest.")
    akaike_weight = figure("Its share of exp(−AIC/2) among the models that have an AIC.")
    test_log_likelihood = figure("Of `test_data`.")
    test_log_likelihood_standard_error = figure("Its simulation error; null when exact.")
    cv_log_likelihood = figure("The sum over the folds of what was held out; null for a supplied grammar.")
    cv_log_likelihood_standard_error = figure("Its simulation error; null when exact.")


class BaselineSchema(CriteriaSchema):
    """The perfect model, which matches the observed rates in each group of like tableaux."""

    log_likelihood = Number(required=True, metadata=doc("No grammar can do better."))
    n_parameters = Integer(
        required=True, metadata=doc("One less than it has forms, for each observed group.")
    )


class CompareAnswerSchema(SummarisedSchema):
    """The models side by side."""

    models = Items(fields.Nested(ComparedModelSchema), required=True, metadata=doc("In the request's order."))
    baseline = fields.Nested(BaselineSchema, required=True, metadata=doc("The perfect model."))
    n_observations = observations_field()
    tests = Items(
        fields.Nested(SignificanceSchema), required=True, metadata=doc("For each pair of models with an AIC.")
    )


def _run(request: Json, runner: Runner) -> Json:
    data, entries, seed = observed_data(request), request["models"], request["seed"]
    test_data = observed_data(request, "test_data") if "test_data" in request else None
    lapse = resolved_lapse(request, [entry.template for entry in entries])
    for position, entry in enumerate(entries):
        _check_names(entry, position, data, test_data)
    for factor in request.get("baseline_by", ()):
        with within("baseline_by"):
            data.levels(factor)
    folds = requested_folds(request) if "folds" in request else None
    results = evaluate(entries, data, lapse, seed, runner, test_data, folds)

    used = dict.fromkeys(factor for result in results if result.grammar for factor in result.grammar.factors)
    factors, n = request.get("baseline_by", tuple(used)), float(data.counts.sum())
    best, k = baseline(data, factors, lapse)
    whole = Likelihood(data, lapse)
    rivals = [rival for result in results if request["tests"] and (rival := result.rival(whole))]
    weights = akaike_weights([result.criteria.aic for result in results])
    answer = {
        "models": [_dump_result(result, *shares) for result, shares in zip(results, weights, strict=True)],
        "baseline": {"log_likelihood": best, "n_parameters": k, **vars(criteria(best, k, n))},
        "n_observations": n,
        "tests": [vars(pairwise_test(*pair, whole)) for pair in combinations(rivals, 2)],
        "warnings": proportion_notices(data)
        + _absence_notices(results, test_data)
        + gathered_notices(results)
        + noise_notices(combinations(results, 2)),
        "settings": {
            "models": [result.fit and dump_model(result.fit.model) for result in results],
            "lapse": lapse,
            "weighting": data.weighting,
            "baseline_by": factors,
            **({"folds": request["folds"], "fold_by": request["fold_by"]} if folds else {}),
        },
        "seed": seed,
    }
    return answer | {"summary": comparison_summary(answer)}


def _check_names(entry: Entry, position: int, data: Tableaux, test_data: Tableaux | None) -> None:
    """A misspelt constraint is a fault in the request, found before any work. It is no model's `error`."""
    grammar = entry.template
    if isinstance(entry.subject, Model):
        with within("models", position, "model"):
            model = Model.bound_to(entry.subject, data)
            grammar = model.template
            if isinstance(grammar, ContinuousGrammar) and grammar.parameter_names == grammar.constraints:
                model.restraints(grammar)
    elif grammar.constraints:
        with within("models", position, "grammar"):
            Grammar.check(grammar, data)
    if test_data is not None and grammar.constraints:
        with within("test_data"):
            Grammar.check(grammar, test_data)


def _absence_notices(results: Sequence[Result], test_data: Tableaux | None) -> tuple[Notice, ...]:
    if test_data is None:
        return ()
    present = positions(test_data.constraints)
    used = dict.fromkeys(name for result in results if result.grammar for name in result.grammar.constraints)
    absent = [name for name in used if canonical(name) not in present]
    message = f"The test data lack {quoted(absent)}, which therefore count as never violated there."
    return (Notice("absent_constraints", message),) if absent else ()


def _dump_result(result: Result, delta_aic: float | None, akaike_weight: float | None) -> Json:
    return {
        "name": result.entry.name,
        "framework": result.entry.template.framework,
        "grammar": result.grammar and dump_grammar(result.grammar),
        "method": result.score and result.score.probabilities.method,
        **dump_standing(result),
        "n_parameters_nominal": result.fit and result.fit.estimates.n_nominal,
        "delta_aic": delta_aic,
        "akaike_weight": akaike_weight,
        "test_log_likelihood": result.test.log_likelihood,
        "test_log_likelihood_standard_error": result.test.standard_error,
        "cv_log_likelihood": result.cross_validated.log_likelihood,
        "cv_log_likelihood_standard_error": result.cross_validated.standard_error,
    }


def _seconds(request: Json) -> float:
    data, entries = request["data"], request["models"]
    scored = [request[member] for member in ("data", "test_data") if member in request]
    # Whether two models nest is found by predicting with both.
    checks = 1 + request["tests"] * (len(entries) - 1)
    return float(
        sum(
            checks * sum(map(entry.template.seconds, scored))
            + (
                fitting_seconds(entry.subject, data, refits=request.get("folds", 0))
                if isinstance(entry.subject, Model)
                else 0
            )
            for entry in entries
        )
    )


OPERATION = Operation(
    name="compare",
    summary="Compare models and grammars on the same data",
    description="Fits or scores each rival, and gives information criteria, the perfect model, tests of each "
    "pair and, on request, scores on held-out data.",
    request=CompareRequestSchema,
    answer=CompareAnswerSchema,
    run=_run,
    seconds=_seconds,
    example=lambda: {
        "data": tagalog(),
        "models": [
            {"name": "MaxEnt", "model": {"framework": "maxent"}},
            {"name": "Stochastic OT", "model": {"framework": "stochastic_ot"}},
        ],
    },
    csv=comparison_csv,
)
