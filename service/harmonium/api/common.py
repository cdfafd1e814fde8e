"""Members that several requests and answers share."""

from collections.abc import Iterable
from typing import Any

from marshmallow import fields

from harmonium.api.data import DataField
from harmonium.api.fields import (
    LARGEST_SEED,
    Integer,
    Items,
    Json,
    Number,
    Schema,
    Text,
    between,
    choice,
    doc,
)
from harmonium.frameworks.grammar import Grammar
from harmonium.inference.fitting import default_lapse
from harmonium.inference.scores import Score

# Fixed, so that an analysis repeats unless the caller asks otherwise.
DEFAULT_SEED = 1


def data_field(description: str = "The tableaux.", *, required: bool = True) -> DataField:
    return DataField(required=required, metadata=doc(description))


def seed_field(description: str = "For restarts and simulation.", default: Any = DEFAULT_SEED) -> Integer:
    return Integer(load_default=default, validate=between(0, LARGEST_SEED), metadata=doc(description))


def lapse_field() -> Number:
    return Number(
        validate=between(0, 0.99),
        metadata=doc("The chance of a random response: by default 0 for MaxEnt alone, otherwise 2e-5."),
    )


def resolved_lapse(request: Json, grammars: Iterable[Grammar]) -> float:
    lapse: float = request.get("lapse", default_lapse(grammars))
    return lapse


def figure(description: str) -> Number:
    """A number in an answer that is always present, and null where it has no meaning."""
    return Number(required=True, allow_none=True, metadata=doc(description))


class NoticeSchema(Schema):
    """Something to know before using the numbers."""

    code = Text(required=True, metadata=doc("A stable name for the kind of warning."))
    message = Text(required=True, metadata=doc("The warning in plain words."))


class AnswerSchema(Schema):
    """What every JSON answer has."""

    warnings = Items(fields.Nested(NoticeSchema), required=True, metadata=doc("Empty when all is well."))
    settings = fields.Dict(required=True, metadata=doc("The request's settings, with defaults filled in."))
    version = Text(required=True, metadata=doc("The service's version."))
    seed = Integer(metadata=doc("The seed used, in operations where chance can play a part."))


class ScoredSchema(Schema):
    """A log likelihood, and how it was computed."""

    method = choice("exact", "simulated", required=True, metadata=doc("`exact` is within 1e-6 of p."))
    log_likelihood = figure("Σ frequency · ln((1 − lapse)p + lapse/n); null without frequencies.")
    log_likelihood_standard_error = figure("The simulation error of the log likelihood; null when exact.")


def dump_score(score: Score) -> Json:
    return {
        "method": score.probabilities.method,
        "log_likelihood": score.log_likelihood,
        "log_likelihood_standard_error": score.standard_error,
    }
