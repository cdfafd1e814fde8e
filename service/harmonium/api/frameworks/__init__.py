"""The table of frameworks, and the fields that read any framework's grammar or model."""

from typing import Any

from harmonium.api.fields import Json, Tagged, doc, instance
from harmonium.api.frameworks import (
    classical_ot,
    decision_tree,
    harmonic_grammar,
    maxent,
    noisy_hg,
    partial_order_ot,
    stochastic_ot,
    stratified_ot,
)
from harmonium.api.models import Framework
from harmonium.frameworks.grammar import ContinuousGrammar, Grammar
from harmonium.learning.model import Model, Prior

FRAMEWORKS: dict[str, Framework] = {
    module.FRAMEWORK.name: module.FRAMEWORK
    for module in (
        maxent,
        noisy_hg,
        stochastic_ot,
        stratified_ot,
        partial_order_ot,
        decision_tree,
        harmonic_grammar,
        classical_ot,
    )
}


def grammar_field(description: str = "A grammar, as `fit` returns it.", **kwargs: Any) -> Tagged:
    options = {name: entry.grammar for name, entry in FRAMEWORKS.items()}
    return Tagged("Grammar", "framework", options, metadata=doc(description), **kwargs)


def model_field(description: str = "The framework to fit, and its settings.", **kwargs: Any) -> Tagged:
    options = {name: entry.model for name, entry in FRAMEWORKS.items()}
    return Tagged("Model", "framework", options, metadata=doc(description), **kwargs)


def dump_grammar(grammar: Grammar) -> Json:
    dumped: Json = instance(FRAMEWORKS[grammar.framework].grammar).dump(grammar)
    return {"framework": grammar.framework, **dumped}


def dump_model(model: Model) -> Json:
    """A model that is bound to data, with its defaults filled in; `fit` takes it as it is."""
    template = model.template
    dumped: Json = instance(FRAMEWORKS[template.framework].model).dump(model)
    if isinstance(template, ContinuousGrammar):
        if dumped.get("prior") and dumped["prior"]["mu"] == Prior().mu:
            dumped["prior"]["mu"] = template.prior_mean
        if dumped.get("bounds") and dumped["bounds"]["lower"] == {}:
            dumped["bounds"]["lower"] = template.default_lower_bound  # −inf is written as null
    return {"framework": template.framework, **dumped}
