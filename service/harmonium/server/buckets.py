"""Token buckets, one for each caller."""

import threading
import time
from collections import OrderedDict
from collections.abc import Hashable

# Past this many callers the longest unseen is forgotten, which refills its bucket.
_MOST_CALLERS = 10_000


class Buckets:
    """Each caller may spend `burst` at once, and `rate` a second in the long run."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._full_at: OrderedDict[Hashable, float] = OrderedDict()
        self._lock = threading.Lock()

    def wait(self, caller: Hashable) -> float:
        """Seconds until the caller is out of debt; 0 if it may go ahead."""
        return max(0.0, self._full_at.get(caller, 0.0) - time.monotonic() - self._burst / self._rate)

    def spend(self, caller: Hashable, amount: float) -> None:
        with self._lock:
            self._full_at[caller] = (
                max(self._full_at.pop(caller, 0.0), time.monotonic()) + amount / self._rate
            )
            if len(self._full_at) > _MOST_CALLERS:
                self._full_at.popitem(last=False)
