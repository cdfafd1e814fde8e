"""Tableaux from and to JSON, in bulk.

marshmallow takes seconds over 100,000 candidates, so msgspec checks the table as it parses it, and
marshmallow sees only the parts that fail, to word the errors.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from marshmallow import ValidationError, fields
from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from harmonium.api.codec import decode_leniently
from harmonium.api.data_schema import CandidateSchema, DataSchema, TableauSchema
from harmonium.api.fields import Json, instance
from harmonium.api.problems import MOST_ERRORS, invalid
from harmonium.api.records import nest, records
from harmonium.api.rows import read_rows
from harmonium.api.violations import ROWS, read_violations
from harmonium.arrays import Floats, Ints, codes, first_of_each, offsets_of, row_codes
from harmonium.errors import Refusal
from harmonium.formats.writing import as_written
from harmonium.names import quoted, repeated
from harmonium.tableaux import LARGEST_NUMBER, MOST_CONSTRAINTS, MOST_FACTORS, Labels, Tableaux, check_cells

_Amount = Annotated[float, Meta(ge=0, le=LARGEST_NUMBER)]


class _Candidate(Struct, forbid_unknown_fields=True, gc=False):
    output: str
    violations: Raw  # rows repeat, so each distinct one is parsed once
    frequency: _Amount = 0.0
    outcome: str | UnsetType = UNSET
    overt: str | UnsetType = UNSET


class _Tableau(Struct, forbid_unknown_fields=True, gc=False):
    input: str
    candidates: Annotated[tuple[_Candidate, ...], Meta(min_length=1)]
    factors: dict[str, str | int | float] | UnsetType = UNSET
    weight: _Amount = 1.0


class _Data(Struct, forbid_unknown_fields=True, gc=False):
    constraints: Annotated[tuple[str, ...], Meta(max_length=MOST_CONSTRAINTS)]
    tableaux: Annotated[list[_Tableau], Meta(min_length=1)]
    weighting: Literal["tokens", "tableaux"] = "tokens"
    violation_sign: Literal["positive", "negative"] | UnsetType = UNSET


_DATA = msgspec.json.Decoder(_Data)
_TABLEAU, _CANDIDATE = msgspec.json.Decoder(_Tableau), msgspec.json.Decoder(_Candidate)
_NO_FACTORS: dict[str, str | int | float] = {}


class DataField(fields.Field[Tableaux]):
    """Loads `Tableaux` from a `DataSchema`, a `RowsSchema` or its `rows`, given parsed or as text."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Tableaux:
        text = value if isinstance(value, Raw) else Raw(json.dumps(value).encode())
        try:
            return _read(text)
        except Refusal as refusal:
            raise invalid(refusal.detail, *refusal.path) from None


def _read(text: Raw) -> Tableaux:
    try:
        return _tableaux(_DATA.decode(text))
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        document = _parsed(text)
        if isinstance(document, list) or (isinstance(document, dict) and "rows" in document):
            return read_rows(document)
        raise ValidationError(_faults(document) or f"{error}.") from None


def _parsed(text: Raw) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        return decode_leniently(bytes(text))


def _tableaux(data: _Data) -> Tableaux:
    if (name := repeated(data.constraints)) is not None:
        raise Refusal(f"{quoted([name])} comes twice. Give each constraint its own name.", "constraints")
    groups = [tableau.candidates for tableau in data.tableaux]
    candidates = list(chain.from_iterable(groups))
    offsets = offsets_of(np.fromiter(map(len, groups), np.intp, len(groups)))
    weights = [tableau.weight for tableau in data.tableaux]
    distinct, rows = _violations(data, candidates, offsets)
    tableaux = Tableaux(
        constraints=data.constraints,
        inputs=[tableau.input for tableau in data.tableaux],
        outputs=[candidate.output for candidate in candidates],
        offsets=offsets,
        violations=distinct if len(distinct) == len(rows) else distinct[rows],
        frequencies=np.fromiter([candidate.frequency for candidate in candidates], np.float64, len(rows)),
        factors=_factors(data.tableaux),
        outcomes=_labels([candidate.outcome for candidate in candidates]),
        overt=_labels([candidate.overt for candidate in candidates]),
        weights=None if weights.count(1.0) == len(weights) else np.array(weights),
        weighting=data.weighting,
        violation_sign=data.violation_sign or "positive",
    )
    if 2 * len(distinct) < len(rows):
        # Fills the cached property, which spares pooling from comparing every row again.
        vars(tableaux)["kinds"] = row_codes(distinct)[rows]
    return tableaux


def _violations(data: _Data, candidates: Sequence[_Candidate], offsets: Ints) -> tuple[Floats, Ints]:
    """The rows as differently written, and which of them each candidate has."""
    check_cells(len(candidates), len(data.constraints))
    texts = [bytes(candidate.violations) for candidate in candidates]
    kinds = codes(texts)
    first = first_of_each(kinds).tolist()
    try:
        matrix = read_violations([texts[row] for row in first], data.constraints)
    except Refusal as refusal:
        row = first[int(refusal.path[0])]
        tableau = int(offsets.searchsorted(row, "right")) - 1
        place = ("tableaux", tableau, "candidates", row - int(offsets[tableau]))
        raise Refusal(refusal.detail, *place, "violations", *refusal.path[1:]) from None
    if data.violation_sign is UNSET and matrix.min(initial=0) < 0 and matrix.max() <= 0:
        raise Refusal(
            "Every non-zero violation is negative. Set `violation_sign` to `negative` if −1 means one "
            "violation, or to `positive` if it means a reward.",
            "violation_sign",
        )
    return 0.0 - matrix if data.violation_sign == "negative" else matrix, kinds


def _labels(labels: list[str | UnsetType]) -> Labels | None:
    if labels.count(UNSET) == len(labels):
        return None
    return [None if label is UNSET else label for label in labels]


def _factors(tableaux: Sequence[_Tableau]) -> dict[str, Labels]:
    given = [tableau.factors or _NO_FACTORS for tableau in tableaux]
    names = dict.fromkeys(chain.from_iterable(filter(None, given)))
    if len(names) > MOST_FACTORS:
        raise Refusal(f"There are {len(names):,} factors. Use at most {MOST_FACTORS}.", "tableaux")
    if (name := repeated(names)) is not None:
        raise Refusal(f"The factor {quoted([name])} is encoded in two ways. Use one.", "tableaux")
    return {name: [_level(levels.get(name)) for levels in given] for name in names}


def _level(value: str | float | None) -> str | None:
    return value if value is None or isinstance(value, str) else str(value).removesuffix(".0")


def _faults(data: Any) -> Any:
    """marshmallow's messages for the first few parts that the bulk reader refuses."""
    return _validate(DataSchema, data, "tableaux", _failing_tableaux)


def _failing_tableaux(tableaux: list[Any]) -> Iterator[tuple[int, Any]]:
    for position, tableau in enumerate(tableaux):
        if not _reads(tableau, _TABLEAU):
            yield position, _validate(TableauSchema, tableau, "candidates", _failing_candidates)


def _failing_candidates(candidates: list[Any]) -> Iterator[tuple[int, Any]]:
    for position, candidate in enumerate(candidates):
        if not _reads(candidate, _CANDIDATE):
            yield position, instance(CandidateSchema).validate(candidate)


def _reads(part: Any, decoder: msgspec.json.Decoder[Any]) -> bool:
    try:
        read = decoder.decode(json.dumps(part))
        ROWS.decode(msgspec.json.encode([row.violations for row in getattr(read, "candidates", [read])]))
    except msgspec.MsgspecError:
        return False
    return True


def _validate(schema: Any, value: Any, member: str, failing: Any) -> Any:
    """Validate an object, leaving the long list in `member` to `failing`."""
    if not isinstance(value, dict) or not isinstance(value.get(member), list) or not value[member]:
        return instance(schema).validate(value)
    rest = {key: item for key, item in value.items() if key != member}
    messages: Any = instance(schema).validate(rest, partial=[member])
    inner = dict(islice(failing(value[member]), MOST_ERRORS))
    return messages | {member: inner} if inner else messages


def dump_data(data: Tableaux) -> Json:
    """The JSON that `DataField` reads back as the same tableaux."""
    candidates = records(
        output=data.outputs,
        frequency=_numbers(data.frequencies),
        violations=_numbers(as_written(data)),
        outcome=data.outcomes,
        overt=data.overt,
    )
    return {
        "constraints": list(data.constraints),
        "tableaux": nest(data, candidates, weight=None if data.weights is None else data.weights.tolist()),
        "weighting": data.weighting,
        "violation_sign": data.violation_sign,
    }


def _numbers(values: Floats) -> Any:
    """Whole numbers are written without a decimal point."""
    whole = values.astype(np.int64) if np.abs(values).max(initial=0) < 2**53 else values
    return (whole if (whole == values).all() else values).tolist()
