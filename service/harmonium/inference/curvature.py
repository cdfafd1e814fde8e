"""The shape of the log likelihood around an estimate. Every matrix here is in the grammar's units."""

from dataclasses import dataclass

import numpy as np

from harmonium.arrays import Bools, Floats
from harmonium.frameworks.grammar import ContinuousGrammar
from harmonium.inference.identification import centred, clearly_positive
from harmonium.learning.ascent import ascend
from harmonium.learning.likelihood import Slope
from harmonium.learning.maximum_likelihood import Objective

# The data set no limit in a direction whose variance, without the prior, is above this. On the way to
# an optimum at infinity, a search stops at a variance of a million or more.
OPEN_VARIANCE = 1e5
# Simulation, or a search cut short, cannot tell a standard error above three units from an infinite one.
ROUGH_OPEN_VARIANCE = 9.0
# Dropping the prior calls for a new search if a Newton step would move some parameter this far.
NOTICEABLE_STEP = 0.02
# On the way to infinity, each step multiplies the variance by about e.
MOST_EVALUATIONS = 25
# Finite differences are taken over this step, in directions with at least this much information.
STEP, MEASURABLE = 1e-3, 0.01


@dataclass(frozen=True, eq=False)
class Curvature:
    information: Floats  # at the estimate, without the prior
    unpenalised: Floats  # the values that the search reaches without the prior
    unpenalised_information: Floats  # there
    shortfall: float  # how much higher the log likelihood is there
    open_variance: float = OPEN_VARIANCE
    resolution: float = 1e-12  # information below this cannot be told from none


def inverse(matrix: Floats, among: Bools, floor: float) -> Floats:
    """The inverse of a block, with eigenvalues raised to `floor`, and zeros outside the block."""
    if not among.all():
        result = np.zeros_like(matrix)
        if among.any():
            block = np.ix_(among, among)
            result[block] = inverse(matrix[block], among[among], floor)
        return result
    if clearly_positive(matrix, floor):
        return np.linalg.inv(matrix).astype(np.float64, copy=False)
    eigenvalues, vectors = np.linalg.eigh(matrix)
    eigenvalues[eigenvalues < 1e-15 * eigenvalues[-1]] = 0  # rounding error is no information
    floored: Floats = vectors / np.maximum(eigenvalues, floor) @ vectors.T
    return floored


def exact_curvature(objective: Objective, values: Floats, null_space: Floats) -> Curvature:
    """Observed information, and where the likelihood alone would lead."""
    restraints, units = objective.restraints, objective.units
    inside = (restraints.lower < values) & (values < restraints.upper)
    here = _slope(objective, values)
    observed = _observed(objective, values, here)
    if not restraints.precision.any():
        return Curvature(observed, values, here.information, 0.0)
    step = inverse(here.information, inside, 1 / OPEN_VARIANCE) @ here.gradient
    if np.abs(step).max() < NOTICEABLE_STEP:
        return Curvature(observed, values, here.information, float(step @ here.gradient) / 2)
    ends, there, arrived = _without_prior(objective, values)
    # The search may drift along the null space, which means nothing.
    drift = null_space @ (null_space.T @ ((ends - values) / units)) * units
    limit = OPEN_VARIANCE if arrived else ROUGH_OPEN_VARIANCE
    return Curvature(observed, ends - drift, there.information, there.value - here.value, limit)


def _without_prior(objective: Objective, values: Floats) -> tuple[Floats, Slope, bool]:
    """The highest point of a short search on the likelihood alone, and whether the search had ended."""
    visited: list[tuple[float, Floats]] = []

    def likelihood(point: Floats) -> Slope:
        if len(visited) == MOST_EVALUATIONS:
            raise StopIteration
        slope = objective.likelihood.slope(*objective.surface(point))
        visited.append((slope.value, point))
        return slope

    restraints = objective.restraints
    try:
        ends, _, arrived = ascend(
            likelihood, values, restraints.lower, restraints.upper, objective.units, 1e-8
        )
    except StopIteration:
        ends, arrived = max(visited, key=lambda visit: visit[0])[1], False
    return ends, _slope(objective, ends), arrived


def simulated_curvature(
    grammar: ContinuousGrammar, objective: Objective, matters: Bools, seed: int
) -> Curvature:
    """Expected information from two independent simulations: one's noise, squared, would inflate it."""
    likelihood, restraints = objective.likelihood, objective.restraints
    values, units = grammar.values, objective.units
    surfaces = objective.surface, grammar.surface(likelihood.data, likelihood.wanted, seed + 1)
    halves = []
    for surface in surfaces:
        log_q, scores = likelihood.scores(*surface(values))
        halves.append(scores * units * np.sqrt(likelihood.trials * np.exp(log_q))[:, None])
    cross = halves[0].T @ halves[1]
    information = (cross + cross.T) / 2
    if grammar.shift_invariant:
        information = centred(information, matters)
    # At the optimum the likelihood's gradient balances the prior's pull, which is known without noise.
    pull = restraints.precision * (values - restraints.mu) * units
    inside = (restraints.lower < values) & (values < restraints.upper)
    step = inverse(information, inside, 1 / ROUGH_OPEN_VARIANCE) @ pull
    gain = float(step @ pull) / 2
    return Curvature(information, values + step * units, information, gain, ROUGH_OPEN_VARIANCE, 1e-3)


def _slope(objective: Objective, values: Floats) -> Slope:
    value, gradient, information = objective.likelihood.slope(*objective.surface(values))
    units = objective.units
    return Slope(value, gradient * units, information * units * units[:, None])


def _observed(objective: Objective, values: Floats, here: Slope) -> Floats:
    """Minus the Hessian, by finite differences; the expected information where that is not to be had."""
    restraints, units = objective.restraints, objective.units
    roomy = np.minimum(values - restraints.lower, restraints.upper - values) > STEP * units
    eigenvalues, vectors = np.linalg.eigh(here.information[roomy][:, roomy])
    measurable = eigenvalues > MEASURABLE
    if not measurable.any():
        return here.information
    # Along these axes the expected information is the identity.
    roots = np.sqrt(eigenvalues[measurable])
    axes = np.zeros((len(values), len(roots)))
    axes[roomy] = vectors[:, measurable] / roots

    def bend(direction: Floats) -> Floats:
        step = STEP / np.abs(direction).max()
        log_p, jacobian = objective.surface(values + step * direction * units)
        gradient = objective.likelihood.counts @ objective.likelihood.scores(log_p, jacobian)[1] * units
        bent: Floats = (here.gradient - gradient) @ axes / step
        return bent

    # The two are equal for MaxEnt with no lapse or hidden structure, as one direction will show.
    if np.abs(bend(axes.sum(axis=1)) - 1).max() < 5 * STEP:
        return here.information
    measured = np.array([bend(axis) for axis in axes.T])
    measured = (measured + measured.T) / 2
    if not clearly_positive(measured, 0.01):  # a kink or a ridge, not a peak
        return here.information
    back = axes * roots**2
    observed: Floats = here.information + back @ (measured - np.eye(len(roots))) @ back.T
    return observed
