"""The tune operation."""

from typing import Any

from marshmallow import fields, validates_schema

from harmonium.api.common import figure
from harmonium.api.csv_answers import table_csv
from harmonium.api.examples import tagalog
from harmonium.api.fields import Items, Json, Number, Schema, doc, length, positive
from harmonium.api.frameworks import dump_grammar, dump_model, grammar_field, model_field
from harmonium.api.operation import Operation
from harmonium.api.problems import invalid
from harmonium.api.statistics import (
    ModelRequestSchema,
    SummarisedSchema,
    cases_field,
    fitting_seconds,
    folds_field,
    model_and_lapse,
    model_settings,
    observations_field,
    observed_data,
    requested_folds,
)
from harmonium.api.summaries import tuning_summary
from harmonium.inference.diagnostics import proportion_notices
from harmonium.inference.tuning import tune
from harmonium.running import Runner

MOST_VALUES = 100


def _grid_field(description: str) -> Items:
    return Items(Number(validate=positive()), validate=length(1, MOST_VALUES), metadata=doc(description))


class TuneRequestSchema(ModelRequestSchema):
    """Observed tableaux, a model, and the settings to try for it."""

    sigma = _grid_field("Values for the prior's σ, each for all the parameters.")
    temperature = _grid_field("MaxEnt temperatures at which to predict, with the weights as fitted.")
    folds = folds_field("How many folds; the same ones serve every setting.", load_default=5)
    fold_by = cases_field("What is held out whole")

    @validates_schema
    def _some_grid(self, members: Json, **_: Any) -> None:
        if not members.keys() & {"sigma", "temperature"}:
            raise invalid("Give values to try for `sigma`, `temperature` or both.")


class GridPointSchema(Schema):
    """One setting, and how well it predicts what was held out."""

    sigma = figure("null if it was not varied.")
    temperature = figure("null if it was not varied.")
    cv_log_likelihood = figure("The sum over the folds; null if a fold failed.")
    cv_log_likelihood_standard_error = figure("Its simulation error; null when exact.")


class TuneAnswerSchema(SummarisedSchema):
    """The setting that predicts best."""

    grid = Items(fields.Nested(GridPointSchema), required=True, metadata=doc("By σ, then by temperature."))
    best = fields.Nested(GridPointSchema, required=True, metadata=doc("The highest of them."))
    model = model_field("With the best σ, ready for `fit`.", required=True)
    grammar = grammar_field("That model's fit to all the data, at the best temperature.", required=True)
    n_observations = observations_field()


def _run(request: Json, runner: Runner) -> Json:
    data, (model, lapse) = observed_data(request), model_and_lapse(request)
    grids = request.get("sigma", ()), request.get("temperature", ())
    tuned = tune(model, data, *grids, requested_folds(request), lapse, request["seed"], runner)
    grid = [
        {
            "sigma": point.sigma,
            "temperature": point.temperature,
            "cv_log_likelihood": point.held_out.log_likelihood,
            "cv_log_likelihood_standard_error": point.held_out.standard_error,
        }
        for point in tuned.grid
    ]
    answer = {
        "grid": grid,
        "best": grid[tuned.best],
        "model": dump_model(tuned.model),
        "grammar": dump_grammar(tuned.grammar),
        "n_observations": data.counts.sum(),
        "warnings": proportion_notices(data) + tuned.notices,
        "settings": model_settings(request, model.bound_to(data), lapse, "folds", "fold_by"),
        "seed": request["seed"],
    }
    return answer | {"summary": tuning_summary(answer)}


def _seconds(request: Json) -> float:
    model, data = request["model"], request["data"]
    refits = request["folds"] * len(request.get("sigma", [None]))
    scoring = refits * len(request.get("temperature", ())) * (2e-4 + model.template.seconds(data))
    return fitting_seconds(model, data, refits=refits) + float(scoring)


OPERATION = Operation(
    name="tune",
    summary="Choose the prior's σ or a temperature by cross-validation",
    description="Cross-validates a model over a grid, on the same folds, and fits it at the best point.",
    request=TuneRequestSchema,
    answer=TuneAnswerSchema,
    run=_run,
    seconds=_seconds,
    example=lambda: {"data": tagalog(), "model": {"framework": "maxent"}, "sigma": [0.3, 1, 3, 10, 30]},
    csv=lambda answer: table_csv(answer["grid"]),
)
