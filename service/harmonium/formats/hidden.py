"""Candidates written `[overt] \\-> analysis`, as Praat's grammars of hidden structure have them."""

import re
from dataclasses import replace

from harmonium.tableaux import Tableaux

_ARROW = re.compile(r"\]\s*(?:\\->|→)\s*")


def split_overt(data: Tableaux) -> Tableaux:
    """The tableaux with each such label as an overt form and an output."""
    if data.overt is not None or not any(output.startswith("[") for output in data.outputs):
        return data
    parts = [_ARROW.split(label, 1) if label.startswith("[") else [label] for label in data.outputs]
    overt = [f"{pair[0]}]" if len(pair) == 2 else None for pair in parts]
    return replace(data, outputs=[pair[-1] for pair in parts], overt=overt) if any(overt) else data


def joined_outputs(data: Tableaux) -> list[str]:
    """The labels that `split_overt` reads back."""
    return [
        output if form is None else f"{bracketed(form)} \\-> {output}"
        for output, form in zip(data.outputs, data.overt or [None] * len(data.outputs), strict=True)
    ]


def bracketed(form: str) -> str:
    return form if form.startswith("[") and form.endswith("]") else f"[{form}]"
