"""Predictions, as answers show them."""

from collections.abc import Sequence

import numpy as np
from marshmallow import fields

from harmonium.api.fields import ByName, Items, Number, Schema, Text, doc
from harmonium.api.records import Records, nest, records
from harmonium.frameworks.grammar import Grammar
from harmonium.inference.scores import Score
from harmonium.tableaux import Tableaux


class CandidatePredictionSchema(Schema):
    """One candidate's chance of winning, beside what was observed."""

    output = Text(required=True, metadata=doc("The candidate's label."))
    probability = Number(required=True, metadata=doc("p itself, with no lapse."))
    standard_error = Number(metadata=doc("The simulation error of the probability, when simulated."))
    harmony = Number(metadata=doc("Σ weight · violations before noise, in weighted frameworks."))
    frequency = Number(metadata=doc("The count after any weighting, when the data have observations."))
    observed = Number(metadata=doc("Its share of the tableau's frequency, when that is above 0."))
    outcome = Text(metadata=doc("As in the data."))
    overt = Text(metadata=doc("As in the data."))
    form_probability = Number(metadata=doc("With hidden structure: the probability of the whole form."))
    lower = Number(
        metadata=doc("With `intervals`: a limit on its form's probability, unless it would mislead.")
    )
    upper = Number(metadata=doc("With `intervals`: the other limit."))
    residual = Number(metadata=doc("With `residuals`: its form's (observed − expected) / √variance."))


class PredictionSchema(Schema):
    """The predictions for one tableau."""

    input = Text(required=True, metadata=doc("The input's label."))
    factors = ByName(Text(), metadata=doc("As in the data."))
    candidates = Items(
        fields.Nested(CandidatePredictionSchema), required=True, metadata=doc("In the data's order.")
    )


def predictions_field(*, required: bool) -> Items:
    return Items(fields.Nested(PredictionSchema), required=required, metadata=doc("In the data's order."))


def dump_predictions(
    grammar: Grammar, data: Tableaux, score: Score, **columns: Sequence[float | None]
) -> Records:
    """`columns` are further values for each candidate."""
    rows = score.pool.rows
    p = score.probabilities.p[rows]
    found = {"probability": p}
    if (errors := score.probabilities.standard_errors) is not None:
        found["standard_error"] = errors[rows]
    if (harmonies := grammar.harmonies(score.pool.problems)) is not None:
        found["harmony"] = harmonies[rows]
    if data.counts.any():
        totals = data.totals(data.counts)[data.owners]
        found |= {"frequency": data.counts, "observed": data.counts / np.where(totals > 0, totals, 1)}
        if not totals.all():
            found["observed"] = found["observed"].astype(object)
            found["observed"][totals == 0] = None
    if data.overt is not None:
        found["form_probability"] = data.by_form(p)[data.forms]
    numbers = {name: values.tolist() for name, values in found.items()}
    return nest(
        data, records(output=data.outputs, **numbers, overt=data.overt, outcome=data.outcomes, **columns)
    )
