"""Members that the statistical operations share."""

from contextlib import suppress
from dataclasses import asdict
from typing import Any, get_args

from harmonium.api.common import AnswerSchema, data_field, figure, lapse_field, resolved_lapse, seed_field
from harmonium.api.fields import Flag, Integer, Json, Number, Schema, Text, between, choice, doc
from harmonium.api.frameworks import dump_model, model_field
from harmonium.errors import Refusal, within
from harmonium.inference.comparison import Result
from harmonium.inference.fitting import require_observations
from harmonium.inference.resampling import TOKENS, Cases, Folds
from harmonium.inference.significance import Kind
from harmonium.learning.model import Model
from harmonium.tableaux import Tableaux

MOST_FOLDS = 2_000
# Standard errors and diagnostics, as a share of the learner's own time.
DIAGNOSTICS = 0.3
# Seconds a candidate, before each fit and each refit.
POOLING, RECOUNTING = 5e-7, 5e-8


def count(description: str) -> Integer:
    return Integer(required=True, allow_none=True, metadata=doc(description))


def remark(description: str) -> Text:
    return Text(required=True, allow_none=True, metadata=doc(description))


def observations_field() -> Number:
    return Number(required=True, metadata=doc("n: the sum of the frequencies, after any weighting."))


def cases_field(description: str) -> Text:
    return Text(
        load_default=TOKENS,
        metadata=doc(f"{description}: `tokens`, `tableaux`, or the name of a factor such as `participant`."),
    )


def folds_field(description: str, **kwargs: Any) -> Integer:
    return Integer(validate=between(2, MOST_FOLDS), metadata=doc(description), **kwargs)


class ModelRequestSchema(Schema):
    """Observed tableaux, and one model."""

    data = data_field("The tableaux, with frequencies.")
    model = model_field(required=True)
    lapse = lapse_field()
    seed = seed_field()


class SummarisedSchema(AnswerSchema):
    """An answer that can be read as it is."""

    summary = Text(required=True, metadata=doc("The answer as plain text for people, with its warnings."))


class CriteriaSchema(Schema):
    """Information criteria for k parameters and n observations. Lower is better."""

    aic = figure("2k − 2 · log likelihood.")
    aicc = figure("AIC + 2k(k + 1)/(n − k − 1); null when n ≤ k + 1.")
    bic = figure("k · ln n − 2 · log likelihood.")


class StandingSchema(CriteriaSchema):
    """How well one model fits. With an `error`, the rest is null."""

    log_likelihood = figure("Of the data; null if it is not finite.")
    log_likelihood_standard_error = figure("Its simulation error; null when exact.")
    n_parameters = count("How many parameters the data identify; for a supplied grammar, as given.")
    converged = Flag(required=True, allow_none=True, metadata=doc("null for a supplied grammar."))
    error = remark("Why the model could not be fitted; null if it could.")


class SignificanceSchema(Schema):
    """A test of one model against another."""

    test = choice(*get_args(Kind), required=True, metadata=doc("`likelihood_ratio` only if they nest."))
    statistic = figure("Twice the gain in log likelihood; or Vuong's z, positive in favour of `first`.")
    degrees_of_freedom = count("The further parameters that the data identify; null for `vuong`.")
    p_value = figure("null where it would mislead, and `note` then says why.")
    note = remark("What to know of this test.")
    first = Text(required=True, metadata=doc("A model's name; the smaller model, if they nest."))
    second = Text(required=True, metadata=doc("The other model's name."))
    better = remark("The model that the test favours, if p is below 0.05.")


def dump_standing(result: Result) -> Json:
    return {
        "log_likelihood": result.score and result.score.log_likelihood,
        "log_likelihood_standard_error": result.score and result.score.standard_error,
        "n_parameters": result.n_parameters,
        **asdict(result.criteria),
        "converged": result.fit and result.fit.learned.converged,
        "error": result.error,
    }


def observed_data(request: Json, member: str = "data") -> Tableaux:
    data: Tableaux = request[member]
    with within(member):
        require_observations(data)
    return data


def model_and_lapse(request: Json) -> tuple[Model, float]:
    return request["model"], resolved_lapse(request, [request["model"].template])


def model_settings(request: Json, model: Model, lapse: float, *members: str) -> Json:
    """The `settings` of an answer about one model, which is bound to the data."""
    shared = {"model": dump_model(model), "lapse": lapse, "weighting": request["data"].weighting}
    return shared | {member: request[member] for member in members}


def requested_folds(request: Json) -> Folds:
    with within("data" if request["fold_by"] == TOKENS else "fold_by"):
        cases = Cases.of(request["data"], request["fold_by"])
    with within("data"):
        return Folds.of(cases, request["folds"], request["seed"])


def fitting_seconds(model: Model, data: Tableaux, fits: float = 1, refits: float = 0) -> float:
    """Roughly how long so many full fits take, and so many more without diagnostics."""
    problems = data
    if fits + refits > 1:  # then it pays to know how many distinct problems there are
        with suppress(Refusal):
            problems = model.bound_to(data).template.pooled(data).problems
    unpooled = fits * POOLING * len(data.outputs) + refits * RECOUNTING * len(data.outputs)
    return model.learner.seconds(model, problems) * (fits * (1 + DIAGNOSTICS) + refits) + unpooled


def successful(result: Result) -> Model:
    """The bound model of a fit on which the rest of an answer depends."""
    if result.fit is None:
        raise Refusal(str(result.error), "model")
    return result.fit.model
