"""The parts from which each framework's grammar and model schemas are made."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from marshmallow import fields, post_load, validate, validates_schema

from harmonium.api.fields import (
    ByName,
    Either,
    Integer,
    Items,
    Json,
    Names,
    Number,
    Schema,
    Tagged,
    between,
    choice,
    doc,
    positive,
)
from harmonium.api.problems import invalid
from harmonium.errors import Refusal
from harmonium.frameworks.grammar import Grammar
from harmonium.learning.gradual import GradualLearner
from harmonium.learning.maximum_likelihood import MaximumLikelihood
from harmonium.learning.model import Bounds, Learner, Model, Prior
from harmonium.learning.trials import RULES
from harmonium.names import quoted, repeated


def framework_field(name: str) -> fields.String:
    return choice(name, required=True, metadata=doc("The framework."))


def values_field(description: str) -> ByName:
    """A continuous grammar's parameters, by constraint."""
    return ByName(Number(), required=True, attribute="by_name", metadata=doc(description))


def learner_field(name: str, options: Mapping[str, type[Schema]], default: Learner) -> Tagged:
    return Tagged(
        name,
        "method",
        options,
        "ml",
        load_default=lambda: default,
        metadata=doc("How to fit; `ml` by default."),
    )


class SettingsSchema(Schema):
    """A framework's settings, which its grammars and its models share."""

    def build(self, **members: Any) -> Grammar:
        """The grammar, or with settings alone the template, from the loaded members."""
        raise NotImplementedError


class GrammarSchema(SettingsSchema):
    ignored = Names(load_default=(), metadata=doc("Constraints in the data that the grammar leaves out."))

    @post_load
    def _grammar(self, members: Json, **_: Any) -> Grammar:
        del members["framework"]
        if "by_name" in members:
            by_name = members.pop("by_name")
            members |= {"constraints": tuple(by_name), "values": np.array(list(by_name.values()))}
        grammar = self.build(**members)
        if (name := repeated(grammar.constraints + grammar.ignored)) is not None:
            raise invalid(f"{quoted([name])} is both used and ignored. Choose one.", "ignored")
        return grammar


class ModelSchema(SettingsSchema):
    """Subclasses add a `learner`. A member that `model_class` lacks is a setting of the template."""

    model_class: ClassVar[type[Model]] = Model

    constraints = Names(least=1, metadata=doc("The constraints to use; all by default."))

    @post_load
    def _model(self, members: Json, **_: Any) -> Model:
        del members["framework"]
        own = {name: members.pop(name) for name in self.model_class.__dataclass_fields__ if name in members}
        template = self.build(**members)
        if isinstance(own.get("learner"), GradualLearner):
            own = _for_gradual_learner(own, template)
        return self.model_class(template, **own)

    def get_attribute(self, obj: Any, attr: str, default: Any) -> Any:
        return getattr(obj if attr in obj.__dataclass_fields__ else obj.template, attr, default)


def _for_gradual_learner(own: Json, template: Grammar) -> Json:
    for name in own.keys() - {"learner", "constraints", "bounds"}:
        if own[name] is not None:
            raise invalid(
                f"The gradual learner cannot use `{name}`. Leave it out, or use the method `ml`.", name
            )
    try:
        return own | {"learner": own["learner"].suited_to(template), "prior": None}
    except Refusal as refusal:
        raise invalid(refusal.detail, "learner", *refusal.path) from None


def _per_parameter(description: str, *, allow_none: bool = False, validate: Any = None) -> Either:
    return Either(
        {float: Number(validate=validate), dict: ByName(Number(validate=validate, allow_none=allow_none))},
        allow_none=allow_none,
        metadata=doc(f"{description} One number, or numbers by name with the default for the rest."),
    )


class PriorSchema(Schema):
    """A Gaussian prior, whose penalty is Σ (w − μ)² / (2σ²)."""

    mu = _per_parameter("0 by default, or 100 for ranking values.")
    sigma = _per_parameter("100 by default.", validate=positive())

    @post_load
    def _prior(self, members: Json, **_: Any) -> Prior:
        return Prior(**members)


class BoundsSchema(Schema):
    """Limits on the parameters; null is no limit, and equal limits fix a parameter."""

    lower = _per_parameter("By default 0 for weights, and none for ranking values.", allow_none=True)
    upper = _per_parameter("None by default.", allow_none=True)

    @post_load
    def _bounds(self, members: Json, **_: Any) -> Bounds:
        return Bounds(**members)


class LearnerSchema(Schema):
    """Its members, but for `method`, are those of `learner_class`."""

    learner_class: ClassVar[type[Learner]]

    method = choice("ml", metadata=doc("The learner."))

    @post_load
    def _learner(self, members: Json, **_: Any) -> Learner:
        del members["method"]
        return self.learner_class(**members)


class MaximumLikelihoodSchema(LearnerSchema):
    """Maximise the log likelihood, less the prior's penalty."""

    learner_class: ClassVar[type[Learner]] = MaximumLikelihood

    restarts = Integer(
        allow_none=True,
        validate=between(0, 10_000),
        metadata=doc("Further searches from random starts. By default, as many as the model calls for."),
    )


class GradualLearnerSchema(LearnerSchema):
    """The gradual learning algorithm: a small correction after each error. It takes no prior."""

    learner_class = GradualLearner

    method = choice("gla", required=True, metadata=doc("The learner."))
    rule = choice(
        *RULES, required=False, metadata=doc("By default `symmetric` for rankings, `perceptron` for weights.")
    )
    plasticity = Items(
        Number(validate=positive()),
        validate=validate.Length(2, 2, error="Give two numbers: the first plasticity and the last."),
        metadata=doc("The first and the last step size: [1, 0.001] by default, or [20, 20] for strata."),
    )
    initial = _per_parameter("Where to start, within the bounds: 100 for ranking values, 0 for weights.")
    trials = Integer(validate=between(1, 10**10), metadata=doc("In each run; a million by default."))
    runs = Integer(validate=between(1, 100_000), metadata=doc("The most likely is kept; 1 by default."))
    stages = Integer(
        validate=between(1, 100_000), metadata=doc("Equal stages of falling plasticity; 4 by default.")
    )
    curve = Integer(validate=between(0, 1_000), metadata=doc("Points on the learning curve; 0 by default."))

    @validates_schema
    def _schedule(self, members: Json, **_: Any) -> None:
        first, last = members.get("plasticity", (0, 0))
        if members.get("stages") == 1 and ("plasticity" not in members or first != last):
            raise invalid("One stage has one plasticity. Give `plasticity` as two equal numbers.", "stages")


class ContinuousModelSchema(ModelSchema):
    prior = fields.Nested(PriorSchema, allow_none=True, metadata=doc("null is plain maximum likelihood."))
    bounds = fields.Nested(BoundsSchema, metadata=doc("Limits on the parameters."))
    learner = learner_field(
        "Learner", {"ml": MaximumLikelihoodSchema, "gla": GradualLearnerSchema}, MaximumLikelihood()
    )


@dataclass(frozen=True)
class Framework:
    name: str
    grammar: type[GrammarSchema]
    model: type[ModelSchema]
