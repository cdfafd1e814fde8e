"""Numbers as people and spreadsheets write them."""

import re
from collections.abc import Sequence

import numpy as np

from harmonium.arrays import Floats
from harmonium.formats.tables import Cell, Column, DecimalMark, Table, text_of
from harmonium.names import quoted
from harmonium.tableaux import LARGEST_NUMBER

_GLYPHS = str.maketrans("−–∗＊\xa0\u202f\u2009’０１２３４５６７８９．", "--**   '0123456789.")
_MARKS = re.compile(r"\*[* !]*")
_NOTATIONS = {
    name: re.compile(
        rf"(?P<sign>[+-]?)(?={point}?\d)(?P<whole>[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|\d*)"
        rf"(?:{point}(?P<part>\d*))?(?P<power>[eE][+-]?\d+)? ?(?P<end>[%!]?)",
        re.ASCII,
    )
    for name, point, group in (("point", r"\.", ","), ("comma", ",", "."))
}


def parse(cell: Cell, mark: DecimalMark) -> float | None:
    """A cell's value, or None if it has none. Each asterisk counts 1, and a fatal `!` nothing."""
    if not isinstance(cell, str):
        return cell
    text = cell.translate(_GLYPHS)
    if _MARKS.fullmatch(text):
        return text.count("*")
    if not (match := _NOTATIONS[mark].fullmatch(text)):
        return None
    whole = re.sub(r"\D", "", match["whole"])
    value = float(f"{match['sign']}{whole}.{match['part'] or 0}{match['power'] or ''}")
    return value / 100 if match["end"] == "%" else value


def is_number(cell: Cell) -> bool:
    return parse(cell, "point") is not None or parse(cell, "comma") is not None


def is_text(cell: Cell) -> bool:
    return cell != "" and not is_number(cell)


def decimal_mark(table: Table, columns: Sequence[Column]) -> DecimalMark:
    """The mark that these columns' numbers use, judged by the first that can be read in one way only."""
    doubtful = None
    for column in columns:
        for cell in column.distinct:
            if isinstance(cell, str) and ("," in cell or "." in cell):
                point, comma = parse(cell, "point"), parse(cell, "comma")
                if (point is None) != (comma is None):
                    return "point" if comma is None else "comma"
                # Semicolons are the separator where the comma is the decimal mark.
                if point != comma and ("," in cell or table.separator == ";"):
                    doubtful = doubtful or (column, cell, point, comma)
    if doubtful:
        column, cell, point, comma = doubtful
        detail = f"{quoted([cell])} could be {point:g} or {comma:g}. Set `decimal` to `point` or `comma`."
        raise table.refusal(detail, column.cells.index(cell), column)
    return "point"


def values(table: Table, column: Column, mark: DecimalMark, *, signed: bool = True) -> Floats:
    """A column's numbers, with 0 for a blank."""
    known: dict[Cell, float] = {"": 0.0}
    for cell in column.distinct:
        value = parse(cell, mark)
        if value is not None and (-LARGEST_NUMBER if signed else 0) <= value <= LARGEST_NUMBER:
            known[cell] = value
            continue
        if value is not None:
            fault = "is negative. Give 0 or more." if -LARGEST_NUMBER < value < 0 else "is beyond ±1e12."
        elif is_number(cell):
            fault = f"does not use the decimal {mark}, as the table does. Use one decimal mark throughout."
        else:
            fault = (
                "is not a number. Write a number, or leave the cell blank for 0. If the column holds "
                "labels, name it in `factors` or `ignore`."
            )
        raise table.refusal(f"{quoted([text_of(cell)])} {fault}", column.cells.index(cell), column)
    return np.fromiter(map(known.__getitem__, column.cells), np.float64, len(column.cells))
