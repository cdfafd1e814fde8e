"""The options and the answer of the import operation."""

import codecs
import csv
import json
from typing import Any, get_args

from marshmallow import ValidationError, fields, validates_schema

from harmonium.api.common import AnswerSchema
from harmonium.api.data_schema import DataSchema
from harmonium.api.fields import Integer, Items, Json, Schema, Text, choice, doc
from harmonium.api.frameworks import grammar_field
from harmonium.api.models import PriorSchema
from harmonium.api.problems import invalid
from harmonium.formats.priors import PriorFormat
from harmonium.formats.reading import FORMATS
from harmonium.formats.tables import DecimalMark, Role, Sign

_LIST = "Separate them with commas, or give a JSON array."


class _List(Text):
    """Names in one string, as a query or a form has them."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        text = super()._deserialize(value, attr, data, **kwargs).strip()
        try:
            names = json.loads(text) if text.startswith(('["', "[]", "[ ")) else next(csv.reader([text]), [])
            "".join(names).encode()
        except (ValueError, TypeError, RecursionError, csv.Error):
            raise ValidationError(f"Give names. {_LIST}") from None
        return [name.strip() for name in names if name.strip()]


class _Meanings(_List):
    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        pairs = [entry.partition("=") for entry in super()._deserialize(value, attr, data, **kwargs)]
        if not all(key and meaning for key, _, meaning in pairs):
            raise ValidationError("Give pairs such as f=substituted,j=unsubstituted.")
        return {key.strip(): meaning.strip() for key, _, meaning in pairs}


def _check_encoding(name: str) -> None:
    try:
        codecs.lookup(name)
        b"    ".decode(name, "ignore")
    except (LookupError, ValueError):
        raise ValidationError("Name an encoding, such as utf-8, windows-1250 or mac-roman.") from None


def _column(what: str) -> Text:
    return Text(metadata=doc(f"The column, by name or letter, {what}."))


class ImportRequestSchema(Schema):
    """How to read the files, where their content does not say."""

    filename = Text(metadata=doc("A name for a file sent as the body, used only in messages."))
    format = choice(*FORMATS, metadata=doc("The first file's format. `otsoft` takes columns by position."))
    sheet = Text(metadata=doc("A workbook's sheet, by name or number; by default the first with tableaux."))
    encoding = Text(
        validate=_check_encoding,
        metadata=doc("For text that is not UTF-8, marked UTF-16 or windows-1252."),
    )
    decimal = choice(*get_args(DecimalMark), required=False, metadata=doc("Settles what 1,234 means."))
    input = _column("with the inputs")
    output = _column("with the candidates")
    frequency = _column("with the frequencies")
    tableau = _column("that tells apart tableaux with the same input")
    outcome = _column("with labels that candidates share across tableaux")
    overt = _column("with the observed form of which each candidate is an analysis")
    weight = _column("with each tableau's weight")
    constraints = _List(metadata=doc(f"The only columns that are constraints. {_LIST}"))
    factors = _List(metadata=doc(f"Columns that label tableaux; with trial logs, the logs' columns. {_LIST}"))
    ignore = _List(metadata=doc(f"Columns to leave out. {_LIST}"))
    violation_sign = choice(
        *get_args(Sign), required=False, metadata=doc("By default `negative` if every non-zero cell is.")
    )
    weighting = choice("tokens", "tableaux", required=False, metadata=doc("The data's `weighting`."))
    prior_format = choice(
        *get_args(PriorFormat), required=False, metadata=doc("Whether a prior with no header has σ or σ².")
    )
    item = Text(metadata=doc("The name of the trial logs' column that has each trial's input."))
    response = Text(metadata=doc("The name of the trial logs' column that has the output or outcome given."))
    responses = _Meanings(metadata=doc(f"What keys or buttons stand for, such as `f=substituted`. {_LIST}"))

    @validates_schema
    def _paired(self, options: Json, **_: Any) -> None:
        for given, other in (("item", "response"), ("response", "item"), ("responses", "item")):
            if options.get(given) and not options.get(other):
                raise invalid(f"Trial logs need `{other}` too.", given)


class ColumnSchema(Schema):
    """What a column was taken to be."""

    name = Text(required=True, metadata=doc("Its heading; empty if it has none."))
    letter = Text(required=True, metadata=doc("Its letter in a spreadsheet."))
    role = choice(*get_args(Role), required=True, metadata=doc("Its role."))


class FileReadSchema(Schema):
    """How a file was read."""

    name = Text(required=True, allow_none=True, metadata=doc("Its name, if it came with one."))
    format = choice(
        *FORMATS[1:],
        "trial_log",
        *(f"{name}_prior" for name in get_args(PriorFormat)),
        required=True,
        metadata=doc("Its format."),
    )
    encoding = Text(required=True, allow_none=True, metadata=doc("Of a text file."))
    separator = Text(required=True, allow_none=True, metadata=doc("Between the cells of a text file."))
    sheet = Text(required=True, allow_none=True, metadata=doc("Of a workbook."))
    columns = Items(fields.Nested(ColumnSchema), required=True, metadata=doc("Of a table."))


class UnmatchedSchema(Schema):
    """Trials that were not counted."""

    item = Text(required=True, metadata=doc("As in the log."))
    response = Text(required=True, metadata=doc("As in the log; empty if there was none."))
    count = Integer(required=True, metadata=doc("How many trials."))


class ImportAnswerSchema(AnswerSchema):
    """What the files hold, and how they were read."""

    data = fields.Nested(DataSchema, metadata=doc("The tableaux; absent only for a prior file sent alone."))
    grammar = grammar_field("The grammar, if the files hold one.")
    prior = fields.Nested(PriorSchema, metadata=doc("From a prior file, ready for a model."))
    unmatched = Items(fields.Nested(UnmatchedSchema), metadata=doc("With trial logs, the commonest first."))
    n_tableaux = Integer(required=True, metadata=doc("The number of tableaux."))
    n_candidates = Integer(required=True, metadata=doc("The number of candidates in all."))
    n_constraints = Integer(required=True, metadata=doc("The number of constraints."))
    files = Items(fields.Nested(FileReadSchema), required=True, metadata=doc("In the order sent."))
