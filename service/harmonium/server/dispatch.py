"""Choosing where a job runs, and watching over it there."""

import logging
import time
from collections.abc import Callable, Generator
from contextlib import closing
from typing import NamedTuple

from harmonium.api.operation import File
from harmonium.api.problems import Problem
from harmonium.server import crew, logs
from harmonium.server.access import TRIAL_BYTES, Caller
from harmonium.server.buckets import Buckets
from harmonium.server.jobs import Job
from harmonium.server.messages import Failure, Progress, TooLong
from harmonium.server.refusals import HungUp, Later
from harmonium.server.workforce import Lane, Workforce

# A per-trial request within these is answered in the web process, where it holds up every other.
INLINE_BYTES = 64 * 1024
INLINE_WORK = 0.003
# One within this takes the trial lane when the long lane is busy.
TRIAL_LANE_WORK = 0.25
# Estimates can be wrong. A caller whose requests keep the web process longer than this, for more than a
# tenth of the time, is sent to the workers instead.
_OVERSTAY = 0.02

_QUEUED = Progress("queued", 0, 0)


class Visit(NamedTuple):
    """Who waits for a job, and for how long."""

    caller: Caller
    request_id: str
    deadline: float  # in seconds
    hung_up: Callable[[], bool]


class Dispatcher:
    def __init__(self, workforce: Workforce) -> None:
        self._workforce = workforce
        self._overstays = Buckets(rate=0.1, burst=1.0)

    def answer(self, job: Job, visit: Visit) -> Generator[Progress, None, File]:
        """Yields progress at least every tick, and returns the answer or raises a `Problem`."""
        short = job.operation.per_trial and job.size <= TRIAL_BYTES
        small = short and job.size <= INLINE_BYTES and job.encoding == "identity"
        if small and not self._overstays.wait(visit.caller):
            reply, seconds = self._inline(job, visit.caller)
            if reply:
                return reply
            short = seconds <= TRIAL_LANE_WORK
        with closing(self._pooled(job, visit.caller, short)) as steps:
            ending = yield from self._watch(steps, visit)
        if isinstance(ending, File):
            return ending
        if ending.trace:
            logs.record(logging.ERROR, "failure", request_id=visit.request_id, trace=ending.trace)
        raise ending.problem

    def _inline(self, job: Job, caller: Caller) -> tuple[File | None, float]:
        started = time.thread_time()
        try:
            request, seconds = job.load()
            if seconds > INLINE_WORK:
                return None, seconds
            return job.operation.respond(request, wants_csv=job.wants_csv), seconds
        finally:
            if (spent := time.thread_time() - started) > _OVERSTAY:
                self._overstays.spend(caller, spent)

    def _pooled(self, job: Job, caller: Caller, short: bool) -> Generator[Progress, None, File | Failure]:
        long, trial = self._workforce.long, self._workforce.trial
        ending: crew.Ending = TooLong()
        if short and (long.turns.waiting or not long.pool.vacant):
            ending = yield from _in_turn(trial, job._replace(patience=TRIAL_LANE_WORK), caller)
        while isinstance(ending, TooLong):
            ending = yield from _in_turn(long, job, caller)
        return ending

    def _watch(
        self, steps: Generator[Progress, None, File | Failure], visit: Visit
    ) -> Generator[Progress, None, File | Failure]:
        started = time.monotonic()
        # A short job is left to finish even if its caller has gone: that costs less than a new worker.
        next_look = started + 2 * TRIAL_LANE_WORK
        while True:
            try:
                progress = next(steps)
            except StopIteration as stop:
                ending: File | Failure = stop.value
                return ending
            now = time.monotonic()
            if now > started + visit.deadline:
                raise Problem.plain(
                    504,
                    f"The request was stopped at the deadline of {visit.deadline:g} seconds, while "
                    f"{'queued' if progress is _QUEUED else 'working'}. Ask for less at once.",
                )
            if now > self._workforce.closing_time:
                raise Later(503, "The server is shutting down, and stopped this request. Send it again.")
            if now > next_look:
                next_look = now + crew.TICK
                if visit.hung_up():
                    raise HungUp
            yield progress


def _in_turn(lane: Lane, job: Job, caller: Caller) -> Generator[Progress, None, crew.Ending]:
    with lane.turns.join(caller) as turn:
        while not turn.wait(crew.TICK):
            yield _QUEUED
        return (yield from crew.run(lane.pool, job))
