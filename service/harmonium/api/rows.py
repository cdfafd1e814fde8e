"""Tableaux from flat records, one a candidate, as R's jsonlite and pandas send a table."""

from dataclasses import replace
from itertools import chain, repeat
from operator import eq
from typing import Any

from harmonium.api.data_schema import RowsSchema
from harmonium.api.fields import Json, instance
from harmonium.errors import Refusal
from harmonium.formats.numbers import parse
from harmonium.formats.tables import Cell, Column, Hints, Table, check_size
from harmonium.formats.tabular import DOUBTS, Reading, read_table
from harmonium.tableaux import Tableaux

_LISTS = ("constraints", "factors", "ignore")


def read_rows(document: Json | list[Any]) -> Tableaux:
    """Read what `RowsSchema` describes, or its `rows` alone."""
    if isinstance(document, dict):
        return _read(document)
    try:
        return _read({"rows": document})
    except Refusal as refusal:
        if refusal.path[:1] == ("rows",) and "`" not in refusal.detail:
            raise Refusal(refusal.detail, *refusal.path[1:]) from None
        remedy = 'To name columns or set options, send the table as {"rows": [...], "factors": [...], ...}.'
        raise Refusal(f"{refusal.detail} {remedy}", *refusal.path[1:]) from None


def _read(document: Json) -> Tableaux:
    # R writes a list of one name as that name.
    given = {
        key: [value] if key in _LISTS and isinstance(value, str) else value for key, value in document.items()
    }
    records: Any = given.pop("rows")
    settings = instance(RowsSchema).load(given, partial=["rows"])
    table = _table(records)
    named = {option: settings[option] for option in _LISTS if option in settings}
    reading = read_table(table, Hints(named, violation_sign=settings.get("violation_sign")))
    # No answer says how records were read, so what a file would be warned of is refused.
    for notice in reading.notices:
        if notice.code in DOUBTS:
            raise Refusal(notice.message)
    _refuse_missing(table, reading, records)
    return replace(reading.data, weighting=settings["weighting"])


def _table(records: Any) -> Table:
    if not isinstance(records, list) or not records:
        raise Refusal("Give a list of at least one record, one for each candidate.", "rows")
    for row, record in enumerate(records):
        if not isinstance(record, dict):
            raise Refusal("Give an object with the candidate's input, output and violations.", "rows", row)
    names = dict.fromkeys(chain.from_iterable(records))
    names.pop("_row", None)  # jsonlite's row names
    if not names:
        raise Refusal("Give each record an input, an output and its violations.", "rows", 0)
    check_size(len(records), len(names))
    return Table(
        [Column(name, _cells(name, [*map(dict.get, records, repeat(name), repeat(""))])) for name in names]
    )


def _cells(name: str, values: list[Any]) -> list[Cell]:
    kinds = set(map(type, values))
    if kinds == {int} or (kinds <= {int, float} and all(map(eq, values, values))):
        return values
    if kinds & {list, dict}:
        row = next(row for row, value in enumerate(values) if isinstance(value, list | dict))
        detail = "Give a number or a string. A flat record has one member for each constraint and factor."
        raise Refusal(detail, "rows", row, name)
    if kinds == {str}:
        return list(map(str.strip, values))
    # pandas writes a missing value as null or NaN.
    return [
        str(value).strip() if type(value) in (str, bool) else "" if value is None or value != value else value
        for value in values
    ]


def _refuse_missing(table: Table, reading: Reading, records: list[Json]) -> None:
    """A table that leaves its zeros blank may do so; in one that writes them, a blank is a missing value."""
    for role in ("constraint", "frequency"):
        columns = [column for column in table.columns if reading.roles[column] == role]
        gaps = [column for column in columns if column.has_blanks]
        for name in (column.name for column in gaps):
            for row, record in enumerate(records):
                if record.get(name) != record.get(name):
                    raise Refusal("NaN is not a number. If a blank means 0, write 0.", "rows", row, name)
        gapped = gaps[0] if gaps else None
        if gapped and any(parse(cell, "point") == 0 for column in columns for cell in column.distinct):
            detail = f"{gapped.name!r:.82} is missing here, where other records write 0. Give a number."
            raise Refusal(detail, "rows", gapped.cells.index(""))
