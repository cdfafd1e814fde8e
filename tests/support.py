"""Calling operations without a server, and making data to call them with."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from harmonium.api.operation import JSON, Call, File
from harmonium.api.operations import OPERATIONS
from harmonium.api.problems import Problem
from tests.conformance import check_answer

ROOT = Path(__file__).parent.parent
REAL_DATA = ROOT.parent / "shared" / "data"


def call(name, /, **request):
    """An operation's answer, from bytes to bytes as over HTTP and checked against the spec; or a `File`."""
    operation = OPERATIONS[name]
    loaded = operation.load(Call(json.dumps(request).encode()))
    assert operation.estimate(loaded) >= 0
    reply = operation.respond(loaded)
    if reply.media_type != JSON:
        return reply
    answer = json.loads(reply.content)
    check_answer(name, answer)
    return answer


def refusal(name, /, **request):
    """The first error, as {pointer, detail}, of a request that must be refused."""
    with pytest.raises(Problem) as caught:
        call(name, **request)
    assert caught.value.status == 422
    return caught.value.document()["errors"][0]


def real_path(name):
    if not REAL_DATA.is_dir():
        pytest.skip("other people's data are not distributed with the project")
    return REAL_DATA / name


@cache
def real_data(name):
    """A file of published tableaux as `data`. Do not change the result: it is shared."""
    operation = OPERATIONS["import"]
    request = operation.load(Call(files=(File(real_path(name).read_bytes(), "", name),)))
    return json.loads(operation.respond(request).content)["data"]


def make_data(*tableaux, frequencies=None):
    """`data` from violation matrices, on constraints C0, C1, ..."""
    return {
        "constraints": [f"C{k}" for k in range(len(tableaux[0][0]))],
        "tableaux": [
            {
                "input": f"in{t}",
                "candidates": [
                    {"output": f"out{c}", "violations": np.asarray(row).tolist()}
                    | ({} if frequencies is None else {"frequency": float(frequencies[t][c])})
                    for c, row in enumerate(rows)
                ],
            }
            for t, rows in enumerate(tableaux)
        ],
    }


def random_tableaux(rng, n_tableaux, n_candidates, n_constraints, density=0.5):
    """Violation matrices with 0 to 2 violations in a cell."""
    shape = (n_tableaux, n_candidates, n_constraints)
    return rng.integers(1, 3, shape) * (rng.random(shape) < density)


def by_name(values):
    return {f"C{k}": float(value) for k, value in enumerate(values)}


def column(answer, name="probability"):
    """One member of every predicted candidate."""
    return np.array([row[name] for tableau in answer["predictions"] for row in tableau["candidates"]])


def warning_codes(answer):
    return {warning["code"] for warning in answer["warnings"]}
