"""Estimating probabilities from quasi-random draws, where no exact form serves."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from harmonium.arrays import Floats, Ints, safe_log, slices
from harmonium.frameworks.grammar import Probabilities
from harmonium.running import stream
from harmonium.tableaux import Tableaux

REPLICATES = 16
# Plain sampling reaches 0.001 in 250,000 draws; a finer target may use more, up to this many a replicate.
MOST_DRAWS = 2**22
# Numbers in one working array: small enough to stay in the processor's cache.
BATCH = 2**17
_BITS, _CHORD_BITS = 30, 13
_SOBOL_DIMENSIONS = 21_201

# Takes standard normal draws, (n, dimensions), and some tableaux. Gives the total wins of their
# candidates, in the order of `rows_of`.
Tally = Callable[[Floats, Ints], Floats]


class Block(NamedTuple):
    """Tableaux of one size, to be computed as one array."""

    positions: Ints  # (tableaux, size), into `rows_of(chosen)`
    rows: Ints  # (tableaux, size), into the problems


def blocks(problems: Tableaux, chosen: Ints, most_rows: int) -> Iterator[Block]:
    """The chosen tableaux by size, in blocks of about `most_rows` candidates or else one tableau."""
    sizes = problems.sizes[chosen]
    starts = sizes.cumsum() - sizes
    for size in sorted(set(sizes.tolist())):
        members, within = np.flatnonzero(sizes == size), np.arange(size)
        for part in slices(len(members), max(1, most_rows // size)):
            some = members[part]
            yield Block(starts[some, None] + within, problems.offsets[chosen[some], None] + within)


class Draws:
    """Scrambled Sobol points as standard normals. Each replicate has its own digital shift."""

    def __init__(self, dimensions: int, rng: np.random.Generator, replicates: int = 1) -> None:
        from scipy.stats import qmc  # slow to import

        self._rng, self._dimensions = rng, max(1, dimensions)
        self._sobol = qmc.Sobol(min(self._dimensions, _SOBOL_DIMENSIONS), bits=_BITS, rng=rng)
        self._shifts = rng.integers(2**_BITS, size=(replicates, self._sobol.d), dtype=np.int32)
        self._order = rng.permutation(self._sobol.d)

    def batches(self, count: int) -> Iterator[tuple[int, Floats]]:
        """The next `count` draws of every replicate, as (replicate, draws). `count` is a power of 2."""
        step = min(count, 1 << max(4, (BATCH // self._dimensions).bit_length() - 1))
        for _ in range(count // step):
            digits = (self._sobol.random(step) * 2**_BITS).astype(np.int32)[:, self._order].copy()
            for replicate, shift in enumerate(self._shifts):
                normals = _quantiles(digits ^ shift)
                if extra := self._dimensions - self._sobol.d:
                    normals = np.hstack((normals, self._rng.standard_normal((step, extra))))
                yield replicate, normals

    def take(self, count: int) -> Floats:
        """The next `count` draws, as one array."""
        return np.concatenate([normals for _, normals in self.batches(count)])


def _quantiles(digits: NDArray[np.int32]) -> Floats:
    """The normal quantiles of _BITS binary digits. Chords stand in for `ndtri`, which is much slower."""
    intercepts, slopes = _chords()
    pieces = (digits >> (_BITS - _CHORD_BITS)).astype(np.intp)
    normals: Floats = slopes[pieces] * digits
    normals += intercepts[pieces]
    tails = np.flatnonzero(np.isnan(normals))
    normals.flat[tails] = ndtri((digits.flat[tails] + 0.5) * 2.0**-_BITS)
    return normals


@cache
def _chords() -> tuple[Floats, Floats]:
    """Lines that move no probability by as much as 1e-6; NaN in the tails, where they would."""
    knots = np.arange(2**_CHORD_BITS + 1) << (_BITS - _CHORD_BITS)
    heights = ndtri((knots + 0.5) * 2.0**-_BITS)
    heights[np.abs(heights) > 2.5] = np.nan
    slopes = np.diff(heights) / knots[1]
    return heights[:-1] - slopes * knots[:-1], slopes


def simulate(
    problems: Tableaux,
    chosen: Ints,
    dimensions: int,
    tally: Tally,
    seed: int,
    standard_error: float,
    exact: Probabilities,
) -> Probabilities:
    """`exact`, with the chosen tableaux filled in by simulation.

    Each tableau's draws double until its standard errors meet the target.
    """
    if not len(chosen):
        return exact
    wins = np.zeros((REPLICATES, len(problems.outputs)))
    replicates = np.tile(exact.p, (REPLICATES, 1))
    simulated = problems.rows_of(chosen)
    # Enough from the start to see a form that is 60 times rarer than the target.
    count = first_count = 1 << int(np.ceil(np.log2(64 / standard_error / REPLICATES)))
    total = 0
    while len(chosen) and total < MOST_DRAWS:
        rows = problems.rows_of(chosen)
        # Some sets of Sobol dimensions are poor together, so each round deals them out afresh.
        draws = Draws(dimensions, stream(seed, "scoring", total), REPLICATES)
        for replicate, normals in draws.batches(count):
            wins[replicate, rows] += tally(normals, chosen)
        count = total = total + count
        # A tally may leave draws out, so the wins are shares of those that it counted.
        replicates[:, rows] = wins[:, rows] / problems.totals(wins.T).T[:, problems.owners[rows]]
        loose = replicates[:, rows].std(axis=0, ddof=1) > standard_error * np.sqrt(REPLICATES)
        chosen = np.unique(problems.owners[rows[loose]])
    log_p = exact.log_p.copy()
    log_p[simulated] = safe_log(replicates[:, simulated].mean(axis=0))
    undrawn = np.zeros(len(log_p), dtype=np.bool_)
    undrawn[simulated] = log_p[simulated] == -np.inf
    return Probabilities(log_p, replicates, 1 / (first_count * REPLICATES), undrawn)
