"""The grammar."""

from dataclasses import dataclass

import numpy as np

from harmonium.arrays import Bools, Floats, Ints, safe_log
from harmonium.frameworks.grammar import DEFAULT_STANDARD_ERROR, ContinuousGrammar, Probabilities, Surface
from harmonium.frameworks.noisy_hg.variety import Variety
from harmonium.running import stream
from harmonium.tableaux import Tableaux


@dataclass(frozen=True, eq=False, kw_only=True)
class NoisyHG(Variety, ContinuousGrammar):
    framework = "noisy_hg"

    @property
    def default_lower_bound(self) -> float:
        return -np.inf if self.noisy_weights == "exponential" else 0.0

    def predict(
        self, problems: Tableaux, seed: int, standard_error: float = DEFAULT_STANDARD_ERROR
    ) -> Probabilities:
        rng, trials = stream(seed, "noisy_hg"), int(0.04 / standard_error**2) + 1
        every = np.arange(len(problems))
        replicates = np.array([self.sample(problems, every, trials, rng) / trials for _ in range(8)])
        return Probabilities(safe_log(replicates.mean(axis=0)), replicates, 1 / (8 * trials))

    def sample(self, problems: Tableaux, chosen: Ints, trials: int, rng: np.random.Generator) -> Ints:
        wins = []
        for t in chosen:
            v = problems.violations[problems.offsets[t] : problems.offsets[t + 1]]
            rows = 1 if self.noise.scope == "constraint" else len(v)
            e = rng.normal(0, self.noise.sd, (trials, rows, v.shape[1]))
            e = np.abs(e) if self.noise.distribution == "half_normal" else e
            if self.noise.scope == "candidate":
                h = v @ self.values + e[:, :, 0]
            elif self.noise.stage == "pre":
                x = self.values + e
                x = np.exp(x) if self.noisy_weights == "exponential" else np.maximum(x, self.floor)
                h = (x * v).sum(axis=2)
            else:
                x = self.values * v + e
                h = np.where(v == 0, e * self.noise.zero_cells, np.where(x * v < self.floor, 0, x)).sum(
                    axis=2
                )
            best = h <= h.min(axis=1, keepdims=True) + 1e-9
            wins.append(np.bincount((best * rng.random(h.shape)).argmax(axis=1), minlength=len(v)))
        return np.concatenate(wins)

    def harmonies(self, problems: Tableaux) -> Floats:
        return problems.violations @ self.values

    def units(self, problems: Tableaux) -> Floats:
        return np.full(len(self.constraints), self.noise.sd)

    def surface(self, problems: Tableaux, wanted: Bools, seed: int) -> Surface:
        raise NotImplementedError
