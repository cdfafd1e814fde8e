"""Errors as RFC 9457 problem documents."""

from collections.abc import Iterator, Mapping, Sequence
from http import HTTPStatus
from itertools import islice
from typing import Any

from marshmallow import ValidationError, fields
from marshmallow.exceptions import SCHEMA

from harmonium.api.fields import Integer, Items, Json, Schema, Text, doc
from harmonium.errors import Refusal

MEDIA_TYPE = "application/problem+json"
MOST_ERRORS = 20

Path = tuple[str | int, ...]


class FaultSchema(Schema):
    """One thing wrong with a request."""

    pointer = Text(required=True, metadata=doc("Where, as a JSON Pointer; empty for the whole request."))
    detail = Text(required=True, metadata=doc("What is wrong, and what to do."))


class ProblemSchema(Schema):
    """An RFC 9457 problem document."""

    type = Text(required=True, metadata=doc("Always `about:blank`: the status tells the kind."))
    title = Text(required=True, metadata=doc("The name of the status."))
    status = Integer(required=True, metadata=doc("The HTTP status."))
    detail = Text(required=True, metadata=doc("The first error, with its place."))
    errors = Items(fields.Nested(FaultSchema), required=True, metadata=doc(f"Up to {MOST_ERRORS} errors."))


class Problem(Exception):
    """An error answer: an HTTP status and (path, detail) pairs."""

    def __init__(self, status: int, faults: Sequence[tuple[Path, str]]) -> None:
        super().__init__(status, faults)
        self.status = status
        self.faults = faults

    @classmethod
    def plain(cls, status: int, detail: str) -> "Problem":
        return cls(status, [((), detail)])

    @classmethod
    def of(cls, error: Refusal | ValidationError) -> "Problem":
        if isinstance(error, Refusal):
            return cls(422, [(error.path, error.detail)])
        return cls(422, list(islice(_flatten(error.messages, ()), MOST_ERRORS)))

    def document(self) -> Json:
        errors = [{"pointer": _pointer(path), "detail": detail} for path, detail in self.faults]
        return {
            "type": "about:blank",
            "title": HTTPStatus(self.status).phrase,
            "status": self.status,
            "detail": ": ".join(filter(None, errors[0].values())),
            "errors": errors,
        }


def invalid(detail: str, *path: str | int) -> ValidationError:
    """A validation error at a path below the field or schema that raises it."""
    messages: Any = [detail]
    for key in reversed(path):
        messages = {key: messages}
    return ValidationError(messages)


def _flatten(messages: Any, path: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(messages, Mapping):
        for key, inner in messages.items():
            yield from _flatten(inner, path if key == SCHEMA else (*path, key))
    elif isinstance(messages, list):
        for inner in messages:
            yield from _flatten(inner, path)
    else:
        yield path, str(messages)


def _pointer(path: Path) -> str:
    return "".join("/" + str(key).replace("~", "~0").replace("/", "~1") for key in path)
