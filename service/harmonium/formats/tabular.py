"""Tableaux from a table with one row a candidate: OTSoft's, maxent.ot's, HGR's, or a data frame."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from harmonium.arrays import Floats, Ints, codes, first_of_each, offsets_of
from harmonium.errors import Notice, Refusal
from harmonium.formats.delimited import unguarded
from harmonium.formats.grouping import group
from harmonium.formats.headings import declared, may_name_result, usual_role
from harmonium.formats.hidden import split_overt
from harmonium.formats.numbers import decimal_mark, values
from harmonium.formats.roles import Roles, is_numeric
from harmonium.formats.tables import (
    Column,
    DecimalMark,
    Hints,
    Role,
    Sign,
    Table,
)
from harmonium.names import quoted, repeated
from harmonium.tableaux import MOST_CONSTRAINTS, MOST_FACTORS, Labels, Tableaux

# Warnings that the table may have been meant otherwise; a caller who cannot warn must refuse.
DOUBTS = ("input_repeated", "candidate_repeated", "column_doubtful", "negative_violations")

_TRUTH_VALUES = {"true", "false", "yes", "no"}


@dataclass(frozen=True, eq=False)
class Reading:
    data: Tableaux
    roles: dict[Column, Role]
    notices: list[Notice]


def read_table(table: Table, hints: Hints) -> Reading:
    return _Reader(table, hints).read()


class _Reader:
    def __init__(self, table: Table, hints: Hints) -> None:
        self.table, self.hints = table, hints
        self.roles = Roles(table, hints)
        self.notices = self.roles.notices
        (self.input,), (self.output,) = self.roles.all("input"), self.roles.all("output")
        if "" in self.output.keys:
            detail = "the candidate has no output. Give it one, or remove the row."
            raise table.refusal(detail, self.output.keys.index(""), self.output)
        numeric = [c for c, role in self.roles.of.items() if role in ("constraint", "frequency", "weight")]
        self.mark: DecimalMark = hints.decimal or decimal_mark(table, numeric)
        self.owners = self._owners()
        self.first = first_of_each(self.owners)
        self.order = self.owners.argsort(kind="stable")

    def read(self) -> Reading:
        names, violations = self._constraints()
        sign = self._sign(violations)
        inputs = self._labels(self.input)
        data = Tableaux(
            constraints=names,
            inputs=[inputs[row] for row in self.first.tolist()],
            outputs=self._ordered(self._labels(self.output)),
            offsets=offsets_of(np.bincount(self.owners)),
            violations=(0.0 - violations if sign == "negative" else violations)[self.order],
            frequencies=self._frequencies()[self.order],
            factors=self._factors(),
            outcomes=self._optional_labels("outcome"),
            overt=self._optional_labels("overt"),
            weights=self._weights(),
            violation_sign=sign,
        )
        return Reading(split_overt(data), self.roles.of, self.notices)

    def _owners(self) -> Ints:
        """Each row's tableau."""
        if column := self.roles.one("tableau"):
            return self._as_numbered(column)
        overt = self.roles.one("overt")
        candidates: Sequence[Hashable] = (
            list(zip(self.output.keys, overt.keys, strict=True)) if overt else self.output.keys
        )
        factors = self.roles.all("factor")
        stated = [column for column in factors if column in self.roles.stated]
        try:
            owners, notices = group(self.table, self.input, candidates, stated)
        except Refusal:
            # Rows that were sorted may still be told apart by their labels.
            owners, notices = group(self.table, self.input, candidates, factors)
            if np.bincount(owners).min() == 1:
                raise
        if owners.max() + 1 == len(owners) > len(self.input.distinct):
            raise Refusal(
                f"Every tableau would have one candidate. Check that the {self.output} has the candidates, "
                "or name it in `output`, and that the `factors` label whole tableaux."
            )
        self.notices += notices
        return owners

    def _as_numbered(self, column: Column) -> Ints:
        """Tableaux that a column tells apart. Its labels may start afresh for each input or participant."""
        keys = [column, self.input, *(c for c in self.roles.all("factor") if c in self.roles.stated)]
        for key in (column, self.input):
            if key.cells[0] == "":
                raise self.table.refusal("the first candidate needs a value here.", 0, key)
        return codes(zip(*(_filled_down(key.keys) for key in keys), strict=True))

    def _labels(self, column: Column) -> list[str]:
        return unguarded(column.texts) if self.table.separator else column.texts

    def _ordered(self, labels: list[str]) -> list[str]:
        return [labels[row] for row in self.order.tolist()]

    def _optional_labels(self, role: Role) -> Labels | None:
        column = self.roles.one(role)
        if not column or not column.distinct:
            return None
        return [label or None for label in self._ordered(self._labels(column))]

    def _per_tableau(self, column: Column) -> tuple[Ints, int | None]:
        """A row of each tableau that has the column's value, if any has; and a row that disagrees."""
        levels = codes(["", *column.keys])[1:]
        filled = np.flatnonzero(levels)
        chosen = self.first.copy()
        chosen[self.owners[filled[::-1]]] = filled[::-1]
        clashes = filled[levels[filled] != levels[chosen][self.owners[filled]]]
        return chosen, int(clashes[0]) if len(clashes) else None

    def _factors(self) -> dict[str, Labels]:
        columns = self.roles.all("factor")
        if len(columns) > MOST_FACTORS:
            raise Refusal(f"There are {len(columns):,} columns of labels. Use at most {MOST_FACTORS}.")
        factors: dict[Column, Labels] = {}
        for column in columns:
            chosen, clash = self._per_tableau(column)
            labels = self._labels(column)
            levels = [labels[row] or None for row in chosen.tolist()]
            if column in self.roles.stated:
                if clash is not None:
                    raise self.table.refusal("a factor has one level in a tableau.", clash, column)
            elif _holds_marks(column) and (clash is not None or not self._heads_tableaux(column)):
                values(self.table, column, self.mark)  # refuses them as a constraint's
            if clash is None:
                factors[column] = levels
            else:
                self.roles.ignore(column, "it seems to label candidates", surely=not is_numeric(column))
        return dict(zip(_names(list(factors), "factor"), factors.values(), strict=True))

    def _heads_tableaux(self, column: Column) -> bool:
        return all(column.cells[row] != "" for row in self.first.tolist())

    def _frequencies(self) -> Floats:
        column = self.roles.one("frequency")
        if not column:
            return np.zeros(len(self.owners))
        given = values(self.table, column, self.mark, signed=False)
        if not self.roles.repeats_frequencies:
            return given
        pairs = zip(self.owners.tolist(), self.roles.all("overt")[0].keys, strict=True)
        forms = codes(row if form == "" else (owner, form) for row, (owner, form) in enumerate(pairs))
        once = np.zeros(forms.max() + 1)
        np.maximum.at(once, forms, given)
        if len(clashes := np.flatnonzero((given > 0) & (given != once[forms]))):
            detail = "the analyses of one output have different frequencies. Give each the output's own."
            raise self.table.refusal(detail, int(clashes[0]), column)
        frequencies = np.zeros_like(given)
        frequencies[first_of_each(forms)] = once
        return frequencies

    def _weights(self) -> Floats | None:
        column = self.roles.one("weight")
        if not column:
            return None
        chosen, clash = self._per_tableau(column)
        if clash is not None:
            detail = "a tableau has one weight. If the column is a constraint, name it in `constraints`."
            raise self.table.refusal(detail, clash, column)
        blank = [column.cells[row] == "" for row in chosen.tolist()]
        return np.where(blank, 1.0, values(self.table, column, self.mark, signed=False)[chosen])

    def _constraints(self) -> tuple[tuple[str, ...], Floats]:
        found = {column: values(self.table, column, self.mark) for column in self.roles.all("constraint")}
        if len(found) > MOST_CONSTRAINTS:
            raise Refusal(f"There are {len(found):,} constraints. Use at most {MOST_CONSTRAINTS:,}.")
        for column in [column for column in reversed(found) if column not in self.roles.stated]:
            if may_name_result(column.name) and _is_computed(column, found):
                self.roles.ignore(column, "it looks computed from the other columns", surely=False)
                del found[column]
        labelling = [
            column.name
            for column, numbers in found.items()
            if column not in self.roles.stated and self._may_be_label(column, numbers)
        ]
        if labelling:
            message = (
                f"{quoted(labelling)} could be constraints or labels, having one value in each tableau. Name "
                "labels in `factors` or `ignore`, or list the `constraints`."
            )
            self.notices.append(Notice("column_doubtful", message))
        matrix = np.array(list(found.values())).reshape(len(found), len(self.owners)).T
        return _names(list(found), "constraint"), matrix

    def _may_be_label(self, column: Column, numbers: Floats) -> bool:
        if column.abbreviation or "*" in column.name:
            return False
        return bool(numbers.min() < numbers.max() and (numbers == numbers[self.first][self.owners]).all())

    def _sign(self, violations: Floats) -> Sign:
        if self.hints.violation_sign or violations.min(initial=0) >= 0 or violations.max() > 0:
            return self.hints.violation_sign or "positive"
        message = (
            "Every non-zero violation is negative, which is taken to mean that −1 is one violation. Set "
            "`violation_sign` to `negative` if so, or to `positive` if it is a reward."
        )
        self.notices.append(Notice("negative_violations", message))
        return "negative"


def _filled_down(labels: list[str]) -> list[str]:
    above = ""
    return [above := label or above for label in labels]


def _holds_marks(column: Column) -> bool:
    """Whether a column of text is more like a constraint's, with x, TRUE or a slip for a number."""
    cells = [str(cell) for cell in column.distinct]
    short = all(len(cell) <= 2 or cell.casefold() in _TRUTH_VALUES or cell[0] in "#=" for cell in cells)
    return short and usual_role(column.name) is None


def _is_computed(column: Column, found: dict[Column, Floats]) -> bool:
    """Whether a column such as `H` holds fractions, numbers the rows, or is a weighted sum of the others."""
    numbers = found[column]
    if (numbers != numbers.round()).any():
        return True
    if column.abbreviation:
        return False
    if 5 < len(numbers) == len(column.distinct):
        return True
    others = [other for key, other in found.items() if key is not column]
    if not others or not numbers.any():
        return False
    rows = np.unique(np.array([*others, numbers]).T[:2000], axis=0)
    weights, _, rank, _ = np.linalg.lstsq(rows[:, :-1], rows[:, -1])
    # In a small table, any column is a sum of the others.
    return bool(len(rows) > rank + 1 and np.allclose(rows[:, :-1] @ weights, rows[:, -1]))


def _names(columns: list[Column], what: str) -> tuple[str, ...]:
    """The columns' full names, or their abbreviations where only those differ."""
    names = tuple(declared(column.name)[1] or column.letter or "" for column in columns)
    if (twice := repeated(names)) is None:
        return names
    short = tuple(column.abbreviation for column in columns)
    if all(short) and repeated(short) is None:
        return short
    raise Refusal(f"Two columns are called {quoted([twice])}. Give each {what} its own name.")
