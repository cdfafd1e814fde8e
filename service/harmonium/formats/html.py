"""Tableaux as HTML, which also pastes into a word processor."""

from collections.abc import Iterable
from html import escape

from harmonium.formats.display import Printed

_OPENING = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Tableaux</title>
<style>
body { font-family: "Charis SIL", "Doulos SIL", "Times New Roman", serif; margin: 2em }
.tableau { border-collapse: collapse; margin-bottom: 1.5em; break-inside: avoid }
.tableau th, .tableau td { border: 1px solid; padding: 0.2em 0.6em; font-weight: normal; text-align: center }
.tableau th:first-child { text-align: left; white-space: nowrap }
.tableau thead { border-bottom: 3px double }
.tableau .figure { text-align: right; font-variant-numeric: tabular-nums }
.tableau :not(.figure) + .figure { border-left: 3px double }
</style>
"""


def write_html(tableaux: Iterable[Printed], note: str, *, standalone: bool) -> str:
    body = "".join(map(_table, tableaux)) + (f"<p>{escape(note)}</p>\n" if note else "")
    return f"{_OPENING}{body}</html>\n" if standalone else body


def _table(tableau: Printed) -> str:
    count = tableau.n_constraints
    span = ' rowspan="2"' if tableau.parameters else ""
    head = _cells("th", ' scope="col"' + span, [tableau.corner])
    head += _cells("th", ' scope="col"', tableau.headings[:count])
    head += _cells("th", ' scope="col" class="figure"' + span, tableau.headings[count:])
    lines = ['<table class="tableau">', "<thead>", f"<tr>{head}</tr>"]
    if tableau.parameters:
        lines.append(f"<tr>{_cells('td', '', tableau.parameters)}</tr>")
    lines += ["</thead>", "<tbody>"]
    for label, cells in tableau.rows:
        row = _cells("th", ' scope="row"', [label]) + _cells("td", "", cells[:count])
        lines.append("<tr>" + row + _cells("td", ' class="figure"', cells[count:]) + "</tr>")
    return "\n".join([*lines, "</tbody>", "</table>", ""])


def _cells(tag: str, attributes: str, texts: list[str]) -> str:
    return "".join(f"<{tag}{attributes}>{escape(text)}</{tag}>" for text in texts)
