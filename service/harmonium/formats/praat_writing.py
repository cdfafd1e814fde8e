"""Tableaux and grammars as Praat's text files."""

from itertools import pairwise

import numpy as np

from harmonium.arrays import first_of_each, offsets_of
from harmonium.errors import Refusal, within
from harmonium.formats.hidden import bracketed, joined_outputs
from harmonium.formats.praat_grammars import NOISE, NOISELESS, Strategy, strategy_of
from harmonium.formats.tables import text_of
from harmonium.formats.writing import numbered_apart, refuse_cells
from harmonium.frameworks.grammar import Grammar
from harmonium.tableaux import Tableaux

_MOST_MARKS = 32_767


def write_grammar(data: Tableaux, grammar: Grammar | None) -> str:
    return _file("OTGrammar 2", _grammar_lines(data, grammar))


def write_distribution(data: Tableaux) -> str:
    return _file("PairDistribution", _pair_lines(data))


def write_collection(data: Tableaux, grammar: Grammar | None) -> str:
    """The OTGrammar and, if anything is observed, the PairDistribution."""
    items = [("OTGrammar 2", "grammar", _grammar_lines(data, grammar))]
    if data.counts.any():
        items.append(("PairDistribution", "frequencies", _pair_lines(data)))
    lines = [f"size = {len(items)}"]
    for kind, name, body in items:
        lines += ["", f'class = "{kind}"', f'name = "{name}"', *body]
    return _file("Collection", lines)


def _file(kind: str, lines: list[str]) -> str:
    return "\n".join(['File type = "ooTextFile"', f'Object class = "{kind}"', "", *lines, ""])


def _string(label: str) -> str:
    if "\0" in label:
        raise Refusal("Praat cannot hold a label with a null character. Remove it.", "data")
    return '"' + label.replace('"', '""') + '"'


def _labelled(data: Tableaux) -> list[tuple[str, range, list[str]]]:
    """Each tableau's input, rows and outputs. Praat finds them by name, so no two may be alike."""
    outputs = joined_outputs(data)
    ends = pairwise(data.offsets.tolist())
    return [
        (_string(label), range(start, end), [_string(name) for name in numbered_apart(outputs[start:end])])
        for label, (start, end) in zip(numbered_apart(data.inputs), ends, strict=True)
    ]


def _grammar_lines(data: Tableaux, grammar: Grammar | None) -> list[str]:
    strategy = Strategy("OptimalityTheory", np.full(len(data.constraints), 100.0))
    if grammar is not None:
        with within("grammar"):
            strategy = strategy_of(grammar)
            grammar.check(data)
        data = data.on(grammar.constraints)
    if not data.constraints:
        raise Refusal("An OTGrammar needs at least one constraint.", "data")
    marks = data.violations
    rule = f"Praat holds whole numbers of violations up to {_MOST_MARKS:,}"
    refuse_cells(data, (marks != marks.round()) | (np.abs(marks) > _MOST_MARKS), rule)
    lines = [
        f"! Evaluate with noise {NOISE:g}." if strategy.noisy else NOISELESS,
        f"decisionStrategy = <{strategy.name}>",
        "leak = 0",
        f"{len(data.constraints)} constraints",
    ]
    for number, (name, value) in enumerate(zip(data.constraints, strategy.rankings.tolist(), strict=True), 1):
        lines.append(f"constraint [{number}]: {_string(name)} {text_of(value)} {text_of(value)} 1")
    lines += ["", "0 fixed rankings", "", f"{len(data)} tableaus"]
    cells = [" ".join(map(str, row)) for row in marks.astype(np.int64).tolist()]
    for number, (label, rows, outputs) in enumerate(_labelled(data), 1):
        lines.append(f"input [{number}]: {label} {len(rows)}")
        lines += [f"   candidate [{at + 1}]: {outputs[at]} {cells[row]}" for at, row in enumerate(rows)]
    return lines


def _pair_lines(data: Tableaux) -> list[str]:
    """With hidden structure, a pair's output is the overt form, as Praat's partial outputs are."""
    if data.overt is not None:
        data = _as_forms(data)
    counts = data.counts.tolist()
    pairs = [
        f"{label} {output} {text_of(counts[row])}"
        for label, rows, outputs in _labelled(data)
        for row, output in zip(rows, outputs, strict=True)
    ]
    return [f"{len(pairs)} pairs", *pairs]


def _as_forms(data: Tableaux) -> Tableaux:
    first = first_of_each(data.forms).tolist()
    overt = data.overt or ()
    return Tableaux(
        constraints=(),
        inputs=data.inputs,
        outputs=[data.outputs[row] if (form := overt[row]) is None else bracketed(form) for row in first],
        offsets=offsets_of(np.bincount(data.form_owners)),
        violations=np.zeros((len(first), 0)),
        frequencies=data.by_form(data.counts),
    )
