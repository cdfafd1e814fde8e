"""Dividing observations into folds, and drawing them again, before any pooling."""

from dataclasses import dataclass

import numpy as np

from harmonium.arrays import Floats, Ints, codes
from harmonium.errors import Refusal
from harmonium.names import quoted
from harmonium.running import stream
from harmonium.tableaux import Tableaux

TOKENS, TABLEAUX = "tokens", "tableaux"
# The limit of numpy's hypergeometric sampler.
MOST_TOKENS = 10**9 - 1


@dataclass(frozen=True, eq=False)
class Cases:
    """The observations as cases that stay whole: tokens, tableaux, or the levels of a factor.

    Cases of one kind are interchangeable. Each entry gives a kind some frequency of a candidate.
    """

    copies: Ints  # of each kind
    kinds: Ints  # of each entry
    rows: Ints  # of each entry
    amounts: Floats  # of each entry
    n_candidates: int

    @classmethod
    def of(cls, data: Tableaux, by: str) -> "Cases":
        if by in (TOKENS, TABLEAUX) and by in data.factors:
            raise Refusal(f"{quoted([by])} is also the name of a factor. Rename the factor.")
        if by == TOKENS:
            return cls._tokens(data)
        groups = np.arange(len(data)) if by == TABLEAUX else codes(data.levels(by))
        rows = np.flatnonzero(data.counts)
        present, kinds = np.unique(groups[data.owners[rows]], return_inverse=True)
        return cls(np.ones(len(present), dtype=np.intp), kinds, rows, data.counts[rows], len(data.counts))

    @classmethod
    def _tokens(cls, data: Tableaux) -> "Cases":
        """Whole tokens; and a tableau's fractions together, as tokens that are split between candidates."""
        if data.counts.sum() + len(data) > MOST_TOKENS:
            raise Refusal(f"There are more than {MOST_TOKENS:,} tokens. Use `tableaux` or a factor.")
        whole = np.floor(data.counts + 1e-9)
        fractions = np.where(data.counts - whole > 1e-9 * whole, data.counts - whole, 0)
        plain, split = np.flatnonzero(whole), np.flatnonzero(fractions)
        tableaux, blends = np.unique(data.owners[split], return_inverse=True)
        n_blends = np.maximum(data.totals(fractions)[tableaux].round(), 1)
        return cls(
            np.concatenate((whole[plain], n_blends)).astype(np.intp),
            np.concatenate((np.arange(len(plain)), len(plain) + blends)),
            np.concatenate((plain, split)),
            np.concatenate((np.ones(len(plain)), fractions[split] / n_blends[blends])),
            len(whole),
        )

    def __len__(self) -> int:
        return int(self.copies.sum())

    def counts(self, copies: Ints) -> Floats:
        """Each candidate's frequency in so many cases of each kind."""
        counts = np.bincount(self.rows, self.amounts * copies[self.kinds], self.n_candidates)
        return counts.astype(np.float64, copy=False)

    def resampled(self, rng: np.random.Generator) -> Floats:
        """The frequencies in as many cases again, drawn with replacement."""
        return self.counts(rng.multinomial(len(self), self.copies / len(self)))


@dataclass(frozen=True, eq=False)
class Folds:
    """Cases dealt at random into folds whose sizes differ by at most one."""

    cases: Cases
    members: tuple[tuple[Ints, Ints], ...]  # each fold's kinds of case, and how many of each

    @classmethod
    def of(cls, cases: Cases, n_folds: int, seed: int) -> "Folds":
        if n_folds > len(cases):
            raise Refusal(
                f"There are only {len(cases):,} observed tokens, tableaux or levels to share among "
                f"{n_folds} folds. Ask for fewer folds, or change `fold_by`."
            )
        rng, left, members = stream(seed, "folds"), cases.copies.copy(), []
        for remaining in range(n_folds, 0, -1):
            taken = rng.multivariate_hypergeometric(left, int(left.sum()) // remaining)
            left -= taken
            members.append((np.flatnonzero(taken), taken[taken > 0]))
        return cls(cases, tuple(members))

    def __len__(self) -> int:
        return len(self.members)

    def split(self, fold: int) -> tuple[Floats, Floats]:
        """The frequencies to learn from, and those held out."""
        held = np.zeros_like(self.cases.copies)
        kinds, copies = self.members[fold]
        held[kinds] = copies
        return self.cases.counts(self.cases.copies - held), self.cases.counts(held)
