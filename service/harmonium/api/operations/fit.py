"""The fit operation."""

from typing import get_args

from marshmallow import fields

from harmonium.api.common import (
    AnswerSchema,
    ScoredSchema,
    data_field,
    dump_score,
    figure,
    lapse_field,
    resolved_lapse,
    seed_field,
)
from harmonium.api.examples import tagalog
from harmonium.api.fields import Flag, Integer, Items, Json, Number, Schema, Text, choice, doc
from harmonium.api.frameworks import dump_grammar, dump_model, grammar_field, model_field
from harmonium.api.operation import Operation
from harmonium.api.predictions import dump_predictions, predictions_field
from harmonium.errors import within
from harmonium.inference.fitting import fit, require_observations
from harmonium.inference.parameters import Status
from harmonium.running import Runner


class FitRequestSchema(Schema):
    """Observed tableaux, and the model to fit to them."""

    data = data_field("The tableaux, with frequencies.")
    model = model_field(required=True)
    lapse = lapse_field()
    predictions = Flag(load_default=True, metadata=doc("Whether the answer includes the predictions."))
    seed = seed_field()


class ParameterSchema(Schema):
    """One weight, ranking value or probability."""

    name = Text(required=True, metadata=doc("Its constraint, or its factor and level."))
    estimate = Number(required=True, metadata=doc("The fitted value."))
    standard_error = figure("null where it would mislead.")
    status = choice(*get_args(Status), required=True, metadata=doc("What holds it at its value."))


class FitAnswerSchema(ScoredSchema, AnswerSchema):
    """A fitted grammar, and how well it fits."""

    grammar = grammar_field("Ready for `predict`, `simulate` and `compare`.", required=True)
    n_parameters = Integer(required=True, metadata=doc("How many parameters the data identify."))
    n_parameters_nominal = Integer(required=True, metadata=doc("How many were free to vary."))
    n_observations = Number(required=True, metadata=doc("The sum of the frequencies."))
    converged = Flag(required=True, metadata=doc("Whether the search reached an optimum."))
    parameters = Items(fields.Nested(ParameterSchema), required=True, metadata=doc("In the data's order."))
    predictions = predictions_field(required=False)


def _run(request: Json, runner: Runner) -> Json:
    data, model = request["data"], request["model"]
    lapse = resolved_lapse(request, [model.template])
    with within("data"):
        require_observations(data)
    with within("model"):
        fitted = fit(data, model, lapse, request["seed"], runner)
    grammar = fitted.learned.grammar
    answer = {
        "grammar": dump_grammar(grammar),
        **dump_score(fitted.score),
        "n_parameters": fitted.estimates.n_identified,
        "n_parameters_nominal": fitted.estimates.n_nominal,
        "n_observations": data.counts.sum(),
        "converged": fitted.learned.converged,
        "parameters": fitted.estimates.parameters,
        **fitted.learned.report,
        "warnings": fitted.notices,
        "settings": {"model": dump_model(fitted.model), "lapse": lapse, "weighting": data.weighting},
        "seed": request["seed"],
    }
    if request["predictions"]:
        answer["predictions"] = dump_predictions(grammar, data, fitted.score)
    return answer


OPERATION = Operation(
    name="fit",
    summary="Fit a grammar to observed frequencies",
    description="Finds the grammar of a framework that best accounts for the data.",
    request=FitRequestSchema,
    answer=FitAnswerSchema,
    run=_run,
    seconds=lambda request: request["model"].learner.seconds(request["model"], request["data"]),
    example=lambda: {"data": tagalog(), "model": {"framework": "maxent"}},
)
