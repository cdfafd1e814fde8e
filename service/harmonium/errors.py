"""How the core says no, and how it warns."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice


class Refusal(Exception):
    """A request that cannot be met as it stands.

    The detail says why and what to do. The path leads to the offending value, from whatever the
    raising function was given; callers extend it with `within`.
    """

    def __init__(self, detail: str, *path: str | int) -> None:
        super().__init__(detail, *path)
        self.detail = detail
        self.path = path


@contextmanager
def within(*path: str | int) -> Iterator[None]:
    """Prefix the path of any refusal raised inside."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(refusal.detail, *path, *refusal.path) from None


@dataclass(frozen=True)
class Notice:
    """A warning: a stable code for programs, and plain words for people."""

    code: str
    message: str


def listing(items: Iterable[str], total: int, most: int = 10) -> str:
    """The first few of `total` items, for a message."""
    shown = ", ".join(islice(items, most))
    return shown if total <= most else f"{shown} and {total - most} more"
