"""The numbers behind the plots of predictions."""

import re
from collections.abc import Sequence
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
    """The contestants whose rates are plotted: forms, or each tableau's candidates with one outcome."""

    name: str  # completes "Rate of ..."; empty for every form
    contestants: Ints  # each candidate's, numbered through all tableaux
    rows: Ints  # one candidate of each plotted contestant

    def totals(self, values: Floats) -> Floats:
        """Sum a value over the candidates of each plotted contestant."""
        return np.bincount(self.contestants, values)[self.contestants[self.rows]].astype(np.float64)

    def first(self, order: Ints) -> Ints:
        """The candidate of each plotted contestant that comes first in an order of all candidates."""
        present, places = np.unique(self.contestants[order], return_index=True)
        return order[places[present.searchsorted(self.contestants[self.rows])]]

    def where(self, kept: Bools) -> "Target":
        return replace(self, rows=self.rows[kept])


@dataclass(frozen=True, eq=False)
class Factor:
    name: str
    levels: Sequence[str]
    places: Ints  # each tableau's level, or −1 for one that is left out


@dataclass(frozen=True, eq=False)
class Rates:
    """Observed and predicted rates in groups of contestants."""

    tableaux: Ints  # one of each group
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
        logits = np.log(p[telling] / (1 - p[telling]))
        slope = float(np.median(logits / difference[telling]))
        # Near 0 and 1 many curves pass close by, so the logits must agree too.
        straight = np.allclose(logits, slope * difference[telling], rtol=0, atol=1e-4)
        return slope if straight and np.allclose(p, logistic(slope * difference), rtol=0, atol=1e-6) else None


def logistic(x: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(x / 2)


def predicted(name: str, grammar: Grammar, data: Tableaux, seed: int) -> Predicted:
    pooled = grammar.pooled(data)
    return Predicted(name, grammar, grammar.predict(pooled.problems, seed, STANDARD_ERROR).p[pooled.rows])


def target(data: Tableaux, outcome: str | None) -> Target:
    """An outcome: by default the first in the data, or if there is none, each tableau's first form."""
    labels = [None if label is None else canonical(label) for label in data.outcomes or ()]
    known = [label for label in dict.fromkeys(labels) if label is not None]
    if outcome is None and not known:
        return _first_forms(data)
    (place,) = [0] if outcome is None else locate([outcome], known, "an `outcome` in the data", "outcome")
    marked = np.array([label == known[place] for label in labels])
    split = marked != marked[first_of_each(data.forms)][data.forms]
    if split.any():
        raise Refusal(
            f"In {quoted([data.inputs[data.owners[split.argmax()]]])}, only some analyses of one overt form "
            f"have the outcome {quoted([known[place]])}, so its rate cannot be observed. Label them alike.",
            "data",
        )
    rows = np.flatnonzero(marked)
    _, places = np.unique(data.owners[rows], return_index=True)
    return Target(f"‘{known[place]}’", 2 * data.owners + marked, rows[places])


def everything(data: Tableaux) -> Target:
    """Every form; but where all tableaux have two, only one, which the other would mirror."""
    if (np.bincount(data.form_owners) != 2).any():
        return Target("", data.forms, first_of_each(data.forms))
    usual = target(data, None)
    return usual if len(usual.rows) == len(data) else _first_forms(data)


def factor(data: Tableaux, name: str | None, most: int, order: Sequence[str] = ()) -> Factor:
    """A factor's levels: those in `order`, else all, by value if numbers and otherwise as they come."""
    if name is None:
        return Factor("", [""], np.zeros(len(data), dtype=np.intp))
    labels = data.levels(name)
    levels = list(order or dict.fromkeys(labels))
    if not order and all(map(_NUMERAL.fullmatch, levels)):
        levels.sort(key=float)
    if len(levels) > most:
        raise Refusal(
            f"{quoted([name])} has {len(levels):,} levels, and at most {most} can be told apart here. "
            "Choose some in `levels`, or use another factor."
        )
    index = positions(levels)
    return Factor(name, levels, np.array([index.get(label, -1) for label in labels], dtype=np.intp))


def cells(data: Tableaux, chosen: Target, p: Floats, *factors: Factor) -> Rates:
    """The rates at each combination of levels."""
    chosen = _shown(data, chosen, *factors)
    return _grouped(data, chosen, p, *(each.places[data.owners[chosen.rows]] for each in factors))[0]


def problems(data: Tableaux, chosen: Target, models: Sequence[Predicted]) -> list[Rates]:
    """Each model's rates in the groups of tableaux that no constraint or model tells apart."""
    rows = pool(data).rows
    problem, shares = rows[chosen.first(rows.argsort())], [chosen.totals(model.p) for model in models]
    return [_grouped(data, chosen, model.p, problem, *shares)[0] for model in models]


def sigmoid(data: Tableaux, chosen: Target, model: Predicted, lines: Factor) -> Sigmoid | None:
    """None for a grammar without harmonies."""
    harmonies = _harmonies(model.grammar, data)
    if harmonies is None:
        return None
    chosen = _shown(data, chosen, lines)
    best, rival = _contests(data, chosen, harmonies)
    contested = chosen.contestants[best] != chosen.contestants[rival]
    if not contested.any():
        raise Refusal("No tableau has a rival to the candidate that is plotted.", "data")
    chosen, best, rival = chosen.where(contested), best[contested], rival[contested]
    levels = lines.places[data.owners[best]]
    family = _family(data.violations[rival] - data.violations[best], levels)
    partial = _harmonies(model.grammar, replace(data, violations=data.violations * family))
    assert partial is not None
    shift = partial[rival] - partial[best]
    x = harmonies[rival] - harmonies[best] - shift
    rates, first = _grouped(data, chosen, model.p, levels, x, chosen.totals(model.p))
    return Sigmoid(rates, x[first], shift[first])


def _first_forms(data: Tableaux) -> Target:
    return Target("first candidate", data.forms, data.offsets[:-1])


def _shown(data: Tableaux, chosen: Target, *factors: Factor) -> Target:
    for each in factors:
        chosen = chosen.where(each.places[data.owners[chosen.rows]] >= 0)
    if not len(chosen.rows):
        raise Refusal("No tableau has both these levels and the outcome that is plotted.", "levels")
    return chosen


def _contests(data: Tableaux, chosen: Target, harmonies: Floats) -> tuple[Ints, Ints]:
    """Each contestant's best candidate, and the best of its rivals; one of its own if it has none."""
    order, starts = np.lexsort((harmonies, data.owners)), data.offsets[:-1]
    leading = chosen.contestants == chosen.contestants[order[starts]][data.owners]
    runners_up = np.lexsort((harmonies, leading, data.owners))[starts]
    best = chosen.first(order)
    return best, np.where(leading[best], runners_up[data.owners[best]], order[starts][data.owners[best]])


def _harmonies(grammar: Grammar, data: Tableaux) -> Floats | None:
    pooled = grammar.pooled(data)
    harmonies = grammar.harmonies(pooled.problems)
    return None if harmonies is None else harmonies[pooled.rows]


def _family(differences: Floats, levels: Ints) -> Bools:
    """The constraints that go with a factor: their violation differences depend on its level alone."""
    groups = codes(levels.tolist())
    steady = (differences == differences[first_of_each(groups)][groups]).all(axis=0)
    return np.asarray(steady & (differences != differences[0]).any(axis=0))


def _grouped(data: Tableaux, chosen: Target, p: Floats, *keys: Floats | Ints) -> tuple[Rates, Ints]:
    """Merge the contestants that agree in all the keys. Also gives the first of each group.

    Predictions are averaged with the weights that observations have, so that the two compare.
    """
    groups, tableaux = row_codes(np.column_stack(keys).round(9)), data.owners[chosen.rows]
    counts, first = data.totals(data.counts)[tableaux], first_of_each(groups)
    sizes = np.bincount(groups, counts).astype(np.float64)
    weights = np.where(sizes[groups] > 0, counts, 1.0)
    observed = np.bincount(groups, chosen.totals(data.counts)) / np.where(sizes > 0, sizes, np.nan)
    expected = np.bincount(groups, weights * chosen.totals(p)) / np.bincount(groups, weights)
    return Rates(tableaux[first], sizes, observed, expected), first
