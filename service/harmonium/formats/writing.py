"""What the writers of tableaux share."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from harmonium.arrays import Bools, Floats
from harmonium.errors import Refusal
from harmonium.names import canonical, quoted
from harmonium.tableaux import Tableaux


def refuse_cells(data: Tableaux, wrong: Bools, rule: str) -> None:
    """Refuse the first violation that a format cannot hold."""
    if wrong.any():
        row, column = (int(index) for index in np.argwhere(wrong)[0])
        raise Refusal(
            f"{rule}, and {quoted([data.outputs[row]])} for {quoted([data.inputs[data.owners[row]]])} has "
            f"{data.violations[row, column]:.15g} on {quoted([data.constraints[column]])}. Use `csv`.",
            "data",
        )


def as_written(data: Tableaux) -> Floats:
    """The violations with their author's sign."""
    return 0.0 - data.violations if data.violation_sign == "negative" else data.violations


def check_labels(data: Tableaux) -> None:
    """In a table, a blank cell is no label."""
    kinds = {
        "constraint": data.constraints,
        "input": data.inputs,
        "output": data.outputs,
        "factor": data.factors,
    }
    for kind, labels in kinds.items():
        if not all(map(str.strip, labels)):
            raise Refusal(f"A table cannot hold a blank {kind}. Give it a name, such as ∅.", "data")


def numbered_apart(labels: Iterable[str]) -> list[str]:
    """The labels, with (2), (3), ... after any that comes again."""
    labels = list(labels)
    taken, counts = set(map(canonical, labels)), Counter[str]()
    for index, label in enumerate(labels):
        key = canonical(label)
        counts[key] += 1
        if counts[key] > 1:
            while f"{key} ({counts[key]})" in taken:
                counts[key] += 1
            labels[index] = f"{label} ({counts[key]})"
    return labels
