"""Which parameters the tableaux could identify, whatever was observed in them.

This is judged at moderate values, not at the estimate, where a huge weight would hide a parameter.
"""

from dataclasses import dataclass, replace

import numpy as np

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
    problems, restraints = objective.likelihood.data, objective.restraints
    observed = (problems.totals(problems.counts) > 0)[problems.owners]
    found = _identify(grammar, objective, observed)
    # A surface may lump the unobserved candidates together, and then show less than the tableaux hold.
    lumped = problems.totals((observed & ~objective.likelihood.wanted).astype(np.float64)) > 1
    most = min(
        int((restraints.lower < restraints.upper).sum()) - grammar.shift_invariant, saturated_count(problems)
    )
    if found.rank < most and lumped.any() and objective.surface.exact:
        whole = grammar.with_values(grammar.start(problems)).surface(problems, observed, 0)
        return _identify(grammar, replace(objective, surface=whole), observed)
    return found


def _identify(grammar: ContinuousGrammar, objective: Objective, observed: Bools) -> Identification:
    problems, restraints = objective.likelihood.data, objective.restraints
    differences = (problems.violations - problems.violations[problems.offsets[problems.owners]])[observed]
    by_constraint = grammar.parameter_names == grammar.constraints
    kinds = row_codes(differences.T + 0.0) if by_constraint else np.arange(len(grammar.values))
    if objective.surface.exact and objective.surface.smooth:
        gram = _generic_information(grammar, objective, kinds)
    elif grammar.shift_invariant:
        # Noise would make any matrix look full in rank, so go by the violations alone.
        gram = (kinds[:, None] == kinds) * differences.any(axis=0).astype(np.float64)
    else:
        scaled = differences * objective.units
        gram = scaled.T @ scaled
    matters = gram.diagonal() > LEAST_INFORMATION
    if grammar.shift_invariant:
        gram = centred(gram, matters)

    free = restraints.lower < restraints.upper
    live = np.flatnonzero(free & (gram.diagonal() > LEAST_INFORMATION))
    scale = gram.diagonal()[live] ** -0.5
    eigenvalues, vectors = np.linalg.eigh(gram[live][:, live] * scale * scale[:, None])
    empty = eigenvalues < LEAST_EIGENVALUE
    idle = free.copy()
    idle[live] = False
    null_space = np.eye(len(free))[:, idle]
    if empty.any():
        tied = np.zeros((len(free), int(empty.sum())))
        tied[live] = np.linalg.qr(vectors[:, empty] * scale[:, None])[0]
        null_space = np.hstack((null_space, tied))
    return Identification(min(int((~empty).sum()), saturated_count(problems)), matters, null_space)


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
    grammar: ContinuousGrammar, problems: Tableaux, restraints: Restraints, kinds: Ints
) -> Floats:
    """Moderate values with no coincidences, except that parameters of one kind are moved alike."""
    jitter = 0.5 * grammar.units(problems) * np.sin(1.0 + kinds * (kinds + 1.0)) ** 2
    values: Floats = (grammar.start(problems) + jitter).clip(restraints.lower, restraints.upper)
    return values


def _generic_information(grammar: ContinuousGrammar, objective: Objective, kinds: Ints) -> Floats:
    """The information in one response to each observed problem, at generic values.

    Constraints of one kind have the same violations. They get the same value, and so count once.
    """
    problems, restraints, units = objective.likelihood.data, objective.restraints, objective.units
    values = generic_values(grammar, problems, restraints, kinds)
    log_p, scores = Likelihood(problems, 0.0).scores(*objective.surface(values))
    weighted = scores * units * (np.exp(log_p / 2) * (objective.likelihood.trials > 0))[:, None]
    information: Floats = weighted.T @ weighted
    return information
