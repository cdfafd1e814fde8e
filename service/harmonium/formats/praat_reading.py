"""Praat's text files: OTGrammar, PairDistribution, and a Collection of them.

Praat skips every label, so a file is a series of strings, each followed by some numbers.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from harmonium.arrays import Floats, codes, offsets_of
from harmonium.errors import Notice, Refusal
from harmonium.formats.hidden import joined_outputs, split_overt
from harmonium.formats.praat_grammars import NOISELESS, grammar_of
from harmonium.frameworks.grammar import Grammar
from harmonium.names import canonical, quoted, repeated
from harmonium.tableaux import LARGEST_NUMBER, MOST_CONSTRAINTS, Tableaux

SIGNATURE = re.compile(r'\s*(File type\s*=\s*)?"?oo(Text|Binary)File')

_TOKEN = re.compile(
    r'"(?P<string>(?:[^"]++|"")*+)"|![^\r\n]*|<(?P<word>\w+)>'
    r'|(?P<numbers>(?:[-+]?\.?\d\S*+\s*+)++)|(?P<open>")|\S+'
)
_CLASS = re.compile(r"(OTGrammar|OTMulti|PairDistribution|Distributions|Strings|Table|TableOfReal)( \d+)?")


@dataclass
class _Entry:
    text: str
    line: int
    numbers: list[float] = field(default_factory=list)
    word: str | None = None  # such as <HarmonicGrammar>

    def refusal(self, detail: str) -> Refusal:
        return Refusal(f"Line {self.line}: {detail}")


@dataclass(frozen=True, eq=False)
class Pairs:
    inputs: list[str]
    outputs: list[str]
    weights: Floats


@dataclass(eq=False)
class Objects:
    grammars: list[tuple[Tableaux, Grammar]] = field(default_factory=list)
    distributions: list[Pairs] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)


def read_praat(text: str) -> Objects:
    if "ooBinaryFile" in text[:40]:
        raise Refusal("This is one of Praat's binary files. In Praat, choose Save as text file.")
    entries = _entries(text)[1:]
    objects = Objects()
    for kind, head, rest in _objects(entries):
        if kind == "OTGrammar":
            objects.grammars.append(_grammar(head, rest, NOISELESS not in text, objects.notices))
        elif kind == "PairDistribution":
            objects.distributions.append(_pairs(head, rest))
        else:
            objects.notices.append(Notice("object_ignored", f"Praat's {quoted([kind])} object was left out."))
    if not objects.grammars and not objects.distributions:
        raise Refusal("This Praat file has no OTGrammar or PairDistribution.")
    return objects


def _entries(text: str) -> list[_Entry]:
    entries = [_Entry("", 1)]
    line, position = 1, 0
    ending = "\n" if "\n" in text else "\r"
    for token in _TOKEN.finditer(text):
        if token.lastgroup:
            line += text.count(ending, position, token.start())
            position = token.start()
        if token.lastgroup == "string":
            entries.append(_Entry(token["string"].replace('""', '"'), line))
        elif token.lastgroup == "numbers":
            entries[-1].numbers += [_number(word, line) for word in token["numbers"].split()]
        elif token.lastgroup == "word":
            entries[-1].word = token["word"]
        elif token.lastgroup == "open":
            raise Refusal(f"Line {line}: a quotation mark is never closed.")
    return entries[1:]


def _number(word: str, line: int) -> float:
    top, _, bottom = word.partition("/")
    try:
        value = float(top) / float(bottom or 1)
    except (ValueError, ZeroDivisionError):
        value = np.nan
    if not abs(value) <= LARGEST_NUMBER:
        raise Refusal(f"Line {line}: {quoted([word])} is not a number within ±1e12.")
    return value


def _objects(entries: list[_Entry]) -> Iterator[tuple[str, _Entry, list[_Entry]]]:
    """Each object's class, the entry that holds its first numbers, and the rest."""
    if not entries:
        return
    if entries[0].text != "Collection":
        yield entries[0].text.partition(" ")[0], entries[0], entries[1:]
        return
    starts = [
        at for at, entry in enumerate(entries[:-1]) if not entry.numbers and _CLASS.fullmatch(entry.text)
    ]
    for start, end in pairwise([*starts, len(entries)]):
        yield entries[start].text.partition(" ")[0], entries[start + 1], entries[start + 2 : end]


def _check_count(entry: _Entry, listed: int, what: str) -> None:
    if not entry.numbers:
        raise entry.refusal(f"the number of {what} should follow {quoted([entry.text])}.")
    if entry.numbers[-1] != listed:
        raise entry.refusal(
            f"the file declares {entry.numbers[-1]:g} {what} and lists {listed}. Correct the number."
        )


def _grammar(
    head: _Entry, entries: list[_Entry], noisy: bool, notices: list[Notice]
) -> tuple[Tableaux, Grammar]:
    # A constraint has a ranking, a disharmony and, in newer files, a plasticity. The last one is followed
    # by the number of fixed rankings, a pair for each, and the number of tableaux.
    size = next((at + 1 for at, entry in enumerate(entries) if len(entry.numbers) not in (2, 3)), 0)
    if not size or len(entries[size - 1].numbers) < 4:
        raise (entries[size - 1] if size else head).refusal(
            "each constraint needs a ranking and a disharmony, and the last is followed by the numbers of "
            "fixed rankings and of tableaux."
        )
    _check_count(head, size, "constraints")
    if size > MOST_CONSTRAINTS:
        raise head.refusal(f"there are {size:,} constraints. Use at most {MOST_CONSTRAINTS:,}.")
    names = tuple(" ".join(entry.text.split()) for entry in entries[:size])
    if (name := repeated(names)) is not None:
        raise head.refusal(f"two constraints are called {quoted([name])}. Give each its own name.")
    if len(entries[size - 1].numbers) > 5:
        message = "The fixed rankings were left out: they restrain Praat's learner, and change no prediction."
        notices.append(Notice("fixed_rankings_ignored", message))
    data = _tableaux(names, entries[size:])
    _check_count(entries[size - 1], len(data), "tableaux")
    rankings = np.array([entry.numbers[0] for entry in entries[:size]])
    return split_overt(data), grammar_of(head.word or "OptimalityTheory", names, rankings, noisy=noisy)


def _tableaux(names: tuple[str, ...], entries: list[_Entry]) -> Tableaux:
    inputs: list[_Entry] = []
    candidates: list[_Entry] = []
    at = 0
    while at < len(entries):
        head = entries[at]
        if len(head.numbers) != 1 or head.numbers[0] < 1 or head.numbers[0] % 1:
            after = (
                f"{quoted([inputs[-1].text])} lists more candidates than it declares, or " if inputs else ""
            )
            raise head.refusal(f"{after}{quoted([head.text])} lacks its number of candidates.")
        members = entries[at + 1 : at + 1 + int(head.numbers[0])]
        for listed, entry in enumerate(members):
            if len(entry.numbers) == 1 != len(names):
                _check_count(head, listed, f"candidates for {quoted([head.text])}")
            if len(entry.numbers) != len(names):
                raise entry.refusal(
                    f"{quoted([entry.text])} has {len(entry.numbers)} violations, not {len(names)}."
                )
        _check_count(head, len(members), f"candidates for {quoted([head.text])}")
        inputs.append(head)
        candidates += members
        at += 1 + len(members)
    if not inputs:
        raise Refusal("The OTGrammar has no tableaux.")
    return Tableaux(
        constraints=names,
        inputs=[entry.text for entry in inputs],
        outputs=[entry.text for entry in candidates],
        offsets=offsets_of(np.array([entry.numbers[0] for entry in inputs], dtype=np.intp)),
        violations=np.array([entry.numbers for entry in candidates]),
        frequencies=np.zeros(len(candidates)),
    )


def _pairs(head: _Entry, entries: list[_Entry]) -> Pairs:
    for at, entry in enumerate(entries):
        if len(entry.numbers) != at % 2 or min(entry.numbers, default=0) < 0:
            raise entry.refusal("each pair is an input and an output in quotes, then a weight of 0 or more.")
    inputs, outputs = entries[::2], entries[1::2]
    if not outputs or len(inputs) > len(outputs):
        raise head.refusal("the PairDistribution is empty, or its last pair is incomplete.")
    _check_count(head, len(outputs), "pairs")
    weights = np.array([entry.numbers[0] for entry in outputs])
    return Pairs([entry.text for entry in inputs], [entry.text for entry in outputs], weights)


def with_pairs(data: Tableaux, pairs: Pairs) -> Tableaux:
    """The tableaux with the pairs as frequencies. A pair's output may be an overt form."""
    rows: dict[tuple[str, str], int] = {}
    for labels in (joined_outputs(data), data.outputs, data.overt or ()):
        for row, (owner, label) in enumerate(zip(data.owners.tolist(), labels, strict=False)):
            if label is not None:
                rows.setdefault((canonical(data.inputs[owner]), canonical(label)), row)
    frequencies, missing = np.zeros(len(data.outputs)), []
    for label, output, weight in zip(pairs.inputs, pairs.outputs, pairs.weights.tolist(), strict=True):
        if (key := (canonical(label), canonical(output))) in rows:
            frequencies[rows[key]] += weight
        elif weight:
            missing.append(f"{label} → {output}")
    if missing:
        raise Refusal(f"These pairs match no candidate in the tableaux: {quoted(missing)}. Spell them alike.")
    return replace(data, frequencies=frequencies)


def bare_tableaux(pairs: Pairs) -> Tableaux:
    """What a PairDistribution says by itself: candidates and frequencies, on no constraints."""
    distinct = list(dict.fromkeys(zip(pairs.inputs, pairs.outputs, strict=True)))
    owners = codes(canonical(label) for label, _ in distinct)
    ordered = [distinct[row] for row in owners.argsort(kind="stable").tolist()]
    offsets = offsets_of(np.bincount(owners))
    inputs = [ordered[start][0] for start in offsets[:-1].tolist()]
    empty = np.zeros((len(ordered), 0))
    return with_pairs(
        Tableaux((), inputs, [output for _, output in ordered], offsets, empty, empty.sum(1)), pairs
    )
