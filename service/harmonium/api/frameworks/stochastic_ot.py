"""Stochastic OT grammars and models in JSON."""

from typing import Any

from marshmallow import fields

from harmonium.api.fields import Number, Schema, doc, positive
from harmonium.api.models import (
    ContinuousModelSchema,
    Framework,
    GrammarSchema,
    SettingsSchema,
    framework_field,
    values_field,
)
from harmonium.frameworks.stochastic_ot import StochasticOT


class RankingNoiseSchema(Schema):
    """The Gaussian noise added to each ranking value."""

    sd = Number(load_default=2.0, validate=positive(), metadata=doc("Its standard deviation."))


class _Settings(SettingsSchema):
    framework = framework_field(StochasticOT.framework)
    noise = fields.Nested(RankingNoiseSchema, metadata=doc("The evaluation noise."))

    def build(self, **members: Any) -> StochasticOT:
        return StochasticOT(**members.pop("noise", {}), **members)


class StochasticOTGrammarSchema(_Settings, GrammarSchema):
    """Stochastic OT: at each evaluation, constraints are ranked by their values plus noise."""

    ranking_values = values_field("By constraint. Only their differences matter.")


class StochasticOTModelSchema(_Settings, ContinuousModelSchema):
    """Fit a Stochastic OT grammar."""


FRAMEWORK = Framework(StochasticOT.framework, StochasticOTGrammarSchema, StochasticOTModelSchema)
