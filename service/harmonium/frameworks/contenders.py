"""Setting aside candidates that need no computation: duplicates, and the harmonically bounded."""

from dataclasses import dataclass, replace

import numpy as np

from harmonium.arrays import Bools, Floats, Ints, codes, first_of_each, offsets_of, safe_log
from harmonium.frameworks.grammar import Probabilities
from harmonium.tableaux import Tableaux

# Each round compares every candidate with one more rival, so this keeps the work linear.
MOST_ROUNDS = 128


def bounders(problems: Tableaux) -> Ints:
    """For each candidate, a rival that is no worse on any constraint and better on one; else −1.

    In a tableau with more than MOST_ROUNDS unbounded candidates, some bounded ones may be missed.
    """
    violations, owners = problems.violations, problems.owners
    found = np.full(len(owners), -1)
    # Whatever has the fewest violations among those left cannot be bounded by any of them.
    left = np.lexsort((violations.sum(axis=1), owners))
    for _ in range(MOST_ROUNDS):
        tableau, first = owners[left], np.ones(len(left), dtype=np.bool_)
        first[1:] = tableau[1:] != tableau[:-1]
        rivals, left = left[first][first.cumsum()[~first] - 1], left[~first]
        if not len(left):
            break
        excess = violations[left] - violations[rivals]
        bounded = (excess >= 0).all(axis=1) & excess.any(axis=1)
        found[left[bounded]] = rivals[bounded]
        left = left[~bounded]
        if len(left) < 2:
            break
    return found


@dataclass(frozen=True, eq=False)
class Contenders:
    """The same tableaux with only their distinct candidates that may win."""

    problems: Tableaux
    rows: Ints  # each original candidate's contender; arbitrary where its share is 0
    shares: Floats  # each original candidate's share of its contender's wins

    @classmethod
    def of(cls, problems: Tableaux, *, prune: bool) -> "Contenders":
        """Merge identical candidates and, with `prune`, drop harmonically bounded ones."""
        owners = problems.owners
        kept = np.flatnonzero(bounders(problems) < 0) if prune else np.arange(len(owners))
        kinds = codes((owners * len(owners) + problems.kinds)[kept].tolist())
        rows, shares = np.zeros(len(owners), dtype=np.intp), np.zeros(len(owners))
        rows[kept], shares[kept] = kinds, 1 / np.bincount(kinds)[kinds]
        first = kept[first_of_each(kinds)]
        if len(first) < len(owners):
            reduced = problems.take(np.arange(len(problems)), first)
            problems = replace(reduced, offsets=offsets_of(np.bincount(owners[first])), overt=None)
        return cls(problems, rows, shares)

    def standing_for(self, wanted: Bools) -> Bools:
        """The contenders that stand for any of the wanted candidates."""
        return np.bincount(self.rows, wanted * self.shares, len(self.problems.outputs)) > 0

    def spread(self, probabilities: Probabilities) -> Probabilities:
        """The original candidates' probabilities, from the contenders'."""
        taken = probabilities.take(self.rows)
        log_p = taken.log_p + safe_log(self.shares)
        replicates = None if taken.replicates is None else taken.replicates * self.shares
        undrawn = None if taken.undrawn is None else taken.undrawn & (self.shares > 0)
        return Probabilities(log_p, replicates, taken.resolution, undrawn)
