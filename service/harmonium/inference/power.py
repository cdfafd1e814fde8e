"""How often a study of a given size would reach the right conclusion, by simulating whole studies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Literal

import numpy as np

from harmonium.arrays import Floats
from harmonium.errors import Refusal, within
from harmonium.frameworks.grammar import Grammar
from harmonium.inference.criteria import criteria
from harmonium.inference.fitting import fit, refit
from harmonium.inference.nesting import Nesting, nesting
from harmonium.inference.participants import PARTICIPANT, Population, for_participants
from harmonium.inference.propensity import marginal_score
from harmonium.inference.selection import TIE
from harmonium.inference.significance import MOST_SHORTFALL
from harmonium.learning.model import Model
from harmonium.names import locate
from harmonium.pooling import Pool
from harmonium.running import Runner, stream
from harmonium.tableaux import Tableaux

Criterion = Literal["aic", "aicc", "bic", "likelihood_ratio"]

# Studies are shared out in batches, which each pool the items once.
BATCH = 10
# For a 95% interval.
Z = 1.959964


@dataclass(frozen=True, eq=False)
class Study:
    """Every participant responds `trials` times to every item."""

    items: Tableaux
    grammar: Grammar
    population: Population | None
    trials: int
    seed: int

    def table(self, participants: int, by_participant: bool) -> Tableaux:
        """The items, or each participant's copy of them where a grammar or model reads that factor."""
        return for_participants(self.items, participants) if by_participant else self.items

    def simulate(self, table: Tableaux, participants: int, repetitions: range) -> Iterator[Floats]:
        """The table's frequencies in each of some studies."""
        with within("grammar"):
            pool = self.grammar.pooled(table)
        problems = pool.problems
        chosen = problems.owners[pool.rows[table.offsets[:-1]]]
        places = pool.rows + (table.offsets[:-1] - problems.offsets[chosen])[table.owners]
        copies = chosen.reshape(-1, len(self.items))
        for repetition in repetitions:
            rng = stream(self.seed, "studies", participants, repetition)
            if self.population is None:
                wins = self.grammar.sample(problems, chosen, self.trials * participants // len(copies), rng)
            else:
                sessions = np.zeros((len(copies), len(self.items.outputs)), dtype=np.intp)
                for at in range(participants):
                    member = self.population.member(self.population.offsets(rng))
                    copy = at % len(copies)
                    sessions[copy] += member.sample(problems, copies[copy], self.trials, rng)
                wins = sessions.ravel()
            yield wins[places].astype(np.float64)


@dataclass(frozen=True, eq=False)
class Contender:
    model: Model
    path: tuple[str | int, ...]  # where a refusal of it points


@dataclass(frozen=True, eq=False)
class Analysis:
    """Fit the models and pick one. A likelihood-ratio test takes two, and picks the larger if significant."""

    contenders: Sequence[Contender]
    criterion: Criterion
    alpha: float
    lapse: float

    def by_participant(self, study: Study) -> bool:
        grammars = [study.grammar, *(contender.model.template for contender in self.contenders)]
        return any(PARTICIPANT in grammar.factors for grammar in grammars)


@dataclass(frozen=True, eq=False)
class Power:
    participants: int
    picks: Floats  # (studies, models): each study's choice, shared evenly between models that tie
    failures: Floats  # (models,): in how many studies it had no converged fit with a likelihood

    def interval(self, model: int) -> tuple[float, float]:
        """Wilson's, which keeps a width when every study agrees."""
        n, share = len(self.picks), float(self.picks[:, model].mean())
        centre, reach = share + Z**2 / (2 * n), Z * np.sqrt(share * (1 - share) / n + Z**2 / (4 * n**2))
        low, high = np.clip(np.array([centre - reach, centre + reach]) / (1 + Z**2 / n), 0, 1).tolist()
        return min(low, share), max(high, share)


def without(model: Model, items: Tableaux, dropped: Sequence[str]) -> Model:
    """The model less some of its constraints."""
    with within("model"):
        used = model.bound_to(items).template.constraints
    gone = set(locate(dropped, used, "a constraint of the model", "drop"))
    if len(gone) == len(used):
        raise Refusal("No constraint would be left. Keep at least one.", "drop")
    return replace(model, constraints=tuple(name for at, name in enumerate(used) if at not in gone))


def power(
    study: Study, analysis: Analysis, sizes: Sequence[int], studies: int, runner: Runner
) -> list[Power]:
    """What `studies` simulated studies conclude, for each number of participants."""
    judge = _Judge.of(study, analysis, max(sizes))
    batches = [range(start, min(start + BATCH, studies)) for start in range(0, studies, BATCH)]
    results = runner.map(
        partial(_run_batch, study, judge), list(product(sizes, batches)), "batches of studies"
    )
    outcomes = np.concatenate(results).reshape(len(sizes), studies, 2, -1)
    return [Power(size, own[:, 0], own[:, 1].sum(axis=0)) for size, own in zip(sizes, outcomes, strict=True)]


@dataclass(frozen=True, eq=False)
class _Judge:
    """An analysis, with what is the same in every study worked out once."""

    analysis: Analysis
    counts: Sequence[int]  # each model's identified parameters
    test: tuple[int, Nesting] | None  # the position of the smaller model, and how it nests

    @classmethod
    def of(cls, study: Study, analysis: Analysis, participants: int) -> "_Judge":
        table = study.table(participants, analysis.by_participant(study))
        data = table.with_counts(next(study.simulate(table, participants, range(1))))
        fits = []
        for contender in analysis.contenders:
            with within(*contender.path):
                fits.append(fit(data, contender.model, analysis.lapse, study.seed))
        counts = [fitted.estimates.n_identified for fitted in fits]
        if analysis.criterion != "likelihood_ratio":
            return cls(analysis, counts, None)
        shortfalls = [fitted.estimates.shortfall for fitted in fits if fitted.learned.converged]
        at_peaks = all(shortfall is not None and shortfall <= MOST_SHORTFALL for shortfall in shortfalls)
        for small in (1, 0) if len(fits) == 2 and at_peaks else ():
            if (nested := nesting(fits[small].model, fits[1 - small].model, data)) is not None:
                return cls(analysis, counts, (small, nested))
        raise Refusal(
            "A likelihood-ratio test needs two models, one a special case of the other, each fitted to a "
            "smooth peak of its likelihood, with a weak prior and no varying weights. (In Noisy HG a "
            "constraint with no weight still adds noise, so dropping it makes no special case.) Set "
            "`criterion` to `aic` or `bic`."
        )

    def __call__(self, pools: Sequence[tuple[Model, Pool]], counts: Floats, seed: int) -> Floats:
        """Each model's share of the choice, and then whether its fit failed."""
        scores: list[tuple[float | None, int]] = []
        failed = []
        for (model, pool), k in zip(pools, self.counts, strict=True):
            try:
                learned, log_likelihood = refit(model, pool, counts, self.analysis.lapse, seed)
            except Refusal:
                scores.append((None, k))
                failed.append(True)
            else:
                scores.append(marginal_score(learned) or (log_likelihood, k))
                failed.append(log_likelihood is None or not learned.converged)
        return np.array([self._choice(scores, float(counts.sum())), failed], dtype=np.float64)

    def _choice(self, scores: Sequence[tuple[float | None, int]], n: float) -> Floats:
        if self.test is None:
            values = [getattr(criteria(*score, n), self.analysis.criterion) for score in scores]
            losses = np.array([np.inf if value is None else value for value in values])
            best = np.isfinite(losses) & (losses <= losses.min() + TIE)
            shares: Floats = best / max(best.sum(), 1)
            return shares
        small, nested = self.test
        (reduced, fewer), (full, more) = scores[small], scores[1 - small]
        if reduced is None or full is None:
            return np.zeros(2)
        significant = (
            more > fewer and nested.p_value(max(2 * (full - reduced), 0), more - fewer) < self.analysis.alpha
        )
        picked = 1 - small if significant else small
        return np.array([picked == 0, picked == 1], dtype=np.float64)


def _run_batch(study: Study, judge: _Judge, batch: tuple[int, range]) -> Floats:
    participants, repetitions = batch
    table = study.table(participants, judge.analysis.by_participant(study))
    models = [contender.model.bound_to(table) for contender in judge.analysis.contenders]
    pools = [(model, model.template.pooled(table)) for model in models]
    return np.array(
        [judge(pools, counts, study.seed) for counts in study.simulate(table, participants, repetitions)]
    )
