"""The ways in which a candidate can win under strict domination, as a graph.

A state is the set of rivals still to be beaten, and its active constraints are those that tell the
candidate from any of them. The highest active constraint acts next. If it prefers some rival, the
candidate has lost; otherwise it leads along an edge to a smaller set. A framework gets exact
probabilities by saying how likely each active constraint is to be the highest.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from harmonium.arrays import Bools, Ints, first_of_each, offsets_of, row_codes
from harmonium.tableaux import Tableaux

# Past this many edges, simulating a tableau is far quicker.
TABLEAU_BUDGET = 20_000
# In all, of edges × constraints: 200 MB.
TOTAL_BUDGET = 200_000_000
# Comparing every rival with every other is quadratic.
MOST_RIVALS = 200
# Edges in one graph, which keeps a sweep's arrays in the processor's cache.
GRAPH_SIZE = 1500

# For each rival, the constraints that prefer the candidate and those that prefer the rival, as bits.
Conditions = tuple[tuple[int, int], ...]


class Layer(NamedTuple):
    """Consecutive states, whose edges lead only to earlier layers."""

    states: slice
    edges: slice
    starts: Ints  # each state's first edge, counted from the layer's


@dataclass(frozen=True, eq=False)
class Graph:
    """State 0 is the win. The last layer holds the roots, and no other state lies below two roots."""

    active: Bools  # (states, K)
    roots: Ints  # (states,): the root above each state, counted within the last layer
    parents: Ints  # (edges,), ascending; every state but the win has an edge
    children: Ints  # (edges,)
    acting: Bools  # (edges, K): the constraints that lead along each edge
    layers: tuple[Layer, ...]


@dataclass(frozen=True, eq=False)
class Eliminations:
    graphs: tuple[Graph, ...]
    rows: Ints  # the wanted candidates of the tableaux within budget
    # For each of those, its place in [certain loss, certain win, the graphs' roots in order].
    outcomes: Ints
    over_budget: Ints  # tableaux


class _State(NamedTuple):
    height: int
    active: int
    edges: list[tuple[int, int]]  # the child's set of rivals, and the acting constraints


# States by their set of rivals, children first, and so the root last.
_Paths = dict[int, _State]
LOSS, WIN = 0, 1


class _OverBudget(Exception):
    pass


def eliminations(problems: Tableaux, wanted: Bools) -> Eliminations:
    """The graphs of the wanted candidates. No two candidates of a tableau may be identical."""
    sizes = problems.sizes[problems.owners]
    alone, paired = np.flatnonzero(wanted & (sizes == 1)), np.flatnonzero(wanted & (sizes == 2))
    graphs, pair_outcomes = _pairs(problems, paired)
    rows, outcomes = [*alone.tolist(), *paired.tolist()], [WIN] * len(alone) + pair_outcomes.tolist()
    first_root = 2 + sum(len(graph.parents) for graph in graphs)

    width = len(problems.constraints)
    known: dict[Conditions, int] = {}
    roots: list[_Paths] = []
    over_budget, room = [], TOTAL_BUDGET // max(width, 50)
    for tableau in dict.fromkeys(problems.owners[wanted & (sizes > 2)].tolist()):
        start, end = problems.offsets[tableau : tableau + 2].tolist()
        targets = np.flatnonzero(wanted[start:end])
        try:
            conditions = list(_conditions(problems, start, end, targets))
            found, spent = _explore_all([c for c in conditions if c not in known], min(room, TABLEAU_BUDGET))
        except _OverBudget:
            over_budget.append(tableau)
            continue
        room -= spent
        for key, paths in found.items():
            known[key] = first_root + len(roots) if paths else LOSS if key else WIN
            roots += [paths] if paths else []
        rows += (start + targets).tolist()
        outcomes += [known[key] for key in conditions]
    graphs += [_graph(group, width) for group in _groups(roots)]
    return Eliminations(tuple(graphs), *(np.array(v, dtype=np.intp) for v in (rows, outcomes, over_budget)))


def _pairs(problems: Tableaux, rows: Ints) -> tuple[list[Graph], Ints]:
    """Against a single rival there is one state and one edge, so all are built at once."""
    rivals = 2 * problems.offsets[problems.owners[rows]] + 1 - rows
    signs = np.sign(problems.violations[rivals] - problems.violations[rows]).astype(np.int8)
    can_win, can_lose = (signs > 0).any(axis=1), (signs < 0).any(axis=1)
    outcomes = np.where(can_win, WIN, LOSS)
    signs = signs[can_win & can_lose]
    if not len(signs):
        return [], outcomes
    kinds = row_codes(signs)
    outcomes[can_win & can_lose] = 2 + kinds
    signs = signs[first_of_each(kinds)]
    graphs = []
    for start in range(0, len(signs), GRAPH_SIZE):
        some = signs[start : start + GRAPH_SIZE]
        each = np.arange(len(some))
        active = np.concatenate((np.zeros_like(some[:1]), some)) != 0
        layer = Layer(slice(1, None), slice(None), each)
        graphs.append(Graph(active, np.append(0, each), each + 1, each * 0, some > 0, (layer,)))
    return graphs, outcomes


def _conditions(problems: Tableaux, start: int, end: int, targets: Ints) -> Iterator[Conditions]:
    """What each target needs in order to win, without the conditions that others entail."""
    cells = problems.violations[start:end]
    if len(cells) * len(targets) > MOST_RIVALS**2:
        raise _OverBudget
    for target in cells[targets]:
        rivals = set(zip(as_bits(cells > target), as_bits(cells < target), strict=True))
        needed: list[tuple[int, int]] = []
        # The hardest to beat come first, so a condition comes after any that entails it.
        for wins, losses in sorted(rivals, key=lambda pair: pair[0].bit_count() - pair[1].bit_count()):
            if losses and not any(w & wins == w and losses & lost == losses for w, lost in needed):
                needed.append((wins, losses))
                if len(needed) > MOST_RIVALS:
                    raise _OverBudget
        yield tuple(sorted(needed))


def _explore_all(keys: Sequence[Conditions], budget: int) -> tuple[dict[Conditions, _Paths], int]:
    found, spent = {}, 0
    for key in dict.fromkeys(keys):
        found[key] = paths = _explore(key, budget - spent)
        spent += sum(len(state.edges) for state in paths.values())
    return found, spent


def _explore(conditions: Conditions, budget: int) -> _Paths:
    """Every state on the way to a win; none if the candidate always wins, or never does."""
    # Constraints that treat all rivals alike act together.
    alike: dict[tuple[int, int], int] = {}
    remaining = 0
    for wins, losses in conditions:
        remaining |= wins | losses
    while remaining:
        bit = remaining & -remaining
        remaining ^= bit
        beaten = sum(1 << rival for rival, (wins, _) in enumerate(conditions) if wins & bit)
        favoured = sum(1 << rival for rival, (_, losses) in enumerate(conditions) if losses & bit)
        alike[beaten, favoured] = alike.get((beaten, favoured), 0) | bit
    paths: _Paths = {}

    def visit(rivals: int, columns: list[tuple[int, int, int]]) -> bool:
        """Whether the candidate can win from here. If it can from the root, it can from every state."""
        nonlocal budget
        columns = [column for column in columns if (column[0] | column[1]) & rivals]
        active, height = 0, 0
        edges: dict[int, int] = {}
        for beaten, favoured, bits in columns:
            active |= bits
            if not favoured & rivals:
                edges[rivals & ~beaten] = edges.get(rivals & ~beaten, 0) | bits
        if (budget := budget - len(edges)) < 0:
            raise _OverBudget
        for child in filter(None, edges):
            if child not in paths and not visit(child, columns):
                return False
            height = max(height, paths[child].height)
        paths[rivals] = _State(height + 1, active, list(edges.items()))
        return bool(edges)

    return paths if visit((1 << len(conditions)) - 1, [(*key, bits) for key, bits in alike.items()]) else {}


def _groups(roots: Sequence[_Paths]) -> Iterator[list[_Paths]]:
    group: list[_Paths] = []
    size = 0
    for paths in roots:
        group.append(paths)
        size += sum(len(state.edges) for state in paths.values())
        if size >= GRAPH_SIZE or paths is roots[-1]:
            yield group
            group, size = [], 0


def _graph(roots: Sequence[_Paths], width: int) -> Graph:
    top = MOST_RIVALS + 1
    states = sorted(
        (top if rivals == max_rivals else state.height, root, rivals, state)
        for root, paths in enumerate(roots)
        for max_rivals in [max(paths)]
        for rivals, state in paths.items()
    )
    number = {(root, rivals): index for index, (_, root, rivals, _) in enumerate(states, 1)}
    degrees = np.array([len(state.edges) for *_, state in states])
    first_edges = offsets_of(degrees)
    ends = offsets_of(np.unique([height for height, *_ in states], return_counts=True)[1]).tolist()
    return Graph(
        active=_as_masks([0, *(state.active for *_, state in states)], width),
        roots=np.array([0, *(root for _, root, _, _ in states)]),
        parents=np.arange(1, len(states) + 1).repeat(degrees),
        children=np.array([number.get((r, child), 0) for _, r, _, s in states for child, _ in s.edges]),
        acting=_as_masks([bits for *_, state in states for _, bits in state.edges], width),
        layers=tuple(
            Layer(
                slice(a + 1, b + 1), slice(first_edges[a], first_edges[b]), first_edges[a:b] - first_edges[a]
            )
            for a, b in pairwise(ends)
        ),
    )


def as_bits(masks: Bools) -> list[int]:
    packed = np.packbits(masks, axis=1, bitorder="little")
    return [int.from_bytes(row, "little") for row in packed.view(f"V{packed.shape[1]}").ravel().tolist()]


def _as_masks(bits: Sequence[int], width: int) -> Bools:
    size = (width + 7) // 8
    packed = np.frombuffer(b"".join([number.to_bytes(size, "little") for number in bits]), dtype=np.uint8)
    return np.unpackbits(packed.reshape(-1, size), axis=1, count=width, bitorder="little").astype(np.bool_)
