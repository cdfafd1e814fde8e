"""MaxEnt grammars and models in JSON."""

from typing import Any

from harmonium.api.fields import Number, doc, positive
from harmonium.api.models import (
    ContinuousModelSchema,
    Framework,
    GrammarSchema,
    SettingsSchema,
    framework_field,
    values_field,
)
from harmonium.frameworks.maxent import MaxEnt


class _Settings(SettingsSchema):
    framework = framework_field(MaxEnt.framework)
    temperature = Number(load_default=1.0, validate=positive(), metadata=doc("Divides every harmony."))

    def build(self, **members: Any) -> MaxEnt:
        return MaxEnt(**members)


class MaxEntGrammarSchema(_Settings, GrammarSchema):
    """Maximum entropy: probability is proportional to exp(−harmony / temperature)."""

    weights = values_field("Penalties, by constraint.")


class MaxEntModelSchema(_Settings, ContinuousModelSchema):
    """Fit a maximum entropy grammar."""


FRAMEWORK = Framework(MaxEnt.framework, MaxEntGrammarSchema, MaxEntModelSchema)
