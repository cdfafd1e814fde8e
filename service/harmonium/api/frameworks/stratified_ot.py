"""Stratified grammars and their models in JSON."""

from typing import Any

import numpy as np

from harmonium.api.fields import Items, Names, doc, length
from harmonium.api.models import (
    Framework,
    GradualLearnerSchema,
    GrammarSchema,
    MaximumLikelihoodSchema,
    ModelSchema,
    SettingsSchema,
    framework_field,
    learner_field,
)
from harmonium.api.problems import invalid
from harmonium.frameworks.stratified_ot import StratifiedOT
from harmonium.learning.strata import StrataSearch
from harmonium.names import quoted, repeated
from harmonium.tableaux import MOST_CONSTRAINTS


class _Settings(SettingsSchema):
    framework = framework_field(StratifiedOT.framework)

    def build(self, **members: Any) -> StratifiedOT:
        strata = members.pop("strata", [])
        names = tuple(name for stratum in strata for name in stratum)
        if len(names) > MOST_CONSTRAINTS:
            raise invalid(f"Give at most {MOST_CONSTRAINTS:,} constraints in all.", "strata")
        if (name := repeated(names)) is not None:
            raise invalid(f"{quoted([name])} is in two strata. Put it in one.", "strata")
        depths = np.arange(len(strata)).repeat([len(stratum) for stratum in strata])
        return StratifiedOT(constraints=names, depths=depths, **members)


class StratifiedOTGrammarSchema(_Settings, GrammarSchema):
    """Stratified OT: the strata are strictly ranked, and all orders within each are equally likely."""

    strata = Items(
        Names(least=1),
        required=True,
        validate=length(1, MOST_CONSTRAINTS),
        metadata=doc("Lists of constraints, highest first."),
    )


class StrataSearchSchema(MaximumLikelihoodSchema):
    """Search for the most likely strata, exhaustively where that is cheap."""

    learner_class = StrataSearch


class StratifiedOTModelSchema(_Settings, ModelSchema):
    """Fit strata."""

    learner = learner_field(
        "StrataLearner", {"ml": StrataSearchSchema, "gla": GradualLearnerSchema}, StrataSearch()
    )


FRAMEWORK = Framework(StratifiedOT.framework, StratifiedOTGrammarSchema, StratifiedOTModelSchema)
