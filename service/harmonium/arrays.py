"""Array types, and operations on ragged tables held flat with offsets."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import count
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Label = TypeVar("Label")

# glibc hands freed memory back to the system, and pays for each page again, unless it has once freed a
# larger block. Freeing one now, untouched, makes working arrays of a megabyte several times cheaper.
np.empty(2**24, dtype=np.uint8)


def codes(labels: Iterable[Hashable]) -> Ints:
    """Number the distinct labels in order of first appearance."""
    numbers: dict[Hashable, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, labels), np.intp)


def row_codes(matrix: NDArray[np.generic]) -> Ints:
    """Number the distinct rows of a matrix in order of first appearance."""
    if not matrix.size:
        return np.zeros(len(matrix), dtype=np.intp)
    if matrix.dtype.kind == "f":
        matrix = np.add(matrix, 0.0)  # rows are compared as bytes, so −0.0 must become 0.0
    rows = np.ascontiguousarray(matrix).view(f"V{matrix.shape[1] * matrix.itemsize}")
    return codes(rows.ravel().tolist())


def first_of_each(numbered: Ints) -> Ints:
    """Where each number first appears, given labels numbered by `codes`."""
    highest = np.maximum.accumulate(numbered)
    return highest.searchsorted(np.arange(highest[-1] + 1))


def offsets_of(sizes: Ints) -> Ints:
    """The start of each segment, then the end of the last."""
    offsets = np.zeros(len(sizes) + 1, dtype=np.intp)
    sizes.cumsum(out=offsets[1:])
    return offsets


def spans(starts: Ints, sizes: Ints) -> Ints:
    """The ranges start, ..., start + size − 1, end to end."""
    offsets = offsets_of(sizes)
    return np.arange(int(offsets[-1])) + (starts - offsets[:-1]).repeat(sizes)


def slices(total: int, step: int) -> Iterator[slice]:
    """`total` items, `step` at a time."""
    return (slice(start, min(start + step, total)) for start in range(0, total, step))


def pick(labels: Sequence[Label], chosen: Ints) -> list[Label]:
    return [labels[index] for index in chosen.tolist()]


def log_sum_exp(values: Floats, offsets: Ints) -> Floats:
    """ln Σ exp over each segment; −inf where every term is."""
    return np.logaddexp.reduceat(values, offsets[:-1])


def safe_log(values: Floats) -> Floats:
    """ln, with −inf for zero and for rounding errors below it."""
    return np.log(values, out=np.full(values.shape, -np.inf), where=values > 0)
