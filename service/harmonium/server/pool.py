"""A pool of worker processes.

pebble and loky do not fit. loky cannot stop one task. pebble can, but its workers share one channel and it
polls for work, and in neither can a running task report progress or enlist the idle workers.
"""

import logging
import threading

from harmonium.server import logs
from harmonium.server.settings import Settings
from harmonium.server.worker import FORKS, Worker


class Pool:
    """Keeps `size` workers, and starts more for a while when a request's turn comes and none is idle.

    Workers start cold, so that they serve at once, and each is exchanged for a warm one when that is ready.
    """

    def __init__(self, settings: Settings, size: int, niceness: int) -> None:
        self.size = size
        self.replaced = 0
        self._settings, self._niceness = settings, niceness
        self._lock = threading.Lock()
        self._forks_warm = self._closed = False
        self._idle = [self._start() for _ in range(size)]
        self._busy: set[Worker] = set()
        self._chilled = threading.Event()

    def warm_up(self) -> None:
        threading.Thread(target=self._keep_warm, name="warm-up", daemon=True).start()

    @property
    def crowded(self) -> bool:
        return len(self._busy) > self.size

    @property
    def vacant(self) -> bool:
        return bool(self._idle) and len(self._busy) < self.size

    def census(self) -> dict[str, int]:
        with self._lock:
            warm = sum(worker.warm for worker in self._idle)
            return {"busy": len(self._busy), "warm": warm, "cold": len(self._idle) - warm}

    def take(self) -> Worker:
        """A worker to own a job."""
        while worker := self._pop():
            if worker.check():
                return worker
            self.give_back(worker, sound=False)
        worker = self._start()
        with self._lock:
            self._busy.add(worker)
        return worker

    def borrow(self) -> Worker | None:
        """A worker to help with a job, if one can start now."""
        if not self.vacant or not (worker := self._pop()):
            return None
        if (alive := worker.check()) and worker.ready:
            return worker
        self.give_back(worker, sound=alive)
        return None

    def give_back(self, worker: Worker, *, sound: bool) -> None:
        """A worker that is not sound, or is still working, is killed and replaced."""
        with self._lock:
            self._busy.remove(worker)
            short = self.size - len(self._idle) - len(self._busy)
            # One warm worker too many is kept, since a busy server soon wants it again.
            if sound and not self._closed and short + worker.warm > 0:
                self._add(worker)
                return
            self.replaced += not sound
        worker.stop()
        if short > 0 and not self._closed:
            fresh = self._start()
            with self._lock:
                self._add(fresh)

    def close(self) -> None:
        """Stop the idle workers, and the others as they come back."""
        with self._lock:
            self._closed = True
            idle, self._idle = self._idle, []
        self._chilled.set()
        for worker in idle:
            worker.stop()

    def _start(self) -> Worker:
        return Worker(self._settings, self._niceness, warm=self._forks_warm)

    def _pop(self) -> Worker | None:
        with self._lock:
            if not self._idle:
                return None
            self._busy.add(worker := self._idle.pop())
            return worker

    def _add(self, worker: Worker) -> None:
        """The next to be taken is the last: warm before cold, and then the most recently used."""
        self._idle.append(worker)
        self._idle.sort(key=lambda worker: (worker.warm, worker.ready))
        if not worker.warm:
            self._chilled.set()

    def _keep_warm(self) -> None:
        while not self._closed:
            self._chilled.clear()
            if not self.census()["cold"]:
                self._chilled.wait()
            elif not self._exchange():
                if not self._closed:
                    logs.record(logging.WARNING, "warm-up failed; workers load what they need on first use")
                return

    def _exchange(self) -> bool:
        try:
            spare = Worker(self._settings, self._niceness, warm=True)
        except (EOFError, OSError):
            return False
        if not spare.check(timeout=None) or self._closed:
            spare.stop()
            return False
        with self._lock:
            self._forks_warm = FORKS
            self._add(spare)
            retired = None if self._idle[0].warm else self._idle.pop(0)
        if retired:
            retired.stop()
        return True
