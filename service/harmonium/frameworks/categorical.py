"""What the frameworks without variation share."""

from dataclasses import dataclass

import numpy as np

from harmonium.frameworks.grammar import Grammar
from harmonium.pooling import Pool
from harmonium.tableaux import Tableaux


@dataclass(frozen=True, eq=False, kw_only=True)
class CategoricalGrammar(Grammar):
    def pooled(self, data: Tableaux) -> Pool:
        """Every tableau by itself: merged, two that conflict would pass for one that varies."""
        self.check(data)
        return Pool(data.on(self.constraints), np.arange(len(data.outputs)))
