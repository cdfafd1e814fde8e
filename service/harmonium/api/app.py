"""The Flask app."""

from flask import Flask, Response, request

from harmonium.api import codec
from harmonium.api.operation import Call
from harmonium.api.operations import OPERATIONS
from harmonium.api.problems import MEDIA_TYPE, Problem


def create_app() -> Flask:
    app = Flask("harmonium")

    @app.get("/healthz")
    def health() -> dict[str, str]:
        return {"status": "ok"}

    @app.post(f"/v1/<any({', '.join(map(repr, OPERATIONS))}):name>")
    def operate(name: str) -> Response:
        operation = OPERATIONS[name]
        reply = operation.respond(operation.load(Call(request.get_data())))
        return Response(reply.content, content_type=reply.media_type)

    @app.errorhandler(Problem)
    def refuse(problem: Problem) -> Response:
        return Response(codec.encode(problem.document()), problem.status, content_type=MEDIA_TYPE)

    return app
