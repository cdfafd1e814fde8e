"""Cross-validation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from math import hypot
from typing import Any

from harmonium.errors import Notice, Refusal
from harmonium.inference.fitting import relearn, rescore
from harmonium.inference.resampling import Folds
from harmonium.learning.model import Model
from harmonium.pooling import Pool
from harmonium.running import Runner


@dataclass(frozen=True, eq=False)
class Trial:
    """A model to cross-validate."""

    model: Model  # bound to the data
    pool: Pool  # its template's
    # Changes to the learned grammar's settings, each of which is scored on what was held out.
    variants: tuple[Mapping[str, Any], ...] = ({},)


@dataclass(frozen=True)
class HeldOut:
    log_likelihood: float | None = None
    standard_error: float | None = None  # of simulation
    notices: tuple[Notice, ...] = ()


def cross_validate(
    trials: Sequence[Trial], folds: Folds, lapse: float, seed: int, runner: Runner
) -> list[list[HeldOut]]:
    """For each variant of each trial, the sum over the folds of the log likelihood held out."""
    jobs = list(product(range(len(trials)), range(len(folds))))
    results = runner.map(partial(_one_fold, trials, folds, lapse, seed), jobs, "folds")
    return [
        [_total(parts) for parts in zip(*results[start : start + len(folds)], strict=True)]
        for start in range(0, len(jobs), len(folds))
    ]


def _one_fold(
    trials: Sequence[Trial], folds: Folds, lapse: float, seed: int, job: tuple[int, int]
) -> list[HeldOut]:
    trial = trials[job[0]]
    kept, held = folds.split(job[1])
    # Each fold has its own draws, so that their simulation errors add as independent ones.
    seed += 1 + job[1]
    try:
        learned = relearn(trial.model, trial.pool, kept, lapse, seed)
        grammars = [replace(learned.grammar, **variant) for variant in trial.variants]
        scores = [rescore(grammar, trial.pool, held, lapse, seed) for grammar in grammars]
    except Refusal as refusal:
        notice = Notice("fold_failed", f"A fold could not be fitted. {refusal.detail}")
        return [HeldOut(notices=(notice,))] * len(trial.variants)
    notices = () if learned.converged else (Notice("not_converged", "The fit to a fold did not converge."),)
    lost = Notice("fold_failed", "A held-out form has probability 0. Raise `lapse`, for example to 2e-5.")
    return [
        HeldOut(
            score.log_likelihood, score.standard_error, (lost,) if score.log_likelihood is None else notices
        )
        for score in scores
    ]


def _total(parts: Sequence[HeldOut]) -> HeldOut:
    notices = tuple(dict.fromkeys(notice for part in parts for notice in part.notices))
    figures = [part.log_likelihood for part in parts if part.log_likelihood is not None]
    if len(figures) < len(parts):
        return HeldOut(notices=notices)
    errors = [part.standard_error for part in parts if part.standard_error is not None]
    return HeldOut(sum(figures), hypot(*errors) if errors else None, notices)
