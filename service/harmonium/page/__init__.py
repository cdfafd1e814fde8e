"""The page at /, for those who do not program. It is static, and calls the same API as any client."""

from flask import Blueprint, Response

from harmonium.api import codec
from harmonium.page.examples import EXAMPLES

# Only the page's own files run, and plots are shown as images, in which nothing can.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

blueprint = Blueprint("page", __name__, static_folder="static", static_url_path="/page")


@blueprint.get("/")
def index() -> Response:
    return blueprint.send_static_file("index.html")


@blueprint.get(f"/page/examples/<any({', '.join(EXAMPLES)}):name>.json")
def example(name: str) -> Response:
    return Response(codec.encode(EXAMPLES[name]()), mimetype="application/json")


@blueprint.after_request
def _protect(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
