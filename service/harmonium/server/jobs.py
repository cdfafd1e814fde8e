"""A request as it arrived, and the checks that come before its work."""

import io
import math
import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import parse_qsl

import numpy as np

from harmonium.api.fields import Json
from harmonium.api.operation import Call, File, Operation
from harmonium.api.operations import OPERATIONS
from harmonium.api.problems import Problem
from harmonium.names import quoted, repeated
from harmonium.server.refusals import too_large

ENCODINGS = ("identity", "gzip", "deflate")
MOST_PARTS = 100

_STRING = re.compile(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[{]}"))


class Job(NamedTuple):
    name: str
    body: bytes  # its first piece, until a worker has put it together
    # The other pieces travel one by one, which spares the web process two copies of a large body.
    rest: Sequence[bytes]
    size: int
    max_bytes: int
    max_depth: int
    max_work: float
    content_type: str = ""
    encoding: str = "identity"
    query: str = ""
    wants_csv: bool = False
    wants_progress: bool = False
    # Estimated seconds past which the job is handed back, to wait among the long ones.
    patience: float = math.inf

    @property
    def operation(self) -> Operation:
        return OPERATIONS[self.name]

    def load(self) -> tuple[Json, float]:
        """The checked request and its estimated seconds, or a `Problem`."""
        operation = self.operation
        body = self.body if self.encoding == "identity" else _decompressed(self.body, self.max_bytes)
        if operation.upload:
            request = operation.load(_upload(body, self.content_type, self.query))
        else:
            try:
                request = operation.load(Call(body, wants_csv=self.wants_csv))
            except (Problem, RecursionError):
                # No schema nests as deeply as the limit, so only a refused body needs measuring.
                _check_depth(body, self.max_depth)
                raise
        seconds = operation.estimate(request)
        if seconds > self.max_work:
            raise Problem.plain(
                422,
                f"This would take about {seconds:,.3g} seconds of work, and the limit is {self.max_work:,g}. "
                "Ask for fewer runs, trials, restarts or resamples, or split the request.",
            )
        return request, seconds


def _decompressed(body: bytes, most: int) -> bytes:
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)  # either header
    try:
        plain = inflater.decompress(body, most + 1)
    except zlib.error:
        plain = b""
    if len(plain) > most:
        raise too_large(most)
    if not inflater.eof or inflater.unused_data:
        raise Problem.plain(400, "The body is not one whole compressed stream, as Content-Encoding says.")
    return plain


def _check_depth(body: bytes, most: int) -> None:
    steps = np.frombuffer(_STRING.sub(b"", body).translate(_STEPS, _NOT_BRACKETS), np.int8)
    if steps.cumsum(dtype=np.int32).max(initial=0) > most:
        raise Problem.plain(400, f"The JSON is nested more than {most} deep, which no request is.") from None


def _upload(body: bytes, content_type: str, query: str) -> Call:
    options = parse_qsl(query, keep_blank_values=True)
    if content_type.lower().startswith("multipart/form-data"):
        files, fields = _form(body, content_type)
        options += fields
    else:
        files = (File(body, content_type, dict(options).get("filename")),)
        options = [option for option in options if option[0] != "filename"]
    if (name := repeated([name for name, _ in options])) is not None:
        raise Problem.plain(422, f"The option {quoted([name])} comes twice. Give it once.")
    return Call(files=files, options=dict(options))


def _form(body: bytes, content_type: str) -> tuple[tuple[File, ...], list[tuple[str, str]]]:
    from werkzeug.exceptions import RequestEntityTooLarge
    from werkzeug.formparser import FormDataParser
    from werkzeug.http import parse_options_header

    # Parts stay in memory: nothing of a request is written to disk.
    parser = FormDataParser(lambda *_, **__: io.BytesIO(), silent=False, max_form_parts=MOST_PARTS)
    parameters = parse_options_header(content_type)[1]
    try:
        _, fields, parts = parser.parse(io.BytesIO(body), "multipart/form-data", len(body), parameters)
    except RequestEntityTooLarge:
        raise Problem.plain(413, f"The form has more than {MOST_PARTS} parts. Send fewer files.") from None
    except ValueError:
        raise Problem.plain(400, "The body is not the multipart form that Content-Type says it is.") from None
    files = (File(part.read(), part.content_type or "", part.filename) for _, part in parts.items(multi=True))
    # A browser sends a nameless, empty part for a file input that was left blank.
    return tuple(file for file in files if file.name or file.content), list(fields.items(multi=True))
