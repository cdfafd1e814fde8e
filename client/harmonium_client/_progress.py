"""Streamed answers, and the progress bar."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from harmonium_client._errors import Unreachable, error_for
from harmonium_client.types import Progress

Listener = Callable[[Progress], None]


def follow(chunks: Iterable[bytes], listener: Listener) -> Any:
    """The result at the end of an NDJSON stream."""
    result = None
    # Reading to the very end lets the connection be used again.
    for line in map(msgspec.json.decode, _lines(chunks)):
        if "progress" in line:
            listener(line["progress"])
        elif "problem" in line:
            raise error_for(line["problem"])
        else:
            result = line["result"]
    if result is None:
        raise Unreachable("The connection closed before the answer came.")
    return result


def _lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Whole lines, in linear time: `requests` copies a long line again for each chunk of it."""
    pieces: list[bytes] = []
    for chunk in chunks:
        *ends, rest = chunk.split(b"\n")
        for end in ends:
            yield b"".join([*pieces, end])
            pieces = []
        pieces.append(rest)


@contextmanager
def listening(progress: bool | Listener | None) -> Iterator[Listener]:
    """The listener for one call. Unless told, there is a bar only in a terminal or a notebook."""
    if progress is None:
        progress = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if progress is not True:
        yield progress or (lambda _: None)
        return
    bar = _Bar()
    try:
        yield bar.show
    finally:
        bar.close()


class _Bar:
    """One tqdm bar for each stage, none of which exists before the first report."""

    def __init__(self) -> None:
        self._bar: Any = None

    def show(self, progress: Progress) -> None:
        from tqdm import tqdm  # takes longer to import than a small call takes

        stage, total = progress["stage"], progress["total"] or None
        if self._bar is None or (self._bar.desc, self._bar.total) != (stage, total):
            self.close()
            layout = None if total else "{desc} [{elapsed}]"
            self._bar = tqdm(desc=stage, total=total, unit="", leave=False, miniters=0, bar_format=layout)
        self._bar.update(progress["done"] - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
