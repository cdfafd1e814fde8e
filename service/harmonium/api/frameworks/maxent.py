"""MaxEnt grammars and models in JSON."""

from dataclasses import replace
from typing import Any

from marshmallow import fields, post_load

from harmonium.api.fields import Items, Json, Number, doc, length, positive
from harmonium.api.models import (
    ContinuousModelSchema,
    Framework,
    GrammarSchema,
    SettingsSchema,
    framework_field,
    values_field,
)
from harmonium.api.problems import invalid
from harmonium.api.varying import MOST_TERMS, VaryingModelTermSchema, VaryingTermSchema
from harmonium.frameworks.maxent import MaxEnt
from harmonium.frameworks.varying import VaryingMaxEnt
from harmonium.inference.propensity import MarginalLikelihood
from harmonium.learning.maximum_likelihood import MaximumLikelihood
from harmonium.learning.model import Model
from harmonium.names import canonical


class _Settings(SettingsSchema):
    framework = framework_field(MaxEnt.framework)
    temperature = Number(load_default=1.0, validate=positive(), metadata=doc("Divides every harmony."))

    def build(self, **members: Any) -> MaxEnt:
        terms = tuple(members.pop("varying", ()))
        pairs = [(canonical(term.constraint), canonical(term.factor)) for term in terms]
        for at, pair in enumerate(pairs):
            if pair in pairs[:at]:
                raise invalid("An earlier term has this constraint and factor. Give it once.", "varying", at)
        return VaryingMaxEnt(**members, varying=terms) if terms else MaxEnt(**members)


class MaxEntGrammarSchema(_Settings, GrammarSchema):
    """Maximum entropy: probability is proportional to exp(−harmony / temperature)."""

    weights = values_field("Penalties, by constraint; the means, for those that vary.")
    varying = Items(
        fields.Nested(VaryingTermSchema),
        validate=length(0, MOST_TERMS),
        metadata=doc("Weights that differ by word, participant or another factor."),
    )


class MaxEntModelSchema(_Settings, ContinuousModelSchema):
    """Fit a maximum entropy grammar."""

    varying = Items(
        fields.Nested(VaryingModelTermSchema),
        validate=length(0, MOST_TERMS),
        metadata=doc("Weights that may differ by word, participant or another factor: lexical propensity."),
    )

    @post_load
    def _model(self, members: Json, **_: Any) -> Model:
        model: Model = super()._model(members)
        if not isinstance(model.template, VaryingMaxEnt):
            return model
        if not isinstance(model.learner, MaximumLikelihood):
            raise invalid("Only `ml` can fit varying weights. Leave out `learner`, or `varying`.", "learner")
        return replace(model, learner=MarginalLikelihood(model.learner.restarts))


FRAMEWORK = Framework(MaxEnt.framework, MaxEntGrammarSchema, MaxEntModelSchema)
