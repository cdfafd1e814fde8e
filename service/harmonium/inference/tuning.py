"""Choosing the prior's σ, or a temperature, by cross-validation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import hypot, inf
from typing import Any

from harmonium.errors import Notice, Refusal, within
from harmonium.frameworks.grammar import ContinuousGrammar, Grammar
from harmonium.inference.resampling import Folds
from harmonium.inference.validation import HeldOut, Trial, cross_validate
from harmonium.learning.model import Model, Prior
from harmonium.running import Runner
from harmonium.tableaux import Tableaux

# A gain in held-out log likelihood that is worth a wider grid.
WORTHWHILE = 0.1


@dataclass(frozen=True)
class Point:
    sigma: float | None
    temperature: float | None
    held_out: HeldOut

    @property
    def height(self) -> float:
        return -inf if self.held_out.log_likelihood is None else self.held_out.log_likelihood


@dataclass(frozen=True, eq=False)
class Tuned:
    grid: list[Point]
    best: int
    model: Model
    grammar: Grammar
    notices: tuple[Notice, ...]


def tune(
    model: Model,
    data: Tableaux,
    sigmas: Sequence[float],
    temperatures: Sequence[float],
    folds: Folds,
    lapse: float,
    seed: int,
    runner: Runner,
) -> Tuned:
    """A temperature is applied after fitting: before it, the weights would only scale to undo it."""
    template = model.template
    if sigmas and not (
        isinstance(template, ContinuousGrammar) and getattr(model.learner, "method", None) == "ml"
    ):
        raise Refusal("Only real-valued parameters fitted by `ml` have a prior. Leave this out.", "sigma")
    if temperatures and not hasattr(template, "temperature"):
        raise Refusal(f"A {template.framework} grammar has no temperature. Leave this out.", "temperature")
    with within("model"):
        model = model.bound_to(data)
        pool = model.template.pooled(data)
    models = [replace(model, prior=replace(model.prior or Prior(), sigma=s)) for s in sigmas] or [model]
    variants: tuple[dict[str, Any], ...] = tuple({"temperature": t} for t in temperatures) or ({},)
    totals = cross_validate([Trial(m, pool, variants) for m in models], folds, lapse, seed, runner)
    tried: Sequence[float | None] = sigmas or (None,)
    grid = [
        Point(sigma, variant.get("temperature"), total)
        for sigma, row in zip(tried, totals, strict=True)
        for variant, total in zip(variants, row, strict=True)
    ]
    notices = tuple(dict.fromkeys(notice for point in grid for notice in point.held_out.notices))
    best = max(range(len(grid)), key=lambda k: grid[k].height)
    if grid[best].height == -inf:
        raise Refusal(" ".join(notice.message for notice in notices[:3]), "model")
    chosen = models[best // len(variants)]
    with within("model"):
        learned = chosen.learner.learn(chosen, pool.problems, lapse, seed, runner)
    if not learned.converged:
        notices += (Notice("not_converged", "The fit to all the data did not converge."),)
    grammar = replace(learned.grammar, **variants[best % len(variants)])
    return Tuned(grid, best, chosen, grammar, (*notices, *_doubts(grid, grid[best])))


def _doubts(grid: Sequence[Point], best: Point) -> Iterator[Notice]:
    for setting in ("sigma", "temperature"):
        value = getattr(best, setting)
        others = [point for point in grid if getattr(point, setting) != value]
        sides = {getattr(point, setting) > value for point in others}
        if len(sides) == 1 and best.height - max(point.height for point in others) > WORTHWHILE:
            yield Notice("grid_edge", f"The best `{setting}` is at an end of the grid. Try values beyond it.")
    error = best.held_out.standard_error or 0
    if any(
        point is not best
        and best.height - point.height < 2 * hypot(error, point.held_out.standard_error or 0)
        for point in grid
    ):
        yield Notice("within_simulation_noise", "The best setting's lead is within the noise of simulation.")
