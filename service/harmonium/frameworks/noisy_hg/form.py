"""What an exact formula for some of the tableaux supplies."""

from abc import ABC, abstractmethod
from typing import ClassVar

from harmonium.arrays import Floats, Ints


class Form(ABC):
    # Its absolute error; 0 if it keeps its relative precision however small p is.
    resolution: ClassVar[float]

    rows: Ints

    @abstractmethod
    def table(self, weights: Floats, derivatives: bool) -> Floats:
        """For each of `rows`, p and then, if asked for, its derivative with respect to each weight."""

    def __call__(self, weights: Floats) -> tuple[Floats, Floats]:
        table = self.table(weights, derivatives=True)
        return table[:, 0], table[:, 1:]
