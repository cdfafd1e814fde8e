"""Merging tableaux that pose the same problem, so that each is computed once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from harmonium.arrays import Floats, Ints, codes, first_of_each
from harmonium.tableaux import Tableaux


@dataclass(frozen=True, eq=False)
class Pool:
    """Distinct problems, with the counts of all the tableaux that pose them."""

    problems: Tableaux
    rows: Ints  # each original candidate's row in `problems`

    def recounted(self, counts: Floats) -> Tableaux:
        """The problems with other counts, given per original candidate (a fold, a resample)."""
        pooled = np.bincount(self.rows, counts, len(self.problems.outputs))
        return self.problems.with_counts(pooled.astype(np.float64, copy=False))


def pool(data: Tableaux, factors: Sequence[str] = (), *, outcomes: bool = False) -> Pool:
    """Merge tableaux with the same violations, hidden structure and levels of `factors`.

    The order of candidates does not matter. With `outcomes`, those labels must match too.
    """
    levels = [data.levels(factor) for factor in factors]
    if len(data) == 1:
        return Pool(data, np.arange(len(data.outputs)))
    kinds = data.kinds
    if outcomes and data.outcomes is not None:
        kinds = codes(zip(kinds.tolist(), data.outcomes, strict=True))
    order, signature = _canonical_order(data, kinds)
    keys = _keys(data, signature)
    problem = codes(zip(keys, *levels, strict=True) if levels else keys)

    first = first_of_each(problem)
    problems = data.take(first, order[data.rows_of(first)])
    rows = np.empty_like(order)
    rows[order] = np.arange(len(order)) + (problems.offsets[problem] - data.offsets[:-1])[data.owners]
    return Pool(Pool(problems, rows).recounted(data.counts), rows)


def _keys(data: Tableaux, signature: Ints) -> Iterable[bytes]:
    """Each tableau's part of the signature."""
    text, width = signature.tobytes(), signature[:1].nbytes
    if (size := data.sizes[0]) * len(data) == len(signature) and size == data.sizes.max():
        keys: list[bytes] = np.frombuffer(text, f"V{size * width}").tolist()
        return keys
    return (text[start:end] for start, end in pairwise((data.offsets * width).tolist()))


def _canonical_order(data: Tableaux, kinds: Ints) -> tuple[Ints, Ints]:
    """An order of each tableau's candidates that depends on content alone, and that content."""
    if data.overt is None:
        order = (data.owners * len(kinds) + kinds).argsort(kind="stable")
        return order, kinds[order]
    analyses: list[list[int]] = [[] for _ in data.form_owners]
    for form, kind in zip(data.forms.tolist(), kinds.tolist(), strict=True):
        analyses[form].append(kind)
    form_kinds = codes(tuple(sorted(members)) for members in analyses)[data.forms]
    order = np.lexsort((kinds, data.forms, form_kinds, data.owners))
    return order, np.column_stack((form_kinds, kinds))[order]
