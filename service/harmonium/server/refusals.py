"""Problems that come from serving a request, not from what it says."""

import math

from harmonium.api.problems import Problem


class Later(Problem):
    """A 429 or 503: the same request may succeed after `seconds`."""

    def __init__(self, status: int, detail: str, seconds: float = 2) -> None:
        super().__init__(status, [((), detail)])
        self.seconds = math.ceil(seconds)


class HungUp(Exception):
    """The caller left before the answer."""

    status = 499  # as nginx logs it


def too_large(most: int) -> Problem:
    return Problem.plain(
        413,
        f"The body is over the limit of {most:,} bytes, as sent or once decompressed. "
        "Send fewer tableaux, or merge identical ones. GET /v1/limits gives the limits.",
    )


def internal() -> Problem:
    return Problem.plain(
        500, "The service failed, through a fault of its own. Its log has the place, under this X-Request-Id."
    )
