"""What the web process and the workers say to each other.

A worker says `Ready` once. Given a `Job` it is that job's owner: it may send `Progress`, and ends with a
`File`, a `Failure` or `TooLong`.

To share out a map, the owner sends an `Offer` and starts on the first item. The web process passes the offer
to idle workers, and deals a `range` of items to the owner and these helpers alike, each time one says `Done`.
A helper is let go with `Gathered` empty, and the owner gets `Gathered` with the helpers' results. Functions
and results cross the web process as bytes, so it never imports what they need.
"""

from typing import NamedTuple


class Ready(NamedTuple):
    pass


class Progress(NamedTuple):
    stage: str
    done: int
    total: int


class Failure(NamedTuple):
    problem: Exception
    trace: list[str] | None = None  # for the log, when the worker should not be trusted again


class TooLong(NamedTuple):
    """The job is within the limits, but longer than its `patience`."""


class Offer(NamedTuple):
    stage: str
    total: int
    work: bytes  # the function and the items


class Done(NamedTuple):
    seconds: float
    failed: bool
    outcome: bytes  # the results or the exception; the owner keeps its own


class Gathered(NamedTuple):
    outcomes: dict[int, bytes]  # by first item
