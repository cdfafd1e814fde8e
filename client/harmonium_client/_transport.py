"""One request to one answer over HTTP, with retries."""

import os
import random
import time
from collections.abc import Mapping
from contextlib import suppress
from email.message import Message
from io import BytesIO
from typing import Any

import msgspec
import requests
from typing_extensions import Self
from urllib3.exceptions import InvalidHeader, ReadTimeoutError
from urllib3.util import Retry

from harmonium_client._answers import File
from harmonium_client._errors import Busy, ServiceError, TimedOut, Unreachable, error_for, problem
from harmonium_client._progress import Listener, follow, listening
from harmonium_client.types import Problem

ANY = "*/*"  # asks for a file
JSON = "application/json"
NDJSON = "application/x-ndjson"

_CHUNK = 1 << 20
_FIRST_PAUSE = 0.1  # seconds; doubled after each attempt
_LONGEST_PAUSE = 60.0  # a longer Retry-After is for the caller to decide on
# Its own generator, so that a retry never moves an experiment's seeded sequence on.
_JITTER = random.SystemRandom()


class Transport:
    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        *,
        token: str | None = None,
        timeout: float | tuple[float, float] | None = (10, 900),
        retries: int = 5,
        progress: bool | Listener | None = None,
        verify: bool | str | os.PathLike[str] = True,
    ) -> None:
        """Nothing is sent until the first call.

        Args:
            url: Where the service is.
            token: Needed if the server has tokens.
            timeout: Seconds to wait for a connection and for the server's next byte, or one number for both.
            retries: How often to try again after a lost connection, or a 429, 502 or 503.
            progress: Whether long calls show a bar (by default, in a terminal or a notebook), or a
                function that is given each report.
            verify: A file of the certificate authorities to trust, in place of the usual ones.
        """
        if not url.lower().startswith(("http://", "https://")):
            raise ValueError(f"Give a URL that starts with http:// or https://, such as http://{url}.")
        self.url = url.rstrip("/")
        self.timeout, self.retries, self.progress = timeout, retries, progress
        self._session = requests.Session()
        # Left to itself, requests reads the environment and parses the URL again on every call.
        self._template = self._session.prepare_request(requests.Request("POST", f"{self.url}/"))
        del self._template.headers["Content-Length"]
        self._base = str(self._template.url).rstrip("/")
        trust = verify if isinstance(verify, bool) else os.fspath(verify)
        self._options: Any = self._session.merge_environment_settings(self.url, {}, True, trust, None)
        if token is not None:
            self._template.headers["Authorization"] = f"Bearer {token.strip()}"

    def close(self) -> None:
        """Close the connections that are kept for reuse."""
        self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _send(self, method: str, path: str, body: bytes | None, headers: Mapping[str, str]) -> Any:
        """The decoded answer, or a `File`. The service keeps no state, so repeating a request is safe."""
        request = self._template.copy()
        request.method, request.url = method, self._base + path
        request.headers.update(headers)
        if body is not None:
            request.headers["Content-Length"] = str(len(body))
        attempt = 0
        while True:
            # As a file the body goes in pieces, so that the timeout bounds a stall, not a whole slow upload.
            request.body = None if body is None else BytesIO(body)  # type: ignore[assignment]
            try:
                return self._attempt(request)
            except (Unreachable, Busy) as error:
                asked = getattr(error, "retry_after", None) or 0
                if attempt >= self.retries or asked > _LONGEST_PAUSE or _is_final(error):
                    raise
            # The jitter keeps callers that were turned away together from returning together.
            time.sleep(asked + min(_FIRST_PAUSE * 2**attempt, _LONGEST_PAUSE) * _JITTER.uniform(0.5, 1))
            attempt += 1

    def _attempt(self, request: requests.PreparedRequest) -> Any:
        # The adapter follows no redirect, which would turn a POST into a GET.
        adapter = self._session.get_adapter(self._base)
        try:
            # Leaving early, as on Ctrl-C, closes the connection, and that stops the server's work.
            with adapter.send(request, timeout=self.timeout, **self._options) as response:
                return self._read(response)
        except requests.RequestException as error:
            if any(isinstance(cause, ReadTimeoutError) for cause in error.args):
                raise TimedOut(
                    f"{self.url} did not answer in time. Raise `timeout` for long work."
                ) from error
            raise Unreachable(
                f"No answer from {self.url}. Is the service running there? ({error})"
            ) from error

    def _read(self, response: requests.Response) -> Any:
        media_type = response.headers.get("Content-Type", "").partition(";")[0]
        if response.status_code == 200 and media_type == NDJSON:
            with listening(self.progress) as listener:
                return follow(response.iter_content(_CHUNK), listener)
        content = b"".join(response.iter_content(_CHUNK))
        if response.status_code != 200:
            raise _error(response, media_type, content)
        if response.request.headers["Accept"] == ANY:
            return File(content, media_type, _filename(response))
        if media_type != JSON:
            raise ServiceError(
                problem(response.status_code, f"{self.url} answered with {media_type}. Is it Harmonium?")
            )
        return msgspec.json.decode(content)


def _is_final(error: Exception) -> bool:
    """Whether trying again would only repeat a long wait, or meet the same certificate."""
    return isinstance(error, TimedOut) or "CERTIFICATE_VERIFY_FAILED" in str(error.__cause__)


def _error(response: requests.Response, media_type: str, content: bytes) -> ServiceError:
    retry_after = None
    with suppress(KeyError, InvalidHeader):
        retry_after = Retry().parse_retry_after(response.headers["Retry-After"])
    if media_type == "application/problem+json":
        with suppress(msgspec.DecodeError):
            return error_for(msgspec.json.decode(content, type=Problem), retry_after)
    # A proxy's own page.
    moved = response.headers.get("Location")
    detail = f"The service has moved to {moved}." if moved else f"{response.url} answered: {response.reason}."
    return error_for(problem(response.status_code, detail), retry_after)


def _filename(response: requests.Response) -> str | None:
    header = Message()
    header["Content-Disposition"] = response.headers.get("Content-Disposition", "")
    return header.get_filename()
