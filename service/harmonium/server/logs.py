"""Logs, as one JSON object a line on standard error.

Requests only add to a bounded backlog, which a thread writes out: they pay for no formatting, and a log
reader that stops reading costs log lines, not answers.
"""

import logging
import os
import threading
import time
import traceback
from collections import deque
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import msgspec

_INTERVAL = 0.1
_backlog: deque[tuple[float, int, str, dict[str, Any]]] = deque(maxlen=10_000)
_root = logging.getLogger()


def record(level: int, event: str, **details: Any) -> None:
    if level >= _root.level:
        _backlog.append((time.time(), level, event, details))


def trace(error: BaseException) -> list[str]:
    """Where an exception arose, without its message, which may quote a request."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames]
    return [*places, *getattr(error, "remote_trace", [type(error).__name__])]


def flush() -> None:
    while _backlog:
        with suppress(IndexError, OSError):
            moment, level, event, details = _backlog.popleft()
            head = {"time": datetime.fromtimestamp(moment, UTC), "level": logging.getLevelName(level).lower()}
            os.write(2, msgspec.json.encode(head | {"event": event} | details) + b"\n")


class Writer(threading.Thread):
    """Writes the backlog until stopped."""

    def __init__(self) -> None:
        super().__init__(name="logs", daemon=True)
        self._stopping = threading.Event()
        self.start()

    def run(self) -> None:
        while not self._stopping.wait(_INTERVAL):
            flush()
        flush()

    def stop(self) -> None:
        self._stopping.set()
        self.join(1)


class _Handler(logging.Handler):
    """Takes what libraries log."""

    def emit(self, entry: logging.LogRecord) -> None:
        if entry.levelno >= logging.WARNING:
            error = entry.exc_info[1] if entry.exc_info else None
            record(entry.levelno, entry.getMessage(), **({"trace": trace(error)} if error else {}))
            if not any(isinstance(thread, Writer) for thread in threading.enumerate()):
                flush()


def configure(level: str) -> None:
    logging.basicConfig(level=level.upper(), handlers=[_Handler()], force=True)
    logging.captureWarnings(True)
