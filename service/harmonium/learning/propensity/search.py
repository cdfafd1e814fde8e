"""Maximising the marginal likelihood over the mean weights and the variances."""

from dataclasses import dataclass, replace

import numpy as np

from harmonium.arrays import Bools, Floats
from harmonium.errors import Refusal
from harmonium.frameworks.varying import VaryingMaxEnt
from harmonium.learning.ascent import Summit, ascend
from harmonium.learning.likelihood import Slope
from harmonium.learning.model import Restraints
from harmonium.learning.propensity.marginal import Marginal
from harmonium.names import quoted

# In log odds for a typical violation. The least stands in for 0, where the offsets' precision would be
# infinite. An estimate past the second would only say that the levels are categorical.
LEAST_SD, GREATEST_ESTIMATE, GREATEST_SD = 1e-4, 15.0, 1e3
TOLERANCE = 1e-8
# The relative step for finite differences in a variance.
STEP = 1e-3


@dataclass(frozen=True, eq=False)
class Search:
    """The penalised marginal likelihood. Its parameters are K weights and then J variances."""

    marginal: Marginal
    restraints: Restraints
    units: Floats
    n_weights: int

    @classmethod
    def of(cls, template: VaryingMaxEnt, marginal: Marginal, weights: Restraints) -> "Search":
        units = template.units(marginal.problems)
        sizes = np.abs(marginal.slopes.T)
        scales = 1 / np.array(
            [np.median(size[size > 1e-100]) if size.max() > 1e-100 else 1 for size in sizes]
        )
        lower, upper = (LEAST_SD * scales) ** 2, (GREATEST_ESTIMATE * scales) ** 2
        for at, term in enumerate(template.varying):
            if term.sd is None:
                _require_evidence(template, marginal, at)
            elif term.sd > GREATEST_SD * scales[at]:
                raise Refusal(
                    f"An sd above {GREATEST_SD * scales[at]:.3g} is too large to compute with, given these "
                    "violations and this temperature. Give a smaller one, or leave it to be estimated.",
                    "varying",
                    at,
                    "sd",
                )
            else:
                lower[at] = upper[at] = max(term.sd**2, LEAST_SD**2 * lower[at])
        none = np.zeros(len(scales))
        restraints = Restraints(
            np.concatenate((weights.mu, none)),
            np.concatenate((weights.precision, none)),
            np.concatenate((weights.lower, lower)),
            np.concatenate((weights.upper, upper)),
        )
        return cls(marginal, restraints, np.concatenate((units, scales**2)), len(units))

    def __call__(self, values: Floats) -> Slope:
        value, gradient, information = self.marginal(values)
        pull = self.restraints.precision * (values - self.restraints.mu)
        penalty = float(pull @ (values - self.restraints.mu)) / 2
        return Slope(value - penalty, gradient - pull, information + np.diag(self.restraints.precision))

    def climb(self, start: Floats) -> Summit:
        """Searches in ln(1 + variance / unit), which keeps a slope at zero and takes long strides beyond."""
        k, units = self.n_weights, self.units[self.n_weights :]
        lower, upper = self.restraints.lower, self.restraints.upper

        def inward(values: Floats) -> Floats:
            return np.concatenate((values[:k], np.log1p(values[k:] / units)))

        def outward(place: Floats) -> Floats:
            values = np.concatenate((place[:k], np.expm1(place[k:]) * units))
            return np.select([place <= inward(lower), place >= inward(upper)], [lower, upper], values)

        def objective(place: Floats) -> Slope:
            value, gradient, information = self(outward(place))
            rates = np.concatenate((np.ones(k), np.exp(place[k:]) * units))
            return Slope(value, gradient * rates, information * rates * rates[:, None])

        strides = np.concatenate((self.units[:k], np.ones(len(units))))
        summit = ascend(objective, inward(start), inward(lower), inward(upper), strides, TOLERANCE)
        return summit._replace(values=outward(summit.values))

    def without_prior(self) -> "Search":
        return replace(self, restraints=replace(self.restraints, precision=0 * self.restraints.precision))

    def inside(self, values: Floats) -> Bools:
        return (self.restraints.lower < values) & (values < self.restraints.upper)

    def information(self, values: Floats) -> Floats:
        """In units and without the prior: expected among the weights, and observed for the variances."""
        _, gradient, expected = self.marginal(values)
        inside, information = self.inside(values), expected.copy()
        for at in self.n_weights + np.flatnonzero(inside[self.n_weights :]):
            moved = values.copy()
            moved[at] += STEP * max(values[at], 0.01 * self.units[at])
            bend = (gradient - self.marginal(moved).gradient) / (moved[at] - values[at])
            information[at] = information[:, at] = bend
        scales = np.sqrt(np.abs(expected.diagonal()) + 1e-9 / self.units**2)
        relative = (information / scales / scales[:, None])[np.ix_(inside, inside)]
        # The two kinds can be at odds where Laplace's approximation is rough.
        consistent = np.linalg.eigvalsh(relative).min(initial=0) > -10 * STEP
        scaled: Floats = (information if consistent else expected) * self.units * self.units[:, None]
        return scaled


def _require_evidence(template: VaryingMaxEnt, marginal: Marginal, at: int) -> None:
    """A spread shows only between levels, and only against the variation within them."""
    problems, term = marginal.problems, template.varying[at]
    decisive = problems.totals(np.abs(marginal.slopes[:, at])) > 0
    counts = np.bincount(marginal.layout.index[:, at], problems.totals(problems.counts) * decisive)
    constraint, factor = quoted([term.constraint]), quoted([term.factor])
    if np.count_nonzero(counts) < 2:
        reason = f"{constraint} tells candidates apart at fewer than two observed levels of {factor}"
    elif counts.max() <= 1 + 1e-9:
        reason = f"no level of {factor} has more than one observation to which {constraint} matters"
    else:
        return
    raise Refusal(
        f"The data cannot show how much this weight varies: {reason}. Give `sd`, or leave the term out.",
        "varying",
        at,
    )
