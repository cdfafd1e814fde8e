"""The log likelihood, Σ frequency · ln((1 − λ)p + λ/n) over observable forms, and its derivatives."""

from typing import NamedTuple

import numpy as np

from harmonium.arrays import Bools, Floats, log_sum_exp, offsets_of, safe_log
from harmonium.tableaux import Tableaux


class Slope(NamedTuple):
    """A function to maximise, at one point."""

    value: float
    gradient: Floats
    information: Floats  # positive semi-definite; stands in for minus the Hessian


class Likelihood:
    """The likelihood of fixed observations, as a function of the candidates' log probabilities."""

    def __init__(self, data: Tableaux, lapse: float) -> None:
        self.data = data
        self.lapse = lapse
        self.counts = data.by_form(data.counts)
        self.seen = np.flatnonzero(self.counts)
        self.trials = data.totals(data.counts)[data.form_owners]
        n_forms = np.bincount(data.form_owners)[data.form_owners]
        self.log_guess = safe_log(lapse / n_forms)
        if data.overt is not None:
            self._order = data.forms.argsort(kind="stable")
            self._offsets = offsets_of(np.bincount(data.forms))

    @property
    def wanted(self) -> Bools:
        """The candidates whose probabilities the likelihood needs."""
        return self.counts[self.data.forms] > 0

    def form_log_p(self, log_p: Floats) -> Floats:
        """ln p of each form: the sum over its hidden analyses."""
        return log_p if self.data.overt is None else log_sum_exp(log_p[self._order], self._offsets)

    def log_responses(self, log_p: Floats) -> Floats:
        """ln((1 − λ)p + λ/n) for each form."""
        forms = self.form_log_p(log_p)
        return np.logaddexp(np.log1p(-self.lapse) + forms, self.log_guess) if self.lapse else forms

    def __call__(self, log_p: Floats) -> float:
        return float(self.counts[self.seen] @ self.log_responses(log_p)[self.seen])

    def scores(self, log_p: Floats, jacobian: Floats) -> tuple[Floats, Floats]:
        """`log_responses` and its Jacobian, from ln p and its Jacobian."""
        # A finite floor keeps an impossible form from turning sums into NaN.
        log_p = np.maximum(log_p, -1e15)
        log_q = self.log_responses(log_p)
        if not self.lapse and self.data.overt is None:
            return log_q, jacobian
        scores = jacobian * ((1 - self.lapse) * np.exp(log_p - log_q[self.data.forms]))[:, None]
        if self.data.overt is not None:
            scores = np.add.reduceat(scores[self._order], self._offsets[:-1])
        return log_q, scores

    def slope(self, log_p: Floats, jacobian: Floats) -> Slope:
        """The log likelihood, its gradient and the expected (Fisher) information."""
        log_q, scores = self.scores(log_p, jacobian)
        weighted = scores * np.sqrt(self.trials * np.exp(log_q))[:, None]
        return Slope(float(self.counts @ log_q), self.counts @ scores, weighted.T @ weighted)
