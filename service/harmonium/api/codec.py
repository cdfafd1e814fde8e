"""JSON bytes in and out."""

import json
from collections.abc import Collection
from typing import Any

import msgspec
import numpy as np

from harmonium.api.problems import Problem

_MEMBERS = msgspec.json.Decoder(dict[str, msgspec.Raw])


def decode(body: bytes, unparsed: Collection[str] = ()) -> Any:
    """Parse a request. The members named in `unparsed` may stay as text, for a bulk reader."""
    try:
        members = _MEMBERS.decode(body)
        return {key: raw if key in unparsed else msgspec.json.decode(raw) for key, raw in members.items()}
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        return decode_leniently(body)


def decode_leniently(body: bytes) -> Any:
    """The standard library takes a byte-order mark, and NaN, which a schema then refuses in its place."""
    try:
        document = json.loads(body)
        msgspec.json.encode(document)  # fails on half a surrogate pair, which no answer could hold
    except RecursionError:
        raise Problem.plain(400, "The JSON is nested too deeply to be a request.") from None
    except ValueError as error:
        raise Problem.plain(400, f"The body is not JSON in UTF-8: {error}.") from None
    return document


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise NotImplementedError(type(value))


encode = msgspec.json.Encoder(enc_hook=_plain).encode
