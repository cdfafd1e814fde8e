"""Each parameter's status and standard error."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import isnan, sqrt

import numpy as np

from harmonium.arrays import Bools, Floats
from harmonium.errors import Notice
from harmonium.frameworks.grammar import ContinuousGrammar
from harmonium.inference.curvature import Curvature, exact_curvature, inverse, simulated_curvature
from harmonium.inference.identification import LEAST_LOADING, Identification, identify
from harmonium.learning.estimates import Difference, Estimated, Estimates, Parameter, Status
from harmonium.learning.maximum_likelihood import MaximumLikelihood, Objective
from harmonium.learning.model import Learned, Model
from harmonium.names import quoted
from harmonium.tableaux import Tableaux

# A parameter that keeps this share of its prior variance has learnt next to nothing from the data.
PRIOR_SHARE = 0.9
# The prior has visibly moved an estimate that it shifts by this many standard errors, and units.
VISIBLE_ERRORS, VISIBLE_UNITS = 0.25, 0.05

NO_COVARIANCE = (
    "needs a grammar with real-valued parameters, at a smooth optimum of the likelihood, with one value for "
    "each parameter. Rankings, strata, the gradual learner, step-function probabilities and varying weights "
    "have none."
)
_STATUSES: tuple[Status, ...] = ("fixed", "unidentified", "at_bound", "prior_only", "estimated")
_MESSAGES = {
    "inactive_constraints": "The data say nothing of {}. A constraint matters only if it tells apart "
    "candidates that can win an observed tableau. Leave it out, or add tableaux in which it does.",
    "collinear_constraints": "The data identify only combinations of {}: other values give the same "
    "predictions. Interpret the predictions, or drop or fix one parameter of each combination.",
    "prior_only": "Only the prior holds {}: the data would go ever further, or say next to nothing. The "
    "size of such a value means little, and it has no standard error.",
    "no_finite_optimum": "The likelihood has no peak for {}. Such a value is just where the search "
    "stopped. Use a prior.",
    "moved_by_prior": "The prior has visibly moved {}. Report the prior with the estimates, or raise "
    "`sigma`.",
}


def estimates(model: Model, learned: Learned, problems: Tableaux, lapse: float, seed: int) -> Estimates:
    grammar = learned.grammar
    if isinstance(learned, Estimated):
        return learned.estimates
    if not isinstance(grammar, ContinuousGrammar) or not len(grammar.values):
        count = learned.n_parameters or 0
        return Estimates((), count, count, shortfall=None if count else 0.0)
    objective = Objective.around(grammar, problems, model.restraints(grammar), lapse, seed)
    design = identify(grammar, objective)
    curvature = None
    if isinstance(model.learner, MaximumLikelihood) and learned.converged and objective.surface.smooth:
        curvature = (
            exact_curvature(objective, grammar.values, design.null_space)
            if objective.surface.exact
            else simulated_curvature(grammar, objective, design.matters, seed)
        )
    return Assessment(grammar, objective, design, curvature).estimates()


class Assessment:
    """Sorts the parameters of one fit by what holds them. Matrices are in units."""

    def __init__(
        self,
        grammar: ContinuousGrammar,
        objective: Objective,
        design: Identification,
        curvature: Curvature | None,
    ) -> None:
        self.grammar, self.design, self.curvature = grammar, design, curvature
        self.units, self.restraints = objective.units, objective.restraints
        lower, upper = self.restraints.lower, self.restraints.upper
        self.precision = self.restraints.precision * self.units**2
        self.free = lower < upper
        self.bounded = (grammar.values <= lower) | (grammar.values >= upper)
        # With nothing held still to measure from, ranking values have only their differences.
        self.floating = grammar.shift_invariant and not (self.bounded & design.matters).any()
        self.null = design.null_space @ design.null_space.T
        self.identified = self._within(self.null, LEAST_LOADING, self.free & design.matters)

    def estimates(self) -> Estimates:
        if self.curvature is None:
            return self._sorted(self.identified, np.full(len(self.free), np.nan), np.zeros_like(self.free))
        curvature, units, values = self.curvature, self.units, self.grammar.values
        # A bound holds a parameter unless others could stand in for it, or only the prior keeps it there.
        room = np.minimum(
            curvature.unpenalised - self.restraints.lower, self.restraints.upper - curvature.unpenalised
        )
        moving = self.free & (~self.bounded | ~self.identified | (room > 1e-6 * units))
        posterior = inverse(
            curvature.information + np.diag(self.precision), moving, 0.1 / curvature.open_variance
        )
        # The covariance that the data alone would give.
        unaided = inverse(curvature.unpenalised_information, moving, curvature.resolution)
        unaided += self.null * curvature.open_variance / LEAST_LOADING

        limited = self._within(unaided, curvature.open_variance, self.identified)
        limited &= self._relative(posterior, limited).diagonal() * self.precision < PRIOR_SHARE
        if self.floating and limited.sum() < 2:
            limited[:] = False
        covariance = self._relative(posterior, limited)
        errors = np.sqrt(np.maximum(covariance.diagonal(), 0))
        shift = (curvature.unpenalised - values) / units
        if self.floating and limited.any():
            shift -= shift[limited].mean()
        moved = limited & (np.abs(shift) > np.maximum(VISIBLE_ERRORS * errors, VISIBLE_UNITS))

        directions = _open_directions(self._relative(unaided, limited), moving & ~limited, curvature)
        projection = np.eye(len(values)) - directions @ directions.T
        return replace(
            self._sorted(limited, np.where(limited & ~self.bounded, errors * units, np.nan), moved),
            covariance=projection @ covariance @ projection * units * units[:, None],
            open_directions=directions * units[:, None],
            differences=tuple(self._differences(posterior, unaided, curvature.open_variance)),
            shortfall=curvature.shortfall,
        )

    def _within(self, covariance: Floats, limit: float, among: Bools) -> Bools:
        """Those whose variance is within a limit; if floating, the largest set whose differences are."""
        if not self.floating:
            within: Bools = among & (covariance.diagonal() < limit)
            return within
        close = (_of_differences(covariance) < limit) & among & among[:, None]
        largest: Bools = close[close.sum(axis=1).argmax()] & (close.sum(axis=1).max() > 1)
        return largest

    def _relative(self, covariance: Floats, reference: Bools) -> Floats:
        """If floating, the covariance of the values less the mean of the reference."""
        if not (self.floating and reference.any()):
            return covariance
        centring = np.eye(len(reference)) - reference / reference.sum()
        relative: Floats = centring @ covariance @ centring.T
        return relative

    def _sorted(self, limited: Bools, errors: Floats, moved: Bools) -> Estimates:
        """Statuses and warnings, given the parameters on which the data set limits."""
        grammar, matters, names = self.grammar, self.design.matters, self.grammar.parameter_names
        unidentified = self.free & ~self.identified
        loose = self.identified & ~self.bounded & ~limited
        held = loose & (self.precision > 0)
        # Each parameter has the first status that applies.
        applies = np.array([~self.free, unidentified | (loose & ~held), self.bounded, held, self.free])
        statuses = [_STATUSES[k] for k in applies.argmax(axis=0).tolist()]
        flagged = {
            "inactive_constraints": self.free & ~matters,
            # A decision tree's probabilities always trade off, so that is no news.
            "collinear_constraints": unidentified & matters & (names == grammar.constraints),
            "prior_only": held,
            "no_finite_optimum": loose & ~held,
            "moved_by_prior": moved,
        }
        known = [None if isnan(error) else error for error in errors.tolist()]
        return Estimates(
            tuple(map(Parameter, names, grammar.values.tolist(), known, statuses)),
            self.design.rank,
            int(self.free.sum()),
            tuple(
                Notice(code, _MESSAGES[code].format(quoted([names[k] for k in np.flatnonzero(which)])))
                for code, which in flagged.items()
                if which.any()
            ),
            reference=limited if self.floating else None,
        )

    def _differences(self, posterior: Floats, unaided: Floats, open_variance: float) -> Iterator[Difference]:
        """Between neighbours in a ranking."""
        if not self.grammar.shift_invariant:
            return
        order = np.argsort(-self.grammar.values, kind="stable")
        variances = _of_differences(posterior)
        prior = self.free / np.maximum(self.precision, 1e-300)
        stuck = self.bounded & self.free
        known = (_of_differences(unaided) < open_variance) & ~(stuck | stuck[:, None])
        known &= (variances > 0) & (variances < PRIOR_SHARE * (prior + prior[:, None]))
        for higher, other in pairwise(order[self.design.matters[order]].tolist()):
            error = sqrt(max(variances[higher, other], 0)) * float(self.units[higher])
            yield Difference(higher, other, error if known[higher, other] else None)


def _open_directions(unaided: Floats, among: Bools, curvature: Curvature) -> Floats:
    """Orthonormal changes in some parameters, on which the data set no limit."""
    if not among.any():
        return np.zeros((len(among), 0))
    variances, vectors = np.linalg.eigh(unaided * among * among[:, None])
    directions: Floats = vectors[:, variances > curvature.open_variance]
    return directions


def _of_differences(covariance: Floats) -> Floats:
    """The variance of the difference between each pair."""
    variances: Floats = covariance.diagonal() + covariance.diagonal()[:, None] - 2 * covariance
    return variances
