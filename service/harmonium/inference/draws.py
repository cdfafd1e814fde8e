"""Seeded draws from a grammar.

Each item has a stream of random numbers of its own, keyed by the seed and the item's content, and a
trial number is a place in that stream. So a draw does not depend on what else is in the request.
"""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from itertools import pairwise

import numpy as np

from harmonium.arrays import Floats, Ints
from harmonium.frameworks.grammar import Grammar
from harmonium.names import canonical
from harmonium.tableaux import Tableaux

# Up to this many trials are drawn one by one even if only their counts are wanted.
MOST_SINGLY = 100
# Where the grammar itself must be run, it is run for this many consecutive trials at once.
BLOCK = 32
# Enough to learn whether a grammar's probabilities are exact, at little cost if they are not.
ROUGH = 0.1


@dataclass(frozen=True)
class Trials:
    """Consecutive trials of every item."""

    seed: int
    first: int
    count: int
    listed: bool = False  # whether each trial's winner is wanted


@dataclass(frozen=True, eq=False)
class Draws:
    wins: Ints  # (C,)
    winners: Ints | None  # (T, trials), as positions within each tableau


def draw(grammar: Grammar, data: Tableaux, trials: Trials) -> Draws:
    """Evaluate every tableau on each of the trials."""
    p = _exact_probabilities(grammar, data)
    table = data.on(grammar.constraints)
    singly = trials.listed or trials.count <= MOST_SINGLY
    wins = np.zeros(len(p), dtype=np.intp)
    winners = np.empty((len(data), trials.count), dtype=np.intp) if trials.listed else None
    for tableau, (key, rows) in enumerate(_items(table, trials.seed)):
        stream, shares = partial(_STREAMS.start, key), p[rows]
        if np.isnan(shares[0]):
            sample = partial(grammar.sample, table.take(np.array([tableau]), rows))
            if not singly:
                wins[rows] = sample(np.zeros(1, dtype=np.intp), trials.count, stream(-trials.first))
                continue
            picks = _run_in_blocks(sample, stream, trials)
        elif singly:
            edges = shares.cumsum()
            picks = edges.searchsorted(stream(0, trials.first).random(trials.count) * edges[-1], "right")
        else:
            wins[rows] = stream(-trials.first).multinomial(trials.count, shares / shares.sum())
            continue
        wins[rows] = np.bincount(picks, minlength=len(rows))
        if winners is not None:
            winners[tableau] = rows[picks] - data.offsets[tableau]
    return Draws(wins, winners)


def drawing_seconds(grammar: Grammar, data: Tableaux, trials: Trials) -> float:
    """Roughly how long `draw` takes beyond predicting, with the writing out of its results."""
    listing = 2e-6 * trials.count * len(data) if trials.listed else 0.0
    # A grammar that must be run costs about as much for a million trials as `predict` does.
    return 2e-5 * len(data) + 2e-6 * len(data.outputs) + listing + 1e-6 * trials.count * grammar.seconds(data)


def _exact_probabilities(grammar: Grammar, data: Tableaux) -> Floats:
    """Each candidate's probability, or NaN throughout a tableau that the grammar can only simulate."""
    pool = grammar.pooled(data)
    problems = pool.problems
    together = grammar.predict(problems, 0, ROUGH)
    if together.method == "exact":
        return together.p[pool.rows]
    p = np.full(len(problems.outputs), np.nan)
    if len(problems) > 1:
        for problem, (start, end) in enumerate(pairwise(problems.offsets)):
            alone = grammar.predict(problems.take(np.array([problem])), 0, ROUGH)
            if alone.method == "exact":
                p[start:end] = alone.p
    return p[pool.rows]


def _items(table: Tableaux, seed: int) -> Iterator[tuple[bytes, Ints]]:
    """Each tableau's key, and its candidates in an order that depends on their content alone.

    A tableau that repeats an earlier one in every respect is told apart by how many came before.
    """
    by_name = sorted(range(len(table.constraints)), key=lambda k: canonical(table.constraints[k]))
    cells = (table.violations[:, by_name] + 0.0).tobytes()
    width = 8 * len(by_name)
    candidates = [
        (canonical(output), cells[row * width : (row + 1) * width])
        for row, output in enumerate(table.outputs)
    ]
    factors = sorted((canonical(name), labels) for name, labels in table.factors.items())
    earlier: dict[bytes, int] = {}
    for tableau, (start, end) in enumerate(pairwise(table.offsets.tolist())):
        rows = sorted(range(start, end), key=candidates.__getitem__)
        levels = [(name, canonical(level)) for name, at in factors if (level := at[tableau]) is not None]
        labels = (seed, canonical(table.inputs[tableau]), levels, [candidates[row][0] for row in rows])
        key = blake2b(ascii(labels).encode() + b"".join([candidates[row][1] for row in rows])).digest()
        earlier[key] = earlier.get(key, 0) + 1
        yield b"%b%d" % (key, earlier[key]), np.array(rows)


class _Streams(threading.local):
    """One generator a thread, restarted for each item: making a new one costs several times as much."""

    def __init__(self) -> None:
        self._bits = np.random.PCG64DXSM(0)
        self._generator = np.random.Generator(self._bits)

    def start(self, key: bytes, branch: int, skip: int = 0) -> np.random.Generator:
        """One of a key's independent streams, `skip` numbers in."""
        digest = blake2b(b"%b/%d" % (key, branch), digest_size=32).digest()
        self._bits.state = {
            "bit_generator": "PCG64DXSM",
            "state": {"state": int.from_bytes(digest[:16]), "inc": int.from_bytes(digest[16:]) | 1},
            "has_uint32": 0,
            "uinteger": 0,
        }
        self._bits.advance(skip)
        return self._generator


_STREAMS = _Streams()


def _run_in_blocks(
    sample: Callable[[Ints, int, np.random.Generator], Ints],
    stream: Callable[[int], np.random.Generator],
    trials: Trials,
) -> Ints:
    """The winner of each trial. Whole blocks are run, so a trial's draw is the same in any request."""
    blocks = range(trials.first // BLOCK, (trials.first + trials.count - 1) // BLOCK + 1)
    wins = [sample(np.zeros(BLOCK, dtype=np.intp), 1, stream(block)).reshape(BLOCK, -1) for block in blocks]
    picks: Ints = np.concatenate(wins).argmax(axis=1)
    return picks[trials.first % BLOCK :][: trials.count]
