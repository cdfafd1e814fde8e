"""Predictions, as answers show them."""

from collections.abc import Sequence

import numpy as np
from marshmallow import fields

from harmonium.api.data import add_labels, nest
from harmonium.api.fields import ByName, Items, Json, Number, Schema, Text, doc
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
) -> list[Json]:
    """`columns` are further values for each candidate."""
    rows = score.pool.rows
    p = score.probabilities.p[rows]
    candidates = [{"output": o, "probability": q} for o, q in zip(data.outputs, p.tolist(), strict=True)]
    if (errors := score.probabilities.standard_errors) is not None:
        add_labels(candidates, standard_error=errors[rows].tolist())
    if (harmonies := grammar.harmonies(score.pool.problems)) is not None:
        add_labels(candidates, harmony=harmonies[rows].tolist())
    if data.counts.any():
        totals = data.totals(data.counts)[data.owners]
        shares = (data.counts / np.where(totals > 0, totals, 1)).astype(object)
        shares[totals == 0] = None
        add_labels(candidates, frequency=data.counts.tolist(), observed=shares.tolist())
    if data.overt is not None:
        add_labels(candidates, overt=data.overt, form_probability=data.by_form(p)[data.forms].tolist())
    add_labels(candidates, outcome=data.outcomes, **columns)
    return nest(data, candidates)
