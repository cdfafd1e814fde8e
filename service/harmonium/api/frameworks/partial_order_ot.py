"""Partially ordered grammars and their models in JSON."""

from typing import Any

from marshmallow import validate

from harmonium.api.fields import Items, Names, Text, doc, length
from harmonium.api.models import (
    Framework,
    GrammarSchema,
    MaximumLikelihoodSchema,
    ModelSchema,
    SettingsSchema,
    framework_field,
    learner_field,
)
from harmonium.api.problems import invalid
from harmonium.errors import Refusal
from harmonium.frameworks.partial_order_ot import PartialOrderOT
from harmonium.learning.partial_orders import PartialOrderSearch
from harmonium.names import locate

MOST_PAIRS = 100_000


class _Settings(SettingsSchema):
    framework = framework_field(PartialOrderOT.framework)

    def build(self, **members: Any) -> PartialOrderOT:
        names = [name for pair in members.pop("dominates", []) for name in pair]
        try:
            ends = locate(names, members.get("constraints", ()), "in `constraints`", "dominates")
            grammar = PartialOrderOT(pairs=tuple(zip(ends[::2], ends[1::2], strict=True)), **members)
            grammar.top_down()
        except Refusal as refusal:
            raise invalid(refusal.detail, *refusal.path) from None
        return grammar


class PartialOrderOTGrammarSchema(_Settings, GrammarSchema):
    """Partially ordered constraints: every total ranking that respects the pairs is equally likely."""

    constraints = Names(least=1, required=True, metadata=doc("All that are ranked, in a pair or not."))
    dominates = Items(
        Items(Text(), validate=validate.Length(2, 2, error="Give two names: [higher, lower].")),
        required=True,
        validate=length(0, MOST_PAIRS),
        metadata=doc("[higher, lower] pairs. Those that follow by transitivity may be left out."),
    )


class PartialOrderSearchSchema(MaximumLikelihoodSchema):
    """Search for the most likely partial order, from the best strata or exhaustively."""

    learner_class = PartialOrderSearch


class PartialOrderOTModelSchema(_Settings, ModelSchema):
    """Fit a partial order."""

    learner = learner_field("PartialOrderLearner", {"ml": PartialOrderSearchSchema}, PartialOrderSearch())


FRAMEWORK = Framework(PartialOrderOT.framework, PartialOrderOTGrammarSchema, PartialOrderOTModelSchema)
