"""The `data` of a request, as the spec describes it and as errors are worded."""

from marshmallow import fields, validate

from harmonium.api.fields import ByName, Either, Items, Names, Number, Schema, Text, choice, doc

MOST_FACTORS = 100

_NOT_NEGATIVE = validate.Range(0, error="Give 0 or more.")
_NOT_EMPTY = validate.Length(1, error="Give at least one.")


class CandidateSchema(Schema):
    """One row of a tableau."""

    output = Text(required=True, metadata=doc("The candidate's label."))
    violations = Either(
        {list: Items(Number()), dict: ByName(Number())},
        required=True,
        metadata=doc("A full list in the order of `constraints`, or an object by name with 0 for the rest."),
    )
    frequency = Number(validate=_NOT_NEGATIVE, metadata=doc("How often it was observed; may be fractional."))
    outcome = Text(metadata=doc("A label shared across tableaux, for plots and the decision tree."))
    overt = Text(metadata=doc("Candidates of a tableau that share this are analyses of one observed form."))


class TableauSchema(Schema):
    """One competition. Two tableaux with the same input stay two competitions."""

    input = Text(required=True, metadata=doc("The input's label."))
    candidates = Items(
        fields.Nested(CandidateSchema), required=True, validate=_NOT_EMPTY, metadata=doc("The competitors.")
    )
    factors = ByName(
        Either({str: Text(), float: Number()}),
        MOST_FACTORS,
        metadata=doc("Labels for grouping and plotting, by factor. A number is read as its text."),
    )
    weight = Number(validate=_NOT_NEGATIVE, metadata=doc("Multiplies the tableau's frequencies."))


class DataSchema(Schema):
    """Tableaux on a common set of constraints."""

    constraints = Names(required=True, metadata=doc("The constraints' names."))
    tableaux = Items(
        fields.Nested(TableauSchema), required=True, validate=_NOT_EMPTY, metadata=doc("The tableaux.")
    )
    weighting = choice(
        "tokens", "tableaux", metadata=doc("With `tableaux`, each one's frequencies are scaled to sum to 1.")
    )
    violation_sign = choice(
        "positive",
        "negative",
        required=False,
        metadata=doc("Whether a violation is written 1 or −1. Required if every non-zero cell is negative."),
    )
