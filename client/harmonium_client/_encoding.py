"""Requests as JSON, from Python, numpy and pandas values. Neither library is imported."""

import re
from collections.abc import Mapping
from math import isfinite
from typing import Any

import msgspec

from harmonium_client._errors import Refused, problem


def _plain(value: Any) -> Any:
    """A value that msgspec does not know, as one that it does."""
    if hasattr(value, "columns") and hasattr(value, "to_dict"):
        return _records(value)
    if isinstance(value, Mapping):
        return dict(value)
    # A pandas Series with names for labels is matched by name, never by position.
    if hasattr(value, "keys") and len(value) and all(isinstance(key, str) for key in value.keys()):  # noqa: SIM118
        return _unique(value.to_dict(), len(value))
    if hasattr(value, "tolist"):
        return value.tolist()
    if type(value).__name__ in ("NAType", "NaTType"):
        return float("nan")
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"A {type(value).__name__} cannot be sent as JSON. Give a list, dict, number or string.")


def _records(frame: Any) -> list[dict[str, Any]]:
    """One record a row. A named index counts as columns, as after `groupby` or `set_index`."""
    if named := [name for name in frame.index.names if name is not None and name not in frame.columns]:
        frame = frame.reset_index(named)
    columns = _unique({str(name): _cells(column) for name, column in frame.items()}, len(frame.columns))
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _cells(column: Any) -> list[Any]:
    """A gap among labels is null, no label. Any other gap is NaN, which is refused."""
    cells: list[Any] = column.tolist()
    if not column.hasnans:
        return cells
    kinds = {isinstance(cell, str) for cell in column.dropna()}
    gap = None if kinds == {True} else float("nan")
    return [gap if missing else cell for cell, missing in zip(cells, column.isna(), strict=True)]


def _unique(by_name: dict[str, Any], expected: int) -> dict[str, Any]:
    if len(by_name) != expected:
        raise ValueError("Two columns or labels have the same name. Give each its own.")
    return by_name


_ENCODER = msgspec.json.Encoder(enc_hook=_plain, decimal_format="number")


def encode(request: Mapping[str, Any]) -> bytes:
    return _ENCODER.encode({key: msgspec.Raw(_member(key, value)) for key, value in request.items()})


def option_text(key: str, value: Any) -> str:
    """An upload's option: a string as it is, a mapping as `key=value` pairs, and the rest as JSON."""
    if isinstance(value, Mapping):
        value = [f"{name}={meaning}" for name, meaning in value.items()]
    return value if isinstance(value, str) else _member(key, value).decode()


def _member(key: str, value: Any) -> bytes:
    text = _ENCODER.encode(value)
    # NaN and infinity come out as null, which may mean a blank cell, no bound or no prior.
    if any(not found.start() or text[found.start() - 1] in b":,[" for found in re.finditer(b"null", text)):
        plain = msgspec.to_builtins({key: value}, enc_hook=_plain, str_keys=True)
        if (pointer := _not_finite(plain)) is not None:
            detail = (
                "This number is missing, NaN or infinite. If a blank means 0, write 0 (in pandas, fillna(0))."
            )
            raise Refused(problem(422, detail, pointer))
    return text


def _not_finite(container: Any) -> str | None:
    """A JSON Pointer to the first number inside that is not finite."""
    for key, item in container.items() if isinstance(container, dict) else enumerate(container):
        if isinstance(item, float):
            rest = None if isfinite(item) else ""
        else:
            rest = _not_finite(item) if isinstance(item, dict | list | tuple) else None
        if rest is not None:
            return f"/{str(key).replace('~', '~0').replace('/', '~1')}{rest}"
    return None
