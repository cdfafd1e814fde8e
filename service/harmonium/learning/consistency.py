"""Searching for a grammar under which every observed form wins.

A condition is a row of a rival's violations less the winner's. With hidden structure a tableau
has one set of conditions for each analysis of its observed form, and any one set will do.
"""

from abc import ABC, abstractmethod

import numpy as np

from harmonium.arrays import Bools, Floats, Ints, first_of_each, offsets_of, row_codes
from harmonium.errors import Refusal
from harmonium.tableaux import Tableaux, check_cells

# Conditions taken up in one round. Most conditions follow from a few, and are never solved for.
ROUND = 64


class Solver(ABC):
    """A framework's test of consistency. Its values are larger for stronger constraints."""

    # Rough microseconds for one call of `solve`, which keep budgets independent of the clock.
    cost: int

    def essence(self, conditions: Floats) -> Floats:
        """The conditions, less whatever the framework cannot see."""
        return conditions

    @abstractmethod
    def solve(self, conditions: Floats) -> Floats | None:
        """Values that meet all the conditions, if there are any."""

    @abstractmethod
    def meets(self, values: Floats, conditions: Floats) -> Bools:
        """Which conditions hold. One that is all zeros always does."""


class OutOfBudget(Exception):
    pass


class Consistency:
    """Error-driven search: solve the conditions met so far, then take up those that the solution fails."""

    def __init__(self, data: Tableaux, winners: Bools, solver: Solver) -> None:
        """`winners` marks the analyses of at most one form in each tableau."""
        analyses = np.flatnonzero(winners)
        owners = data.owners[analyses]
        sizes = data.sizes[owners]
        check_cells(int(sizes.sum()), len(data.constraints))
        rivals = data.rows_of(owners)
        conditions = solver.essence(data.violations[rivals] - data.violations[analyses.repeat(sizes)]) + 0.0
        # Losing to another analysis of the same form is no fault.
        conditions[winners[rivals]] = 0
        self.tied = np.unique(data.owners[rivals[~winners[rivals] & ~conditions.any(axis=1)]])
        self.tableaux, choices = np.unique(owners, return_counts=True)
        self.solver = solver
        self._kinds = row_codes(conditions)  # of each pair of an analysis and a rival
        self.conditions = conditions[first_of_each(self._kinds)]
        self._pairs, self._analyses, self._choices = offsets_of(sizes), offsets_of(choices), choices
        self._tableau_of_pair = np.arange(len(choices)).repeat(choices).repeat(sizes)
        self._forced = (choices == 1)[self._tableau_of_pair]
        self._known = np.zeros(len(rivals), dtype=np.bool_)  # forced pairs that earlier searches took up
        self.involved = np.zeros(len(choices), dtype=np.bool_)  # tableaux that any search has taken up
        self.budget = 0.0  # seconds, roughly

    @property
    def ambiguous(self) -> bool:
        return not self._forced.all()

    def solve(self, among: Bools | None = None, extra: Floats | None = None) -> Floats | None:
        """Values that give the winners of `tableaux`, or of some `among` them, and meet an `extra` row."""
        among = np.ones(len(self.tableaux), dtype=np.bool_) if among is None else among
        in_play = among[self._tableau_of_pair]
        guesses: list[Ints] = [np.zeros(0, dtype=np.intp)]
        while guesses:
            guess = guesses.pop()
            taken = self.conditions[np.unique(np.append(self._kinds[self._known & in_play], guess))]
            self.budget -= 1e-6 * self.solver.cost * (1 + taken.size / 5000) + 4e-9 * self.conditions.size
            if self.budget < 0:
                raise OutOfBudget
            values = self.solver.solve(taken if extra is None else np.vstack((taken, extra)))
            if values is None:
                continue
            if not self.solver.meets(values, taken).all():
                raise Refusal("The violations differ too much in size to be solved for. Rescale them.")
            met, _, satisfied = self._check(values)
            if not (failing := np.flatnonzero(among & ~satisfied)).size:
                return values
            if (missed := np.flatnonzero(~met & self._forced & in_play)).size:
                missed = missed[:: 1 + len(missed) // ROUND]
                self._known[missed] = self.involved[self._tableau_of_pair[missed]] = True
                guesses.append(guess)
                continue
            # Branch where the solution is furthest from the truth, and try the nearest analysis first.
            faults = np.add.reduceat(~met, self._pairs[:-1], dtype=np.intp)
            distances = np.minimum.reduceat(faults, self._analyses[:-1]) / self._choices
            tableau = failing[distances[failing].argmax()]
            self.involved[tableau] = True
            analyses = np.arange(*self._analyses[tableau : tableau + 2])
            for analysis in analyses[faults[analyses].argsort(kind="stable")][::-1].tolist():
                guesses.append(np.append(guess, self._kinds[slice(*self._pairs[analysis : analysis + 2])]))
        return None

    def settled(self, values: Floats) -> Floats:
        """The solver's own solution to all the conditions of the analyses that win under `values`."""
        winning = self._check(values)[1].repeat(np.diff(self._pairs))
        solution = self.solver.solve(self.conditions[np.unique(self._kinds[winning])])
        return values if solution is None else solution

    def satisfied(self, values: Floats) -> Bools:
        """Which of `tableaux` get their observed form."""
        return self._check(values)[2]

    def _check(self, values: Floats) -> tuple[Bools, Bools, Bools]:
        """Success for each pair, each analysis and each tableau."""
        met = self.solver.meets(values, self.conditions)[self._kinds]
        winning = np.logical_and.reduceat(met, self._pairs[:-1])
        return met, winning, np.logical_or.reduceat(winning, self._analyses[:-1])
