"""Counting winners: in quasi-random draws for probabilities, and in random ones for samples."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from harmonium.arrays import Bools, Floats, Ints, slices
from harmonium.frameworks.grammar import Probabilities
from harmonium.frameworks.noisy_hg.evaluation import Evaluation
from harmonium.frameworks.noisy_hg.variety import Variety
from harmonium.frameworks.simulation import BATCH, blocks
from harmonium.tableaux import Tableaux

# Candidates that are evaluated together; few enough that their harmonies stay in the processor's cache.
BLOCK_ROWS = 128
# What a draw that is left out still counts for, so that the candidates split if every draw is a tie.
LEFT_OUT = 1e-30


class Heat(NamedTuple):
    """Tableaux of one size that are evaluated together."""

    rows: Ints  # (T, n)
    evaluation: Evaluation


def heats(variety: Variety, problems: Tableaux, chosen: Ints) -> list[Heat]:
    return [
        Heat(block.rows, Evaluation(variety, problems.violations[block.rows]))
        for block in blocks(problems, chosen, BLOCK_ROWS)
    ]


class Wins:
    """Given weights, a `Tally` of the chosen tableaux, whose rows each stand for `copies` candidates."""

    def __init__(self, variety: Variety, problems: Tableaux, copies: Floats, chosen: Ints) -> None:
        self.variety, self.problems, self.copies = variety, problems, copies
        self.heats = heats(variety, problems, chosen)
        self.dimensions = max(heat.evaluation.dimensions for heat in self.heats)

    def __call__(self, weights: Floats, normals: Floats, chosen: Ints) -> Floats:
        asked = self.problems.rows_of(chosen)
        wins, needed = np.zeros(len(self.copies)), np.zeros(len(self.copies), dtype=np.bool_)
        needed[asked] = True
        normals = np.ascontiguousarray(normals.T)
        for rows, evaluation in self.heats:
            if needed[rows[:, 0]].any():
                for some in slices(normals.shape[1], evaluation.stride):
                    wins[rows] += self._count(
                        evaluation, self.copies[rows], evaluation.optimal(weights, normals[:, some])
                    )
                # Identical candidates have one probability, which their mean estimates better.
                kinds = evaluation.kinds
                wins[rows] = (np.bincount(kinds.ravel(), wins[rows].ravel()) / np.bincount(kinds.ravel()))[
                    kinds
                ]
        return wins[asked]

    def _count(self, evaluation: Evaluation, copies: Floats, best: Bools) -> Floats:
        winners = best.astype(np.float32)
        shares = 1 / (copies[:, None].astype(np.float32) @ winners)[:, 0]
        if self.variety.ties == "redraw":
            shares[evaluation.tied(best)] *= LEFT_OUT
        counts: Floats = copies * (winners @ shares[:, :, None])[:, :, 0]
        return counts


def without_traces(found: Probabilities, rows: Ints) -> Probabilities:
    """With 0 for the simulated rows that won only in draws that were left out."""
    assert found.replicates is not None
    traces = rows[found.log_p[rows] < np.log(LEFT_OUT) / 2]
    log_p, replicates = found.log_p.copy(), found.replicates.copy()
    log_p[traces], replicates[:, traces] = -np.inf, 0
    return replace(found, log_p=log_p, replicates=replicates)


def draw_winners(
    variety: Variety,
    weights: Floats,
    problems: Tableaux,
    chosen: Ints,
    trials: Ints,
    rng: np.random.Generator,
) -> Ints:
    """Wins in independent trials of each chosen problem. Under `redraw`, a tied trial has no winner."""
    wins = np.zeros(problems.sizes[chosen].sum(), dtype=np.intp)
    asked = trials.repeat(problems.sizes[chosen])
    most_rows = max(BLOCK_ROWS, BATCH // max(len(weights), int(trials.max())))
    for positions, rows in blocks(problems, chosen, most_rows):
        evaluation = Evaluation(variety, problems.violations[rows], separate=True)
        limits = asked[positions[:, :1]]
        for some in slices(int(limits.max()), evaluation.stride):
            best = evaluation.optimal(
                weights, rng.standard_normal((evaluation.dimensions, some.stop - some.start))
            )
            counted = np.arange(some.start, some.stop) < limits
            if variety.ties == "redraw":
                counted &= ~evaluation.tied(best)
            tableau, draw = (best.sum(axis=1) > 1).nonzero()
            if len(draw):
                lots = best[tableau, :, draw] * (1 + rng.random((len(draw), best.shape[1])))
                best[tableau, :, draw] = np.arange(best.shape[1]) == lots.argmax(axis=1)[:, None]
            wins[positions] += (best & counted[:, None]).sum(axis=2)
    return wins
