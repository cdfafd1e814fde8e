"""The `serve` command."""

import argparse
import logging
import os
import socket
from importlib import import_module
from typing import Any

from harmonium import __version__
from harmonium.server import logs, settings


def add_command(subparsers: Any) -> None:
    parser = subparsers.add_parser("serve", help="start the service", description="Start the service.")
    settings.add_flags(parser)
    parser.set_defaults(run=lambda args: _serve(args, parser))


def _serve(args: argparse.Namespace, parser: argparse.ArgumentParser) -> int:
    try:
        chosen = settings.read(vars(args), os.environ)
        server = import_module(f"harmonium.server.on_{chosen.server}")
    except ValueError as error:
        parser.exit(2, f"{parser.prog}: {error}\n")
    except ImportError as error:
        if error.name not in ("gunicorn", "waitress", "fcntl"):
            raise
        parser.exit(
            2, f"{parser.prog}: that server cannot run here ({error}); install it, or drop --server\n"
        )
    six = ":" in chosen.host
    try:
        family = socket.AF_INET6 if six else socket.AF_INET
        listener = socket.create_server((chosen.host, chosen.port), family=family, backlog=2048)
    except OSError as error:
        parser.exit(1, f"{parser.prog}: cannot listen: {error.strerror}; choose another --port or --host\n")
    # Workers must not import from the folder that the server happens to be started in.
    os.environ["PYTHONSAFEPATH"] = "1"
    logs.configure(chosen.log_level)
    for name in settings.strays(os.environ):
        logs.record(logging.WARNING, "not a setting of the server", variable=name)
    url = f"http://{f'[{chosen.host}]' if six else chosen.host}:{listener.getsockname()[1]}"
    logs.record(logging.INFO, "listening", url=url, version=__version__, workers=chosen.workers)
    logs.flush()
    server.serve(chosen, listener)
    return 0
