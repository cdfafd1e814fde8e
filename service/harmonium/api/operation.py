"""What an operation is, and how one is run from bytes to bytes."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from marshmallow import ValidationError

from harmonium import __version__
from harmonium.api import codec
from harmonium.api.data import DataField
from harmonium.api.fields import Json, Schema, instance
from harmonium.api.problems import Problem
from harmonium.errors import Refusal
from harmonium.running import SERIAL, Runner

JSON = "application/json"
CSV = "text/csv"


@dataclass(frozen=True)
class File:
    content: bytes
    media_type: str
    name: str | None = None


@dataclass(frozen=True)
class Call:
    """A request as it arrived, cheap to send to another process."""

    body: bytes = b""
    # For an upload: the files (a bare body is one file), and the query and form fields.
    files: tuple[File, ...] = ()
    options: Mapping[str, str] = field(default_factory=dict)
    wants_csv: bool = False


@dataclass(frozen=True, kw_only=True)
class Operation:
    """One entry of the table that drives the routes, the spec, the client and the command line."""

    name: str  # served at POST /v1/<name>
    summary: str
    description: str
    # For an upload, the schema of its options, which arrive as strings; `run` also gets `files`.
    request: type[Schema]
    answer: type[Schema] | None = None  # None when the answer is a file
    file_types: tuple[str, ...] = ()  # the media types of a file answer
    run: Callable[[Json, Runner], Json | File]
    # A rough estimate of one core's time for a loaded request, itself quick to make.
    seconds: Callable[[Json], float]
    example: Callable[[], Json | File]
    # Writes a JSON answer as CSV, for callers that ask for it.
    csv: Callable[[Json], bytes] | None = None
    upload: bool = False
    # Whether experiments call it between trials: open to limited tokens, and quick when small.
    per_trial: bool = False

    @cached_property
    def _tables(self) -> frozenset[str]:
        members = instance(self.request).fields.items()
        return frozenset(name for name, member in members if isinstance(member, DataField))

    def load(self, call: Call) -> Json:
        """Parse and check a request, or raise a `Problem`."""
        with _refusals():
            document = dict(call.options) if self.upload else codec.decode(call.body, self._tables)
            request: Json = instance(self.request).load(document)
        return request | {"files": call.files} if self.upload else request

    def estimate(self, request: Json) -> float:
        """Roughly how many seconds a loaded request needs, or a `Problem`."""
        with _refusals():
            return self.seconds(request)

    def respond(self, request: Json, runner: Runner = SERIAL, *, wants_csv: bool = False) -> File:
        """Answer a loaded request, or raise a `Problem`."""
        with _refusals():
            answer = self.run(request, runner)
        if isinstance(answer, File):
            return answer
        answer = {**answer, "version": __version__}
        if wants_csv and self.csv:
            with _refusals():
                return File(self.csv(answer), f"{CSV}; charset=utf-8", f"{self.name}.csv")
        return File(codec.encode(answer), JSON)


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except (Refusal, ValidationError) as error:
        raise Problem.of(error) from None
