"""The arguments of `harmonium fit` and `harmonium compare`. Nothing heavy loads until one runs."""

import argparse
import json
from typing import Any

# Import's options, each with its help.
IMPORT_OPTIONS = {
    "format": "otsoft, csv, hgr, xlsx, xls, praat or json; by default told from the content",
    "sheet": "a workbook's sheet, by name or number",
    "encoding": "such as mac-roman",
    "decimal": "point or comma",
    "input": "the column of inputs, by name or letter",
    "output": "the column of candidates",
    "frequency": "the column of frequencies",
    "tableau": "a column that tells apart tableaux with the same input",
    "outcome": "the column of outcomes",
    "overt": "the column of overt forms",
    "weight": "the column of tableau weights",
    "constraints": "the only columns that are constraints, separated by commas",
    "factors": "columns that label tableaux or trials",
    "ignore": "columns to leave out",
    "violation_sign": "positive or negative",
    "weighting": "tokens or tableaux",
    "prior_format": "maxent_ot (the file has sigma) or maxent_grammar_tool (its square)",
    "item": "the trial logs' column of inputs",
    "response": "the trial logs' column of responses",
    "responses": "what keys stand for, such as f=substituted,j=unsubstituted",
}
DEFAULT_RIVALS = ("maxent", "noisy_hg", "stochastic_ot")

_MODEL = """a framework's name, or a model in JSON such as '{"framework": "noisy_hg", "noise": {"sd": 1}}'"""
_EXIT = "Exit status: 0 done; 1 refused; 2 bad arguments; 3 done, but a model failed or did not converge."


def add_commands(subparsers: Any) -> None:
    fit = _command(subparsers, "fit", "fit a grammar to a file of tableaux")
    fit.add_argument("-m", "--model", type=_model, default="maxent", help=f"{_MODEL}; maxent by default")
    fit.add_argument("--intervals", metavar="METHOD", help="wald, profile or bootstrap")

    compare = _command(
        subparsers, "compare", "fit several frameworks to a file of tableaux, and compare them"
    )
    compare.add_argument(
        "-m",
        "--model",
        type=_model,
        action="append",
        help=f"{_MODEL}, with any `name`; once for each rival; by default {', '.join(DEFAULT_RIVALS)}",
    )
    compare.add_argument("--folds", type=int, metavar="N", help="cross-validate")
    compare.add_argument("--test", metavar="FILE", help="other tableaux, scored but not fitted")


def _command(subparsers: Any, name: str, summary: str) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = subparsers.add_parser(
        name, help=summary, description=f"{summary.capitalize()}.", epilog=_EXIT,
        usage="%(prog)s FILE [FILE ...] [options]",
    )  # fmt: skip
    parser.set_defaults(run=_run, operation=name)
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="tableaux, then any PairDistribution, prior or trial logs"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="for restarts, folds and simulation")
    parser.add_argument("--lapse", type=float, metavar="P", help="the chance of a random response")
    parser.add_argument("--request", type=_object, default={}, metavar="JSON", help="further request fields")
    shape = parser.add_mutually_exclusive_group()
    shape.add_argument("--json", action="store_true", help="print the whole answer as JSON")
    shape.add_argument("--csv", action="store_true", help="print the predictions or the comparison as CSV")
    reading = parser.add_argument_group("reading the files")
    for option, meaning in IMPORT_OPTIONS.items():
        # Not `--output`, which everyone would take for a file to write.
        flag = f"{option}_column" if option in ("input", "output") else option
        reading.add_argument(f"--{flag.replace('_', '-')}", dest=option, metavar="TEXT", help=meaning)
    parser.allow_abbrev = False
    return parser


def _object(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"this is not JSON: {error}") from None
    if not isinstance(value, dict):
        raise argparse.ArgumentTypeError("give a JSON object, in braces")
    return value


def _model(text: str) -> dict[str, Any]:
    return _object(text) if text.lstrip().startswith("{") else {"framework": text}


def _run(args: argparse.Namespace) -> int:
    from harmonium.shell import run

    return run(args)
