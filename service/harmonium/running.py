"""The seam through which long work is shared out, reports progress and gets its random numbers."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

Item = TypeVar("Item")
Result = TypeVar("Result")


class Runner:
    """Runs independent pieces of work one after another. Subclasses may share them out."""

    def map(self, function: Callable[[Item], Result], items: Sequence[Item], stage: str) -> list[Result]:
        """`function` of each item, in order.

        The function, items and results must pickle, and a result must depend on its item alone.
        `stage` is a plural noun for a progress bar, such as "folds".
        """
        results: list[Result] = []
        for item in items:
            self.report(stage, len(results), len(items))
            results.append(function(item))
        self.report(stage, len(items), len(items))
        return results

    def report(self, stage: str, done: int, total: int) -> None:
        """Hear of progress."""


SERIAL = Runner()


def stream(seed: int, purpose: str, *indices: int) -> np.random.Generator:
    """Random numbers for one purpose, independent of those for any other purpose or index."""
    key = (int.from_bytes(purpose.encode()), *indices)
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=key))
