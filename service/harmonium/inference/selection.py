"""Choosing among a model's constraints."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from harmonium.errors import Refusal
from harmonium.inference.comparison import Entry, Result, evaluate
from harmonium.learning.model import Model
from harmonium.names import locate
from harmonium.running import Runner
from harmonium.tableaux import Tableaux

Direction = Literal["backward", "forward", "both"]
Criterion = Literal["aic", "aicc", "bic"]
Action = Literal["start", "add", "drop"]

# Criteria closer than this are tied: the default prior alone can move them by as much.
TIE = 0.01


@dataclass(frozen=True, eq=False)
class Step:
    action: Action
    constraint: str | None
    members: tuple[str, ...]  # the model's constraints afterward
    result: Result


def constraints_of(model: Model, data: Tableaux) -> tuple[str, ...]:
    """The constraints among which there is a choice."""
    names = model.bound_to(data).template.constraints
    if len(names) < 2:
        raise Refusal("There is nothing to choose. Use a model with two or more constraints.")
    return names


def restricted(model: Model, name: str, constraints: Sequence[str]) -> Entry:
    return Entry(name, replace(model, constraints=tuple(constraints)))


def stepwise(
    model: Model,
    names: Sequence[str],
    data: Tableaux,
    direction: Direction,
    criterion: Criterion,
    keep: Sequence[str],
    lapse: float,
    seed: int,
    runner: Runner,
) -> Iterator[Step]:
    """Add or drop whichever constraint most improves the criterion, until none does.

    Where the criterion is tied, as it is for a redundant constraint, the smaller model wins.
    """
    kept = frozenset(names[k] for k in locate(keep, names, "a constraint of the model", "keep"))
    results: dict[frozenset[str], Result] = {}

    def ordered(members: frozenset[str]) -> tuple[str, ...]:
        return tuple(name for name in names if name in members)

    def best(sets: Sequence[frozenset[str]]) -> frozenset[str]:
        new = [members for members in sets if members not in results]
        entries = [restricted(model, f"{len(members)} constraints", ordered(members)) for members in new]
        results.update(zip(new, evaluate(entries, data, lapse, seed, runner), strict=True))
        return min(sets, key=cost)

    def cost(members: frozenset[str]) -> float:
        value: float | None = getattr(results[members].criteria, criterion)
        return float("inf") if value is None else value + TIE * len(members)

    if direction == "forward":
        current = best([kept] if kept else [frozenset([name]) for name in names])
    else:
        current = best([frozenset(names)])
    yield Step("start", None, ordered(current), results[current])
    while True:
        drops = [current - {n} for n in names if direction != "forward" and n in current - kept]
        adds = [current | {n} for n in names if direction != "backward" and n not in current]
        chosen = best([current, *filter(None, drops + adds)])
        if chosen == current:
            return
        (changed,) = chosen ^ current
        yield Step("add" if changed in chosen else "drop", changed, ordered(chosen), results[chosen])
        current = chosen
