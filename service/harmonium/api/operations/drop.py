"""The drop operation."""

from marshmallow import fields

from harmonium.api.common import figure
from harmonium.api.csv_answers import table_csv
from harmonium.api.examples import tagalog
from harmonium.api.fields import Items, Json, Text, doc
from harmonium.api.operation import Operation
from harmonium.api.statistics import (
    ModelRequestSchema,
    SignificanceSchema,
    StandingSchema,
    SummarisedSchema,
    dump_standing,
    fitting_seconds,
    model_and_lapse,
    model_settings,
    observations_field,
    observed_data,
    successful,
)
from harmonium.api.summaries import drop_summary
from harmonium.errors import within
from harmonium.inference.comparison import Entry, evaluate, gathered_notices, noise_notices
from harmonium.inference.diagnostics import proportion_notices
from harmonium.inference.selection import constraints_of, restricted
from harmonium.inference.significance import pairwise_test
from harmonium.learning.likelihood import Likelihood
from harmonium.running import Runner


class DropRequestSchema(ModelRequestSchema):
    """Observed tableaux, and the model whose constraints are tested."""


class DroppedSchema(StandingSchema):
    """The model without one constraint."""

    constraint = Text(required=True, metadata=doc("The constraint left out."))
    delta_aic = figure("Its AIC less the full model's: above 0 if the constraint earns its place.")
    test = fields.Nested(
        SignificanceSchema, required=True, allow_none=True, metadata=doc("Against the full model.")
    )


class DropAnswerSchema(SummarisedSchema):
    """What each constraint adds to the rest."""

    full = fields.Nested(StandingSchema, required=True, metadata=doc("The model with all its constraints."))
    dropped = Items(fields.Nested(DroppedSchema), required=True, metadata=doc("In the data's order."))
    n_observations = observations_field()


def _run(request: Json, runner: Runner) -> Json:
    data, (model, lapse) = observed_data(request), model_and_lapse(request)
    with within("model"):
        names = constraints_of(model, data)
    entries = [restricted(model, f"without {name}", [n for n in names if n != name]) for name in names]
    full, *rest = evaluate([Entry("full", model), *entries], data, lapse, request["seed"], runner)
    bound, whole = successful(full), Likelihood(data, lapse)
    larger, dropped = full.rival(whole), []
    for name, result in zip(names, rest, strict=True):
        smaller, aic = result.rival(whole), result.criteria.aic
        dropped.append(
            {
                "constraint": name,
                **dump_standing(result),
                "delta_aic": None if aic is None or full.criteria.aic is None else aic - full.criteria.aic,
                "test": smaller and larger and vars(pairwise_test(smaller, larger, whole)),
            }
        )
    troubled = [result for result in rest if not (result.fit and result.fit.learned.converged)]
    answer = {
        "full": dump_standing(full),
        "dropped": dropped,
        "n_observations": whole.counts.sum(),
        "warnings": proportion_notices(data)
        + full.notices
        + gathered_notices(troubled)
        + noise_notices([(result, full) for result in rest]),
        "settings": model_settings(request, bound, lapse),
        "seed": request["seed"],
    }
    return answer | {"summary": drop_summary(answer)}


OPERATION = Operation(
    name="drop",
    summary="Test each constraint by leaving it out",
    description="Refits a model without each of its constraints in turn, and tests each fit against the "
    "full model.",
    request=DropRequestSchema,
    answer=DropAnswerSchema,
    run=_run,
    seconds=lambda request: fitting_seconds(
        request["model"],
        request["data"],
        1 + len(request["model"].constraints or request["data"].constraints),
    ),
    example=lambda: {"data": tagalog(), "model": {"framework": "maxent"}},
    csv=lambda answer: table_csv([row | {"test": None} | (row["test"] or {}) for row in answer["dropped"]]),
)
