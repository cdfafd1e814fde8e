"""Writing one row a candidate under one header, as maxent.ot, R and pandas read it."""

from collections.abc import Sequence

import numpy as np

from harmonium.errors import Refusal
from harmonium.formats.headings import may_name_result, misleads, words
from harmonium.formats.tables import Cell, Role
from harmonium.formats.writing import as_written, check_labels
from harmonium.names import canonical
from harmonium.tableaux import Labels, Tableaux


def flat_rows(data: Tableaux) -> list[Sequence[Cell]]:
    """The header, then the candidates. Only the columns that the data need are there."""
    check_labels(data)
    violations = as_written(data)
    negative = violations.min(initial=0) < 0 and violations.max() <= 0
    if violations.any() and negative != (data.violation_sign == "negative"):
        if data.violations.max() <= 0:
            raise Refusal(
                "Every non-zero violation is a reward, which a table cannot tell from violations written as "
                "−1. Reverse their signs, and those of the weights.",
                "data",
            )
        violations = data.violations
    owners = data.owners.tolist()

    def spread(labels: Sequence[Cell | None]) -> list[Cell]:
        return _cells([labels[owner] for owner in owners])

    columns: list[tuple[str, Sequence[Cell]]] = []
    if _needs_numbers(data):
        columns.append(("Tableau", (data.owners + 1).tolist()))
    columns.append(("Input", spread(data.inputs)))
    columns += [(_heading(name, "factor", data), spread(labels)) for name, labels in data.factors.items()]
    columns.append(("Output", data.outputs))
    optional: dict[Role, Labels | None] = {"overt": data.overt, "outcome": data.outcomes}
    columns += [(role.title(), _cells(labels)) for role, labels in optional.items() if labels]
    if data.weights is not None or data.weighting == "tableaux":
        columns.append(("weight", spread(_weights(data))))
    columns.append(("Frequency", data.frequencies.tolist()))
    headings = [_heading(name, "constraint", data) for name in data.constraints]
    columns += zip(headings, violations.T.tolist(), strict=True)
    return [[name for name, _ in columns], *zip(*(cells for _, cells in columns), strict=True)]


def _cells(labels: Sequence[Cell | None]) -> list[Cell]:
    return ["" if label is None else label for label in labels]


def _needs_numbers(data: Tableaux) -> bool:
    """Whether the labels alone would not say where each tableau ends."""
    candidates = zip(
        data.forms.tolist() if data.overt else data.owners.tolist(), map(canonical, data.outputs), strict=True
    )
    return len(set(map(canonical, data.inputs))) < len(data) or len(set(candidates)) < len(data.outputs)


def _weights(data: Tableaux) -> list[Cell]:
    """What multiplies each tableau's frequencies, `weighting` included."""
    weights = np.ones(len(data)) if data.weights is None else data.weights
    if data.weighting == "tableaux":
        totals = data.totals(data.frequencies)
        weights = weights / np.where(totals > 0, totals, 1)
    return list(weights.tolist())


def _heading(name: str, role: Role, data: Tableaux) -> str:
    """A name, with its role before it if it could be taken for another."""
    # A factor is known by its place before the output, if it is full and constraints follow.
    unsure = role == "factor" and (None in data.factors[name] or not data.constraints)
    doubtful = misleads(name, role) or may_name_result(name) or words(name) == "hidden"
    return f"{role}:{name}" if doubtful or unsure else name
