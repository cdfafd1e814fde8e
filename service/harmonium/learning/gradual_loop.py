"""The gradual learner's loop, for every framework and rule. It loads numba, so import it late."""

import math

import numpy as np

from harmonium.arrays import Floats, Ints
from harmonium.compiled import compiled
from harmonium.frameworks.harmonic_grammar import ROUNDING
from harmonium.learning.trials import MAGRI, MAGRI_2012, PERCEPTRON, STRATUM, Evaluation, Lessons

# Draws that tie for best are redrawn so many times, and then split.
MOST_REDRAWS = 100


@compiled
def _noise(how: Evaluation, normal: float) -> float:
    return how.sd * (abs(normal) if how.half_normal else normal)


@compiled
def _weight(how: Evaluation, noisy: float) -> float:
    return math.exp(noisy) if how.exponential else max(noisy, how.floor)


@compiled
def practise(
    lessons: Lessons,
    how: Evaluation,
    rule: int,
    values: Floats,
    lower: Floats,
    upper: Floats,
    ends: Ints,
    plasticities: Floats,
    rng: np.random.Generator,
) -> Floats:
    """The values after each stretch of trials. Stretch i ends at trial ends[i], with its own plasticity."""
    cumulative, guide, data, forms, offsets, column_offsets, columns, cell_offsets, cells = lessons[:9]
    entry_offsets, entry_rows, entry_columns, entry_marks = lessons[9:]
    values, course = values.copy(), np.empty((len(ends), len(values)))
    noisy, scores = np.empty(len(values)), np.empty(len(forms))
    stretch, in_cells = 0, how.by_cell or how.post
    for trial in range(ends[-1]):
        lot = rng.random()
        datum = guide[int(lot * len(guide))]
        while cumulative[datum] <= lot:
            datum += 1
        tableau, form, analysis = data[datum, 0], data[datum, 1], data[datum, 2]
        first, size = offsets[tableau], offsets[tableau + 1] - offsets[tableau]
        left, width = column_offsets[tableau], column_offsets[tableau + 1] - column_offsets[tableau]
        corner = cell_offsets[tableau]

        # The learner's own output, and the best analysis of the datum under the same noise.
        winner = parse = 0
        for _ in range(MOST_REDRAWS):
            for j in range(width):
                value = values[columns[left + j]]
                if how.stratified:
                    value = np.floor(value / STRATUM + 0.5) + rng.random()
                elif how.by_constraint:
                    noise = _noise(how, rng.standard_normal())
                    value = noise if how.post else _weight(how, value + noise)
                noisy[j] = value

            if not how.ranked:
                for c in range(size):
                    if how.gumbel:
                        scores[c] = how.sd * np.log(rng.standard_exponential())
                    else:
                        scores[c] = (
                            0.0 if how.by_constraint or in_cells else _noise(how, rng.standard_normal())
                        )
                for entry in range(entry_offsets[tableau], entry_offsets[tableau + 1]):
                    column, marks = entry_columns[entry], entry_marks[entry]
                    penalty = noisy[column] * marks
                    if in_cells:
                        noise = _noise(how, rng.standard_normal()) if how.by_cell else noisy[column]
                        value = values[columns[left + column]]
                        penalty = value * marks + noise if how.post else _weight(how, value + noise) * marks
                        penalty = 0.0 if how.post and penalty * marks < how.floor else penalty
                    scores[entry_rows[entry]] += penalty

            unsettled = False  # whether different candidates tie for best
            for parsing in range(2):
                best, tied = -1, 0
                for c in range(size):
                    if parsing and forms[first + c] != form:
                        continue
                    here, there = corner + c * width, corner + best * width
                    gap = -1.0  # below 0 if c is better than the best so far
                    if best >= 0 and how.ranked:
                        gap, top = 0.0, -np.inf
                        for j in range(width):
                            excess = cells[here + j] - cells[there + j]
                            height = noisy[j] if excess != 0 else -np.inf
                            gap, top = excess if height > top else gap, max(top, height)
                    elif best >= 0:
                        gap = scores[c] - scores[best]
                    if abs(gap) <= (0.0 if how.ranked or best < 0 else ROUNDING * abs(scores[c])):
                        for j in range(width if how.redraw and not parsing else 0):
                            unsettled |= cells[here + j] != cells[there + j]
                        tied += 1
                        best = c if rng.random() * tied < 1 else best
                    else:
                        best, tied = c if gap < 0 else best, 1 if gap < 0 else tied
                        unsettled &= (gap > 0) | (parsing == 1)
                if parsing:
                    parse = best
                    break
                winner, parse = best, analysis
                if analysis >= 0 or forms[first + best] == form:
                    break
            if not unsettled:
                break

        if forms[first + winner] != form:
            wrong, right = corner + winner * width, corner + parse * width
            rise = fall = plasticities[stretch]
            bar = -np.inf  # only constraints above it are demoted
            if rule in (MAGRI, MAGRI_2012):
                promoted = demoted = 0
                for j in range(width):
                    if cells[wrong + j] > cells[right + j]:
                        promoted += 1
                        bar = max(bar, noisy[j]) if rule == MAGRI_2012 else bar
                for j in range(width):
                    demoted += cells[wrong + j] < cells[right + j] and noisy[j] > bar
                rise *= demoted / (promoted + 1)
            for j in range(width):
                k, excess = columns[left + j], cells[wrong + j] - cells[right + j]
                if rule == PERCEPTRON:
                    step = rise * excess
                else:
                    step = rise * (excess > 0) - fall * ((excess < 0) & (noisy[j] > bar))
                values[k] = min(max(values[k] + step, lower[k]), upper[k])

        if trial + 1 == ends[stretch]:
            for k in range(len(values)):
                course[stretch, k] = values[k]
            stretch += 1
    return course
