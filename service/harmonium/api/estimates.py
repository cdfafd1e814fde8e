"""Estimates, their uncertainty and diagnostics, as the fit answer shows them."""

from typing import Any, get_args

import numpy as np
from marshmallow import fields, post_load

from harmonium.api.common import figure
from harmonium.api.fields import Integer, Items, Json, Number, Schema, Text, between, choice, doc
from harmonium.api.problems import invalid
from harmonium.api.statistics import cases_field, count
from harmonium.errors import Refusal
from harmonium.inference.intervals import Intervals, Method, Plan
from harmonium.inference.parameters import NO_COVARIANCE
from harmonium.learning.estimates import Estimates, Status


class IntervalsSchema(Schema):
    """Confidence intervals on the parameters and on the predicted probabilities."""

    method = choice(
        *get_args(Method),
        metadata=doc(
            "`wald` is instant, `profile` follows a skewed likelihood, `bootstrap` refits resamples."
        ),
    )
    level = Number(load_default=Plan.level, validate=between(0.5, 0.9999), metadata=doc("The confidence."))
    resamples = Integer(
        load_default=Plan.resamples, validate=between(20, 100_000), metadata=doc("For `bootstrap`.")
    )
    by = cases_field("What `bootstrap` resamples")

    @post_load
    def _plan(self, members: Json, **_: Any) -> Plan:
        plan = Plan(**members)
        if plan.method != "bootstrap" and plan.by != Plan.by:
            raise invalid("Only the bootstrap can group observations. Set `method` to `bootstrap`.", "by")
        return plan


class _LimitedSchema(Schema):
    standard_error = figure("null where it would mislead.")
    lower = Number(allow_none=True, metadata=doc("With `intervals`; null where it would mislead."))
    upper = Number(allow_none=True, metadata=doc("With `intervals`; null where it would mislead."))


class ParameterSchema(_LimitedSchema):
    """One weight, ranking value or probability."""

    name = Text(required=True, metadata=doc("Its constraint, or its factor and level."))
    estimate = Number(required=True, metadata=doc("The fitted value."))
    status = choice(*get_args(Status), required=True, metadata=doc("What holds it at its value."))


class DifferenceSchema(_LimitedSchema):
    """How far one ranking value lies above the next."""

    higher = Text(required=True, metadata=doc("A constraint."))
    other = Text(required=True, metadata=doc("The next one down."))
    estimate = Number(required=True, metadata=doc("The difference."))


class CovarianceSchema(Schema):
    """The covariance of the estimates that have standard errors."""

    parameters = Items(Text(), required=True, metadata=doc("The names of the rows and columns."))
    matrix = Items(Items(Number()), required=True, metadata=doc("Row by row."))


class MisfitSchema(Schema):
    """A group of tableaux that pose the same problem."""

    tableau = Integer(required=True, metadata=doc("The position of the first in the data, from 0."))
    input = Text(required=True, metadata=doc("Its input."))
    n_tableaux = Integer(required=True, metadata=doc("How many tableaux the group has."))
    n_observations = Number(required=True, metadata=doc("The sum of their frequencies."))
    deviance = Number(required=True, metadata=doc("Their share of the deviance."))


class EstimatesSchema(Schema):
    """What the data say of the parameters, and where the grammar misses."""

    n_parameters = Integer(required=True, metadata=doc("How many parameters the data identify."))
    n_parameters_nominal = Integer(required=True, metadata=doc("How many were free to vary."))
    parameters = Items(fields.Nested(ParameterSchema), required=True, metadata=doc("In the data's order."))
    relative_to = Items(
        Text(), metadata=doc("Where only differences matter: uncertainty is relative to the mean of these.")
    )
    differences = Items(fields.Nested(DifferenceSchema), metadata=doc("Between neighbours in the ranking."))
    covariance = fields.Nested(CovarianceSchema, metadata=doc("On request."))
    deviance = figure("Twice the shortfall in log likelihood from the perfect model.")
    degrees_of_freedom = count("The perfect model's parameters less this model's; not below 0.")
    worst_tableaux = Items(
        fields.Nested(MisfitSchema), required=True, metadata=doc("The five with the greatest deviance.")
    )


def dump_estimates(known: Estimates, limits: Intervals | None) -> Json:
    names, values = [p.name for p in known.parameters], [p.estimate for p in known.parameters]
    parameters = [dict(vars(parameter)) for parameter in known.parameters]
    differences = [
        {
            "higher": names[pair.higher],
            "other": names[pair.other],
            "estimate": values[pair.higher] - values[pair.other],
            "standard_error": pair.standard_error,
        }
        for pair in known.differences
    ]
    if limits is not None:
        pairs = limits.parameters.tolist() + limits.differences.tolist()
        for row, (lower, upper) in zip(parameters + differences, pairs, strict=True):
            row.update(lower=lower, upper=upper)
    members: Json = {
        "n_parameters": known.n_identified,
        "n_parameters_nominal": known.n_nominal,
        "parameters": parameters,
    }
    if known.reference is not None:
        members["relative_to"] = [names[k] for k in np.flatnonzero(known.reference)]
    return members | {"differences": differences} if differences else members


def dump_covariance(known: Estimates) -> Json:
    if known.covariance is None:
        raise Refusal(f"A covariance {NO_COVARIANCE}", "covariance")
    shown = [k for k, parameter in enumerate(known.parameters) if parameter.standard_error is not None]
    matrix = known.covariance[shown][:, shown]
    return {"parameters": [known.parameters[k].name for k in shown], "matrix": (matrix + matrix.T) / 2}
