"""Stochastic constraint grammars: fit, predict, simulate and compare."""

__version__ = "0.1.0"
