"""Harmonic Grammars and their models in JSON."""

from typing import Any

from marshmallow import fields

from harmonium.api.fields import doc
from harmonium.api.models import (
    BoundsSchema,
    Framework,
    GrammarSchema,
    LearnerSchema,
    ModelSchema,
    SettingsSchema,
    framework_field,
    learner_field,
    values_field,
)
from harmonium.frameworks.harmonic_grammar import HarmonicGrammar
from harmonium.learning.linear_program import LinearProgramLearner
from harmonium.learning.model import Bounds


class _Settings(SettingsSchema):
    framework = framework_field(HarmonicGrammar.framework)

    def build(self, **members: Any) -> HarmonicGrammar:
        return HarmonicGrammar(**members)


class HarmonicGrammarSchema(_Settings, GrammarSchema):
    """Harmonic Grammar without noise: the lowest harmony wins."""

    weights = values_field("Penalties, by constraint.")


class LinearProgramLearnerSchema(LearnerSchema):
    """The smallest weights by which every winner leads by 1, by linear programming."""

    learner_class = LinearProgramLearner


class HarmonicModelSchema(_Settings, ModelSchema):
    """Find weights that give the observed winners. The data may not vary."""

    bounds = fields.Nested(
        BoundsSchema, load_default=lambda: Bounds(0.0), metadata=doc("Limits on the weights.")
    )
    learner = learner_field("HarmonicLearner", {"ml": LinearProgramLearnerSchema}, LinearProgramLearner())


FRAMEWORK = Framework(HarmonicGrammar.framework, HarmonicGrammarSchema, HarmonicModelSchema)
