"""Which parameters the tableaux could identify, whatever was observed in them.

This is judged at moderate values, not at the estimate, where a huge weight would hide a parameter.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.linalg.lapack import dpotrf

from harmonium.arrays import Bools, Floats, Ints, row_codes
from harmonium.frameworks.grammar import ContinuousGrammar
from harmonium.learning.likelihood import Likelihood
from harmonium.learning.maximum_likelihood import Objective
from harmonium.learning.model import Restraints
from harmonium.tableaux import Tableaux

# For eigenvalues of a matrix with a unit diagonal. Exact probabilities are good to 1e-6, or 1e-12 squared.
LEAST_EIGENVALUE = 1e-10
# A parameter with less information than this, per unit and response, has only rounding error.
LEAST_INFORMATION = 1e-18
# The squared share of a parameter in the null space, above which it is not identified.
LEAST_LOADING = 1e-7


@dataclass(frozen=True, eq=False)
class Identification:
    rank: int
    matters: Bools  # (P,): whether it changes any probability in an observed tableau
    null_space: Floats  # (P, N): orthonormal changes, in units, that alter no probability


def identify(grammar: ContinuousGrammar, objective: Objective) -> Identification:
    """The rank and null space of the probabilities' Jacobian, among the parameters that are not fixed."""
    likelihood, restraints = objective.likelihood, objective.restraints
    problems, free = likelihood.data, restraints.lower < restraints.upper
    observed = (likelihood.trials > 0)[problems.forms]
    most = saturated_count(problems)
    found = _decomposed(grammar, _gram(grammar, objective, observed), free)
    # A surface may lump the unobserved candidates together, and then show less than the tableaux hold.
    if found.rank < min(free.sum() - grammar.shift_invariant, most) and objective.surface.exact:
        unobserved = problems.totals((observed & ~likelihood.wanted).astype(np.float64))
        if unobserved.max() > 1:
            whole = grammar.with_values(grammar.start(problems)).surface(problems, observed, 0)
            found = _decomposed(grammar, _gram(grammar, replace(objective, surface=whole), observed), free)
    return found if found.rank <= most else replace(found, rank=most)


def _gram(grammar: ContinuousGrammar, objective: Objective, observed: Bools) -> Floats:
    """A matrix whose null space is the changes that alter no probability.

    It is the information in one response to each observed problem, at generic values. Constraints with
    the same violations get the same value there, and so count once.
    """
    problems, surface, rows = objective.likelihood.data, objective.surface, observed.nonzero()[0]
    differences = problems.violations[rows] - problems.violations[problems.offsets[problems.owners[rows]]]
    by_constraint = grammar.parameter_names == grammar.constraints
    kinds = row_codes(differences.T) if by_constraint else np.arange(len(grammar.values))
    if surface.exact and surface.smooth:
        values = generic_values(grammar, problems, objective.restraints, kinds, objective.units)
        log_p, scores = Likelihood(problems, 0.0).scores(*surface(values))
        root = scores * (np.exp(log_p / 2) * (objective.likelihood.trials > 0))[:, None] * objective.units
    # Noise would make any matrix look full in rank, so otherwise go by the violations alone.
    elif grammar.shift_invariant:
        root = (np.arange(len(kinds))[:, None] == kinds) * differences.any(axis=0).astype(np.float64)
    else:
        root = differences * objective.units
    gram: Floats = root.T @ root
    return gram


def _decomposed(grammar: ContinuousGrammar, gram: Floats, free: Bools) -> Identification:
    matters = gram.diagonal() > LEAST_INFORMATION
    if grammar.shift_invariant:
        gram = centred(gram, matters)
    live = free & (gram.diagonal() > LEAST_INFORMATION)
    scale = gram.diagonal()[live] ** -0.5
    correlations = gram[live][:, live] * scale * scale[:, None]
    idle = np.eye(len(free))[:, free & ~live]
    if clearly_positive(correlations, LEAST_EIGENVALUE):
        return Identification(len(scale), matters, idle)
    eigenvalues, vectors = np.linalg.eigh(correlations)
    empty = vectors[:, eigenvalues < LEAST_EIGENVALUE]
    tied = np.zeros((len(free), empty.shape[1]))
    tied[live] = np.linalg.qr(empty * scale[:, None])[0]
    return Identification(len(scale) - empty.shape[1], matters, np.hstack((idle, tied)))


def clearly_positive(matrix: Floats, least: float) -> bool:
    """Whether every eigenvalue is above `least`, at a small part of the cost of finding them."""
    margin = least + 1e-13 * matrix.diagonal().max(initial=0)  # for rounding error
    return not matrix.size or not dpotrf(matrix - margin * np.eye(len(matrix)))[1]


def saturated_count(problems: Tableaux) -> int:
    """One parameter less than it has forms, for each observed problem."""
    observed = problems.totals(problems.counts) > 0
    return int(observed[problems.form_owners].sum() - observed.sum())


def centred(matrix: Floats, among: Bools) -> Floats:
    """The matrix with a common shift of some parameters taken out exactly."""
    centring = np.eye(len(among)) - np.outer(among, among) / max(among.sum(), 1)
    result: Floats = centring @ matrix @ centring
    return result


def generic_values(
    grammar: ContinuousGrammar, problems: Tableaux, restraints: Restraints, kinds: Ints, units: Floats
) -> Floats:
    """Moderate values with no coincidences, except that parameters of one kind are moved alike."""
    jitter = 0.5 * units * np.sin(1.0 + kinds * (kinds + 1.0)) ** 2
    values: Floats = (grammar.start(problems) + jitter).clip(restraints.lower, restraints.upper)
    return values
