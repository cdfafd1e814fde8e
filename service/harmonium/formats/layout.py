"""Finding the table in a sheet: below any title, under one or two header rows, above any totals."""

import re
from itertools import islice, pairwise, zip_longest

from harmonium.errors import Notice, Refusal, listing
from harmonium.formats.delimited import unguarded
from harmonium.formats.headings import usual_role
from harmonium.formats.numbers import is_number, is_text, parse
from harmonium.formats.tables import Cell, Column, Row, Sheet, Table, check_size, letter_of, text_of

Numbered = list[tuple[int, Row]]

_HEADER_WITHIN = 50
_END = "[end of tableaux]"
_SUMMARY = re.compile(r"((grand )?totals?|sums?|weights?):?", re.IGNORECASE)


class NoTable(Refusal):
    """The sheet has nothing like a table of tableaux."""


def filled_rows(sheet: Sheet) -> Numbered:
    """The rows that have something in them, with their numbers, and without blanks at their ends."""
    rows = []
    for number, row in enumerate(sheet.rows, 1):
        if row.count("") < len(row):
            if str(row[0]).casefold() == _END:
                break
            while row[-1] == "":
                row.pop()
            rows.append((number, row))
    return rows


def columns_of(sheet: Sheet, names: Row, body: Numbered, abbreviations: Row | None = None) -> Table:
    """The rows of a body as columns, less those at the left that are wholly blank."""
    check_size(len(body), max([len(names), *(len(row) for _, row in body)]))
    labels = [
        unguarded([" ".join(text_of(cell).split()) for cell in row]) for row in (names, abbreviations or [])
    ]
    columns: list[Column] = []
    for index, (name, short, *cells) in enumerate(
        zip_longest(*labels, *(row for _, row in body), fillvalue="")
    ):
        if columns or name or cells.count("") < len(cells):
            columns.append(Column(str(name), cells, letter_of(index), str(short)))
    return Table(columns, [number for number, _ in body], sheet.separator)


def find_table(
    sheet: Sheet, input_name: str | None = None, output_name: str | None = None
) -> tuple[Table, list[Notice]]:
    """The table of tableaux in a sheet. The caller may know the headings of its inputs and outputs."""
    rows = filled_rows(sheet)
    top = [row for _, row in islice(rows, _HEADER_WITHIN)]
    margin = _margin(top)
    top = [row[margin:] for row in top]
    first = _header_row(top, (input_name, output_name))
    output = _output_column(top[first], output_name)
    last = first
    while last + 1 < len(top) and _continues_header(top[last + 1], top[first], output):
        last += 1
    headers = [row for _, row in rows[first : last + 1]]
    named = [row for row in headers if any(map(is_text, row[margin + 2 :]))] or headers
    names = _names(named, margin)
    body = [(number, row) for number, row in rows[last + 1 :] if row not in headers]
    asides = [number for number, row in rows[first : last + 1] if row not in named]
    asides += _take_asides(body, margin, margin + output)
    if not body:
        raise NoTable("There are no candidates below the header.")
    if _has_row_names(names, body):
        names = ["", *names]
    notices = []
    if asides:
        numbers = listing(map(str, sorted(asides)), len(asides))
        notices.append(
            Notice("rows_ignored", f"These rows hold notes, weights or totals, and were left out: {numbers}.")
        )
    return columns_of(sheet, names, body, named[-1] if len(named) > 1 else None), notices


def _names(headers: list[Row], margin: int) -> Row:
    """Each column's first name. Under a blank corner, only a heading such as `Input` counts as one."""
    names: Row = []
    for index, (first, *below) in enumerate(zip_longest(*headers, fillvalue="")):
        others = (cell for cell in below if cell != "" and (index >= margin + 3 or usual_role(str(cell))))
        names.append(first if first != "" else next(others, ""))
    return names


def _margin(rows: list[Row]) -> int:
    """The blank columns left of the table. A lone cell above or below it is a title or a note."""
    wide = [index for index, row in enumerate(rows) if len(row) - row.count("") > 1]
    within = rows[wide[0] : wide[-1] + 1] if wide else []
    return min((next(at for at, cell in enumerate(row) if cell != "") for row in within), default=0)


def _header_row(rows: list[Row], known: tuple[str | None, ...]) -> int:
    """The row that names the input and output, or else the one with most names before the data begin."""
    for index, row in enumerate(rows):
        roles = {usual_role(cell) for cell in row if isinstance(cell, str)}
        if {"input", "output"} <= roles or all(name in row for name in known):
            above = rows[index - 1] if index else []
            # OTSoft's names may stand over a row that has headings and abbreviations.
            full = above[:2] == ["", ""] and len(above) >= len(row) and all(map(is_text, above[3:]))
            return index - 1 if full else index
    heading = rows[: next((index for index, row in enumerate(rows) if _is_candidate(row)), len(rows))]
    counts = [sum(map(is_text, row[2:])) for row in heading]
    if any(counts):
        # A title may have many commas, but has no blank corner.
        merits = [(count and not _corner(row), count) for row, count in zip(heading, counts, strict=True)]
        return merits.index(max(merits))
    if heading and not _corner(heading[0]):
        return 0  # constraints with numbers for names
    raise NoTable(
        "No header row was found. Above the candidates, put a row with three cells (input, output and "
        "frequency, or blanks) and then the constraints' names, separated by tabs, commas or semicolons."
    )


def _corner(row: Row) -> Row:
    return [cell for cell in row[:2] if cell != ""]


def _is_candidate(row: Row) -> bool:
    return len(_corner(row)) == 2 and any(map(is_number, row[2:]))


def _output_column(header: Row, stated: str | None) -> int:
    """Where the candidates are: a row with nothing there is not one of them."""
    if stated and stated in header:
        return header.index(stated)
    return next((at for at, cell in enumerate(header) if usual_role(str(cell)) == "output"), 1)


def _continues_header(row: Row, header: Row, output: int) -> bool:
    """Whether a row under the header holds abbreviations or weights, having no candidate."""
    if len(row) <= max(output, 2):
        return False
    label, wordy = row[output], not any(map(is_number, row[2:]))
    if is_text(label) and (label in header[:2] or usual_role(str(label)) == "output"):
        return wordy
    return label == "" and (row[0] == "" or wordy or _is_summary(row[0]))


def _is_summary(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(_SUMMARY.fullmatch(cell))


def _take_asides(body: Numbered, margin: int, output: int) -> list[int]:
    """Remove notes and totals from the body, giving their row numbers."""
    asides, headings = set(), set()
    own_rows = bool(body) and len(body[0][1]) == margin + 1
    for (number, row), (_, below) in pairwise([*body, (0, [])]):
        if len(row) <= margin + 1:
            heads = len(below) > margin + 1 and below[margin] == "" and not str(row[-1]).startswith("#")
            if heads and own_rows:
                below[margin] = row[-1]  # each input has a row to itself
                headings.add(number)
            elif not heads:
                asides.add(number)
        elif len(row) <= output or row[output] == "":
            if _is_summary(row[margin]) or str(row[margin]).startswith("#"):
                asides.add(number)
        elif not below and row[margin] == "" and _is_summary(row[output]) and _adds_up(body, output + 1):
            asides.add(number)
    body[:] = [(number, row) for number, row in body if number not in asides and number not in headings]
    return list(asides)


def _adds_up(body: Numbered, column: int) -> bool:
    *parts, total = [parse(row[column], "point") or 0 if len(row) > column else 0 for _, row in body]
    return total > 0 and abs(sum(parts) - total) <= 1e-3 * total


def _has_row_names(names: Row, body: Numbered) -> bool:
    """R's write.table gives its column of row names no cell in the header."""
    if names[0] == "" or max(len(row) for _, row in body) != len(names) + 1:
        return False
    return all(row[0] == str(count) for count, (_, row) in enumerate(body, 1))
