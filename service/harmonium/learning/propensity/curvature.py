"""The curvature of the log posterior in the offsets, solved without a dense design matrix.

No tableau has two levels of one factor, so the offsets of the factor with the most levels form a
block-diagonal matrix A. Only the Schur complement of the other factors' offsets is dense:

    H = [A  B]      S = D − Bᵀ A⁻¹ B      ln det H = ln det A + ln det S
        [Bᵀ D]
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.linalg import cho_factor, cho_solve

from harmonium.arrays import Floats, Ints, codes
from harmonium.errors import Refusal
from harmonium.frameworks.varying import Term
from harmonium.names import canonical, quoted
from harmonium.tableaux import Tableaux

# One factorisation of S takes about a second at this size.
MOST_CROSSED = 4_000
# Between the two groups of offsets, held as one dense matrix: 800 MB.
MOST_COUPLINGS = 100_000_000


class Layout:
    """Where each of J terms' offsets lies in one vector: first A's, level by level, then the rest."""

    def __init__(self, terms: Sequence[Term], problems: Tableaux) -> None:
        factors = [canonical(term.factor) for term in terms]
        labels = {factor: problems.levels(factor) for factor in set(factors)}
        numbers = {factor: codes(levels) for factor, levels in labels.items()}
        self.levels = [list(dict.fromkeys(labels[factor])) for factor in factors]
        largest = max(factors, key=lambda factor: factors.count(factor) * (numbers[factor].max() + 1))
        self.main = np.flatnonzero([factor == largest for factor in factors])
        self.rest = np.flatnonzero([factor != largest for factor in factors])
        self.blocks = numbers[largest]  # each tableau's block of A
        self.n_blocks = len(self.levels[self.main[0]])
        self.size = self.split = self.n_blocks * len(self.main)

        places = {term: np.arange(at, self.split, len(self.main)) for at, term in enumerate(self.main)}
        for term in self.rest:
            places[term] = self.size + np.arange(len(self.levels[term]))
            self.size += len(self.levels[term])
        self.places: list[Ints] = [places[term] for term in np.arange(len(terms))]  # by term, then level
        self.index = np.column_stack(
            [at[numbers[name]] for at, name in zip(self.places, factors, strict=True)]
        )
        self.terms = np.empty(self.size, dtype=np.intp)  # each offset's term
        self.terms[self.index] = np.arange(len(terms))

        self.crossed = self.size - self.split
        if self.crossed > (most := min(MOST_CROSSED, MOST_COUPLINGS // self.split)):
            raise Refusal(
                f"The factors other than {quoted([largest])} have {self.crossed:,} offsets in all, and at "
                f"most {most:,} can be crossed with it. Use fewer terms, or coarser factors.",
                "varying",
            )

    def gather(self, values: Floats) -> Floats:
        """Sum a value for each tableau and term, (T, J), into one for each offset."""
        return _sums(self.index, values, self.size)

    def by_block(self, matrices: Floats) -> Floats:
        """Sum a matrix for each tableau into one for each block of A."""
        area = len(self.main) ** 2
        cells = self.blocks[:, None] * area + np.arange(area)
        return _sums(cells, matrices, self.n_blocks * area).reshape(self.n_blocks, *matrices.shape[1:])


class Curvature:
    """H = the tableaux's information, (T, J, J), summed by offset, + diag(precision)."""

    def __init__(self, layout: Layout, information: Floats, precision: Floats) -> None:
        self.layout = layout
        main, rest, split, crossed = layout.main, layout.rest, layout.split, layout.crossed
        blocks = layout.by_block(information[:, main[:, None], main]) + np.diag(precision[main])
        self._block_inverses = np.linalg.inv(blocks)
        self.log_determinant = float(np.linalg.slogdet(blocks).logabsdet.sum())
        numbers = np.arange(layout.n_blocks + 1)
        self._a_inverse = sparse.bsr_array((self._block_inverses, numbers[:-1], numbers)).tocsr()

        self._rows, self._columns = layout.index[:, main, None], layout.index[:, None, rest] - split
        self._coupling = information[:, main[:, None], rest]
        cells = tuple(index.ravel() for index in np.broadcast_arrays(self._rows, self._columns))
        b = sparse.csr_array((self._coupling.ravel(), cells), shape=(split, crossed))
        self._reduced = self._a_inverse @ b
        cells_of_d = self._columns.swapaxes(1, 2) * crossed + self._columns
        d = _sums(cells_of_d, information[:, rest[:, None], rest], crossed**2).reshape(crossed, crossed)
        schur = d + np.diag(precision[layout.terms[split:]]) - (b.T @ self._reduced).toarray()
        self._schur = cho_factor(schur, overwrite_a=True, check_finite=False)
        self.log_determinant += 2 * float(np.log(self._schur[0].diagonal()).sum())

    def solve(self, right: Floats) -> Floats:
        """H⁻¹ times a vector or matrix."""
        top, bottom = right[: self.layout.split], right[self.layout.split :]
        bottom = cho_solve(self._schur, bottom - self._reduced.T @ top, check_finite=False)
        return np.concatenate((self._a_inverse @ top - self._reduced @ bottom, bottom))

    def covariances(self) -> Floats:
        """The cells of H⁻¹ among each tableau's own offsets, (T, J, J)."""
        layout = self.layout
        main, rest = layout.main, layout.rest
        s_inverse = cho_solve(self._schur, np.eye(layout.crossed), check_finite=False)
        between = -(self._reduced @ s_inverse)[self._rows, self._columns]
        carried = layout.by_block(self._coupling @ between.swapaxes(1, 2))
        result = np.empty((*layout.index.shape, layout.index.shape[1]))
        result[:, main[:, None], main] = (self._block_inverses @ (np.eye(len(main)) - carried))[layout.blocks]
        result[:, main[:, None], rest] = between
        result[:, rest[:, None], main] = between.swapaxes(1, 2)
        result[:, rest[:, None], rest] = s_inverse[self._columns.swapaxes(1, 2), self._columns]
        return result


def _sums(index: Ints, values: Floats, size: int) -> Floats:
    return np.bincount(index.ravel(), values.ravel(), size).astype(np.float64, copy=False)
