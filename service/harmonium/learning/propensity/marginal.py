"""The likelihood with the offsets integrated out, by Laplace's approximation.

With utilities η = Xw + Zu and offsets u ~ N(0, τ), each term having its own variance τ,

    L(w, τ) = ℓ(Xw + Zû) − ½ Σ û²/τ − ½ Σ ln τ − ½ ln det H,      H = Zᵀ W Z + diag(1/τ),

where û maximises the first two terms and W is the Fisher information in η. This is what lme4's
`glmer` maximises by default. The gradient is analytic, and follows û and W as they move.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg

from harmonium.arrays import Floats
from harmonium.frameworks.maxent import log_softmax
from harmonium.frameworks.varying import VaryingMaxEnt
from harmonium.learning.likelihood import Likelihood, Slope
from harmonium.learning.propensity.curvature import Curvature, Layout
from harmonium.tableaux import Tableaux, check_cells

# ln det H feels an error in û to first order, so û is pinned far more tightly than a gain would need.
MODE_TOLERANCE = 1e-18
MOST_STEPS = 200


class Marginal:
    """L as a function of the weights and then the variances. Each search for û starts from the last."""

    def __init__(self, template: VaryingMaxEnt, problems: Tableaux, lapse: float) -> None:
        check_cells(len(problems.outputs), len(template.varying) ** 2)
        self.problems = problems
        self.likelihood = Likelihood(problems, lapse)
        self.layout = Layout(template.varying, problems)
        self.features = template.features(problems)  # X
        self.slopes = self.features[:, template.columns()]  # the cells of Z, (C, J)
        self.form_starts = problems.forms[problems.offsets[:-1]]
        self._index = self.layout.index[problems.owners]
        self._offsets = np.zeros(self.layout.size)

    def spread(self, offsets: Floats) -> Floats:
        """Z times a vector."""
        spread: Floats = np.einsum("cj,cj->c", self.slopes, offsets[self._index])
        return spread

    def gather(self, values: Floats) -> Floats:
        """Zᵀ times a vector."""
        return self.layout.gather(self.problems.totals(self.slopes * values[:, None]))

    def mode(self, values: Floats) -> "Point":
        """The likeliest offsets, by Newton's method with step halving."""
        weights, variances = np.split(values, [self.features.shape[1]])
        base = self.features @ weights
        starts = (Point(self, base, variances, start) for start in (self._offsets, 0 * self._offsets))
        here = max(starts, key=lambda point: point.height)
        for _ in range(MOST_STEPS):
            if here.settled:
                break
            step = here.solve(here.gradient)
            if not step @ here.gradient > 0:
                step = here.curvature.solve(here.gradient)
            floor = here.height - 1e-13 * (1 + abs(here.height))
            while (there := Point(self, base, variances, here.offsets + step)).height < floor:
                step = step / 2
            here = there
        self._offsets = here.offsets
        return here

    def __call__(self, values: Floats) -> Slope:
        point = self.mode(values)
        layout, variances = self.layout, point.variances[self.layout.terms]
        bend = -point.determinant_gradient() / 2
        drift = point.solve(self.gather(bend))
        by_weight = (point.residuals + bend - point.observed_information(self.spread(drift))) @ self.features
        pull = point.offsets / variances
        by_offset = (pull**2 - point.learned_shares / variances) / 2 + drift * pull / variances
        gradient = np.concatenate((by_weight, np.bincount(layout.terms, by_offset)), dtype=np.float64)
        # Gilmour, Thompson & Cullis's average information treats each variance as one more weight.
        columns = np.column_stack((self.features, self.slopes * pull[self._index] / np.sqrt(2)))
        return Slope(point.marginal, gradient, point.information(columns)[0])


@dataclass(frozen=True, eq=False)
class Point:
    """The log posterior of the offsets at one value of them, and its derivatives."""

    model: Marginal
    base: Floats  # Xw
    variances: Floats  # (J,)
    offsets: Floats

    @cached_property
    def log_p(self) -> Floats:
        return log_softmax(self.base + self.model.spread(self.offsets), self.model.problems)

    @cached_property
    def height(self) -> float:
        return self.model.likelihood(self.log_p) - float(self.offsets**2 @ self._precision) / 2

    @property
    def marginal(self) -> float:
        """L, if this point is the mode."""
        return self.height + (float(np.log(self._precision).sum()) - self.curvature.log_determinant) / 2

    @cached_property
    def residuals(self) -> Floats:
        """∂ℓ/∂η."""
        return self._credit - self._p * self._per_tableau(self._credit)

    @cached_property
    def gradient(self) -> Floats:
        return self.model.gather(self.residuals) - self._precision * self.offsets

    @cached_property
    def settled(self) -> bool:
        promise = float(self.gradient @ self.curvature.solve(self.gradient))
        return promise < MODE_TOLERANCE * (1 + float(self.model.likelihood.counts.sum()))

    @cached_property
    def curvature(self) -> Curvature:
        scores = self._slope_scores
        products = (scores * self._expected[:, None])[:, :, None] * scores[:, None, :]
        return Curvature(self.model.layout, self._per_form_totals(products), 1 / self.variances)

    @cached_property
    def covariances(self) -> Floats:
        return self.curvature.covariances()

    @cached_property
    def offset_variances(self) -> Floats:
        """The diagonal of H⁻¹."""
        variances = np.empty(len(self.offsets))
        variances[self.model.layout.index] = self.covariances.diagonal(axis1=1, axis2=2)
        return variances

    @property
    def learned_shares(self) -> Floats:
        """For each offset, how much of its prior variance the data remove: its effective count."""
        return 1 - self.offset_variances * self._precision

    def lone_precisions(self) -> Floats:
        """The diagonal of H: each offset's precision if all the others were known."""
        squares = self._per_form_totals(self._slope_scores**2 * self._expected[:, None])
        return self.model.layout.gather(squares) + self._precision

    def solve(self, right: Floats) -> Floats:
        """Divide by the observed curvature, which differs from H only with a lapse or hidden structure."""
        model = self.model
        if not model.likelihood.lapse and model.problems.overt is None:
            return self.curvature.solve(right)

        def observed(offsets: Floats) -> Floats:
            return model.gather(self.observed_information(model.spread(offsets))) + self._precision * offsets

        shape = (len(right), len(right))
        guide = LinearOperator(shape, self.curvature.solve, dtype=float)
        solution: Floats = cg(
            LinearOperator(shape, observed, dtype=float), right, rtol=1e-8, maxiter=50, M=guide
        )[0]
        return solution

    def observed_information(self, change: Floats) -> Floats:
        """−∂²ℓ/∂η² times a change in η."""
        problems = self.model.problems
        centred = change - self._per_tableau(self._p * change)
        moved = self._credit * (centred - problems.by_form(self._shares * centred)[problems.forms])
        return self._p * (centred * self._per_tableau(self._credit) + self._per_tableau(moved)) - moved

    def information(self, columns: Floats) -> tuple[Floats, Floats]:
        """The information on weights for `columns`, with the offsets free to adjust, and H⁻¹ZᵀWX."""
        scores = self._scores(self._centred(columns))
        weighted = scores * self._expected[:, None]
        cross = np.column_stack(
            [
                self.model.layout.gather(self._per_form_totals(self._slope_scores * one[:, None]))
                for one in weighted.T
            ]
        )
        adjustments = self.curvature.solve(cross)
        return scores.T @ weighted - cross.T @ adjustments, adjustments

    def determinant_gradient(self) -> Floats:
        """∂ ln det H / ∂η: that of Σ_forms N q · sᵀCs, with C = H⁻¹ held and s a form's score."""
        problems, likelihood = self.model.problems, self.model.likelihood
        scores, centred = self._slope_scores, self._centred(self.model.slopes)
        carried = np.einsum("fij,fj->fi", self.covariances[problems.form_owners], scores)
        leverage = np.einsum("fi,fi->f", carried, scores)[problems.forms]
        carried = carried[problems.forms]
        own = 2 * np.einsum("ci,ci->c", carried, centred) - leverage
        shared = 2 * np.einsum("ci,ci->c", self._per_tableau(self._p[:, None] * carried), centred)
        expected = (1 - likelihood.lapse) * likelihood.trials[problems.forms] * self._p
        gradient: Floats = expected * (own - self._per_tableau(self._p * own) - shared)
        return gradient

    @cached_property
    def _precision(self) -> Floats:
        return 1 / self.variances[self.model.layout.terms]

    @cached_property
    def _p(self) -> Floats:
        return np.exp(self.log_p)

    @cached_property
    def _log_q(self) -> Floats:
        return self.model.likelihood.log_responses(self.log_p)

    @cached_property
    def _expected(self) -> Floats:
        """Each form's expected count."""
        return self.model.likelihood.trials * np.exp(self._log_q)

    @cached_property
    def _shares(self) -> Floats:
        """The part of its form's probability that each candidate supplies."""
        return (1 - self.model.likelihood.lapse) * np.exp(self.log_p - self._log_q[self.model.problems.forms])

    @cached_property
    def _credit(self) -> Floats:
        """The observations that each candidate accounts for."""
        return self.model.likelihood.counts[self.model.problems.forms] * self._shares

    @cached_property
    def _slope_scores(self) -> Floats:
        return self._scores(self._centred(self.model.slopes))

    def _scores(self, centred: Floats) -> Floats:
        return self.model.likelihood.scores(self.log_p, centred)[1]

    def _centred(self, columns: Floats) -> Floats:
        return columns - self._per_tableau(self._p[:, None] * columns)

    def _per_tableau(self, values: Floats) -> Floats:
        """The total of its tableau, for each candidate."""
        problems = self.model.problems
        return problems.totals(values).repeat(problems.sizes, axis=0)

    def _per_form_totals(self, values: Floats) -> Floats:
        """Sum over the forms of each tableau."""
        return np.add.reduceat(values, self.model.form_starts)
