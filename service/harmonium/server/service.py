"""Everything that lives as long as the web process."""

import gc
from contextlib import suppress

import psutil

from harmonium import tableaux
from harmonium.server import logs
from harmonium.server.app import create_app
from harmonium.server.settings import Settings
from harmonium.server.workforce import Workforce


def threads(settings: Settings) -> int:
    """Enough that small requests still find one when both lanes and both queues are full."""
    return 2 * (settings.workers + settings.queue) + 128


class Service:
    def __init__(self, settings: Settings) -> None:
        tableaux.MOST_CELLS = settings.max_cells
        gc.freeze()  # or each full collection walks every module, while requests wait
        self.workforce = Workforce(settings)  # before any thread starts
        self.app = create_app(settings, self.workforce)
        self._writer = logs.Writer()

    def close(self) -> None:
        self.workforce.close()
        # What is left: busy workers, multiprocessing's own helpers, and a warm-up still under way.
        children = psutil.Process().children(recursive=True)
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        psutil.wait_procs(children, timeout=0.5)
        self._writer.stop()
