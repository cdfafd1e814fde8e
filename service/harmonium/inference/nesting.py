"""Whether one model is a special case of another, and the likelihood-ratio test if it is."""

from dataclasses import dataclass, fields

import numpy as np

from harmonium.arrays import Floats, Ints
from harmonium.frameworks.grammar import ContinuousGrammar, Grammar
from harmonium.inference.identification import generic_values
from harmonium.learning.maximum_likelihood import MaximumLikelihood
from harmonium.learning.model import Model
from harmonium.tableaux import Tableaux

# So many units below the rest stands in for minus infinity.
FAR = 25.0
# Two grammars are the same if no probability differs by more than this, plus five simulation errors.
SAME = 1e-5


@dataclass(frozen=True)
class Nesting:
    n_held: int  # parameters of the larger model that the smaller one fixes or lacks
    n_at_edge: int  # of those, how many it holds at a bound, or at infinity

    def on_boundary(self, degrees_of_freedom: int) -> bool:
        """Collinear parameters can free one another from their bounds, so they do not count."""
        return self.n_at_edge > 0 and degrees_of_freedom == self.n_held

    def p_value(self, statistic: float, degrees_of_freedom: int) -> float:
        """From χ²(df), or on the boundary from an even mixture of χ²(df − 1) and χ²(df).

        The mixture is exact for one parameter at an edge, and an upper bound for several.
        """
        if statistic <= 1e-8:
            return 1.0
        p = chi_squared_tail(statistic, degrees_of_freedom)
        if self.on_boundary(degrees_of_freedom):
            p = (p + chi_squared_tail(statistic, degrees_of_freedom - 1)) / 2
        return p


def chi_squared_tail(statistic: float, degrees_of_freedom: int) -> float:
    from scipy.special import chdtrc

    return float(chdtrc(degrees_of_freedom, statistic)) if degrees_of_freedom else 0.0


def nesting(small: Model, large: Model, data: Tableaux) -> Nesting | None:
    """How `small` is `large` with some parameters held, or None if it is not. Both are bound to the data."""
    inner, outer = small.template, large.template
    if not (
        isinstance(inner, ContinuousGrammar)
        and isinstance(outer, ContinuousGrammar)
        and all(isinstance(model.learner, MaximumLikelihood) for model in (small, large))
        and _same_settings(inner, outer)
    ):
        return None
    index = {name: k for k, name in enumerate(outer.parameter_names)}
    if not index.keys() >= set(inner.parameter_names):
        return None
    kept = np.array([index[name] for name in inner.parameter_names], dtype=np.intp)
    narrow, wide = small.restraints(inner), large.restraints(outer)
    lower, upper = np.full((2, len(index)), np.nan)
    lower[kept], upper[kept] = narrow.lower, narrow.upper
    if len(kept) < len(index):
        problems = inner.pooled(data).problems
        example = inner.with_values(generic_values(inner, problems, narrow, kept, inner.units(problems)))
        lower[np.isnan(upper)] = upper[np.isnan(upper)] = _absent_value(example, outer, kept, data)
    same = (lower == wide.lower) & (upper == wide.upper)
    held = ~same & (lower == upper) & (wide.lower <= lower) & (upper <= wide.upper)
    if not (same | held).all():
        return None
    return Nesting(int(held.sum()), int((held & ((lower == wide.lower) | (upper == wide.upper))).sum()))


def _same_settings(inner: ContinuousGrammar, outer: ContinuousGrammar) -> bool:
    """Grammars that read factors differ in their tables of levels, and are judged by their predictions."""
    settings = {field.name for field in fields(inner)} - {"constraints", "ignored", "values"}
    return type(inner) is type(outer) and (
        set(inner.factors) < set(outer.factors)
        or all(getattr(inner, name) == getattr(outer, name) for name in settings)
    )


def _absent_value(example: ContinuousGrammar, outer: ContinuousGrammar, kept: Ints, data: Tableaux) -> float:
    """The value at which the further parameters of `outer` have no effect, or NaN if there is none.

    It is 0 for a MaxEnt weight, −∞ for a ranking value and 1 for a factor of a product. A Noisy HG
    constraint with no weight still adds noise, and the lowest constraint still breaks ties.
    """
    target, target_errors = _observed_probabilities(example, data)
    far = example.values.min(initial=0) - FAR * outer.units(outer.pooled(data).problems).max()
    for absent in (-np.inf,) if outer.shift_invariant else (0.0, 1.0):
        values = np.full(len(outer.parameter_names), far if absent < 0 else absent)
        values[kept] = example.values
        p, errors = _observed_probabilities(outer.with_values(values), data)
        if (np.abs(p - target) <= SAME + 5 * (errors + target_errors)).all():
            return absent
    return np.nan


def _observed_probabilities(grammar: Grammar, data: Tableaux) -> tuple[Floats, float]:
    """The probabilities in the observed tableaux, and the largest simulation error."""
    pool = grammar.pooled(data)
    probabilities = grammar.predict(pool.problems, 0)
    errors = probabilities.standard_errors
    rows = pool.rows[(data.totals(data.counts) > 0)[data.owners]]
    return probabilities.p[rows], 0.0 if errors is None else float(errors.max())
