"""Rows of violations, from their JSON text to a matrix."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from typing import Annotated

import msgspec
import numpy as np

from harmonium.arrays import Floats
from harmonium.errors import Refusal
from harmonium.names import canonical, locate, positions, quoted, repeated
from harmonium.tableaux import LARGEST_NUMBER

_Cell = Annotated[float, msgspec.Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
_Row = list[_Cell] | dict[str, _Cell]

ROWS = msgspec.json.Decoder(list[_Row])

# With fewer rows, a short cut costs more to set up than it saves.
_MANY = 200


def read_violations(texts: list[bytes], constraints: Sequence[str]) -> Floats:
    """One row for each text, which is valid JSON. A refusal's path starts with the row's number."""
    text = b"[" + b",".join(texts) + b"]"
    if len(texts) >= _MANY and constraints:
        short_cut = (
            _by_name(text, constraints) if text[1:2] == b"{" else _digits(text, len(texts), len(constraints))
        )
        if short_cut is not None:
            return short_cut
    rows = ROWS.decode(text)
    index = positions(constraints)
    for number, row in enumerate(rows):
        if isinstance(row, dict) or len(row) != len(constraints):
            try:
                rows[number] = _full_row(row, constraints, index)
            except Refusal as refusal:
                raise Refusal(refusal.detail, number, *refusal.path) from None
    return _matrix(rows, len(rows), len(constraints))


def _matrix(rows: Iterable[Iterable[object]], height: int, width: int) -> Floats:
    return np.fromiter(chain.from_iterable(rows), np.float64, height * width).reshape(height, width)


def _digits(text: bytes, height: int, width: int) -> Floats | None:
    """Read full lists of single digits straight from their bytes, if that is what all the rows are."""
    packed = np.frombuffer(text.translate(None, b" \t\r\n"), np.uint8)[1:]
    if len(packed) != height * (2 * width + 2):
        return None
    grid = packed.reshape(height, -1)  # [d,d,...,d],
    digits = grid[:, 1:-2:2] - np.uint8(ord("0"))
    if digits.max() > 9 or (grid[:, :-1:2] != list(b"[" + b"," * (width - 1) + b"]")).any():
        return None
    return digits.astype(np.float64)


def _by_name(text: bytes, constraints: Sequence[str]) -> Floats | None:
    """Parse objects as records with a field for each constraint, if every name is spelt as the data's is."""
    names = {f"c{column}": name for column, name in enumerate(constraints)}
    with suppress(ValueError, msgspec.MsgspecError):
        record = msgspec.defstruct(
            "Row",
            [(field, float, 0.0) for field in names],
            rename=names,
            forbid_unknown_fields=True,
            gc=False,
        )
        rows = msgspec.json.decode(text, type=list[record])  # type: ignore[valid-type]
        matrix = _matrix(map(msgspec.structs.astuple, rows), len(rows), len(names))
        if np.abs(matrix).max() <= LARGEST_NUMBER:
            return matrix
    return None


def _full_row(row: _Row, constraints: Sequence[str], index: dict[str, int]) -> list[float]:
    if isinstance(row, list):
        raise Refusal(
            f"There are {len(row)} violations for {len(constraints)} constraints. Give one number for each, "
            "or an object by name."
        )
    if (twice := repeated(row)) is not None:
        raise Refusal(f"{quoted([twice])} comes twice. Give each name once.", twice)
    full = [0.0] * len(constraints)
    for name, value in row.items():
        column = index.get(canonical(name))
        if column is None:
            (column,) = locate([name], constraints, "one of the data's constraints", name)
        full[column] = value
    return full
