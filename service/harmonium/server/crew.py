"""Running one job on a pool: its owner, and the helpers that share its maps."""

from collections.abc import Generator
from multiprocessing.connection import wait

from harmonium.api.operation import File
from harmonium.server.jobs import Job
from harmonium.server.messages import Done, Failure, Gathered, Offer, Progress, TooLong
from harmonium.server.pool import Pool
from harmonium.server.refusals import Later
from harmonium.server.worker import Worker

# The longest that the caller goes without a chance to stop the job.
TICK = 0.1
# Items are dealt in batches of about this many seconds, against which a message costs under 1%.
_BATCH = 0.05

Ending = File | Failure | TooLong


def run(pool: Pool, job: Job) -> Generator[Progress, None, Ending]:
    """Yields the latest progress at least every tick. Closing it kills the workers that are on the job."""
    owner = pool.take()
    progress, share, sound = Progress("working", 0, 0), None, False
    try:
        owner.connection.send(job._replace(rest=()))
        for piece in job.rest:
            owner.connection.send_bytes(piece)
        while True:
            crew = list(share.dealt) if share else [owner]
            speaking = wait([worker.connection for worker in crew], TICK)
            for worker in (worker for worker in crew if worker.connection in speaking):
                message = worker.connection.recv()
                if isinstance(message, Ending):
                    owner.ready = True
                    sound = not (isinstance(message, Failure) and message.trace)
                    return message
                if isinstance(message, Progress):
                    progress = message
                elif isinstance(message, Offer):
                    share = _Share(pool, owner, message)
                elif isinstance(message, Done) and share:
                    share.collect(worker, message)
            if share:
                share.enlist()
                progress = share.progress
                if not share.dealt:
                    owner.connection.send(Gathered(share.outcomes))
                    share = None
            yield progress
    except (EOFError, OSError):
        raise Later(
            503,
            "The worker on this request died, perhaps killed for its memory, and has been replaced. "
            "Try again; if it dies again, ask for less at once.",
        ) from None
    finally:
        for helper in share.dealt.keys() - {owner} if share else ():
            pool.give_back(helper, sound=False)
        pool.give_back(owner, sound=sound)


class _Share:
    """One map, dealt out in order."""

    def __init__(self, pool: Pool, owner: Worker, offer: Offer) -> None:
        self._pool, self._owner, self._offer = pool, owner, offer
        self._next, self._end = 1, offer.total
        self.dealt = {owner: range(1)}
        self.outcomes: dict[int, bytes] = {}
        self.progress = Progress(offer.stage, 0, offer.total)

    def enlist(self) -> None:
        while self._next < self._end and (helper := self._pool.borrow()):
            self.dealt[helper] = range(0)  # so that it is given back even if it cannot be reached
            helper.connection.send(self._offer)
            self._deal(helper, 1)

    def collect(self, worker: Worker, done: Done) -> None:
        batch, helping = self.dealt[worker], worker is not self._owner
        self.progress = self.progress._replace(done=self.progress.done + len(batch))
        if helping:
            self.outcomes[batch.start] = done.outcome
        if done.failed:
            self._end = self._next
        # A helper makes way for other requests, and batches shrink so that all finish together.
        if self._next < self._end and not (helping and self._pool.crowded):
            timely = int(len(batch) * _BATCH / max(done.seconds, 1e-6))
            even = (self._end - self._next) // (2 * self._pool.size)
            self._deal(worker, max(1, min(timely, even, 8 * len(batch))))
            return
        if helping:
            worker.connection.send(Gathered({}))
            self._pool.give_back(worker, sound=True)
        del self.dealt[worker]

    def _deal(self, worker: Worker, count: int) -> None:
        self.dealt[worker] = range(self._next, self._next + count)
        self._next += count
        worker.connection.send(self.dealt[worker])
