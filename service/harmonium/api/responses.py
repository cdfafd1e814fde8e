"""Trial-by-trial responses, from and to JSON."""

from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np
from marshmallow import fields

from harmonium.api.fields import Integer, Items, Json, Schema, Text, doc, length
from harmonium.api.records import Records, records
from harmonium.arrays import Floats, Ints, pick
from harmonium.errors import Refusal
from harmonium.inference.participants import PARTICIPANT
from harmonium.names import canonical, quoted, suggestion
from harmonium.tableaux import Labels, Tableaux

MOST_RECEIVED = 100_000


class TrialResponseSchema(Schema):
    """The response on one trial."""

    input = Text(required=True, metadata=doc("The item's input."))
    output = Text(required=True, metadata=doc("The candidate chosen."))
    tableau = Integer(metadata=doc("The item's position in `data`, from 0; needed where inputs repeat."))
    trial = Integer(metadata=doc("The trial's number."))
    participant = Text(metadata=doc("The participant, where there are several."))
    outcome = Text(metadata=doc("The candidate's outcome, if it has one."))
    overt = Text(metadata=doc("The candidate's overt form, if it has one."))


class _Response(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    input: str
    output: str
    tableau: int | msgspec.UnsetType = msgspec.UNSET
    trial: int = 0
    participant: str = ""
    outcome: str = ""
    overt: str = ""


class Responses(Items):
    """Checked in bulk, since they are sent again before every trial; marshmallow words the errors."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(fields.Nested(TrialResponseSchema), validate=length(0, MOST_RECEIVED), **kwargs)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        try:
            msgspec.convert(value, list[_Response])
        except msgspec.ValidationError:
            length(0, MOST_RECEIVED)(value if isinstance(value, list) else [])
            return super()._deserialize(value, attr, data, **kwargs)
        return value


def count_responses(responses: Sequence[Json], items: Tableaux) -> Floats:
    """How often each candidate was chosen. A response may name a candidate or its overt form."""
    counts = np.zeros(len(items.outputs))
    if not responses:
        return counts
    places: dict[str, list[int]] = {}
    for tableau, label in enumerate(items.inputs):
        places.setdefault(canonical(label), []).append(tableau)
    offsets = items.offsets.tolist()
    for index, response in enumerate(responses):
        try:
            tableau = _tableau_of(response, items, places)
            counts[_row_of(response["output"], items, range(offsets[tableau], offsets[tableau + 1]))] += 1
        except Refusal as refusal:
            raise Refusal(refusal.detail, "responses", index, *refusal.path) from None
    return counts


def _tableau_of(response: Json, items: Tableaux, places: dict[str, list[int]]) -> int:
    label = response["input"]
    found = places.get(canonical(label))
    if found is None:
        raise Refusal(f"{quoted([label])} is not an input in `data`. {suggestion(label, places)}", "input")
    if "tableau" not in response:
        if len(found) > 1:
            raise Refusal(f"{len(found)} tableaux have the input {quoted([label])}. Say which in `tableau`.")
        return found[0]
    tableau: int = response["tableau"]
    if not (0 <= tableau < len(items) and canonical(items.inputs[tableau]) == canonical(label)):
        raise Refusal(
            f"The input {quoted([label])} is that of tableau {found[0]} in `data`, counting from 0, and not "
            "of this one. Correct `tableau`, or leave it out.",
            "tableau",
        )
    return tableau


def _row_of(output: str, items: Tableaux, rows: range) -> int:
    wanted = canonical(output)
    found = [row for row in rows if canonical(items.outputs[row]) == wanted]
    if not found and items.overt is not None:
        found = [row for row in rows if (form := items.overt[row]) is not None and canonical(form) == wanted]
    if not found:
        known = [items.outputs[row] for row in rows]
        raise Refusal(
            f"{quoted([output])} is not one of its candidates. {suggestion(output, known)}", "output"
        )
    if len(found) > 1 and len(set(items.forms[found].tolist())) > 1:
        raise Refusal(f"Several candidates are {quoted([output])}. Give each its own label.", "output")
    return found[0]


def dump_responses(table: Tableaux, n_items: int, winners: Ints, first_trial: int) -> Records:
    """One record a trial, from each tableau's winners; the table may hold its items several times."""
    rows = (winners + table.offsets[:-1, None]).ravel()
    tableaux, trials = np.divmod(np.arange(winners.size), winners.shape[1])

    def picked(labels: Labels | None, chosen: Ints) -> Labels | None:
        return None if labels is None else pick(labels, chosen)

    return records(
        tableau=(tableaux % n_items).tolist(),
        input=picked(table.inputs, tableaux),
        output=picked(table.outputs, rows),
        trial=(trials + first_trial).tolist(),
        outcome=picked(table.outcomes, rows),
        overt=picked(table.overt, rows),
        participant=picked(table.factors.get(PARTICIPANT), tableaux),
    )
