"""Tableaux as a paper prints them, before any markup."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from harmonium.arrays import Floats
from harmonium.formats.tables import text_of
from harmonium.formats.writing import as_written
from harmonium.frameworks.grammar import Grammar, Probabilities
from harmonium.tableaux import Tableaux


@dataclass(frozen=True)
class Printed:
    """One tableau. Every row has a cell for each heading."""

    corner: str
    headings: list[str]  # the constraints, then the figures
    n_constraints: int
    parameters: list[str] | None  # under the constraints' names
    rows: list[tuple[str, list[str]]]  # each candidate, and its cells


@dataclass(frozen=True, eq=False)
class Evaluation:
    """What a grammar adds to the tableaux."""

    grammar: Grammar
    probabilities: Probabilities  # of each candidate
    harmonies: Floats | None

    @classmethod
    def of(cls, grammar: Grammar, data: Tableaux, seed: int) -> "Evaluation":
        pool = grammar.pooled(data)
        harmonies = grammar.harmonies(pool.problems)
        probabilities = grammar.predict(pool.problems, seed).take(pool.rows)
        return cls(grammar, probabilities, None if harmonies is None else harmonies[pool.rows])

    @property
    def values(self) -> Mapping[str, float]:
        """The weights or ranking values, in frameworks that give each constraint one."""
        by_name: Mapping[str, float] = getattr(self.grammar, "by_name", {})
        return by_name if tuple(by_name) == self.grammar.constraints else {}

    @property
    def order(self) -> tuple[str, ...]:
        """The constraints from the highest, where the grammar has strata or a ranking."""
        strata = getattr(self.grammar, "strata", [getattr(self.grammar, "ranking", self.grammar.constraints)])
        return tuple(
            sorted(
                (name for stratum in strata for name in stratum), key=lambda name: -self.values.get(name, 0)
            )
        )

    @property
    def note(self) -> str:
        grammar, errors = self.grammar, self.probabilities.standard_errors
        note = f"Predicted by a {grammar.framework} grammar."
        if self.values and grammar.factors:
            note += " The weights shown are means; harmonies include each tableau's offsets."
        if errors is not None:
            note += f" Simulated, with standard errors up to {errors.max():.1g}."
        return note


def printed(data: Tableaux, evaluation: Evaluation | None, digits: int) -> Iterator[Printed]:
    def rounded(numbers: Floats) -> list[str]:
        return ["" if np.isnan(number) else _minus(f"{number:z.{digits}f}") for number in numbers.tolist()]

    figures: dict[str, list[str]] = {}
    parameters = None
    if evaluation:
        data = data.on(evaluation.order)
        if evaluation.values:
            parameters = rounded(np.array([evaluation.values[name] for name in data.constraints]))
        elif strata := getattr(evaluation.grammar, "strata", None):
            parameters = [f"stratum {number}" for number, stratum in enumerate(strata, 1) for _ in stratum]
        if evaluation.harmonies is not None:
            figures["Harmony"] = rounded(evaluation.harmonies)
    # With hidden structure only a form is observed, so its rates stand on its first analysis.
    leads = np.zeros(len(data.outputs), dtype=np.bool_)
    leads[np.unique(data.forms, return_index=True)[1]] = True
    if data.counts.any():
        totals = data.totals(data.counts)[data.owners]
        shares = data.by_form(data.counts)[data.forms] / np.where(totals > 0, totals, np.nan)
        figures["Observed"] = rounded(np.where(leads, shares, np.nan))
    if evaluation:
        p = evaluation.probabilities.p
        if data.overt is not None:
            figures["Predicted form"] = rounded(np.where(leads, data.by_form(p)[data.forms], np.nan))
        figures["Predicted"] = rounded(p)
    marks = [[_minus(text_of(cell)) if cell else "" for cell in row] for row in as_written(data).tolist()]
    overt = data.overt or [None] * len(marks)
    labels = [
        name if form is None else f"{form} → {name}" for name, form in zip(data.outputs, overt, strict=True)
    ]
    headings = [*data.constraints, *figures]
    for label, (start, end) in zip(data.inputs, pairwise(data.offsets.tolist()), strict=True):
        rows = [
            (labels[row], marks[row] + [cells[row] for cells in figures.values()])
            for row in range(start, end)
        ]
        yield Printed(label, headings, len(data.constraints), parameters, rows)


def _minus(number: str) -> str:
    return number.replace("-", "−")
