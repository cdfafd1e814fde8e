"""The `harmonium` command."""

import argparse
import os

from harmonium import __version__

# Processes share out the work, so threads inside BLAS would only fight them, and change sums' last digits.
_THREAD_COUNTS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def main() -> int:
    os.environ.update(dict.fromkeys(_THREAD_COUNTS, "1"))
    # Only now: the libraries read those once, as numpy loads.
    from harmonium.commands import add_commands
    from harmonium.server.command import add_command

    parser = argparse.ArgumentParser(prog="harmonium", description="Stochastic constraint grammars.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    add_command(subparsers)
    add_commands(subparsers)
    args = parser.parse_args()
    status: int = args.run(args)
    return status
