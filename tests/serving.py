"""Starting real servers on loopback."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import requests

# Generous, because it only bounds a failure: a loaded machine must not cause one.
PATIENCE = 180


@dataclass
class Server:
    url: str
    port: int
    process: subprocess.Popen
    log: Path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition, what="the condition"):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


def is_healthy(url, **options):
    with suppress(requests.ConnectionError):
        return requests.get(f"{url}/healthz", timeout=PATIENCE, **options).ok


@contextmanager
def serving(*flags, command=None, **environment):
    """Run `harmonium serve` with some flags and environment variables, from when it is ready."""
    port = free_port()
    command = command or [Path(sys.executable).with_name("harmonium")]
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("HARMONIUM_")}
    # Niced workers would starve beside other tests, and most tests have no use for a warm-up.
    inherited |= {"HARMONIUM_NICENESS": "0", "HARMONIUM_WORKERS": "2", "HARMONIUM_WARM_UP": "false"}
    with tempfile.NamedTemporaryFile(prefix="harmonium-", suffix=".log") as log:
        arguments = [*command, "serve", "--port", str(port), *map(str, flags)]
        process = subprocess.Popen(arguments, stdout=log, stderr=log, env=inherited | environment)
        server = Server(f"http://127.0.0.1:{port}", port, process, Path(log.name))
        try:
            eventually(lambda: process.poll() is not None or is_healthy(server.url), "the server")
            assert process.poll() is None, server.log.read_text()
            yield server
        finally:
            process.terminate()
            process.wait(PATIENCE)
