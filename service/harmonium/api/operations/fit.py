"""The fit operation."""

from collections.abc import Sequence

import numpy as np
from marshmallow import fields

from harmonium.api.common import ScoredSchema, dump_score
from harmonium.api.csv_answers import predictions_csv
from harmonium.api.estimates import EstimatesSchema, IntervalsSchema, dump_covariance, dump_estimates
from harmonium.api.examples import tagalog
from harmonium.api.fields import Flag, Json, doc
from harmonium.api.frameworks import dump_grammar, grammar_field
from harmonium.api.operation import Operation
from harmonium.api.predictions import dump_predictions, predictions_field
from harmonium.api.problems import invalid
from harmonium.api.reports import LearnerReportSchema
from harmonium.api.statistics import (
    CriteriaSchema,
    ModelRequestSchema,
    SummarisedSchema,
    fitting_seconds,
    model_and_lapse,
    model_settings,
    observations_field,
    observed_data,
)
from harmonium.api.summaries import fit_summary
from harmonium.api.varying import VaryingReportSchema
from harmonium.arrays import Floats
from harmonium.errors import within
from harmonium.inference.diagnostics import deviance, proportion_notices, residuals
from harmonium.inference.fitting import Fit, fit
from harmonium.inference.intervals import Intervals, intervals
from harmonium.running import Runner


class FitRequestSchema(ModelRequestSchema):
    """Observed tableaux, and the model to fit to them."""

    predictions = Flag(load_default=True, metadata=doc("Whether the answer includes the predictions."))
    residuals = Flag(load_default=False, metadata=doc("Whether the predictions include residuals."))
    covariance = Flag(load_default=False, metadata=doc("Whether the answer includes the covariance."))
    intervals = fields.Nested(IntervalsSchema, metadata=doc("Asks for confidence intervals."))


class FitAnswerSchema(
    ScoredSchema, CriteriaSchema, EstimatesSchema, LearnerReportSchema, VaryingReportSchema, SummarisedSchema
):
    """A fitted grammar, and how well it fits."""

    grammar = grammar_field("Ready for `predict`, `simulate` and `compare`.", required=True)
    n_observations = observations_field()
    converged = Flag(required=True, metadata=doc("Whether the search reached an optimum."))
    predictions = predictions_field(required=False)


def _run(request: Json, runner: Runner) -> Json:
    if request["residuals"] and not request["predictions"]:
        raise invalid("Residuals come with the predictions. Set `predictions` to true.", "residuals")
    data, seed = observed_data(request), request["seed"]
    model, lapse = model_and_lapse(request)
    with within("model"):
        fitted = fit(data, model, lapse, seed, runner)
    grammar, k, n = fitted.learned.grammar, fitted.estimates.n_identified, float(data.counts.sum())
    settings, limits = model_settings(request, fitted.model, lapse), None
    if plan := request.get("intervals"):
        settings["intervals"] = vars(plan)
        with within("intervals"):
            limits = intervals(fitted, data, plan, lapse, seed, runner, predictions=request["predictions"])
    misfit = deviance(grammar, data, fitted.score, lapse)
    answer = {
        "grammar": dump_grammar(grammar),
        **dump_score(fitted.score),
        "n_observations": n,
        **vars(fitted.criteria),
        "converged": fitted.learned.converged,
        **dump_estimates(fitted.estimates, limits),
        "deviance": misfit and misfit.total,
        "degrees_of_freedom": misfit and max(misfit.n_saturated - k, 0),
        "worst_tableaux": misfit.worst if misfit else (),
        **fitted.learned.report,
        "warnings": proportion_notices(data) + fitted.notices + (limits.notices if limits else ()),
        "settings": settings,
        "seed": seed,
    }
    if request["covariance"]:
        answer["covariance"] = dump_covariance(fitted.estimates)
    answer["summary"] = fit_summary(answer)
    if request["predictions"]:
        columns = _further_columns(request, fitted, limits, lapse)
        answer["predictions"] = dump_predictions(grammar, data, fitted.score, **columns)
    return answer


def _further_columns(
    request: Json, fitted: Fit, limits: Intervals | None, lapse: float
) -> dict[str, Sequence[float | None]]:
    columns: dict[str, Floats] = {}
    if request["residuals"]:
        columns["residual"] = residuals(request["data"], fitted.score, lapse)
    if limits is not None and limits.probabilities is not None:
        pool = fitted.score.pool
        columns["lower"], columns["upper"] = limits.probabilities[pool.problems.forms[pool.rows]].T
    return {
        name: np.where(np.isfinite(column), column, np.array(None)).tolist()
        for name, column in columns.items()
    }


def _seconds(request: Json) -> float:
    model, data, refits = request["model"], request["data"], 0
    if plan := request.get("intervals"):
        # A parameter's profile takes about eight short climbs, as long as two fits.
        refits = {"wald": 0, "profile": 2 * len(data.constraints), "bootstrap": plan.resamples}[plan.method]
    return fitting_seconds(model, data, refits=refits)


OPERATION = Operation(
    name="fit",
    summary="Fit a grammar to observed frequencies",
    description="Finds the grammar of a framework that best accounts for the data, with standard errors, "
    "diagnostics and, on request, confidence intervals.",
    request=FitRequestSchema,
    answer=FitAnswerSchema,
    run=_run,
    seconds=_seconds,
    example=lambda: {"data": tagalog(), "model": {"framework": "maxent"}},
    csv=predictions_csv,
)
