"""Learning from data without variation: a grammar and what it must be like, or why there is none."""

from abc import abstractmethod
from contextlib import suppress

import numpy as np

from harmonium.arrays import Bools, Floats, codes, first_of_each
from harmonium.errors import Notice, Refusal, listing
from harmonium.frameworks.extensions import covers
from harmonium.frameworks.grammar import Grammar
from harmonium.learning.consistency import Consistency, OutOfBudget, Solver
from harmonium.learning.model import Learned, Learner, Model
from harmonium.learning.prerequisites import require_evidence
from harmonium.names import canonical, quoted
from harmonium.pooling import pool
from harmonium.running import Runner
from harmonium.tableaux import Tableaux

# Rough seconds: for finding a grammar, and for each thing said about it afterwards.
SEARCH_BUDGET, REPORT_BUDGET = 30.0, 8.0
# The report on rankings has an entry for every pair of constraints.
MOST_REPORTED = 500


class CategoricalLearner(Learner):
    """Where a grammar gives every observed winner, nothing is more likely."""

    method = "ml"

    @abstractmethod
    def solver(self, model: Model) -> Solver: ...

    @abstractmethod
    def grammar(self, model: Model, values: Floats) -> tuple[Grammar, Floats]:
        """The grammar for a solver's values, and the strength that it gives each constraint."""

    def details(
        self, model: Model, search: Consistency, values: Floats, required: Bools
    ) -> dict[str, object]:
        """Further members of the report on rankings."""
        return {}

    def learn(self, model: Model, problems: Tableaux, lapse: float, seed: int, runner: Runner) -> Learned:
        require_evidence(problems)
        names = problems.constraints
        observed = problems.by_form(problems.counts)[problems.forms] > 0
        _refuse_variation(problems, observed, model.template.framework)
        search = Consistency(problems, observed, self.solver(model))
        search.budget = SEARCH_BUDGET
        try:
            values = search.solve()
        except OutOfBudget:
            raise Refusal(
                "The search ran out of time, with neither a grammar nor a conflict: there are too many "
                "analyses to try. Give fewer tableaux, or fit `maxent` or `stochastic_ot`."
            ) from None
        notices = _tie_notices(problems, search)
        if values is None:
            conflict, notice = _conflict(problems, observed, search, model.template.framework)
            grammar, _ = self.grammar(model, _compromise(problems, search))
            return Learned(grammar, False, len(names), (notice, *notices), {"conflict": conflict})

        values = search.settled(values)
        grammar, strengths = self.grammar(model, values)
        if len(names) > MOST_REPORTED:
            message = f"The required rankings are not sought among more than {MOST_REPORTED} constraints."
            return Learned(grammar, True, len(names), (*notices, Notice("rankings_undecided", message)))
        required, undecided = _required(search, values)
        if undecided.any():
            message = f"There was no time to examine {undecided.sum()} pairs: see `rankings.undecided`."
            notices += (Notice("rankings_undecided", message),)
        arbitrary = (strengths[:, None] > strengths) & ~required & ~undecided
        kinds = {"required": covers(required), "arbitrary": arbitrary, "undecided": undecided}
        pairs = {kind: [[names[a], names[b]] for a, b in np.argwhere(which)] for kind, which in kinds.items()}
        rankings = pairs | self.details(model, search, values, required)
        return Learned(grammar, True, len(names), notices, {"rankings": rankings})

    def seconds(self, model: Model, data: Tableaux) -> float:
        pairs = len(data.constraints) ** 2 / 2
        return 0.01 + min(REPORT_BUDGET, pairs * (2e-3 + 4e-9 * data.violations.size))


def _refuse_variation(data: Tableaux, observed: Bools, framework: str) -> None:
    """Refuse two observed forms for one input, in one tableau or in its copies, unless they must tie."""
    rows = np.flatnonzero(observed)
    merged = pool(data)
    problem = merged.problems.owners[merged.rows[data.offsets[:-1]]]
    copies = codes(zip(map(canonical, data.inputs), problem.tolist(), strict=True))
    forms: dict[int, set[bytes]] = {}
    for row in rows.tolist():
        forms.setdefault(data.forms[row], set()).add((data.violations[row] + 0.0).tobytes())
    seen: dict[int, int] = {}
    for row in rows.tolist():
        tableau = data.owners[row]
        first = seen.setdefault(copies[tableau], row)
        if forms[data.forms[first]] != forms[data.forms[row]]:
            raise Refusal(
                f"{framework} allows no variation, but tableau {tableau} ({quoted([data.inputs[tableau]])}) "
                f"is observed with both {quoted([_form(data, first)])} and {quoted([_form(data, row)])}. "
                "Keep one, or fit a framework with variation, such as `stratified_ot` or `maxent`.",
                "framework",
            )


def _form(data: Tableaux, row: int) -> str:
    return (data.overt or data.outputs)[row] or data.outputs[row]


def _tie_notices(data: Tableaux, search: Consistency) -> tuple[Notice, ...]:
    if not len(search.tied):
        return ()
    inputs = listing((quoted([data.inputs[tableau]]) for tableau in search.tied), len(search.tied))
    message = (
        f"In {inputs}, an observed candidate has the same violations as an unobserved one, and shares any "
        "win with it."
    )
    return (Notice("tied_winners", message),)


def _required(search: Consistency, values: Floats) -> tuple[Bools, Bools]:
    """The pairs that no solution reverses, and those that there was no time to examine."""
    search.budget = REPORT_BUDGET
    unsettled = values[:, None] > values
    required, unit = np.zeros_like(unsettled), np.eye(len(values))
    pairs = np.argwhere(unsettled)
    with suppress(OutOfBudget):
        # Near pairs first, so that far ones may follow by transitivity.
        for a, b in pairs[(values[pairs[:, 0]] - values[pairs[:, 1]]).argsort(kind="stable")].tolist():
            if not unsettled[a, b]:
                continue
            if (other := search.solve(extra=unit[b] - unit[a])) is None:
                required |= np.outer(required[:, a] | (unit[a] > 0), required[b] | (unit[b] > 0))
                unsettled &= ~required
            else:
                unsettled &= other[:, None] > other
    return required, unsettled


def _conflict(
    data: Tableaux, observed: Bools, search: Consistency, framework: str
) -> tuple[list[dict[str, object]], Notice]:
    """Tableaux that no grammar satisfies together, of which none can be spared, time permitting."""
    search.budget = REPORT_BUDGET
    core, minimal = search.involved.copy(), False
    with suppress(OutOfBudget):
        size = int(core.sum())
        while size > 0:  # leave out ever smaller groups
            size //= 2
            members = np.flatnonzero(core)[::-1]
            for start in range(0, len(members), size or 1):
                rest = core.copy()
                rest[members[start : start + (size or 1)]] = False
                core = rest if search.solve(rest) is None else core
            size *= size > 1
        minimal = True
    rows = np.flatnonzero(observed)
    winners = rows[first_of_each(codes(data.owners[rows].tolist()))[core]].tolist()
    named = (f"{quoted([data.inputs[data.owners[row]]])} → {quoted([_form(data, row)])}" for row in winners)
    message = (
        f"No {framework} grammar gives {'these winners together' if len(winners) > 1 else 'this winner'}: "
        f"{listing(named, len(winners))}. {'' if minimal else 'Fewer of them may also conflict. '}"
        "The grammar returned gets only some tableaux right, and is not the most likely one."
    )
    conflict: list[dict[str, object]] = [
        {"tableau": int(data.owners[row]), "input": data.inputs[data.owners[row]], "winner": _form(data, row)}
        for row in winners
    ]
    return conflict, Notice("no_consistent_grammar", message)


def _compromise(data: Tableaux, search: Consistency) -> Floats:
    """Values that satisfy each tableau in turn, commonest first, unless it conflicts with earlier ones."""
    search.budget = REPORT_BUDGET
    values = search.solver.solve(search.conditions[:0])
    assert values is not None
    kept, satisfied = np.zeros(len(search.tableaux), dtype=np.bool_), search.satisfied(values)
    with suppress(OutOfBudget):
        for tableau in (-data.totals(data.counts)[search.tableaux]).argsort(kind="stable").tolist():
            kept[tableau] = True
            if satisfied[tableau]:
                continue
            if (better := search.solve(kept)) is None:
                kept[tableau] = False
            else:
                values, satisfied = better, search.satisfied(better)
    return search.settled(values)
