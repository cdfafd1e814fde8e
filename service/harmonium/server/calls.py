"""Taking a call to an operation from its headers to its response."""

from urllib.parse import parse_qs
from wsgiref.types import WSGIEnvironment

from flask import Response

from harmonium.api.operation import CSV, Operation
from harmonium.api.problems import Problem
from harmonium.server import replies
from harmonium.server.access import Gate
from harmonium.server.bodies import Bodies
from harmonium.server.dispatch import Dispatcher, Visit
from harmonium.server.jobs import ENCODINGS, Job
from harmonium.server.settings import Settings
from harmonium.server.workforce import Workforce


class Calls:
    def __init__(self, settings: Settings, gate: Gate, workforce: Workforce) -> None:
        self._settings, self._gate = settings, gate
        self._bodies = Bodies(settings.max_bytes)
        self._dispatcher = Dispatcher(workforce)

    def respond(self, operation: Operation, environ: WSGIEnvironment) -> Response:
        caller, grant = self._gate.admit(environ, per_trial=operation.per_trial)
        encoding = (environ.get("HTTP_CONTENT_ENCODING") or "identity").lower()
        if encoding not in ENCODINGS:
            raise Problem.plain(415, "This Content-Encoding is not supported. Use gzip, or none.")
        query = environ.get("QUERY_STRING", "").encode("latin-1").decode(errors="replace")
        kind = _format(operation, query) or replies.preferred(environ.get("HTTP_ACCEPT", ""))
        streams = kind == replies.NDJSON and not operation.file_types
        visit = Visit(caller, environ["harmonium.id"], grant.deadline, environ["harmonium.hung_up"])

        def steps() -> replies.Steps:
            with self._bodies.read(environ, caller, grant.max_bytes) as pieces:
                job = Job(
                    operation.name,
                    body=pieces[0],
                    rest=pieces[1:],
                    size=sum(map(len, pieces)),
                    max_bytes=grant.max_bytes,
                    max_depth=self._settings.max_depth,
                    max_work=grant.max_work,
                    content_type=environ.get("CONTENT_TYPE", ""),
                    encoding=encoding,
                    query=query,
                    wants_csv=kind == CSV,
                    wants_progress=streams,
                )
                return (yield from self._dispatcher.answer(job, visit))

        return replies.streamed(steps(), environ) if streams else replies.whole(steps())


def _format(operation: Operation, query: str) -> str | None:
    """CSV, if `?format=` asks for it. An upload's query holds its own options."""
    asked = parse_qs(query).get("format", ["json"]) if query and not operation.upload else ["json"]
    if asked == ["json"]:
        return None
    if asked == ["csv"] and operation.csv:
        return CSV
    remedy = "Use `format=csv` or `format=json`" if operation.csv else "Leave `format` out of the address"
    raise Problem.plain(422, f"/v1/{operation.name} does not answer in the format in the query. {remedy}.")
