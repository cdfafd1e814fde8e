"""The request for a plot. It takes the answers of `fit` and `compare` whole, and reads what it draws."""

from typing import Any, NamedTuple

from marshmallow import EXCLUDE, fields, validates_schema

from harmonium.api.common import data_field, seed_field
from harmonium.api.fields import (
    ByName,
    Integer,
    Items,
    Json,
    Names,
    Number,
    Schema,
    Text,
    between,
    choice,
    doc,
    length,
)
from harmonium.api.frameworks import grammar_field
from harmonium.api.problems import Path, invalid
from harmonium.frameworks.grammar import Grammar
from harmonium.tableaux import MOST_FACTORS

# Past these, a figure cannot be read.
MOST_PANELS = 12
MOST_ROWS = 200
MOST_ALONG_X = 40
MOST_LINES = 20
MOST_CURVE_POINTS = 2_000  # twice what a fit gives

MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"}
# Each criterion's name on the axis, and whether higher is better.
CRITERIA = {
    "log_likelihood": ("Log likelihood", True),
    "aic": ("AIC", False),
    "aicc": ("AICc", False),
    "bic": ("BIC", False),
    "cv_log_likelihood": ("Cross-validated log likelihood", True),
    "test_log_likelihood": ("Log likelihood of the test data", True),
}
SOURCES = ("fit", "comparison", "grammars")
# What each kind of plot reads: the members that it needs, then those that it may have.
_READS = {
    "families": (("data",), (*SOURCES, "outcome", "x", "lines", "levels")),
    "sigmoids": (("data",), (*SOURCES, "outcome", "lines", "levels")),
    "scatter": (("data",), (*SOURCES, "outcome")),
    "weights": ((), SOURCES),
    "comparison": (("comparison",), ("criterion",)),
    "learning": (("fit",), ()),
    "hasse": ((), ("fit", "grammars")),
}
_PARTICULAR = {member for needed, optional in _READS.values() for member in (*needed, *optional)}


class _Part(Schema):
    """Part of an earlier answer, whose other members are passed over."""

    class Meta:
        unknown = EXCLUDE


def _optional(description: str) -> Number:
    return Number(allow_none=True, metadata=doc(description))


class PlotParameterSchema(_Part):
    """A fitted parameter."""

    name = Text(required=True, metadata=doc("Its name."))
    estimate = Number(required=True, metadata=doc("Its value."))
    standard_error = _optional("Gives the whisker, when there is no interval.")
    lower = _optional("The lower end of its interval.")
    upper = _optional("The upper end of its interval.")
    status = choice(
        "estimated", "fixed", "at_bound", "unidentified", "prior_only", metadata=doc("Sets its marker.")
    )


class PlotIntervalsSchema(_Part):
    """How the intervals were made."""

    method = Text(required=True, metadata=doc("Named in the legend."))
    level = Number(required=True, validate=between(0, 1), metadata=doc("Named in the legend."))


class PlotSettingsSchema(_Part):
    """The settings of a fit."""

    intervals = fields.Nested(PlotIntervalsSchema, allow_none=True, metadata=doc("If they were asked for."))


class PlotCurveSchema(_Part):
    """The course of a run of the gradual learner."""

    trials = Items(
        Number(), required=True, validate=length(2, MOST_CURVE_POINTS), metadata=doc("The trials so far.")
    )
    values = ByName(Items(Number()), required=True, metadata=doc("Each constraint's value at each."))
    log_likelihood = Items(Number(allow_none=True), required=True, metadata=doc("The fit at each."))

    @validates_schema
    def _equally_long(self, curve: Json, **_: Any) -> None:
        points = len(curve["trials"])
        if any(len(each) != points for each in (curve["log_likelihood"], *curve["values"].values())):
            raise invalid(f"Give {points} numbers in every list, one for each of the `trials`.")


class PlotRankingsSchema(_Part):
    """The rankings that the data require."""

    required = Items(Names(2, 2), required=True, metadata=doc("[higher, lower] pairs."))
    conditions = Items(fields.Dict(), metadata=doc("Further demands, which are counted in a note."))
    undecided = Items(Names(2, 2), metadata=doc("Pairs that were not examined, likewise."))


class PlotFitSchema(_Part):
    """The answer of `fit`, unchanged."""

    grammar = grammar_field("The fitted grammar.", required=True, allow_none=True)
    parameters = Items(fields.Nested(PlotParameterSchema), metadata=doc("For `weights`."))
    settings = fields.Nested(PlotSettingsSchema, metadata=doc("For the legend of `weights`."))
    learning_curve = fields.Nested(PlotCurveSchema, metadata=doc("For `learning`."))
    rankings = fields.Nested(PlotRankingsSchema, metadata=doc("For `hasse`."))


class PlotCriteriaSchema(_Part):
    """How well a model does."""

    log_likelihood = _optional("Its log likelihood.")
    aic = _optional("Its AIC.")
    aicc = _optional("Its AICc.")
    bic = _optional("Its BIC.")


class PlotModelSchema(PlotCriteriaSchema):
    """One model of a comparison."""

    name = Text(required=True, metadata=doc("Its name."))
    grammar = grammar_field("null if it could not be fitted.", allow_none=True)
    cv_log_likelihood = _optional("Its cross-validated log likelihood.")
    test_log_likelihood = _optional("Its log likelihood on the test data.")
    log_likelihood_standard_error = _optional("The simulation error.")
    cv_log_likelihood_standard_error = _optional("The simulation error.")
    test_log_likelihood_standard_error = _optional("The simulation error.")


class PlotComparisonSchema(_Part):
    """The answer of `compare`, unchanged."""

    models = Items(
        fields.Nested(PlotModelSchema),
        required=True,
        validate=length(1, MOST_ROWS),
        metadata=doc("Its models."),
    )
    baseline = fields.Nested(PlotCriteriaSchema, metadata=doc("The perfect model."))


class PlotRequestSchema(Schema):
    """What to draw. The grammars come from one of `fit`, `comparison` and `grammars`."""

    kind = choice(*_READS, required=True, metadata=doc("The plot."))
    data = data_field("The tableaux, for `families`, `sigmoids` and `scatter`.", required=False)
    fit = fields.Nested(PlotFitSchema, metadata=doc("The answer of `fit`, unchanged."))
    comparison = fields.Nested(PlotComparisonSchema, metadata=doc("The answer of `compare`, unchanged."))
    grammars = ByName(grammar_field(), MOST_PANELS, metadata=doc("Grammars, by the titles of their panels."))
    outcome = Text(metadata=doc("The `outcome` whose rate is plotted; by default the first in the data."))
    x = Text(metadata=doc("For `families`: the factor along the horizontal axis."))
    lines = Text(metadata=doc("For `families` and `sigmoids`: the factor with a line for each level."))
    levels = ByName(
        Names(MOST_ALONG_X, 1), MOST_FACTORS, metadata=doc("The levels to show and their order, by factor.")
    )
    criterion = choice(
        *CRITERIA,
        required=False,
        metadata=doc("For `comparison`: what to plot; `log_likelihood` by default."),
    )
    format = choice(*MEDIA_TYPES, metadata=doc("The kind of file."))
    title = Text(metadata=doc("Set above the plot; none by default."))
    width = Number(validate=between(2, 40), metadata=doc("In inches; by default it suits the contents."))
    height = Number(validate=between(1, 40), metadata=doc("In inches; by default it suits the contents."))
    dpi = Integer(load_default=300, validate=between(50, 1200), metadata=doc("Pixels to the inch."))
    seed = seed_field("For probabilities that must be simulated.")

    @validates_schema
    def _suits_the_kind(self, request: Json, **_: Any) -> None:
        kind = request["kind"]
        needed, optional = _READS[kind]
        if missing := [member for member in needed if member not in request]:
            raise invalid(f"A `{kind}` plot needs `{missing[0]}`.", missing[0])
        if unread := sorted(request.keys() & _PARTICULAR - {*needed, *optional}):
            raise invalid(f"A `{kind}` plot makes no use of `{unread[0]}`. Leave it out.", unread[0])
        sources = [member for member in SOURCES if member in request]
        if len(sources) > 1:
            raise invalid(f"Give `{sources[0]}` or `{sources[1]}`, not both.", sources[1])
        if not sources and kind != "families":
            options = " or ".join(f"`{member}`" for member in SOURCES if member in optional)
            raise invalid(f"A `{kind}` plot needs {options}.", "kind")


class Named(NamedTuple):
    name: str  # empty for a fit
    grammar: Grammar
    path: Path  # its place in the request


def grammars_of(request: Json) -> list[Named]:
    """A loaded request's grammars, less those of models that could not be fitted."""
    named = [
        Named(name, grammar, ("grammars", name)) for name, grammar in request.get("grammars", {}).items()
    ]
    named.append(Named("", request.get("fit", {}).get("grammar"), ("fit", "grammar")))
    for place, model in enumerate(request.get("comparison", {}).get("models", ())):
        named.append(Named(model["name"], model.get("grammar"), ("comparison", "models", place, "grammar")))
    return [each for each in named if each.grammar is not None]
