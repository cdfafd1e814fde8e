"""The server's workers, and the queues in front of them."""

import math
import os
import time
from typing import NamedTuple

from harmonium.server.pool import Pool
from harmonium.server.settings import Settings
from harmonium.server.turns import Turns
from harmonium.server.worker import FORKS, NICENESS


class Lane(NamedTuple):
    pool: Pool
    turns: Turns


class Workforce:
    """Long work has one lane. Short per-trial work has another, at full priority, for when that is busy."""

    def __init__(self, settings: Settings) -> None:
        def lane(size: int, niceness: int) -> Lane:
            return Lane(Pool(settings, size, niceness), Turns(size, settings.queue))

        self.long = lane(settings.workers, settings.niceness)
        self.trial = lane(1 + settings.workers // 4, 0)
        self.lanes = {"long": self.long, "trial": self.trial}
        self.closing_time = math.inf
        if settings.warm_up:
            os.environ[NICENESS] = str(settings.niceness)
            self.long.pool.warm_up()
            if FORKS:  # it needs nothing compiled, but a fork is the quickest replacement
                self.trial.pool.warm_up()

    def drain(self, seconds: float) -> None:
        """Give the requests in hand this long to finish. Safe in a signal handler."""
        self.closing_time = min(self.closing_time, time.monotonic() + seconds)

    def close(self) -> None:
        self.drain(0)
        for lane in self.lanes.values():
            lane.pool.close()
