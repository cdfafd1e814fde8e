"""Which web pages may call the service."""

import re
from wsgiref.types import WSGIEnvironment

from harmonium.server.settings import Settings

_LOCAL = re.compile(r"https?://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?")
_EXPOSED = ("Access-Control-Expose-Headers", "Content-Disposition, Retry-After, X-Request-Id")
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, POST"),
    ("Access-Control-Allow-Headers", "Authorization, Content-Encoding, Content-Type, X-Request-Id, *"),
    ("Access-Control-Allow-Private-Network", "true"),
    # So that an experiment asks once, and not before every trial.
    ("Access-Control-Max-Age", "7200"),
]


def allows(settings: Settings, origin: str) -> bool:
    return origin in settings.cors_origin or "*" in settings.cors_origin or bool(_LOCAL.fullmatch(origin))


def headers(settings: Settings, environ: WSGIEnvironment) -> list[tuple[str, str]]:
    origin = environ.get("HTTP_ORIGIN")
    if origin is None or not allows(settings, origin):
        return []
    allowed = [("Access-Control-Allow-Origin", origin), _EXPOSED]
    return allowed + _PREFLIGHT if environ["REQUEST_METHOD"] == "OPTIONS" else allowed


def is_foreign(settings: Settings, environ: WSGIEnvironment) -> bool:
    """Whether a browser sent this for a page that is neither allowed nor the service's own."""
    origin = environ.get("HTTP_ORIGIN")
    if origin is None or allows(settings, origin):
        return False
    # On loopback the service's own page is local, and another name for it is a page that has rebound its DNS.
    own = environ.get("HTTP_SEC_FETCH_SITE") == "same-origin" or origin.endswith(
        f"//{environ.get('HTTP_HOST')}"
    )
    return not (settings.allow_anonymous and own)
