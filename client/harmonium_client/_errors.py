"""What a call can raise."""

from http.client import responses

from harmonium_client.types import Problem


class HarmoniumError(Exception):
    """A call gave no answer."""


class Unreachable(HarmoniumError):
    """There was no connection, or it was lost, on every attempt."""


class TimedOut(Unreachable):
    """The server fell silent for longer than the timeout. The call was not repeated."""


class ServiceError(HarmoniumError):
    """An error with a status; `problem` is its problem document."""

    def __init__(self, problem: Problem, retry_after: float | None = None) -> None:
        super().__init__(problem, retry_after)
        self.problem = problem
        self.status = problem["status"]
        self.retry_after = retry_after

    def __str__(self) -> str:
        more = [f"{fault['pointer']}: {fault['detail']}" for fault in self.problem["errors"][1:]]
        return "\n".join([f"{self.problem['detail']} (HTTP {self.status})", *more])


class Refused(ServiceError):
    """The request is wrong or too large (400, 413, 422); `problem["errors"]` says where."""


class Denied(ServiceError):
    """The token is missing, unknown or not allowed to do this (401, 403)."""


class Busy(ServiceError):
    """The server could not take the request now (429, 502, 503), on every attempt."""


class ImportNotice(UserWarning):
    """Something to know about how a file that was given as `data` was read."""


_BY_STATUS: dict[int, type[ServiceError]] = {
    **dict.fromkeys((400, 413, 422), Refused),
    **dict.fromkeys((401, 403), Denied),
    **dict.fromkeys((429, 502, 503), Busy),
}


def problem(status: int, detail: str, pointer: str = "") -> Problem:
    """A problem document for an error that the service did not word."""
    return {
        "type": "about:blank",
        "title": responses.get(status, "Error"),
        "status": status,
        "detail": f"{pointer}: {detail}" if pointer else detail,
        "errors": [{"pointer": pointer, "detail": detail}],
    }


def error_for(document: Problem, retry_after: float | None = None) -> ServiceError:
    return _BY_STATUS.get(document["status"], ServiceError)(document, retry_after)
