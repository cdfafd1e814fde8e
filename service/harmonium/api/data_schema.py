"""The `data` of a request, as the spec describes it and as errors are worded."""

from marshmallow import INCLUDE, fields, validate

from harmonium.api.fields import ByName, Either, Items, Names, Number, Schema, Text, choice, doc
from harmonium.formats.tables import MOST_COLUMNS
from harmonium.tableaux import MOST_FACTORS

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


class _Conventions(Schema):
    weighting = choice(
        "tokens", "tableaux", metadata=doc("With `tableaux`, each one's frequencies are scaled to sum to 1.")
    )
    violation_sign = choice(
        "positive",
        "negative",
        required=False,
        metadata=doc("Whether a violation is written 1 or −1. Required if every non-zero cell is negative."),
    )


class DataSchema(_Conventions):
    """Tableaux on a common set of constraints."""

    constraints = Names(required=True, metadata=doc("The constraints' names."))
    tableaux = Items(
        fields.Nested(TableauSchema), required=True, validate=_NOT_EMPTY, metadata=doc("The tableaux.")
    )


def _label(description: str, *, required: bool = False) -> Either:
    return Either(
        {str: Text(), float: Number()}, required=required, allow_none=not required, metadata=doc(description)
    )


class RowSchema(Schema):
    """One candidate of a flat table. Each further member is a constraint if numeric, or else a factor."""

    class Meta:
        unknown = INCLUDE

    input = _label("The input's label.", required=True)
    output = _label("The candidate's label.", required=True)
    frequency = Number(allow_none=True, validate=_NOT_NEGATIVE, metadata=doc("How often it was observed."))
    tableau = _label("Tells apart tableaux that have the same input; needed only if their rows are mixed.")
    outcome = _label("A label shared across tableaux.")
    overt = _label("The observed form of which this is an analysis.")
    weight = Number(allow_none=True, validate=_NOT_NEGATIVE, metadata=doc("Multiplies the frequencies."))


class RowsSchema(_Conventions):
    """A flat table, as R and pandas send one, and what its columns are."""

    rows = Items(
        fields.Nested(RowSchema), required=True, validate=_NOT_EMPTY, metadata=doc("The candidates.")
    )
    constraints = Names(metadata=doc("The columns of violations; by default, the numeric ones."))
    factors = Names(MOST_FACTORS, metadata=doc("Columns that label tableaux, even if they hold numbers."))
    ignore = Names(MOST_COLUMNS, metadata=doc("Columns to leave out."))
