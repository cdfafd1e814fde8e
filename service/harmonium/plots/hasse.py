"""Hasse diagrams: each constraint above those that it dominates."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, sqrt

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, PathPatch
from matplotlib.path import Path

from harmonium.arrays import Bools, Floats, first_of_each, row_codes
from harmonium.errors import Refusal
from harmonium.names import quoted
from harmonium.plots.layout import lay_out
from harmonium.plots.sheet import GREY, INK, Sheet
from harmonium.plots.text import FONT_SIZE, LINE, extent, label

# Up to this many constraints, and as many lines, each constraint has a box of its own.
MOST_SEPARATE = 12
_PAD, _GAP, _DROP = 0.07, 0.14, 0.22  # inches: inside a box, between boxes, between layers


@dataclass(frozen=True)
class _Box:
    """Constraints set in columns. Without any, it is a bend in a line that passes its layer."""

    columns: Sequence[str] = ()
    width: float = 0.0
    height: float = 0.0

    @classmethod
    def of(cls, names: Sequence[str]) -> "_Box":
        labels = [label(name, 30, 2) for name in names]
        wide, _ = extent(labels)
        across = max(1, min(round(sqrt(len(labels) * LINE / (wide + _GAP))), int(6 / (wide + _GAP))))
        down = ceil(len(labels) / across)
        columns = ["\n".join(labels[start : start + down]) for start in range(0, len(labels), down)]
        return cls(columns, len(columns) * (wide + 2 * _PAD), extent(columns)[1] + 1.4 * _PAD)


def diagram(sheet: Sheet, names: Sequence[str], dominates: Bools, note: str = "") -> Figure:
    """`dominates[i, j]` says that i is above j; rankings that follow from others need not be given."""
    above = closure(names, dominates)
    ranked = np.asarray((above | above.T).any(axis=0))
    groups, covers = boxes(above[np.ix_(ranked, ranked)])
    members = [name for name, kept in zip(names, ranked, strict=True) if kept]
    nodes = [_Box.of([members[member] for member in group]) for group in groups]
    layout = lay_out([node.width for node in nodes], covers, _GAP)
    layers, routes, x = layout.layers, layout.routes, layout.x
    nodes += [_Box()] * (len(x) - len(nodes))
    if not ranked.all():
        loose = [name for name, kept in zip(names, ranked, strict=True) if not kept]
        nodes.append(_Box.of(["Unranked:", *loose]))
        layers.append([len(nodes) - 1])
        x = np.append(x, (x.min() + x.max()) / 2 if len(x) else 0)

    heights = np.array([max(nodes[node].height for node in layer) for layer in layers])
    half = np.array([node.width / 2 for node in nodes])
    left, right = (x - half).min(), (x + half).max()
    drop = min(_DROP + 0.03 * (right - left), 1)  # lines that run far across need height to be followed
    tops = np.cumsum(heights + drop) - heights - drop
    y, reach = np.zeros(len(nodes)), np.zeros(len(nodes))
    for layer, top, height in zip(layers, tops, heights, strict=True):
        y[layer], reach[layer] = top + height / 2, height / 2

    width = max(right - left + 2 * _PAD, 3 if note or sheet.title else 1)
    caption = label(note, int(width * 15), 6)
    bottom = tops[-1] + heights[-1] + _PAD
    height = bottom + _PAD + (extent([caption])[1] + _PAD if note else 0)
    scale = min((sheet.width or np.inf) / width, (sheet.height or np.inf) / height, 1)
    if scale < 0.5:
        raise Refusal(
            f"The diagram needs {width:.1f} by {height:.1f} inches, and cannot be read at under half that.",
            "width" if sheet.width and sheet.width < width / 2 else "height",
        )
    figure = sheet.figure(width * scale + 0.1, height * scale + 0.1)
    axes = figure.add_subplot(aspect="equal")
    axes.set_axis_off()
    middle = (left + right) / 2
    axes.set(xlim=(middle - width / 2, middle + width / 2), ylim=(height - _PAD, -_PAD))
    for route in routes:
        _draw_route(axes, x[route], y[route], reach[route], scale)
    for place, node in enumerate(nodes):
        _draw_box(axes, node, x[place], y[place], scale, dashed=not ranked.all() and node is nodes[-1])
    axes.text(middle, bottom + _PAD, caption, ha="center", va="top", size=0.9 * FONT_SIZE * scale)
    return figure


def closure(names: Sequence[str], dominates: Bools) -> Bools:
    """Every ranking that follows from those given."""
    above = dominates.copy()
    for middle in range(len(above)):
        above |= above[:, [middle]] & above[[middle]]
    if cycle := [name for name, loops in zip(names, above.diagonal(), strict=True) if loops]:
        raise Refusal(f"The rankings of {quoted(cycle)} go round in a circle. Remove one of them.")
    return above


def boxes(above: Bools) -> tuple[list[list[int]], Bools]:
    """The constraints in each box, and which boxes are directly above which.

    In a crowded diagram, constraints with the same rankings share a box, as those of a stratum do.
    """
    covers = above & ~(above.astype(np.float32) @ above.astype(np.float32) > 0)
    if len(above) <= MOST_SEPARATE and covers.sum() <= len(above):
        return [[member] for member in range(len(above))], covers
    kinds = row_codes(np.hstack((above, above.T)))
    first = first_of_each(kinds)
    return [np.flatnonzero(kinds == kinds[one]).tolist() for one in first], covers[np.ix_(first, first)]


def _draw_route(axes: Axes, x: Floats, y: Floats, reach: Floats, scale: float) -> None:
    """Lines run straight down through each layer, so that none crosses a box."""
    points = np.column_stack((x.repeat(2), np.column_stack((y - reach, y + reach)).ravel()))
    points[[0, -1], 1] = y[[0, -1]]
    axes.add_patch(PathPatch(Path(points), fill=False, edgecolor=INK, linewidth=0.7 * scale))


def _draw_box(axes: Axes, box: _Box, x: float, y: float, scale: float, *, dashed: bool) -> None:
    if not box.columns:
        return
    left, top = x - box.width / 2, y - box.height / 2
    outline = FancyBboxPatch((left, top), box.width, box.height, "round,pad=0,rounding_size=0.04", zorder=2)
    outline.set(facecolor="white", edgecolor=GREY, linewidth=0.6 * scale, linestyle="--" if dashed else "-")
    axes.add_patch(outline)
    for place, column in enumerate(box.columns):
        centre = left + (place + 0.5) * box.width / len(box.columns)
        for row, line in enumerate(column.split("\n")):
            baseline = top + 0.7 * _PAD + (row + 0.75) * LINE
            axes.text(centre, baseline, line, ha="center", size=FONT_SIZE * scale, in_layout=False)
