"""The gradual learner's loop, for every framework and rule. It loads numba, so import it late."""

import numpy as np

from harmonium.arrays import Floats, Ints
from harmonium.compiled import compiled
from harmonium.learning.trials import MAGRI, MAGRI_2012, PERCEPTRON, STRATUM, Evaluation, Lessons

# Draws that tie for best are redrawn so many times, and then split.
MOST_REDRAWS = 100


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
    cumulative, guide, data, forms, offsets, column_offsets, columns, cell_offsets, cells = lessons
    values, course = values.copy(), np.empty((len(ends), len(values)))
    noisy, scores = np.empty(len(values)), np.empty((offsets[1:] - offsets[:-1]).max())
    stretch = 0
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
                    noise = how.sd * rng.standard_normal()
                    noise = abs(noise) if how.half_normal else noise
                    value = noise if how.post else value + noise
                    if not how.post:
                        value = np.exp(value) if how.exponential else max(value, how.floor)
                noisy[j] = value

            if not how.ranked:
                for c in range(size):
                    harmony = 0.0
                    for j in range(width):
                        marks = cells[corner + c * width + j]
                        if not (how.by_cell or how.post):
                            harmony += noisy[j] * marks
                        elif marks != 0 or how.zero_cells:
                            noise = how.sd * rng.standard_normal() if how.by_cell else noisy[j]
                            noise = abs(noise) if how.half_normal else noise
                            value = values[columns[left + j]]
                            if how.post:
                                value = value * marks + noise
                                harmony += 0.0 if value * marks < how.floor else value
                            else:
                                value += noise
                                harmony += marks * (
                                    np.exp(value) if how.exponential else max(value, how.floor)
                                )
                    if how.gumbel:
                        harmony += how.sd * np.log(rng.standard_exponential())
                    elif not (how.by_constraint or how.by_cell):
                        noise = how.sd * rng.standard_normal()
                        harmony += abs(noise) if how.half_normal else noise
                    scores[c] = harmony

            unsettled = False
            for contest in range(2):
                best, tied = -1, 0
                for c in range(size):
                    if contest and forms[first + c] != form:
                        continue
                    # Below 0 if c is better than the best so far.
                    gap, alike = -1.0, True
                    if best >= 0 and how.ranked:
                        gap, top = 0.0, -np.inf
                        for j in range(width):
                            excess = cells[corner + c * width + j] - cells[corner + best * width + j]
                            height = noisy[j] if excess != 0 else -np.inf
                            gap, top = excess if height > top else gap, max(top, height)
                    elif best >= 0:
                        gap = scores[c] - scores[best]
                        if abs(gap) <= 1e-13 * abs(scores[c]):
                            gap = 0.0
                            for j in range(width):
                                alike &= cells[corner + c * width + j] == cells[corner + best * width + j]
                    if gap < 0:
                        best, tied = c, 1
                        unsettled &= contest == 1
                    elif gap == 0:
                        tied += 1
                        unsettled |= contest == 0 and not alike
                        best = c if rng.random() * tied < 1 else best
                if contest:
                    parse = best
                    break
                winner, parse = best, analysis
                if analysis >= 0 or forms[first + best] == form:
                    break
            if not (how.redraw and unsettled):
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
