"""Simulated participants, who see the same items and may differ in their grammars."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from harmonium.arrays import Floats
from harmonium.errors import Refusal
from harmonium.frameworks.grammar import ContinuousGrammar, Grammar
from harmonium.inference.draws import Draws, Trials, draw
from harmonium.learning.model import PerParameter, per_parameter
from harmonium.running import Runner
from harmonium.tableaux import Tableaux, check_cells

PARTICIPANT = "participant"


@dataclass(frozen=True, eq=False)
class Population:
    """Grammars whose parameters are normally distributed about those of one."""

    mean: ContinuousGrammar
    sd: Floats

    @classmethod
    def around(cls, grammar: Grammar, sd: PerParameter) -> "Population":
        if not isinstance(grammar, ContinuousGrammar) or grammar.parameter_names != grammar.constraints:
            raise Refusal(
                f"A {grammar.framework} grammar has no weights or ranking values that could vary between "
                "participants. Leave this field out.",
                "participant_sd",
            )
        return cls(grammar, per_parameter(sd, grammar, 0.0, "participant_sd"))

    def offsets(self, rng: np.random.Generator) -> Floats:
        """One participant's departures from the mean, whatever the order of the grammar's names."""
        ranks = np.argsort(np.argsort(self.mean.constraints))
        return self.sd * rng.standard_normal(len(ranks))[ranks] + 0.0

    def member(self, offsets: Floats) -> Grammar:
        return self.mean.with_values(self.mean.values + offsets)


def for_participants(items: Tableaux, count: int) -> Tableaux:
    """The items once for each participant, who is named by a number from 1 in a new factor."""
    if PARTICIPANT in items.factors:
        raise Refusal(
            f"The data already have the factor '{PARTICIPANT}', which would be overwritten. Send each item "
            "once without it, or rename it.",
            "participants",
        )
    try:
        check_cells(count * len(items.outputs), len(items.constraints))
    except Refusal as refusal:
        raise Refusal(refusal.detail, "participants") from None
    table = items.take(np.tile(np.arange(len(items)), count))
    labels = [str(number) for number in range(1, count + 1) for _ in items.inputs]
    return replace(table, factors={**table.factors, PARTICIPANT: labels})


def draw_each(grammars: list[Grammar], table: Tableaux, trials: Trials, runner: Runner) -> Draws:
    """Draws for a table that is `for_participants`, with a grammar for each."""
    shares = np.arange(len(table)).reshape(len(grammars), -1)
    sessions = [(grammar, table.take(share)) for grammar, share in zip(grammars, shares, strict=True)]
    parts = runner.map(partial(_draw_session, trials), sessions, "participants")
    winners = [part.winners for part in parts if part.winners is not None]
    return Draws(np.concatenate([part.wins for part in parts]), np.concatenate(winners) if winners else None)


def _draw_session(trials: Trials, session: tuple[Grammar, Tableaux]) -> Draws:
    return draw(*session, trials)
