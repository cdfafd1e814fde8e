"""Praat's decision strategies as grammars, and grammars as the strategies that predict the same."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, singledispatch

import numpy as np

from harmonium.arrays import Floats, Ints
from harmonium.errors import Refusal
from harmonium.frameworks.classical_ot import ClassicalOT
from harmonium.frameworks.grammar import Grammar
from harmonium.frameworks.harmonic_grammar import HarmonicGrammar
from harmonium.frameworks.maxent import MaxEnt
from harmonium.frameworks.noisy_hg import Noise, NoisyHG
from harmonium.frameworks.noisy_hg.variety import NoisyWeights
from harmonium.frameworks.stochastic_ot import StochasticOT
from harmonium.frameworks.stratified_ot import StratifiedOT
from harmonium.names import quoted, suggestion

# Praat's default evaluation noise. A file has no place for another.
NOISE = 2.0
# Rankings this far apart are never reversed by that noise.
_GAP = 100.0
# The comment with which a file says that it has none.
NOISELESS = "! Evaluate with noise 0."

_NOISY: dict[NoisyWeights, str] = {
    "clipped": "LinearOT",
    "unbounded": "HarmonicGrammar",
    "exponential": "ExponentialHG",
    "clipped_at_1": "PositiveHG",
}


def _exponential_maxent(constraints: tuple[str, ...], values: Floats) -> MaxEnt:
    if values.max() > 27:
        raise Refusal("Under ExponentialMaximumEntropy, a ranking above 27 is a weight beyond 1e12.")
    return MaxEnt(constraints=constraints, values=np.exp(values))


_STRATEGIES: dict[str, Callable[..., Grammar]] = {
    "OptimalityTheory": StochasticOT,
    "MaximumEntropy": MaxEnt,
    "ExponentialMaximumEntropy": _exponential_maxent,
    **{strategy: partial(NoisyHG, noisy_weights=kind) for kind, strategy in _NOISY.items()},
}


def grammar_of(strategy: str, constraints: tuple[str, ...], rankings: Floats, *, noisy: bool) -> Grammar:
    if strategy == "HarmonicGrammar" and not noisy:
        return HarmonicGrammar(constraints=constraints, values=rankings)
    if strategy not in _STRATEGIES:
        raise Refusal(f"{quoted([strategy])} is not a decision strategy. {suggestion(strategy, _STRATEGIES)}")
    return _STRATEGIES[strategy](constraints=constraints, values=rankings)


@dataclass(frozen=True, eq=False)
class Strategy:
    name: str
    rankings: Floats
    noisy: bool = True


def _spaced(depths: Ints) -> Floats:
    return _GAP * (int(depths.max(initial=0)) + 1 - depths).astype(np.float64)


@singledispatch
def strategy_of(grammar: Grammar) -> Strategy:
    raise Refusal(f"Praat has nothing like a {grammar.framework} grammar. Leave out `grammar`.", "framework")


@strategy_of.register
def _(grammar: MaxEnt) -> Strategy:
    if grammar.factors:
        raise Refusal("Praat cannot hold weights that vary with a factor. Leave out `varying`.", "varying")
    return Strategy("MaximumEntropy", grammar.values / grammar.temperature, noisy=False)


@strategy_of.register
def _(grammar: NoisyHG) -> Strategy:
    sd = grammar.noise.sd
    if grammar.noise != Noise(sd=sd):
        raise Refusal("Praat adds normal noise to each constraint's weight, and has no other kind.", "noise")
    if grammar.ties != "split":
        raise Refusal("Praat splits ties, and cannot redraw them.", "ties")
    if sd != NOISE and grammar.noisy_weights not in ("clipped", "unbounded"):
        raise Refusal(
            f"A Praat file cannot hold the noise, and {grammar.noisy_weights} weights cannot be scaled to "
            f"its default. Set the sd to {NOISE:g} here, and give Praat the true one when it evaluates.",
            "noise",
        )
    return Strategy(_NOISY[grammar.noisy_weights], grammar.values * (NOISE / sd))


@strategy_of.register
def _(grammar: HarmonicGrammar) -> Strategy:
    return Strategy("HarmonicGrammar", grammar.values, noisy=False)


@strategy_of.register
def _(grammar: StochasticOT) -> Strategy:
    return Strategy("OptimalityTheory", grammar.values * (NOISE / grammar.sd))


@strategy_of.register
def _(grammar: StratifiedOT) -> Strategy:
    return Strategy("OptimalityTheory", _spaced(grammar.depths))


@strategy_of.register
def _(grammar: ClassicalOT) -> Strategy:
    return Strategy("OptimalityTheory", _spaced(grammar.places))
