"""The `harmonium` command with three more operations, whose time and fate a test controls."""

import os
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import marshmallow

from harmonium.api.common import AnswerSchema
from harmonium.api.fields import Schema
from harmonium.api.operation import File, Operation
from harmonium.api.operations import OPERATIONS
from harmonium.cli import main
from harmonium.errors import Refusal, within


class OrdersSchema(Schema):
    class Meta:
        unknown = marshmallow.INCLUDE


class Counted:
    """Leaves a mark each time that it arrives in a process."""

    def __init__(self, path):
        self.path = path

    def __setstate__(self, state):
        with open(state["path"], "a") as marks:
            marks.write("x")


def obey(orders, runner, cargo=None):
    if "mark" in orders:
        draft = Path(orders["mark"] + ".draft")
        draft.write_text(str(os.getpid()))
        draft.rename(orders["mark"])
    while "until" in orders and not os.path.exists(orders["until"]):
        time.sleep(0.01)
    busy_until = time.thread_time() + orders.get("spin", 0)
    while time.thread_time() < busy_until:
        pass
    if "refuse" in orders:
        raise Refusal(orders["refuse"], "refuse")
    if "crash" in orders:
        raise KeyError(orders["crash"])
    if "file" in orders:
        return File(b"text", "text/plain", orders["file"])
    answer = {"pid": os.getpid(), "echo": orders.get("echo"), "held": len(bytes(orders.get("allocate", 0)))}
    if "items" in orders:
        cargo = Counted(orders["cargo"]) if "cargo" in orders else None
        with within("items"):
            answer["items"] = runner.map(partial(obey, runner=runner, cargo=cargo), orders["items"], "items")
    return answer


def describe(request, runner):
    files = [[file.name, file.content.decode()] for file in request.pop("files")]
    return {"files": files, "options": request}


LONG = Operation(
    name="long",
    summary="",
    description="",
    request=OrdersSchema,
    answer=AnswerSchema,
    run=obey,
    seconds=lambda orders: orders.get("estimate", 0),
    example=dict,
)
OPERATIONS["long"] = LONG
OPERATIONS["trial"] = replace(LONG, name="trial", per_trial=True)
OPERATIONS["upload"] = replace(LONG, name="upload", upload=True, run=describe)

if __name__ == "__main__":
    raise SystemExit(main())
