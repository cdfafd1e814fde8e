"""Running import and then fit or compare in this process, for the command line."""

import argparse
import re
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from tqdm import tqdm

from harmonium.api import codec
from harmonium.api.fields import Json, instance
from harmonium.api.frameworks import FRAMEWORKS
from harmonium.api.operation import Call, File
from harmonium.api.operations import OPERATIONS
from harmonium.api.problems import Problem
from harmonium.commands import DEFAULT_RIVALS, IMPORT_OPTIONS
from harmonium.formats.writing import numbered_apart
from harmonium.running import Runner

_REFUSED, _UNSETTLED, _INTERRUPTED = 1, 3, 130
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class _Bars(Runner):
    """A bar for each stage that lasts, on a terminal."""

    def __init__(self) -> None:
        self.bars: dict[str, tqdm[Any]] = {}

    def report(self, stage: str, done: int, total: int) -> None:
        if stage not in self.bars:
            self.bars[stage] = tqdm(desc=stage, total=total, delay=0.5, leave=False, disable=None)
        self.bars[stage].update(done - self.bars[stage].n)
        if done >= total:
            self.bars.pop(stage).close()

    def close(self) -> None:
        for bar in self.bars.values():
            bar.close()


def run(args: argparse.Namespace) -> int:
    try:
        return _answer(args)
    except Problem as problem:
        for error in problem.document()["errors"]:
            _say("error", ": ".join(filter(None, error.values())))
        return _REFUSED
    except KeyboardInterrupt:
        return _INTERRUPTED


def _answer(args: argparse.Namespace) -> int:
    operation = OPERATIONS[args.operation]
    options = {name: value for name in IMPORT_OPTIONS if (value := getattr(args, name)) is not None}
    imported = _import(args.files, options)
    given = {"data": imported["data"], "seed": args.seed, "lapse": args.lapse}
    given |= _REQUESTS[args.operation](args, imported.get("prior"), options)
    body = codec.encode({name: value for name, value in given.items() if value is not None} | args.request)
    request = operation.load(Call(body))
    operation.estimate(request)  # refuses what is too large to hold
    with closing(_Bars()) as bars:
        reply = operation.respond(request, bars)
    answer = codec.decode(reply.content)
    if args.json:
        printed = reply.content + b"\n"
    elif args.csv and operation.csv:
        printed = operation.csv(answer)
        _warn(answer)
    else:
        printed = _as_text(answer["summary"].rstrip("\n") + "\n").encode()
    sys.stdout.buffer.write(printed)
    results = answer.get("models", [answer])
    return _UNSETTLED if any(one.get("error") or one["converged"] is False for one in results) else 0


def _import(paths: Sequence[str], options: dict[str, str]) -> Json:
    try:
        files = tuple(
            File(Path(path).read_bytes(), "", path.encode(errors="replace").decode()) for path in paths
        )
    except OSError as error:
        raise Problem.plain(400, f"Cannot read {error.filename!r}: {error.strerror}.") from None
    operation = OPERATIONS["import"]
    reply = operation.respond(operation.load(Call(files=files, options=options)))
    answer: Json = codec.decode(reply.content, ("data",))
    _warn(answer)
    if "data" not in answer:
        raise Problem.plain(422, "There is a prior, but no tableaux. Name their file too.")
    return answer


def _fit(args: argparse.Namespace, prior: Json | None, options: dict[str, str]) -> Json:
    return {
        "model": _with_prior([args.model], prior)[0],
        "intervals": args.intervals and {"method": args.intervals},
        "predictions": args.json or args.csv,
    }


def _compare(args: argparse.Namespace, prior: Json | None, options: dict[str, str]) -> Json:
    models = _with_prior(args.model or [{"framework": name} for name in DEFAULT_RIVALS], prior)
    names = numbered_apart(str(model.pop("name", model.get("framework"))) for model in models)
    for_logs = ("item", "response", "responses", "factors") if "item" in options else ()
    shared = {name: value for name, value in options.items() if name not in ("format", *for_logs)}
    return {
        "models": [{"name": name, "model": model} for name, model in zip(names, models, strict=True)],
        "folds": args.folds,
        "test_data": args.test and _import([args.test], shared)["data"],
    }


_REQUESTS = {"fit": _fit, "compare": _compare}


def _with_prior(models: list[Json], prior: Json | None) -> list[Json]:
    """A prior file speaks of weights, so it goes to the models with weights and no prior of their own."""
    weighted = [
        name
        for name, entry in FRAMEWORKS.items()
        if "weights" in instance(entry.grammar).fields and "prior" in instance(entry.model).fields
    ]
    if prior and not any(model.get("framework") in weighted for model in models):
        raise Problem.plain(422, f"A prior file needs a model with weights: {' or '.join(weighted)}.")
    return [
        {"prior": prior} | model if prior and model.get("framework") in weighted else model
        for model in models
    ]


def _warn(answer: Json) -> None:
    for warning in answer["warnings"]:
        _say("warning", warning["message"])


def _say(kind: str, message: str) -> None:
    print(f"harmonium: {kind}: {_as_text(message)}", file=sys.stderr)


def _as_text(text: str) -> str:
    """A label in a file must not drive the terminal."""
    return _CONTROL.sub("\ufffd", text)
