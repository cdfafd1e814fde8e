"""Text with tabs, commas or another separator between its cells."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import islice

from harmonium.errors import Refusal
from harmonium.formats.numbers import is_number
from harmonium.formats.tables import MOST_TABLE_CELLS, Cell, Row, Sheet, text_of

# A trial log may keep a whole image in one cell.
csv.field_size_limit(2**31 - 1)

_SEPARATORS = "\t;,| "  # on a tie the first wins, as a decimal comma splits a row too
# A spreadsheet would run this as a formula, unless an apostrophe came first.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))


def read(text: str) -> Sheet:
    text = text.translate(_INVISIBLE) if re.search("[\ufeff\u200b\x1a]", text) else text
    separator = max(_SEPARATORS, key=lambda option: _evidence(text[:200_000], option))
    if sum(map(text.count, (separator, "\n", "\r"))) > MOST_TABLE_CELLS:
        raise Refusal(f"The file has more than {MOST_TABLE_CELLS:,} cells. Split it.")
    if '" ' in text and separator != " ":
        text = re.sub(rf'" +(?=[{separator}\r\n]|\Z)', '"', text)
    rows: list[Row] = []
    try:
        rows.extend([*map(str.strip, row)] for row in _reader(text, separator, strict=True))
    except csv.Error:
        if separator != "\t":
            raise Refusal(
                f"Row {len(rows) + 1}: a quotation mark opens a cell but does not end it. Put the whole "
                "cell in quotes, and double any quote inside it."
            ) from None
        rows = []
    # OTSoft knows no quoting, and X-SAMPA marks stress with a quote.
    if separator == "\t" and '"' in text and (not rows or any(map(_swallows_rows, rows))):
        rows = [[*map(str.strip, row)] for row in _reader(text, separator, quoting=csv.QUOTE_NONE)]
    return Sheet(rows, separator=separator)


def _swallows_rows(row: Row) -> bool:
    return any("\t" in str(cell) and "\n" in str(cell) for cell in row)


def _reader(text: str, separator: str, **dialect: int) -> Iterable[list[str]]:
    lines = io.StringIO(text, newline=None)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, **dialect)  # type: ignore[arg-type]


def _evidence(text: str, separator: str) -> tuple[int, int]:
    """How many rows a separator splits into labels and numbers. Names are full of commas; numbers tell."""
    rows = [row for row in islice(_reader(text, separator), 60) if len(row) > 1]
    if separator == " ":
        widths = {len(row) - (row[-1] == "") for row in rows[1:]}
        # Spaces cannot show a blank cell, so every row must be full.
        if len(widths) != 1 or any(other in text for other in "\t;"):
            return -1, 0
    return sum(any(is_number(cell.strip()) for cell in row[1:20]) for row in rows), len(rows)


def write(rows: Iterable[Sequence[Cell]], separator: str = ",") -> str:
    """Text in which every label stays text in a spreadsheet."""
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([guarded(cell) for cell in row] for row in rows)
    return out.getvalue()


def guarded(cell: Cell) -> str:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else text_of(cell)


def unguarded(labels: list[str]) -> list[str]:
    """Labels without the apostrophes that `write` adds, if every one that needs it has it."""
    risky = {label for label in set(labels) if _FORMULA.match(label)}
    if not risky or not all(label.startswith("'") for label in risky):
        return labels
    return [label[1:] if label in risky else label for label in labels]
