"""What the searches for strata and for partial orders share: the score, and the account of a search."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from harmonium.arrays import Floats, Ints
from harmonium.errors import Notice, Refusal
from harmonium.frameworks.eliminations import eliminations
from harmonium.frameworks.ranking import RankedGrammar
from harmonium.learning.likelihood import Likelihood
from harmonium.learning.model import Learned
from harmonium.learning.prerequisites import require_evidence
from harmonium.names import quoted
from harmonium.tableaux import Tableaux

# One pass over all moves grows with the cube of this.
MOST_SEARCHED = 300
MOST_ALTERNATIVES = 10


class Fitness:
    """The log likelihood of many grammars at once, from their chances on the elimination graphs."""

    def __init__(self, template: RankedGrammar, problems: Tableaux, lapse: float) -> None:
        from scipy.sparse import csr_array  # slow to import

        require_evidence(problems)
        remedy = 'Or fit `stratified_ot` with `"learner": {"method": "gla"}`, which has no such limit.'
        if len(problems.constraints) > MOST_SEARCHED:
            raise Refusal(f"The search takes up to {MOST_SEARCHED} constraints. Use fewer. {remedy}")
        likelihood, contenders = Likelihood(problems, lapse), template.contenders(problems)
        found = eliminations(contenders.problems, contenders.standing_for(likelihood.wanted))
        if len(found.over_budget):
            raise Refusal(
                "The search needs exact probabilities, but there are too many ways to win in "
                f"{quoted([problems.inputs[t] for t in found.over_budget])}. Use fewer candidates or "
                f"constraints. {remedy}"
            )
        self.graphs = found.graphs
        self.edges = sum(len(graph.parents) for graph in self.graphs)
        outcomes = np.zeros(len(contenders.problems.outputs), dtype=np.intp)
        outcomes[found.rows] = found.outcomes
        shape = (len(likelihood.counts), 2 + sum(int(graph.roots.max()) + 1 for graph in self.graphs))
        entries = ((1 - lapse) * contenders.shares, (problems.forms, outcomes[contenders.rows]))
        seen = likelihood.seen
        self._forms = csr_array(entries, shape)[seen]
        self._counts = likelihood.counts[seen]
        # Without a lapse, the floor still prefers the grammar with fewer impossible forms.
        self._guesses = np.maximum(np.exp(likelihood.log_guess[seen]), 1e-300)
        rates = self._counts / likelihood.trials[seen]
        # No grammar can do better than this.
        self.ceiling = float(self._counts @ np.log(np.where(rates < 1, rates, 1 - lapse + self._guesses)))
        # Log likelihoods this close differ only by rounding.
        self.tolerance = 1e-12 * float(self._counts.sum())

    def __call__(self, chances: Floats) -> Floats:
        """One log likelihood for each column of chances."""
        responses = self._forms @ chances
        responses += self._guesses[:, None]
        heights: Floats = self._counts @ np.log(responses, out=responses)
        return heights


@dataclass(frozen=True, eq=False)
class Search:
    """Where a search ended."""

    best: Ints  # the best grammars met, distinct, as rows; the first is the answer
    height: float
    evaluated: int
    summits: Sequence[float] = ()  # the height that each start reached; none if the search was exhaustive
    finished: bool = True  # False if the best start was stopped by the budget

    def learned(
        self, fitness: Fitness, build: Callable[[Ints], RankedGrammar], member: str, what: str
    ) -> Learned:
        """`build` makes a grammar from a row; `member` is its attribute that shows an alternative."""
        exhaustive, others = not self.summits, len(self.best) - 1
        at_best = sum(summit >= self.height - fitness.tolerance for summit in self.summits)
        at_best = max(at_best, int(not exhaustive))  # the best start may have been polished since
        perfect = self.height >= fitness.ceiling - fitness.tolerance
        converged = self.finished or perfect
        notices = []
        if not converged:
            message = f"The search reached its limit of work, and better {what} may lie close by."
            notices.append(Notice("not_converged", message))
        elif not (exhaustive or perfect or at_best > 1):
            message = (
                f"Only one of {len(self.summits)} starts got this far, so better {what} may exist. "
                "Raise the learner's `restarts`."
            )
            notices.append(Notice("search_uncertain", message))
        if others:
            message = (
                f"Other {what} fit exactly as well ({'' if exhaustive else 'at least '}{others:,} more), so "
                "some of these rankings are arbitrary. See `search.alternatives`."
            )
            notices.append(Notice("not_unique", message))
        alternatives = [{member: getattr(build(row), member)} for row in self.best[1 : 1 + MOST_ALTERNATIVES]]
        report = {
            "exhaustive": exhaustive,
            "evaluated": self.evaluated,
            "starts": len(self.summits),
            "starts_at_best": at_best,
            "unique": False if others else exhaustive or None,
            "n_alternatives": others,
            "alternatives": alternatives,
        }
        grammar = build(self.best[0])
        return Learned(grammar, converged, len(grammar.constraints), tuple(notices), {"search": report})
