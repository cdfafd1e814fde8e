"""Logs with one row a trial, as jsPsych and PsychoPy write them, counted into frequencies."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from harmonium.errors import Notice, Refusal
from harmonium.formats.layout import columns_of, filled_rows
from harmonium.formats.tables import Column, Role, Sheet, Table
from harmonium.names import canonical, quoted
from harmonium.tableaux import Tableaux, check_cells

# (item, response, the level of each factor)
Trial = tuple[str, ...]

_MISSING = ("", "null", "None", "NA", "undefined", "[]")
# One answer to a jsPsych survey, {"Q0":"x"}, or one key in a PsychoPy list, ['x'].
_WRAPPED = re.compile(r"""\{"[^"]*": ?"([^"]*)"\}|\['([^']*)'\]|\["([^"]*)"\]""")


@dataclass(frozen=True)
class Unmatched:
    item: str
    response: str
    count: int


@dataclass(frozen=True, eq=False)
class Counted:
    data: Tableaux
    unmatched: list[Unmatched]
    notices: list[Notice]


def find_log(sheet: Sheet, item: str, response: str) -> Table | None:
    """The table under the first row that names both columns."""
    wanted = {canonical(item).casefold(), canonical(response).casefold()}
    for index, row in enumerate(sheet.rows[:50]):
        if wanted <= {canonical(cell).casefold() for cell in row if isinstance(cell, str)}:
            # Logs joined end to end repeat their header.
            body = [
                (number, cells) for number, cells in filled_rows(sheet) if number > index and cells != row
            ]
            return columns_of(sheet, row, body)
    return None


def read_trials(
    log: Table, item: str, response: str, factors: Sequence[str]
) -> tuple[Counter[Trial], dict[Column, Role]]:
    """How often each trial comes, and each column's role. Rows with no item are instructions and such."""
    columns = [log.require(item, "item"), log.require(response, "response")]
    columns += [log.require(name, "factors") for name in factors]
    roles: dict[Column, Role] = dict.fromkeys(columns, "factor")
    roles |= {columns[0]: "item", columns[1]: "response"}
    trials = zip(*(column.keys for column in columns), strict=True)
    return Counter(trial for trial in trials if trial[0]), roles


def count(data: Tableaux, trials: Counter[Trial], factors: Sequence[str], keys: Mapping[str, str]) -> Counted:
    """The tableaux with the trials as their frequencies: one for each item at each level of the factors.

    `keys` says what a response, such as a key or a button's number, stands for.
    """
    matcher = _Matcher(data, keys)
    cells: dict[tuple[int, Trial], Counter[int]] = defaultdict(Counter)
    if not factors:
        cells.update({(tableau, ()): Counter() for tableau in range(len(data))})
    unmatched: Counter[tuple[str, str]] = Counter()
    for (item, response, *levels), times in trials.items():
        if match := matcher.find(item, response):
            cells[match[0], tuple(levels)][match[1]] += times
        elif item in matcher.tableaux or item not in _MISSING:
            unmatched[item, response] += times
    missed = [Unmatched(item, response, times) for (item, response), times in unmatched.most_common()]
    pairs = quoted([f"{trial.item} → {trial.response}" for trial in missed])
    if not any(cells.values()):
        raise Refusal(
            f"No trial matches a candidate; the log has {pairs or 'no items'}. An item must be a tableau's "
            "input, and a response a candidate's output or outcome. If responses are keys or buttons, say "
            "what they stand for in `responses`."
        )
    chosen = np.array([tableau for tableau, _ in cells], dtype=np.intp)
    check_cells(int(data.sizes[chosen].sum()), max(len(data.constraints), 20))
    counted = data.take(chosen)
    frequencies = np.zeros(len(counted.outputs))
    for start, wins in zip(counted.offsets.tolist(), cells.values(), strict=False):
        frequencies[[start + candidate for candidate in wins]] = list(wins.values())
    added = {name: [levels[index] or None for _, levels in cells] for index, name in enumerate(factors)}
    counted = replace(counted.with_counts(frequencies), factors={**counted.factors, **added})
    message = f"{unmatched.total():,} of the trials match no candidate, and were left out: {pairs}."
    return Counted(counted, missed, [Notice("unmatched_responses", message)] if missed else [])


class _Matcher:
    def __init__(self, data: Tableaux, keys: Mapping[str, str]) -> None:
        self.data = data
        self.keys = {canonical(key): canonical(meaning) for key, meaning in keys.items()}
        self.tableaux: dict[str, list[int]] = defaultdict(list)
        for tableau, label in enumerate(data.inputs):
            self.tableaux[canonical(label)].append(tableau)
        self._candidates: dict[int, dict[str, int]] = {}

    def find(self, item: str, response: str) -> tuple[int, int] | None:
        """The tableau of a trial, and its candidate's place in it."""
        tableaux = self.tableaux.get(item, [])
        if len(tableaux) > 1:
            raise Refusal(
                f"The item {quoted([item])} is the input of {len(tableaux)} tableaux, so its trials cannot "
                "be assigned. Give each item one tableau."
            )
        for tableau in tableaux:
            if tableau not in self._candidates:
                self._candidates[tableau] = dict(self._labels(tableau))
            wrapped = _WRAPPED.fullmatch(response)
            for text in (
                [response, *(part.strip() for part in wrapped.groups("") if part)] if wrapped else [response]
            ):
                if (place := self._candidates[tableau].get(self.keys.get(text, text))) is not None:
                    return tableau, place
        return None

    def _labels(self, tableau: int) -> Iterator[tuple[str, int]]:
        """The labels that pick out one observable form: outcomes, overt forms and, above all, outputs."""
        data = self.data
        start, end = data.offsets[tableau : tableau + 2].tolist()
        for labels in (data.outcomes, data.overt, data.outputs):
            rows = defaultdict(list)
            for row, label in enumerate(labels[start:end] if labels else (), start):
                if label:
                    rows[canonical(label)].append(row)
            for label, members in rows.items():
                if len(set(data.forms[members].tolist())) == 1:
                    yield label, members[0] - start
