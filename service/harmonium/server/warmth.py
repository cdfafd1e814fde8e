"""Importing this module runs a small request of each kind, so that no caller pays for a first use."""

import gc
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from harmonium.api import codec
from harmonium.api.examples import tagalog
from harmonium.api.fields import Json
from harmonium.api.frameworks import FRAMEWORKS
from harmonium.api.operation import Call, File
from harmonium.api.operations import OPERATIONS
from harmonium.server.worker import FORKS, NICENESS


def _requests() -> Iterator[tuple[str, Json | File]]:
    for framework in FRAMEWORKS:
        for learner in ({}, {"learner": {"method": "gla", "trials": 100, "runs": 1}}):
            yield "fit", {"data": tagalog(), "model": {"framework": framework, **learner}}
    # Enough candidates to need simulation, and the compiled loops for wide tableaux.
    cells = ([0, 0, 2], [0, 1, 1], [1, 0, 1], [1, 1, 0], [2, 0, 0], [0, 2, 0])
    rows = [{"output": str(row), "frequency": 1, "violations": row} for row in cells]
    data = {"constraints": ["A", "B", "C"], "tableaux": [{"input": "", "candidates": rows}]}
    for framework in FRAMEWORKS:
        yield "fit", {"data": data, "model": {"framework": framework}}
    for operation in OPERATIONS.values():
        yield operation.name, operation.example()


def _warm_up() -> None:
    if FORKS:
        # On Linux this lowers the thread alone, and not the forks to come.
        os.nice(int(os.environ[NICENESS]))
    for name, example in _requests():
        operation = OPERATIONS[name]
        call = Call(files=(example,)) if isinstance(example, File) else Call(codec.encode(example))
        # Not every framework takes every learner, and a fault is for a real request to report.
        with suppress(Exception):
            operation.respond(operation.load(call))


with ThreadPoolExecutor(1) as _thread:
    _thread.submit(_warm_up)
gc.collect()
gc.freeze()
