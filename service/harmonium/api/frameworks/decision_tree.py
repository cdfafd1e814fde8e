"""Decision trees and their models in JSON."""

from typing import Any

import numpy as np
from marshmallow import fields

from harmonium.api.fields import ByName, Names, Number, Text, between, doc
from harmonium.api.models import (
    BoundsSchema,
    Framework,
    GrammarSchema,
    LearnerSchema,
    ModelSchema,
    PriorSchema,
    SettingsSchema,
    framework_field,
    learner_field,
)
from harmonium.api.problems import invalid
from harmonium.frameworks.decision_tree import DecisionTree
from harmonium.learning.decision_tree import TreeLearner, TreeModel
from harmonium.tableaux import MOST_FACTORS


class _Settings(SettingsSchema):
    framework = framework_field(DecisionTree.framework)
    target = Text(required=True, metadata=doc("The `outcome` whose probability is the product."))

    def build(self, **members: Any) -> DecisionTree:
        if "probabilities" not in members:
            return DecisionTree(**members)
        table = members.pop("probabilities")
        if not table:
            raise invalid("Give the probabilities of at least one factor.", "probabilities")
        values = np.array([value for levels in table.values() for value in levels.values()])
        return DecisionTree(
            levels={factor: tuple(table[factor]) for factor in table}, values=values, **members
        )


class DecisionTreeGrammarSchema(_Settings, GrammarSchema):
    """The target outcome's probability is a product, with one term for each factor."""

    probabilities = ByName(
        ByName(Number(validate=between(0, 1))),
        MOST_FACTORS,
        required=True,
        metadata=doc("By factor, then by level."),
    )


class TreeLearnerSchema(LearnerSchema):
    """Maximise the log likelihood, which has a single peak."""

    learner_class = TreeLearner


class DecisionTreeModelSchema(_Settings, ModelSchema):
    """Fit a decision tree to two-candidate tableaux. Its parameters are named `factor: level`."""

    model_class = TreeModel

    factors = Names(MOST_FACTORS, least=1, metadata=doc("The factors to use; all by default."))
    prior = fields.Nested(
        PriorSchema, allow_none=True, metadata=doc("On the probabilities; none by default.")
    )
    bounds = fields.Nested(BoundsSchema, metadata=doc("Limits on the probabilities, within 0 and 1."))
    learner = learner_field("TreeLearner", {"ml": TreeLearnerSchema}, TreeLearner())

    class Meta:
        exclude = ("constraints",)


FRAMEWORK = Framework(DecisionTree.framework, DecisionTreeGrammarSchema, DecisionTreeModelSchema)
