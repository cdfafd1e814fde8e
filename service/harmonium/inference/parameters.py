"""Each parameter's status and standard error."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from harmonium.arrays import Bools, Floats
from harmonium.errors import Notice, Refusal
from harmonium.frameworks.grammar import ContinuousGrammar, Grammar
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


def draws(model: Model, grammar: Grammar, known: Estimates, rng: np.random.Generator, n: int) -> Floats:
    """(n, P) plausible values: normal about the estimate, and moved onto any bound that they cross."""
    if known.covariance is None or not isinstance(grammar, ContinuousGrammar):
        raise Refusal(f"Drawing from a fit's uncertainty {NO_COVARIANCE}")
    restraints = model.restraints(grammar)
    values = rng.multivariate_normal(grammar.values, known.covariance, n, check_valid="ignore", method="eigh")
    return values.clip(restraints.lower, restraints.upper)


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
        self.units, restraints = objective.units, objective.restraints
        self.precision = restraints.precision * self.units**2
        self.free = restraints.lower < restraints.upper
        self.bounded = (grammar.values <= restraints.lower) | (grammar.values >= restraints.upper)
        # With nothing held still to measure from, ranking values have only their differences.
        self.floating = grammar.shift_invariant and not (self.bounded & design.matters).any()
        self.null = design.null_space @ design.null_space.T
        self.identified = self._within(self.null, LEAST_LOADING, self.free & design.matters)
        self.moving = self.free & ~(self.bounded & self.identified)
        self.limited = self.identified
        if curvature is not None:
            ends = curvature.unpenalised
            slack = 1e-6 * self.units
            self.moving |= (restraints.lower + slack < ends) & (ends < restraints.upper - slack)
            # The covariance that the data alone would give, huge along the null space.
            self.spread = inverse(curvature.unpenalised_information, self.moving, curvature.resolution)
            self.spread += self.null * curvature.open_variance / LEAST_LOADING
            self.limited = self._within(self.spread, curvature.open_variance, self.identified)

    def _within(self, covariance: Floats, limit: float, among: Bools) -> Bools:
        """Those whose variance is within a limit; if floating, the largest set whose differences are."""
        if not self.floating:
            within: Bools = among & (covariance.diagonal() < limit)
            return within
        close = (_of_differences(covariance) < limit) & among & among[:, None]
        largest: Bools = close[close.sum(axis=1).argmax()]
        return largest & (largest.sum() > 1)

    def estimates(self) -> Estimates:
        grammar, curvature, design = self.grammar, self.curvature, self.design
        statuses: list[Status]
        errors = np.full(len(self.free), np.nan)
        covariance = directions = None
        limited, moved = self.limited, np.zeros_like(self.free)
        differences: tuple[Difference, ...] = ()
        if curvature is not None:
            covariance, directions = self._covariance(curvature)
            limited = limited & (covariance.diagonal() * self.precision < PRIOR_SHARE)
            shift = (curvature.unpenalised - grammar.values) / self.units
            if self.floating and limited.any():
                centring = np.eye(len(limited)) - limited / limited.sum()
                covariance, shift = centring @ covariance @ centring.T, centring @ shift
            spread = np.sqrt(np.maximum(covariance.diagonal(), 0))
            moved = limited & (np.abs(shift) > np.maximum(VISIBLE_ERRORS * spread, VISIBLE_UNITS))
            errors = np.where(limited & ~self.bounded, spread * self.units, np.nan)
            differences = tuple(self._differences(curvature, covariance)) if grammar.shift_invariant else ()
            covariance = covariance * self.units * self.units[:, None]
            directions = directions * self.units[:, None]

        loose = self.identified & ~self.bounded & ~limited
        held = loose & (self.precision > 0)
        unidentified = self.free & ~self.identified
        statuses = np.select(
            [~self.free, unidentified | (loose & ~held), self.bounded, held],
            ["fixed", "unidentified", "at_bound", "prior_only"],
            "estimated",
        ).tolist()
        known = [None if np.isnan(error) else error for error in errors.tolist()]
        flagged = {
            "inactive_constraints": self.free & ~design.matters,
            # A decision tree's probabilities always trade off, so that is no news.
            "collinear_constraints": unidentified
            & design.matters
            & (grammar.parameter_names == grammar.constraints),
            "prior_only": held,
            "no_finite_optimum": loose & ~held,
            "moved_by_prior": moved,
        }
        names = grammar.parameter_names
        return Estimates(
            tuple(map(Parameter, names, grammar.values.tolist(), known, statuses)),
            design.rank,
            int(self.free.sum()),
            tuple(
                Notice(code, _MESSAGES[code].format(quoted([names[k] for k in np.flatnonzero(which)])))
                for code, which in flagged.items()
                if which.any()
            ),
            covariance,
            directions,
            limited if self.floating else None,
            differences,
            None if curvature is None else curvature.shortfall,
        )

    def _covariance(self, curvature: Curvature) -> tuple[Floats, Floats]:
        """The inverse of information plus prior precision, less the open directions; and those."""
        covariance = inverse(curvature.information + np.diag(self.precision), self.moving, 1e-6)
        if self.spread.trace() < curvature.open_variance:
            return covariance, covariance[:, :0]
        variances, vectors = np.linalg.eigh(self.spread)
        directions = vectors[:, variances > curvature.open_variance]
        projection = np.eye(len(covariance)) - directions @ directions.T
        return projection @ covariance @ projection, directions

    def _differences(self, curvature: Curvature, covariance: Floats) -> Iterator[Difference]:
        """Between neighbours in the ranking."""
        order = [
            k for k in np.argsort(-self.grammar.values, kind="stable").tolist() if self.design.matters[k]
        ]
        variances, unpenalised = _of_differences(covariance), _of_differences(self.spread)
        aliased = _of_differences(self.null) > LEAST_LOADING
        for pair in pairwise(order):
            both = list(pair)
            prior_variance = (self.free[both] / np.maximum(self.precision[both], 1e-300)).sum()
            known = (
                not aliased[pair]
                and unpenalised[pair] < curvature.open_variance
                and 0 < variances[pair] < PRIOR_SHARE * prior_variance
                and not (self.bounded & self.free)[both].any()
            )
            yield Difference(*pair, float(np.sqrt(variances[pair]) * self.units[both[0]]) if known else None)


def _of_differences(covariance: Floats) -> Floats:
    """The variance of the difference between each pair."""
    variances: Floats = covariance.diagonal() + covariance.diagonal()[:, None] - 2 * covariance
    return variances
