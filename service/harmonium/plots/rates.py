"""The numbers behind the plots of predictions."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from harmonium.arrays import Bools, Floats, Ints, codes, first_of_each, row_codes
from harmonium.errors import Refusal
from harmonium.frameworks.grammar import Grammar
from harmonium.names import canonical, locate, positions, quoted
from harmonium.pooling import pool
from harmonium.tableaux import Tableaux

# A plot needs no finer simulation than this: it is a hundredth of an inch.
STANDARD_ERROR = 0.002
_NUMERAL = re.compile(r"-?\d+(\.\d+)?")


@dataclass(frozen=True, eq=False)
class Predicted:
    """One grammar's view of each candidate of the data."""

    name: str
    grammar: Grammar
    p: Floats


@dataclass(frozen=True, eq=False)
class Target:
    """The candidates whose rate is plotted."""

    name: str
    rows: Bools


@dataclass(frozen=True, eq=False)
class Factor:
    name: str
    levels: Sequence[str]
    places: Ints  # each tableau's level, or −1 for one that is left out


@dataclass(frozen=True, eq=False)
class Rates:
    """Observed and predicted rates in groups of tableaux."""

    first: Ints  # one member of each group
    sizes: Floats  # how many observations
    observed: Floats  # NaN without observations
    predicted: Floats


@dataclass(frozen=True, eq=False)
class Sigmoid:
    """Rates against the harmony of the target's best rival less its own, which is x + shift."""

    rates: Rates
    x: Floats
    shift: Floats  # the part that is due to the factor of the lines

    @property
    def slope(self) -> float | None:
        """s, if every prediction is 1 / (1 + exp(−s · difference)), as in MaxEnt with two candidates."""
        p, difference = self.rates.predicted, self.x + self.shift
        telling = (np.abs(p - 0.5) < 0.5 - 1e-6) & (np.abs(difference) > 1e-6)
        if len(np.unique(np.abs(difference[telling]).round(6))) < 2:
            return None
        slope = float(np.median(np.log(p[telling] / (1 - p[telling])) / difference[telling]))
        return slope if np.allclose(p, logistic(slope * difference), rtol=0, atol=1e-6) else None


def logistic(x: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(x / 2)


def predicted(name: str, grammar: Grammar, data: Tableaux, seed: int) -> Predicted:
    pooled = grammar.pooled(data)
    return Predicted(name, grammar, grammar.predict(pooled.problems, seed, STANDARD_ERROR).p[pooled.rows])


def target(data: Tableaux, outcome: str | None) -> Target:
    """An outcome's candidates: by default the first outcome's, or with none, each tableau's first form."""
    labels = [None if label is None else canonical(label) for label in data.outcomes or ()]
    known = [label for label in dict.fromkeys(labels) if label is not None]
    if outcome is None and not known:
        return Target("the first candidate", data.forms == data.forms[data.offsets[data.owners]])
    (place,) = [0] if outcome is None else locate([outcome], known, "an `outcome` in the data", "outcome")
    rows = np.array([label == known[place] for label in labels])
    split = rows != rows[first_of_each(data.forms)][data.forms]
    if split.any():
        raise Refusal(
            f"In {quoted([data.inputs[data.owners[split.argmax()]]])}, only some analyses of one overt form "
            f"have the outcome {quoted([known[place]])}, so its rate cannot be observed. Label them alike.",
            "data",
        )
    return Target(f"‘{known[place]}’", rows)


def factor(data: Tableaux, name: str | None, order: Mapping[str, Sequence[str]], most: int) -> Factor:
    """A factor's levels: those in `order`, else all, by value if numbers and otherwise as they come."""
    if name is None:
        return Factor("", [""], np.zeros(len(data), dtype=np.intp))
    labels = data.levels(name)
    levels = list(dict.fromkeys(labels))
    if chosen := next((key for key in order if canonical(key) == canonical(name)), None):
        levels = [levels[place] for place in locate(order[chosen], levels, f"a level of {quoted([name])}")]
    elif all(map(_NUMERAL.fullmatch, levels)):
        levels.sort(key=float)
    if len(levels) > most:
        raise Refusal(
            f"{quoted([name])} has {len(levels):,} levels, and at most {most} can be told apart here. "
            "Choose some in `levels`, or use another factor."
        )
    index = positions(levels)
    return Factor(name, levels, np.array([index.get(label, -1) for label in labels], dtype=np.intp))


def eligible(data: Tableaux, chosen: Target, *factors: Factor) -> Ints:
    """The tableaux that have the target, and are not left out by a factor."""
    kept = data.totals(chosen.rows * 1.0) > 0
    for each in factors:
        kept &= each.places >= 0
    if not kept.any():
        raise Refusal(f"No tableau with these levels has a candidate with {chosen.name}.", "levels")
    return np.flatnonzero(kept)


def target_rates(data: Tableaux, chosen: Target, p: Floats, tableaux: Ints, *keys: Floats | Ints) -> Rates:
    """The target's rate in the groups of `tableaux` that agree in all the keys, which are per tableau."""
    hits, sizes = data.totals(data.counts * chosen.rows), data.totals(data.counts)
    groups = row_codes(np.column_stack(keys)[tableaux] + 0.0)
    return _grouped(tableaux, groups, hits, sizes, data.totals(p * chosen.rows))


def problem_rates(data: Tableaux, chosen: Target | None, models: Sequence[Predicted]) -> list[Rates]:
    """Each model's rate of the target, or of every form, in tableaux that nothing tells apart."""
    rows = pool(data).rows
    if chosen is not None:
        shares = [data.totals(model.p * chosen.rows).round(9) for model in models]
        first = np.minimum.reduceat(np.where(chosen.rows, rows, len(rows)), data.offsets[:-1])
        tableaux = eligible(data, chosen)
        return [target_rates(data, chosen, model.p, tableaux, first, *shares) for model in models]
    first = np.full(len(data.form_owners), len(rows))
    np.minimum.at(first, data.forms, rows)
    shares = [data.by_form(model.p) for model in models]
    groups = row_codes(np.column_stack([first, *shares]).round(9))
    hits, sizes = data.by_form(data.counts), data.totals(data.counts)[data.form_owners]
    return [_grouped(np.arange(len(groups)), groups, hits, sizes, p) for p in shares]


def sigmoid(data: Tableaux, chosen: Target, model: Predicted, lines: Factor) -> Sigmoid | None:
    """None for a grammar without harmonies."""
    harmonies = _harmonies(model.grammar, data)
    if harmonies is None:
        return None
    tableaux = np.intersect1d(eligible(data, chosen, lines), data.owners[~chosen.rows])
    if not len(tableaux):
        raise Refusal(f"No tableau has both {chosen.name} and a rival to it.", "data")
    best, rival = (
        np.lexsort((harmonies, ~side, data.owners))[data.offsets[:-1]] for side in (chosen.rows, ~chosen.rows)
    )
    family = _family((data.violations[rival] - data.violations[best])[tableaux], lines.places[tableaux])
    partial = _harmonies(model.grammar, replace(data, violations=data.violations * family))
    assert partial is not None
    shift = partial[rival] - partial[best]
    x = (harmonies[rival] - harmonies[best] - shift).round(9)
    shares = data.totals(model.p * chosen.rows).round(9)
    rates = target_rates(data, chosen, model.p, tableaux, lines.places, x, shares)
    return Sigmoid(rates, x[rates.first], shift[rates.first])


def _harmonies(grammar: Grammar, data: Tableaux) -> Floats | None:
    pooled = grammar.pooled(data)
    harmonies = grammar.harmonies(pooled.problems)
    return None if harmonies is None else harmonies[pooled.rows]


def _family(differences: Floats, levels: Ints) -> Bools:
    """The constraints that go with a factor: their violation differences depend on its level alone."""
    groups = codes(levels.tolist())
    steady: Bools = (differences == differences[first_of_each(groups)][groups]).all(axis=0)
    return steady & (differences != differences[0]).any(axis=0)


def _grouped(members: Ints, groups: Ints, hits: Floats, sizes: Floats, p: Floats) -> Rates:
    """Predictions are averaged with the weights that observations have, so that the two compare."""
    totals = np.bincount(groups, sizes[members]).astype(np.float64)
    weights = np.where(totals[groups] > 0, sizes[members], 1.0)
    return Rates(
        members[first_of_each(groups)],
        totals,
        np.bincount(groups, hits[members]) / np.where(totals > 0, totals, np.nan),
        np.bincount(groups, weights * p[members]) / np.bincount(groups, weights),
    )
