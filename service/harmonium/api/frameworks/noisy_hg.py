"""Noisy Harmonic Grammars and models in JSON."""

from typing import Any, get_args

from marshmallow import fields, post_load

from harmonium.api.fields import Flag, Json, Number, Schema, choice, doc, positive
from harmonium.api.models import (
    ContinuousModelSchema,
    Framework,
    GrammarSchema,
    SettingsSchema,
    framework_field,
    values_field,
)
from harmonium.api.problems import invalid
from harmonium.errors import Refusal
from harmonium.frameworks.noisy_hg import Noise, NoisyHG
from harmonium.frameworks.noisy_hg.variety import Distribution, NoisyWeights, Scope, Stage, Ties


class HarmonyNoiseSchema(Schema):
    """The noise e of Noisy Harmonic Grammar, and where it enters."""

    sd = Number(load_default=Noise.sd, validate=positive(), metadata=doc("Its standard deviation."))
    scope = choice(*get_args(Scope), metadata=doc("e is drawn once for each constraint, cell or candidate."))
    stage = choice(*get_args(Stage), metadata=doc("e is added before or after multiplying by violations."))
    zero_cells = Flag(load_default=False, metadata=doc("Whether `post` noise also enters empty cells."))
    distribution = choice(
        *get_args(Distribution),
        metadata=doc("`half_normal` is the absolute value of N(0, sd²), as in OTSoft."),
    )

    @post_load
    def _noise(self, members: Json, **_: Any) -> Noise:
        return Noise(**members)


class _Settings(SettingsSchema):
    framework = framework_field(NoisyHG.framework)
    noise = fields.Nested(HarmonyNoiseSchema, metadata=doc("By default N(0, 2²), added to each weight."))
    noisy_weights = choice(
        *get_args(NoisyWeights),
        metadata=doc("A noisy weight is max(w + e, 0), w + e, exp(w + e) or max(w + e, 1)."),
    )
    ties = choice(
        *get_args(Ties), metadata=doc("`redraw` leaves out draws in which different candidates tie for best.")
    )

    def build(self, **members: Any) -> NoisyHG:
        grammar = NoisyHG(**members)
        try:
            grammar.check_settings()
        except Refusal as refusal:
            raise invalid(refusal.detail, *refusal.path) from None
        return grammar


class NoisyHGGrammarSchema(_Settings, GrammarSchema):
    """Noisy Harmonic Grammar: the lowest harmony wins, after noise."""

    weights = values_field("Penalties, by constraint; their logarithms if `exponential`.")


class NoisyHGModelSchema(_Settings, ContinuousModelSchema):
    """Fit a Noisy Harmonic Grammar."""


FRAMEWORK = Framework(NoisyHG.framework, NoisyHGGrammarSchema, NoisyHGModelSchema)
