"""A bounded, fair queue for the workers."""

import threading
from collections import Counter, deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from harmonium.server.refusals import Later


class Turns:
    """`size` requests run at once, and one more from a caller who has none running.

    So one caller may use every core, and yet the next caller starts at once. Waiting callers go in rotation,
    those with the fewest running first, and none may fill more than half of the `places`.
    """

    def __init__(self, size: int, places: int) -> None:
        self._size, self._places = size, places
        self._lock = threading.Lock()
        self._running: Counter[Hashable] = Counter()
        self._lines: dict[Hashable, deque[threading.Event]] = {}
        self.waiting = 0

    @contextmanager
    def join(self, caller: Hashable) -> Iterator[threading.Event]:
        """An event that is set when the turn comes. The turn, or the place in line, is kept until exit."""
        turn = threading.Event()
        with self._lock:
            line = self._lines.setdefault(caller, deque())
            line.append(turn)
            self.waiting += 1
            self._admit()
            full = self.waiting > self._places or len(line) > (self._places + 1) // 2
            if full and not turn.is_set():
                self._withdraw(caller, turn)
                raise Later(503, "The workers are busy and the queue is full. Try again shortly.")
        try:
            yield turn
        finally:
            with self._lock:
                if turn.is_set():
                    self._running -= Counter([caller])
                    self._admit()
                else:
                    self._withdraw(caller, turn)

    def _admit(self) -> None:
        while self._lines:
            caller = min(self._lines, key=self._running.__getitem__)
            if self._running.total() >= self._size + (caller not in self._running):
                return
            self._lines[caller] = line = self._lines.pop(caller)  # to the back of the rotation
            turn = line[0]
            self._withdraw(caller, turn)
            self._running[caller] += 1
            turn.set()

    def _withdraw(self, caller: Hashable, turn: threading.Event) -> None:
        self._lines[caller].remove(turn)
        self.waiting -= 1
        if not self._lines[caller]:
            del self._lines[caller]
