"""The OpenAPI description of the service, made from the table of operations."""

from functools import cache
from typing import Any

import msgspec
import yaml
from apispec import APISpec

from harmonium import __version__
from harmonium.api import codec
from harmonium.api.fields import Integer, Json, Schema, Text, doc
from harmonium.api.limits import LimitsSchema
from harmonium.api.operation import CSV, JSON, File, Operation
from harmonium.api.operations import OPERATIONS
from harmonium.api.problems import MEDIA_TYPE, ProblemSchema
from harmonium.api.spec_schemas import SchemaPlugin

NDJSON = "application/x-ndjson"

_DESCRIPTION = """\
Fit, predict, simulate and compare stochastic constraint grammars. The service keeps no state, so any \
request can safely be repeated, and the same request and seed give the same answer.

Weights are penalties: harmony is Σ weight · violations, and lower is better. A grammar that `fit` returns \
goes unchanged into the other operations. Every error is an RFC 9457 problem document."""

_ERRORS = {
    400: "The body cannot be parsed.",
    401: "The token is missing or unknown.",
    403: "The token or the origin is not allowed to do this.",
    408: "The body took too long to arrive.",
    413: "The body has too many bytes.",
    415: "The Content-Encoding is not supported.",
    422: "The content is wrong, or is too much work. `errors` says where, and what to do.",
    429: "Too many requests. Try again after Retry-After seconds.",
    500: "A fault in the service.",
    503: "The server is busy or stopping. Try again after Retry-After seconds.",
    504: "The request passed the server's deadline, and was stopped.",
}
_BINARY = {"type": "string", "format": "binary"}


class HealthSchema(Schema):
    """The server is ready."""

    status = Text(required=True, metadata=doc("Always `ok`."))
    version = Text(required=True, metadata=doc("The service's version."))


class ProgressSchema(Schema):
    """How far a long request has come."""

    stage = Text(required=True, metadata=doc("What is being counted, such as `folds`."))
    done = Integer(required=True, metadata=doc("How many are finished."))
    total = Integer(required=True, metadata=doc("How many there are; 0 while that is unknown."))


@cache
def document() -> Json:
    """The OpenAPI 3.1 document. It is shared: do not change it."""
    plugin = SchemaPlugin()
    spec = APISpec(
        "Harmonium",
        __version__,
        "3.1.0",
        [plugin],
        info={"description": _DESCRIPTION},
        security=[{}, {"token": []}],
    )
    spec.components.security_scheme(
        "token", {"type": "http", "scheme": "bearer", "description": "Needed where the server has tokens."}
    )
    spec.components.schema("Progress", schema=ProgressSchema)
    for status in _ERRORS:
        spec.components.response(_error_name(status), _error(status))
    for operation in OPERATIONS.values():
        spec.path(f"/v1/{operation.name}", operations={"post": _post(operation, plugin)})
    limits = _get("limits", "What this server admits", {JSON: {"schema": LimitsSchema}}, 401, 403, 429)
    spec.path("/v1/limits", operations={"get": limits})
    health = _get("health", "Whether the server is ready", {JSON: {"schema": HealthSchema}}, 503)
    spec.path("/healthz", operations={"get": health | {"security": []}})
    metrics = _get(
        "metrics", "Prometheus metrics", {"text/plain": {"schema": {"type": "string"}}}, 401, 403, 429
    )
    spec.path("/metrics", operations={"get": metrics})
    # Through JSON, so that only plain values remain and none is shared between two places.
    plain: Json = msgspec.json.decode(codec.encode(spec.to_dict()))
    return {key: plain[key] for key in ("openapi", "info", "security", "paths", "components")}


@cache
def as_yaml() -> str:
    return yaml.safe_dump(document(), sort_keys=False, allow_unicode=True, default_flow_style=None, width=110)


def _post(operation: Operation, plugin: Any) -> Json:
    example = operation.example()
    if isinstance(example, File):
        request = _upload(operation, example, plugin)
    else:
        content = {JSON: {"schema": operation.request, "example": example}}
        request = {"requestBody": {"required": True, "content": content}}
    return {
        "operationId": operation.name,
        "summary": operation.summary,
        "description": operation.description,
        "x-per-trial": operation.per_trial,
        **request,
        "responses": _responses(_answers(operation), *_ERRORS),
    }


def _upload(operation: Operation, example: File, plugin: Any) -> Json:
    """One file as the body or several as a form; the options go in the query, or in the form."""
    options = plugin.converter.schema2parameters(operation.request, location="query")
    filename = {"in": "query", "name": "filename", "description": "The name of a file sent as the body."}
    if all(option["name"] != "filename" for option in options):
        options.append(filename | {"schema": {"type": "string"}})
    files = {"type": "array", "items": _BINARY, "minItems": 1}
    form = {"type": "object", "properties": {"files": files}, "required": ["files"]}
    content = {
        "application/octet-stream": {"schema": _BINARY, "example": example.content.decode()},
        "multipart/form-data": {"schema": form},
    }
    return {"parameters": options, "requestBody": {"required": True, "content": content}}


def _answers(operation: Operation) -> Json:
    if operation.answer is None:
        return {media_type.partition(";")[0]: {} for media_type in operation.file_types}
    lines = (
        'One object a line: any number of {"progress": Progress}, then {"result": the answer} or '
        '{"problem": Problem}. Hanging up stops the work.'
    )
    return {
        JSON: {"schema": operation.answer},
        NDJSON: {"schema": {"description": lines}},
        **({CSV: {"schema": {"type": "string"}}} if operation.csv else {}),
    }


def _get(name: str, summary: str, content: Json, *errors: int) -> Json:
    return {"operationId": name, "summary": summary, "responses": _responses(content, *errors)}


def _responses(content: Json, *errors: int) -> Json:
    answer = {"description": "The answer. Where it has several forms, `Accept` chooses.", "content": content}
    return {"200": answer} | {str(status): _error_name(status) for status in errors}


def _error_name(status: int) -> str:
    return f"Error{status}"


def _error(status: int) -> Json:
    retry = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}
    return {
        "description": _ERRORS[status],
        **({"headers": retry} if status in (429, 503) else {}),
        "content": {MEDIA_TYPE: {"schema": ProblemSchema}},
    }
