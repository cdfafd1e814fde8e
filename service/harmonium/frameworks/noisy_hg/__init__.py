"""Noisy Harmonic Grammar: the candidate with the lowest harmony wins, after noise."""

from harmonium.frameworks.noisy_hg.grammar import NoisyHG
from harmonium.frameworks.noisy_hg.variety import Noise

__all__ = ["Noise", "NoisyHG"]
