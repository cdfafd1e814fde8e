"""The select operation."""

from itertools import pairwise
from typing import get_args

from marshmallow import fields

from harmonium.api.csv_answers import table_csv
from harmonium.api.examples import tagalog
from harmonium.api.fields import Items, Json, Names, Text, choice, doc
from harmonium.api.frameworks import dump_grammar, dump_model, grammar_field, model_field
from harmonium.api.operation import Operation
from harmonium.api.statistics import (
    ModelRequestSchema,
    StandingSchema,
    SummarisedSchema,
    dump_standing,
    fitting_seconds,
    model_and_lapse,
    model_settings,
    observations_field,
    observed_data,
    remark,
    successful,
)
from harmonium.api.summaries import selection_summary
from harmonium.errors import Refusal, within
from harmonium.inference.comparison import noise_notices
from harmonium.inference.diagnostics import proportion_notices
from harmonium.inference.selection import Action, Criterion, Direction, constraints_of, stepwise
from harmonium.running import Runner


class SelectRequestSchema(ModelRequestSchema):
    """Observed tableaux, and the model among whose constraints to choose."""

    direction = choice(
        *get_args(Direction),
        metadata=doc("`backward` drops from all, `forward` adds to the fewest, `both` may add back."),
    )
    criterion = choice(*get_args(Criterion), metadata=doc("What each step must lower."))
    keep = Names(load_default=(), metadata=doc("Constraints that every model has."))


class SelectionStepSchema(StandingSchema):
    """One change, and the fit after it."""

    action = choice(*get_args(Action), required=True, metadata=doc("What was done."))
    constraint = remark("To which constraint; null at the start.")
    constraints = Items(Text(), required=True, metadata=doc("The model's constraints after this step."))


class SelectAnswerSchema(SummarisedSchema):
    """The constraints chosen, and the way to them."""

    constraints = Items(Text(), required=True, metadata=doc("Those chosen, in the data's order."))
    model = model_field("With those constraints, ready for `fit`.", required=True)
    grammar = grammar_field("Its fit to the data.", required=True)
    steps = Items(fields.Nested(SelectionStepSchema), required=True, metadata=doc("The last is the choice."))
    n_observations = observations_field()


def _run(request: Json, runner: Runner) -> Json:
    data, (model, lapse) = observed_data(request), model_and_lapse(request)
    with within("model"):
        names = constraints_of(model, data)
    plan = request["direction"], request["criterion"], request["keep"]
    steps = list(stepwise(model, names, data, *plan, lapse, request["seed"], runner))
    results = [step.result for step in steps]
    chosen = successful(results[-1])
    if getattr(results[-1].criteria, request["criterion"]) is None:
        raise Refusal(
            f"No model has a finite {request['criterion']}. Raise `lapse` if observed forms are impossible; "
            "`aicc` needs more observations than parameters, and varying weights have no `bic`."
        )
    answer = {
        "constraints": chosen.constraints,
        "model": dump_model(chosen),
        "grammar": results[-1].grammar and dump_grammar(results[-1].grammar),
        "steps": [
            {
                "action": s.action,
                "constraint": s.constraint,
                "constraints": s.members,
                **dump_standing(s.result),
            }
            for s in steps
        ],
        "n_observations": data.counts.sum(),
        "warnings": proportion_notices(data) + results[-1].notices + noise_notices(pairwise(results)),
        "settings": model_settings(request, model.bound_to(data), lapse, "direction", "criterion", "keep"),
        "seed": request["seed"],
    }
    return answer | {"summary": selection_summary(answer)}


def _seconds(request: Json) -> float:
    """As if half the constraints were added or dropped."""
    n = len(request["model"].constraints or request["data"].constraints)
    return fitting_seconds(request["model"], request["data"], 1 + n + 0.4 * n * n)


OPERATION = Operation(
    name="select",
    summary="Select constraints stepwise",
    description="Adds or drops one constraint at a time for as long as an information criterion falls. "
    "Tests and intervals on the same data do not allow for this choice.",
    request=SelectRequestSchema,
    answer=SelectAnswerSchema,
    run=_run,
    seconds=_seconds,
    example=lambda: {"data": tagalog(), "model": {"framework": "maxent"}},
    csv=lambda answer: table_csv([row | {"constraints": len(row["constraints"])} for row in answer["steps"]]),
)
