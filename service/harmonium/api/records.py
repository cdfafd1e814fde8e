"""Long lists of objects for an answer, built from columns. Dicts take three times as long."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import msgspec

from harmonium.tableaux import Tableaux

Records = list[msgspec.Struct]


def records(**columns: Sequence[Any] | None) -> Records:
    """One object a row. A column or a value that is None is left out."""
    given = {name: column for name, column in columns.items() if column is not None}
    return list(map(_record(tuple(given)), *given.values()))


def nest(data: Tableaux, candidates: Records, **columns: Sequence[Any] | None) -> Records:
    """One object a tableau, with its input, its factors and its share of the candidates."""
    groups = [candidates[start:end] for start, end in pairwise(data.offsets.tolist())]
    factors = [
        {name: level for name, level in zip(data.factors, levels, strict=True) if level is not None} or None
        for levels in zip(*data.factors.values(), strict=True)
    ]
    return records(input=data.inputs, factors=factors or None, candidates=groups, **columns)


@cache
def _record(names: tuple[str, ...]) -> type[msgspec.Struct]:
    return msgspec.defstruct("Record", [(name, Any, None) for name in names], omit_defaults=True, gc=False)
