"""Files of Gaussian priors: a constraint, its μ, and its σ (maxent.ot) or σ² (the MaxEnt Grammar Tool)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from harmonium.errors import Refusal
from harmonium.formats.headings import words
from harmonium.formats.layout import columns_of, filled_rows
from harmonium.formats.numbers import decimal_mark, is_number, is_text, values
from harmonium.formats.tables import Column, DecimalMark, Row, Sheet, Table
from harmonium.names import canonical, quoted, repeated, suggestion

PriorFormat = Literal["maxent_ot", "maxent_grammar_tool"]

_SIGMA = ("sigma", "σ", "sd")


@dataclass(frozen=True)
class PriorFile:
    format: PriorFormat
    mu: dict[str, float]
    sigma: dict[str, float]

    def for_constraints(self, full_names: Mapping[str, str]) -> "PriorFile":
        """The prior under the data's names. `full_names` has them by canonical name and abbreviation."""
        for name in self.mu:
            if canonical(name) not in full_names:
                hint = suggestion(name, full_names)
                raise Refusal(f"{quoted([name])} is not a constraint in the tableaux. {hint}")
        names = [full_names[canonical(name)] for name in self.mu]
        _refuse_repeats(names)
        mu, sigma = (dict(zip(names, part.values(), strict=True)) for part in (self.mu, self.sigma))
        return PriorFile(self.format, mu, sigma)


def holds_prior(sheet: Sheet) -> bool:
    """Whether the rows are a name and two numbers, where tableaux would have two labels."""
    rows = [row for _, row in filled_rows(Sheet(sheet.rows[:20]))]
    if rows and _is_header(rows[0]):
        return words(str(rows[0][-2])) in ("mu", "μ", "mean")
    return bool(rows) and all(
        len(row) == 3 and is_text(row[0]) and all(map(is_number, row[1:])) for row in rows
    )


def _is_header(row: Row) -> bool:
    return len(row) >= 3 and all(map(is_text, row[-2:]))


def read_prior(sheet: Sheet, stated: PriorFormat | None, decimal: DecimalMark | None) -> PriorFile:
    rows = filled_rows(sheet)
    header = rows.pop(0)[1] if _is_header(rows[0][1]) else []
    if not stated and not (header and words(str(header[-1])) in _SIGMA and "^" not in str(header[-1])):
        raise Refusal(
            "This is a prior, but its third column could be σ (as maxent.ot reads it) or σ² (as the MaxEnt "
            "Grammar Tool does). Set `prior_format` to `maxent_ot` or `maxent_grammar_tool`.",
        )
    if not rows:
        raise Refusal("The prior has a header but no constraints.")
    table = columns_of(sheet, header, rows)
    names, means, spreads = _three_columns(table)
    mark = decimal or decimal_mark(table, [means, spreads])
    mu, spread = values(table, means, mark), values(table, spreads, mark, signed=False)
    # The Tool's penalty, (w − μ)²/σ², lacks our ½.
    sigma = np.sqrt(spread / 2) if stated == "maxent_grammar_tool" else spread
    if sigma.min() < 1e-9:
        raise table.refusal("give a number above 0.", int(sigma.argmin()), spreads)
    _refuse_repeats(names.texts)
    by_name = (dict(zip(names.texts, part.tolist(), strict=True)) for part in (mu, sigma))
    return PriorFile(stated or "maxent_ot", *by_name)


def _three_columns(table: Table) -> list[Column]:
    columns = table.columns[-3:]  # R may have numbered the rows
    if len(columns) < 3:
        raise Refusal("A prior has three columns: the constraint, μ, and σ or σ².")
    for column in columns:
        if "" in column.cells:
            raise table.refusal("a prior has no blank cells. Fill it in.", column.cells.index(""), column)
    return columns


def _refuse_repeats(names: list[str]) -> None:
    if (name := repeated(names)) is not None:
        raise Refusal(f"{quoted([name])} has two priors. Give it one.")
