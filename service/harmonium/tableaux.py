"""Tableaux as flat arrays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from harmonium.arrays import Floats, Ints, codes, first_of_each, offsets_of, pick, row_codes, spans
from harmonium.errors import Refusal
from harmonium.names import canonical, locate, positions, quoted

Labels = Sequence[str | None]

# Products and squares of numbers up to this size stay far from overflow.
LARGEST_NUMBER = 1e12
# The violations are held as one dense matrix: this many cells take 800 MB.
MOST_CELLS = 100_000_000
MOST_CONSTRAINTS, MOST_FACTORS = 5_000, 100


@dataclass(frozen=True, eq=False)
class Tableaux:
    """T tableaux with C candidates in all, on K constraints.

    Tableau t owns the candidates from offsets[t] up to offsets[t + 1], and has at least one.
    """

    constraints: tuple[str, ...]
    inputs: Sequence[str]  # (T,)
    outputs: Sequence[str]  # (C,)
    offsets: Ints  # (T + 1,)
    violations: Floats  # (C, K), as penalties whatever the violation_sign
    frequencies: Floats  # (C,), as given; see `counts`
    factors: Mapping[str, Labels] = field(default_factory=dict)  # each (T,)
    outcomes: Labels | None = None  # (C,)
    overt: Labels | None = None  # (C,)
    weights: Floats | None = None  # (T,)
    weighting: Literal["tokens", "tableaux"] = "tokens"
    violation_sign: Literal["positive", "negative"] = "positive"  # how the author writes them

    def __len__(self) -> int:
        return len(self.inputs)

    @cached_property
    def sizes(self) -> Ints:
        """The number of candidates in each tableau."""
        return self.offsets[1:] - self.offsets[:-1]

    @cached_property
    def owners(self) -> Ints:
        """Each candidate's tableau."""
        return np.arange(len(self)).repeat(self.sizes)

    @cached_property
    def kinds(self) -> Ints:
        """The same number for candidates with the same violations."""
        return row_codes(self.violations)

    @cached_property
    def counts(self) -> Floats:
        """The frequencies that enter the likelihood, after `weighting` and `weights`."""
        counts = self.frequencies
        if self.weighting == "tableaux":
            totals = self.totals(counts)[self.owners]
            counts = np.divide(counts, totals, out=np.zeros_like(counts), where=totals > 0)
        return counts if self.weights is None else counts * self.weights[self.owners]

    @cached_property
    def forms(self) -> Ints:
        """Each candidate's observable form, numbered in order through all tableaux."""
        if self.overt is None:
            return np.arange(len(self.outputs))
        pairs = enumerate(zip(self.owners.tolist(), self.overt, strict=True))
        return codes(row if form is None else (owner, canonical(form)) for row, (owner, form) in pairs)

    @cached_property
    def form_owners(self) -> Ints:
        """Each form's tableau."""
        return self.owners if self.overt is None else self.owners[first_of_each(self.forms)]

    def totals(self, values: Floats) -> Floats:
        """Sum values, or rows of values, over the candidates of each tableau."""
        return np.add.reduceat(values, self.offsets[:-1])

    def by_form(self, values: Floats) -> Floats:
        """Sum a value over the candidates of each form."""
        if self.overt is None:
            return values
        return np.bincount(self.forms, values).astype(np.float64, copy=False)

    def levels(self, factor: str) -> list[str]:
        """Each tableau's level of a factor that all must have, in canonical form."""
        (position,) = locate([factor], list(self.factors), "a factor in the data")
        labels = list(self.factors.values())[position]
        if None in labels:
            gap = labels.index(None)
            raise Refusal(
                f"Tableau {gap} ({quoted([self.inputs[gap]])}) has no level of the factor "
                f"{quoted([factor])}. Give every tableau one."
            )
        return [canonical(label) for label in labels if label is not None]

    def with_counts(self, counts: Floats) -> "Tableaux":
        """The same tableaux with other observations, taken as they are."""
        return replace(self, frequencies=counts, weights=None, weighting="tokens")

    def on(self, constraints: tuple[str, ...]) -> "Tableaux":
        """The tableaux on these constraints; one that the data lack is never violated."""
        if constraints == self.constraints:
            return self
        check_cells(len(self.outputs), len(constraints))
        index = positions(self.constraints)
        columns = np.array([index.get(canonical(name), -1) for name in constraints], dtype=np.intp)
        violations = np.zeros((len(self.outputs), len(constraints)))
        violations[:, columns >= 0] = self.violations[:, columns[columns >= 0]]
        return replace(self, constraints=constraints, violations=violations)

    def rows_of(self, chosen: Ints) -> Ints:
        """The candidates of the chosen tableaux."""
        return spans(self.offsets[chosen], self.sizes[chosen])

    def take(self, chosen: Ints, rows: Ints | None = None) -> "Tableaux":
        """The chosen tableaux, which may repeat. `rows` puts their candidates in another order."""
        rows = self.rows_of(chosen) if rows is None else rows
        return replace(
            self,
            inputs=pick(self.inputs, chosen),
            outputs=pick(self.outputs, rows),
            offsets=offsets_of(self.sizes[chosen]),
            violations=self.violations[rows],
            frequencies=self.frequencies[rows],
            factors={name: pick(labels, chosen) for name, labels in self.factors.items()},
            outcomes=None if self.outcomes is None else pick(self.outcomes, rows),
            overt=None if self.overt is None else pick(self.overt, rows),
            weights=None if self.weights is None else self.weights[chosen],
        )


def check_cells(rows: int, columns: int) -> None:
    """Refuse a table too large to hold, before it is made."""
    if rows * columns > MOST_CELLS:
        raise Refusal(
            f"{rows:,} rows by {columns:,} columns is more than {MOST_CELLS:,} cells. "
            "Merge identical tableaux, or leave out constraints."
        )
