"""A fitting surface put together from parts, each of which computes some contenders in its own way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from harmonium.arrays import Bools, Floats, Ints, slices
from harmonium.frameworks.contenders import Contenders
from harmonium.frameworks.grammar import Surface
from harmonium.tableaux import Tableaux

# Added to every probability, so that rounding error is never divided by less.
FLOOR = 1e-13


@dataclass(frozen=True)
class Part:
    rows: Ints  # among the contenders
    evaluate: Callable[[Floats], tuple[Floats, Floats]]  # p and its Jacobian, for those rows
    exact: bool = True


class Joined(Surface):
    """Contenders that no part computes share what is left of their tableau's probability."""

    def __init__(self, contenders: Contenders, parts: Sequence[Part]) -> None:
        self.contenders, self.parts = contenders, parts
        self.exact = all(part.exact for part in parts)
        problems = contenders.problems
        rest = np.ones(len(problems.outputs))
        for part in parts:
            rest[part.rows] = 0
        self._rest = np.flatnonzero(rest)
        self._rest_owners = problems.owners[self._rest]
        self._rest_shares = 1 / problems.totals(rest)[self._rest_owners]

    def __call__(self, values: Floats) -> tuple[Floats, Floats]:
        contenders, problems = self.contenders, self.contenders.problems
        table = np.zeros((len(problems.outputs), 1 + len(values)))  # p, then its derivatives
        for part in self.parts:
            table[part.rows, 0], table[part.rows, 1:] = part.evaluate(values)
        if len(self._rest):
            left = -problems.totals(table)
            left[:, 0] += 1
            table[self._rest] = left[self._rest_owners] * self._rest_shares[:, None]
        table = table[contenders.rows] * contenders.shares[:, None]
        p = np.maximum(table[:, 0], 0) + FLOOR
        return np.log(p), table[:, 1:] / p[:, None]


@dataclass(frozen=True)
class ShiftedDraws:
    """p and its Jacobian from fixed draws, where the parameters only shift a Gaussian's mean.

    Then ∂p/∂w = E[z · 1(wins)] / sd, although p itself moves in small steps.
    """

    normals: Floats  # (n, K)
    sd: float
    # Takes noisy values, (n, K). Gives each row's share of each draw's win, (rows, n).
    wins: Callable[[Floats], Floats]
    relevant: Bools  # (rows, K): the parameters that can matter to each row

    def __call__(self, values: Floats) -> tuple[Floats, Floats]:
        p, jacobian = np.zeros(len(self.relevant)), np.zeros(self.relevant.shape)
        for some in slices(len(self.normals), max(64, 2**22 // len(p))):
            normals = self.normals[some]
            wins = self.wins(values + self.sd * normals)
            p += wins.sum(axis=1)
            jacobian += wins @ normals
        # Centring the draws makes the derivative exactly 0 for a row that always wins.
        jacobian -= p[:, None] * self.normals.mean(axis=0)
        return p / len(self.normals), jacobian * self.relevant / (len(self.normals) * self.sd)


def varying(problems: Tableaux) -> Bools:
    """(T, K): the constraints on which each tableau's candidates differ."""
    starts = problems.offsets[:-1]
    differ: Bools = np.maximum.reduceat(problems.violations, starts) > np.minimum.reduceat(
        problems.violations, starts
    )
    return differ
