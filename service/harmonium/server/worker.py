"""A worker process: starting it, stopping it, and its first moments."""

import gc
import multiprocessing
import os
import sys
import threading
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path

import psutil

from harmonium.server.settings import MEGABYTE, PREFIX, Settings
from harmonium.server.tasks import serve

# On Linux, workers are forks, which start in milliseconds and share memory: the first of the web process, and
# the warm ones of a process that has warmed up. Elsewhere forking is missing or unsafe.
FORKS = sys.platform == "linux"
_SECLUSION, _WARMTH = "harmonium.server.seclusion", "harmonium.server.warmth"
# The process that warms up takes no arguments, so this setting reaches it through the environment.
NICENESS = f"{PREFIX}NICENESS"


class Worker:
    """The web process's handle on a worker."""

    def __init__(self, settings: Settings, niceness: int, *, warm: bool) -> None:
        self.warm = warm
        self.ready = False
        self.connection, theirs = multiprocessing.Pipe()
        arguments = (theirs, settings, niceness, warm)
        context = multiprocessing.get_context(_start_method(settings, warm))
        self._process = context.Process(target=_main, args=arguments)  # type: ignore[attr-defined]
        with theirs:
            self._process.start()

    def check(self, timeout: float | None = 0) -> bool:
        """Whether an idle worker is alive. It has nothing to say but that it is ready."""
        try:
            if self.connection.poll(timeout):
                self.connection.recv()
                self.ready = True
        except (EOFError, OSError):
            return False
        return True

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.connection.close()


def _start_method(settings: Settings, warm: bool) -> str:
    if FORKS and threading.active_count() == 1:
        return "fork"
    # There is one fork server, and it forks nothing until it has warmed up.
    if FORKS and (warm or not settings.warm_up):
        multiprocessing.set_forkserver_preload([_SECLUSION, _WARMTH if warm else __name__])
        return "forkserver"
    return "spawn"


def _main(connection: Connection, settings: Settings, niceness: int, warm: bool) -> None:
    import_module(_SECLUSION)
    threading.Thread(target=_follow_parent, daemon=True).start()
    if warm:
        import_module(_WARMTH)
    _confine(settings.worker_memory, niceness)
    gc.freeze()
    with suppress(EOFError, ConnectionError):
        serve(connection, settings)


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _confine(megabytes: int, niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
    elif niceness:
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    if sys.platform == "linux":
        with suppress(ValueError, psutil.AccessDenied):  # a lower limit is already in force
            psutil.Process().rlimit(psutil.RLIMIT_DATA, (megabytes * MEGABYTE,) * 2)
        with suppress(OSError):  # when the machine runs out, the kernel takes a worker first
            Path("/proc/self/oom_score_adj").write_text("1000")
