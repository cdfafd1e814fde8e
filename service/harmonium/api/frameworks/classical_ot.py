"""Classical OT grammars and models in JSON."""

from typing import Any

import numpy as np

from harmonium.api.fields import Names, doc
from harmonium.api.models import (
    Framework,
    GrammarSchema,
    LearnerSchema,
    ModelSchema,
    SettingsSchema,
    framework_field,
    learner_field,
)
from harmonium.frameworks.classical_ot import ClassicalOT
from harmonium.learning.demotion import DemotionLearner


class _Settings(SettingsSchema):
    framework = framework_field(ClassicalOT.framework)

    def build(self, **members: Any) -> ClassicalOT:
        ranking = members.pop("ranking", ())
        return ClassicalOT(constraints=ranking, places=np.arange(len(ranking)), **members)


class ClassicalOTGrammarSchema(_Settings, GrammarSchema):
    """Classical OT: one total ranking."""

    ranking = Names(least=1, required=True, metadata=doc("The constraints, highest first."))


class DemotionLearnerSchema(LearnerSchema):
    """Recursive constraint demotion."""

    learner_class = DemotionLearner


class ClassicalOTModelSchema(_Settings, ModelSchema):
    """Find a ranking that gives the observed winners. The data may not vary."""

    learner = learner_field("ClassicalLearner", {"ml": DemotionLearnerSchema}, DemotionLearner())


FRAMEWORK = Framework(ClassicalOT.framework, ClassicalOTGrammarSchema, ClassicalOTModelSchema)
