"""Varying weights in JSON: the terms of models and grammars, and the report of a fit."""

from typing import Any, get_args

from marshmallow import fields, post_load

from harmonium.api.fields import ByName, Integer, Items, Json, Number, Schema, Text, between, choice, doc
from harmonium.frameworks.varying import Term
from harmonium.learning.estimates import Status

MOST_TERMS = 50
MOST_LEVELS = 1_000_000


class _TermSchema(Schema):
    constraint = Text(required=True, metadata=doc("The constraint whose weight varies."))
    factor = Text(required=True, metadata=doc("The factor by whose levels it varies, such as `word`."))


class VaryingModelTermSchema(_TermSchema):
    """A weight that may differ between the levels of a factor."""

    sd = Number(
        allow_none=True,
        validate=between(0, 1e6),
        metadata=doc("The standard deviation of the levels' offsets; estimated if it is null or absent."),
    )

    @post_load
    def _term(self, members: Json, **_: Any) -> Term:
        return Term(**members)


class VaryingTermSchema(VaryingModelTermSchema):
    """A weight that differs between the levels of a factor."""

    sd = Number(
        allow_none=True,
        validate=between(0),
        metadata=doc("The standard deviation of the offsets in the fit. Predictions do not use it."),
    )
    offsets = ByName(
        Number(),
        MOST_LEVELS,
        required=True,
        metadata=doc("Added to the weight, by level. A level that is not listed gets the mean weight."),
    )


class VaryingEstimateSchema(_TermSchema):
    """How much one weight varies by one factor."""

    sd = Number(required=True, metadata=doc("The standard deviation of the offsets."))
    standard_error = Number(
        required=True, allow_none=True, metadata=doc("Of an estimated `sd`; null where it would mislead.")
    )
    status = choice(
        *get_args(Status), required=True, metadata=doc("`fixed` if given; `at_bound` at 0 or its ceiling.")
    )
    n_levels = Integer(required=True, metadata=doc("How many levels were observed."))
    n_effective = Number(required=True, metadata=doc("How many free parameters the offsets are worth."))
    offset_errors = ByName(
        Number(),
        MOST_LEVELS,
        required=True,
        metadata=doc("The standard deviation of each offset given the data, the mean weights and `sd`."),
    )


class MarginalFitSchema(Schema):
    """The fit with the offsets integrated out, as mixed-model software reports it."""

    log_likelihood = Number(required=True, metadata=doc("By Laplace's approximation."))
    n_parameters = Integer(required=True, metadata=doc("The identified weights, and each estimated `sd`."))
    aic = Number(required=True, metadata=doc("Comparable with the `aic` of a model with no varying weights."))
    aicc = Number(required=True, allow_none=True, metadata=doc("Likewise; null with too few observations."))
    bic = Number(required=True, metadata=doc("Likewise."))


class VaryingReportSchema(Schema):
    """What a fit with varying weights adds to the answer."""

    varying = Items(fields.Nested(VaryingEstimateSchema), metadata=doc("With varying weights: each term."))
    marginal = fields.Nested(
        MarginalFitSchema,
        metadata=doc("With varying weights, whose `log_likelihood` is that given the fitted offsets."),
    )
