"""The predict operation."""

from harmonium.api.common import (
    AnswerSchema,
    ScoredSchema,
    data_field,
    dump_score,
    lapse_field,
    resolved_lapse,
    seed_field,
)
from harmonium.api.csv_answers import predictions_csv
from harmonium.api.examples import tagalog, tagalog_grammar
from harmonium.api.fields import Json, Number, Schema, between, doc
from harmonium.api.frameworks import dump_grammar, grammar_field
from harmonium.api.operation import Operation
from harmonium.api.predictions import dump_predictions, predictions_field
from harmonium.errors import within
from harmonium.frameworks.grammar import DEFAULT_STANDARD_ERROR
from harmonium.inference.scores import score
from harmonium.running import Runner


class PredictRequestSchema(Schema):
    """Tableaux, and the grammar that evaluates them."""

    data = data_field()
    grammar = grammar_field(required=True)
    lapse = lapse_field()
    standard_error = Number(
        load_default=DEFAULT_STANDARD_ERROR,
        validate=between(1e-5, 0.1),
        metadata=doc("The precision to reach, where probabilities must be simulated."),
    )
    seed = seed_field("For simulation.")


class PredictAnswerSchema(ScoredSchema, AnswerSchema):
    """Each candidate's probability."""

    predictions = predictions_field(required=True)


def _run(request: Json, runner: Runner) -> Json:
    data, grammar = request["data"], request["grammar"]
    lapse = resolved_lapse(request, [grammar])
    with within("grammar"):
        scored = score(grammar, data, lapse, request["seed"], request["standard_error"])
    return {
        "predictions": dump_predictions(grammar, data, scored),
        **dump_score(scored),
        "warnings": scored.notices,
        "settings": {
            "grammar": dump_grammar(grammar),
            "lapse": lapse,
            "standard_error": request["standard_error"],
            "weighting": data.weighting,
        },
        "seed": request["seed"],
    }


def _seconds(request: Json) -> float:
    effort = max(1, DEFAULT_STANDARD_ERROR / request["standard_error"]) ** 2
    seconds: float = request["grammar"].seconds(request["data"]) * effort
    return seconds


OPERATION = Operation(
    name="predict",
    summary="Probabilities of candidates under a grammar",
    description="Gives each candidate's probability and, if the data have frequencies, their log likelihood.",
    request=PredictRequestSchema,
    answer=PredictAnswerSchema,
    run=_run,
    seconds=_seconds,
    example=lambda: {"data": tagalog(), "grammar": tagalog_grammar()},
    csv=predictions_csv,
    per_trial=True,
)
