"""Answers as CSV, for a spreadsheet or a data frame."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import msgspec
import numpy as np

from harmonium.api.fields import Json
from harmonium.errors import Refusal
from harmonium.formats import delimited
from harmonium.formats.tables import Cell


def table_csv(records: Sequence[Mapping[str, Any]]) -> bytes:
    """One row a record, with a column for each member that any has."""
    names = list(dict.fromkeys(chain.from_iterable(records)))
    return delimited.write(
        [names, *([_cell(record.get(name)) for name in names] for record in records)]
    ).encode()


def _cell(value: Any) -> Cell:
    plain = value.item() if isinstance(value, np.generic) else value
    if isinstance(plain, bool):
        return str(plain).upper()
    return "" if plain is None or plain != plain else plain


def predictions_csv(answer: Json) -> bytes:
    """One row a candidate. `tableau` counts from 1, and tells apart tableaux with the same input."""
    if "predictions" not in answer:
        raise Refusal(
            "A fit's CSV is its predictions. Set `predictions` to true, or ask for JSON.", "predictions"
        )
    tableaux = msgspec.to_builtins(answer["predictions"])
    taken = {
        "tableau",
        "input",
        *(name for tableau in tableaux for row in tableau["candidates"] for name in row),
    }
    factors = dict.fromkeys(name for tableau in tableaux for name in tableau.get("factors", ()))
    headings = {
        name: f"factor:{name}" if name in taken or name.startswith("factor:") else name for name in factors
    }
    records = []
    for number, tableau in enumerate(tableaux, 1):
        levels = {heading: tableau.get("factors", {}).get(name) for name, heading in headings.items()}
        shared = {"tableau": number, "input": tableau["input"], **levels}
        records += [shared | candidate for candidate in tableau["candidates"]]
    return table_csv(records)


def comparison_csv(answer: Json) -> bytes:
    """One row a model, then one for the baseline."""
    models = [
        *answer["models"],
        *([{"name": "baseline", **answer["baseline"]}] if answer.get("baseline") else []),
    ]
    return table_csv(
        [
            {
                name: value
                for name, value in model.items()
                if name != "grammar" and not isinstance(value, dict | list | tuple)
            }
            for model in models
        ]
    )
