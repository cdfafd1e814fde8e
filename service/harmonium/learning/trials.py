"""Data and frameworks in the plain form that the gradual learner's compiled loop reads."""

from functools import singledispatch
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from harmonium.arrays import Floats, Ints, first_of_each, offsets_of
from harmonium.frameworks.contenders import bounders
from harmonium.frameworks.grammar import Grammar
from harmonium.frameworks.maxent import MaxEnt
from harmonium.frameworks.noisy_hg import NoisyHG
from harmonium.frameworks.stochastic_ot import StochasticOT
from harmonium.frameworks.stratified_ot import StratifiedOT
from harmonium.tableaux import Tableaux

RULES = ("symmetric", "magri", "magri_2012", "perceptron")
SYMMETRIC, MAGRI, MAGRI_2012, PERCEPTRON = range(4)
# Strata are learned as ranking values; those nearest to one multiple of this share a stratum.
STRATUM = 20.0


class Evaluation(NamedTuple):
    """How a framework picks an output. Noise that is neither by constraint nor by cell is by candidate."""

    sd: float = 0.0
    ranked: bool = False
    stratified: bool = False
    by_constraint: bool = False
    by_cell: bool = False
    post: bool = False
    zero_cells: bool = False
    half_normal: bool = False
    gumbel: bool = False
    exponential: bool = False
    floor: float = -np.inf
    redraw: bool = False


@singledispatch
def evaluation(template: Grammar) -> Evaluation:
    raise NotImplementedError(template.framework)


@evaluation.register
def _(template: MaxEnt) -> Evaluation:
    return Evaluation(float(template.temperature), gumbel=True)


@evaluation.register
def _(template: StochasticOT) -> Evaluation:
    return Evaluation(float(template.sd), ranked=True, by_constraint=True)


@evaluation.register
def _(template: StratifiedOT) -> Evaluation:
    return Evaluation(ranked=True, stratified=True)


@evaluation.register
def _(template: NoisyHG) -> Evaluation:
    noise = template.noise
    return Evaluation(
        float(noise.sd),
        by_constraint=noise.scope == "constraint",
        by_cell=noise.scope == "cell",
        post=noise.stage == "post" and noise.scope != "candidate",
        zero_cells=noise.zero_cells,
        half_normal=noise.distribution == "half_normal",
        exponential=template.noisy_weights == "exponential",
        floor=template.floor,
        redraw=template.ties == "redraw",
    )


class Lessons(NamedTuple):
    """The observed forms, and each tableau on just the constraints that are in play there."""

    cumulative: Floats  # the observed forms' shares
    guide: Ints  # for each equal slice of [0, 1), the first form that a lot in it can draw
    data: Ints  # for each observed form: its tableau, its number, and its one analysis there or −1
    forms: Ints  # of each candidate
    offsets: Ints
    column_offsets: Ints
    columns: Ints
    cell_offsets: Ints
    cells: Floats  # tableau by tableau, row by row
    # The cells that add to a harmony, again by tableau. Unsigned positions spare the loop a check.
    entry_offsets: NDArray[np.uint32]
    entry_rows: NDArray[np.uint32]
    entry_columns: NDArray[np.uint32]
    entry_marks: Floats

    @classmethod
    def of(cls, problems: Tableaux, how: Evaluation) -> "Lessons":
        counts = problems.by_form(problems.counts)
        seen = np.flatnonzero(counts)
        rows = np.arange(len(problems.outputs))
        if how.ranked:  # a bounded candidate matters only as an analysis of something observed
            rows = np.flatnonzero((bounders(problems) < 0) | (counts[problems.forms] > 0))
        owners, forms, cells = problems.owners[rows], problems.forms[rows], problems.violations[rows]
        offsets = offsets_of(np.bincount(owners))
        if not (how.by_cell or how.post):  # what all candidates share then cancels
            cells = cells - np.minimum.reduceat(cells, offsets[:-1])[owners]
        counted = (cells != 0) | how.zero_cells
        in_play = np.logical_or.reduceat(counted, offsets[:-1])
        entry_rows, entry_columns = counted.nonzero()
        widths = in_play.sum(axis=1)

        tableaux = problems.form_owners[seen]
        analyses = rows.searchsorted(first_of_each(problems.forms)[seen]) - offsets[tableaux]
        analyses[np.bincount(problems.forms)[seen] > 1] = -1
        cumulative = counts[seen].cumsum()
        cumulative /= cumulative[-1]
        slices = 1 << max(10, len(seen).bit_length() + 1)
        return cls(
            cumulative,
            cumulative.searchsorted(np.arange(slices) / slices, side="right"),
            np.column_stack((tableaux, seen, analyses)),
            forms,
            offsets,
            offsets_of(widths),
            in_play.nonzero()[1].copy(),
            offsets_of(widths * np.diff(offsets)),
            cells[in_play[owners]],
            entry_rows.searchsorted(offsets).astype(np.uint32),
            (entry_rows - offsets[owners[entry_rows]]).astype(np.uint32),
            (in_play.cumsum(axis=1) - 1)[owners[entry_rows], entry_columns].astype(np.uint32),
            cells[counted],
        )
