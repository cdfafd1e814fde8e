"""Deciding which rows of a table make one tableau."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

import numpy as np

from harmonium.arrays import Ints, codes, first_of_each
from harmonium.errors import Notice
from harmonium.formats.tables import Column, Table
from harmonium.names import quoted


def group(
    table: Table, inputs: Column, candidates: Sequence[Hashable], keys: Sequence[Column]
) -> tuple[Ints, list[Notice]]:
    """Each row's tableau, numbered in order of first appearance. Tableaux differ in input or in `keys`."""
    if inputs.cells[0] == "":
        raise table.refusal("the first candidate has no input. Give it one.", 0, inputs)
    if "" in inputs.keys:
        owners = _continued(inputs.keys, candidates, keys)
        return owners, _doubled(inputs, owners, candidates)
    identities = codes(zip(inputs.keys, *(column.keys for column in keys), strict=True)).tolist()
    owners = _continued(identities, candidates, ())
    return _gathered(table, inputs, owners, identities, candidates)


def _continued(inputs: Sequence[Hashable], candidates: Sequence[Hashable], keys: Sequence[Column]) -> Ints:
    """A blank input continues a tableau; so does the input of the row above, with a new candidate."""
    starts = np.zeros(len(inputs), dtype=np.intp)
    above: Hashable = ""
    seen: set[Hashable] = set()
    for row, (label, candidate) in enumerate(zip(inputs, candidates, strict=True)):
        if label != "" and (
            label != above
            or candidate in seen
            or (keys and any(key.keys[row] not in ("", key.keys[row - 1]) for key in keys))
        ):
            starts[row], seen = 1, set()
        seen.add(candidate)
        above = label
    owners: Ints = starts.cumsum() - 1
    return owners


def _doubled(inputs: Column, owners: Ints, candidates: Sequence[Hashable]) -> list[Notice]:
    """A candidate that comes twice under blank inputs may begin a tableau whose input was forgotten."""
    again = np.ones(len(owners), dtype=np.bool_)
    again[first_of_each(codes(zip(owners.tolist(), candidates, strict=True)))] = False
    if not again.any():
        return []
    names = quoted([inputs.texts[row] for row in first_of_each(owners)[np.unique(owners[again])].tolist()])
    message = (
        f"A candidate comes twice in the tableaux of {names}, and competes twice. If a new tableau starts "
        "there, write its input."
    )
    return [Notice("candidate_repeated", message)]


def _gathered(
    table: Table, inputs: Column, runs: Ints, identities: list[int], candidates: Sequence[Hashable]
) -> tuple[Ints, list[Notice]]:
    """Bring together the rows of a tableau that sorting has scattered, where that can be done surely."""
    if runs[-1] == max(identities):
        return runs, []
    starts = first_of_each(runs).tolist()
    parts: dict[int, dict[frozenset[Hashable], int]] = defaultdict(dict)
    for start, end in zip(starts, [*starts[1:], len(runs)], strict=True):
        parts[identities[start]].setdefault(frozenset(candidates[start:end]), start)
    uneven = {identity: sets for identity, sets in parts.items() if len(sets) > 1}
    # A lone row of an input that has other candidates elsewhere shows that the rows are out of order.
    lone = [row for sets in uneven.values() for members, row in sets.items() if len(members) == 1]
    if not lone:
        split = [max(sets.values()) for sets in uneven.values() if not frozenset.intersection(*sets)]
        message = (
            f"These inputs come again with other candidates, as further tableaux: "
            f"{quoted([inputs.texts[row] for row in split])}. Keep each tableau's rows together, or add a "
            "`tableau` column that tells the tableaux apart."
        )
        return runs, [Notice("input_repeated", message)] if split else []
    if len(set(zip(identities, candidates, strict=True))) == len(identities):
        return np.array(identities, dtype=np.intp), []
    detail = (
        f"the rows of {quoted([inputs.texts[lone[0]]])} are apart, or a candidate is doubled, so it is "
        "unclear which make one tableau. Keep each tableau's rows together and each candidate once, name in "
        "`factors` the columns that tell the tableaux apart, or add a `tableau` column."
    )
    raise table.refusal(detail, lone[0], inputs)
