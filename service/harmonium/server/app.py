"""The Flask app: its routes, and every error as a problem document."""

from functools import cache, partial
from wsgiref.types import WSGIApplication

from flask import Flask, Response, request
from flask_swagger_ui import get_swaggerui_blueprint
from werkzeug.exceptions import HTTPException, MethodNotAllowed
from werkzeug.middleware.proxy_fix import ProxyFix

from harmonium import __version__, page
from harmonium.api import codec
from harmonium.api.operation import JSON, Operation
from harmonium.api.operations import OPERATIONS
from harmonium.api.problems import Problem
from harmonium.server import metrics, replies
from harmonium.server.access import Gate
from harmonium.server.calls import Calls
from harmonium.server.envelope import enveloped
from harmonium.server.refusals import HungUp
from harmonium.server.settings import Settings
from harmonium.server.workforce import Workforce

_HEALTHY = codec.encode({"status": "ok", "version": __version__})


def create_app(settings: Settings, workforce: Workforce) -> WSGIApplication:
    app = Flask("harmonium", static_folder=None)
    app.url_map.strict_slashes = False
    gate, meter = Gate(settings), metrics.Metrics(workforce)
    calls = Calls(settings, gate, workforce)

    def operate(operation: Operation) -> Response:
        return calls.respond(operation, request.environ)

    for name, operation in OPERATIONS.items():
        app.add_url_rule(f"/v1/{name}", f"v1_{name}", partial(operate, operation), methods=["POST"])

    @app.get("/healthz")
    def health() -> Response:
        return Response(_HEALTHY, content_type=JSON)

    @app.get("/v1/limits")
    def limits() -> Response:
        _, grant = gate.admit(request.environ, per_trial=True)
        own = {name: getattr(grant, name) for name in ("max_bytes", "max_work", "deadline", "rate")}
        common = {name: getattr(settings, name) for name in ("max_depth", "max_cells", "workers", "queue")}
        return Response(codec.encode(own | common), content_type=JSON)

    @app.get("/metrics")
    def measurements() -> Response:
        gate.admit(request.environ, per_trial=False)
        return Response(meter.text(), content_type=metrics.MEDIA_TYPE)

    @app.get("/openapi.<any(json, yaml):form>")
    def specification(form: str) -> Response:
        return Response(_specification(form), content_type=f"application/{form}")

    docs = {"app_name": "Harmonium", "validatorUrl": None, "layout": "BaseLayout"}
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.json", docs))
    app.register_blueprint(page.blueprint)
    app.register_error_handler(Exception, _refuse)

    routes = {rule.rule for rule in app.url_map.iter_rules()} | {"/openapi.json", "/openapi.yaml"}
    served = enveloped(app, settings, meter, routes)
    return ProxyFix(served, x_for=settings.proxies) if settings.proxies else served


@cache
def _specification(form: str) -> bytes:
    from harmonium.api import spec

    return spec.as_yaml().encode() if form == "yaml" else codec.encode(spec.document())


def _refuse(error: Exception) -> Response:
    if isinstance(error, Problem):
        return replies.refusal(error)
    if isinstance(error, HungUp):
        return Response(status=error.status)
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = replies.refusal(Problem.plain(405, f"This address takes only {allowed}. See /docs."))
        response.headers["Allow"] = allowed
        return response
    if isinstance(error, HTTPException) and error.code:
        addresses = ", ".join(f"/v1/{name}" for name in OPERATIONS)
        missing = f"There is nothing at this address. The operations are {addresses}; see /docs."
        detail = missing if error.code == 404 else str(error.description)
        return replies.refusal(Problem.plain(error.code, detail))
    return replies.refusal(replies.unexpected(error, request.environ))
