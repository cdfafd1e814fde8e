"""What a worker does: answer jobs, and help with the maps of other workers' jobs."""

import io
import pickle
import time
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from typing import Any

from harmonium import tableaux
from harmonium.api.operation import File
from harmonium.api.problems import Problem
from harmonium.running import SERIAL, Item, Result, Runner
from harmonium.server import logs
from harmonium.server.jobs import Job
from harmonium.server.messages import Done, Failure, Offer, Progress, Ready, TooLong
from harmonium.server.refusals import internal
from harmonium.server.settings import Settings

_REPORT_INTERVAL = 0.1

Outcome = list[Any] | Exception


def serve(connection: Connection, settings: Settings) -> None:
    tableaux.MOST_CELLS = settings.max_cells
    connection.send(Ready())
    while True:
        message = connection.recv()
        if isinstance(message, Offer):
            _help(connection, message)
        else:
            runner = SharingRunner(connection, shares=settings.workers > 1, reports=message.wants_progress)
            connection.send(_answer(_completed(message, connection), runner))
        del message


def _completed(job: Job, connection: Connection) -> Job:
    body = io.BytesIO(job.body)
    body.seek(0, io.SEEK_END)
    while body.tell() < job.size:
        body.write(connection.recv_bytes())
    return job._replace(body=body.getvalue())


def _answer(job: Job, runner: Runner) -> File | Failure | TooLong:
    try:
        request, seconds = job.load()
        if seconds > job.patience:
            return TooLong()
        return job.operation.respond(request, runner, wants_csv=job.wants_csv)
    except Problem as problem:
        return Failure(problem.with_traceback(None))
    except MemoryError as error:
        detail = "The work ran out of memory. Send fewer tableaux or constraints, or ask for less at once."
        return Failure(Problem.plain(422, detail), logs.trace(error))
    except Exception as error:
        return Failure(internal(), logs.trace(error))


class SharingRunner(Runner):
    """Offers each map to the idle workers, and works on it too."""

    def __init__(self, connection: Connection, *, shares: bool, reports: bool) -> None:
        self._connection, self._shares, self._reports = connection, shares, reports
        self._stage, self._reported = "", 0.0
        self._mapping = False

    def __reduce__(self) -> tuple[type[Runner], tuple[()]]:
        """A map within an item runs where the item does."""
        return Runner, ()

    def map(self, function: Callable[[Item], Result], items: Sequence[Item], stage: str) -> list[Result]:
        if self._mapping:
            return SERIAL.map(function, items, stage)
        if not self._shares or len(items) < 2:
            return super().map(function, items, stage)
        self._mapping = True
        try:
            outcomes = self._share(function, items, stage)
        finally:
            self._mapping = False
        results = []
        # Items are dealt in order, so the first failure here is the one that a lone worker would meet.
        for _, outcome in sorted(outcomes.items()):
            if isinstance(outcome, Exception):
                raise outcome
            results += outcome
        return results

    def _share(self, function: Callable[[Any], Any], items: Sequence[Any], stage: str) -> dict[int, Outcome]:
        self._connection.send(Offer(stage, len(items), _pickled((function, items))))
        outcomes = {}
        message: Any = range(1)
        while isinstance(message, range):
            outcomes[message.start], done = _attempt(lambda index: function(items[index]), message)
            self._connection.send(done)
            message = self._connection.recv()
        return outcomes | {start: pickle.loads(outcome) for start, outcome in message.outcomes.items()}

    def report(self, stage: str, done: int, total: int) -> None:
        if not self._reports or self._mapping:
            return
        now = time.monotonic()
        if stage != self._stage or done == total or now > self._reported + _REPORT_INTERVAL:
            self._stage, self._reported = stage, now
            self._connection.send(Progress(stage, int(done), int(total)))


def _help(connection: Connection, offer: Offer) -> None:
    function, items = pickle.loads(offer.work)
    while isinstance(indices := connection.recv(), range):
        outcome, done = _attempt(lambda index: function(items[index]), indices)
        if isinstance(outcome, Exception):
            vars(outcome)["remote_trace"] = logs.trace(outcome)
        connection.send(done._replace(outcome=_pickled(outcome)))


def _attempt(function: Callable[[int], Any], indices: range) -> tuple[Outcome, Done]:
    started = time.perf_counter()
    outcome: Outcome
    try:
        outcome = [function(index) for index in indices]
    except Exception as error:
        outcome = error
    return outcome, Done(time.perf_counter() - started, isinstance(outcome, Exception), b"")


def _pickled(value: Any) -> bytes:
    return pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
