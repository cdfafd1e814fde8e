"""Observed rates beside what grammars predict."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from harmonium.arrays import Floats
from harmonium.errors import Refusal
from harmonium.plots import rates
from harmonium.plots.rates import Factor, Predicted, Sigmoid, Target
from harmonium.plots.sheet import COLOURS, GREY, INK, Legend, Sheet, series
from harmonium.plots.text import extent, label
from harmonium.tableaux import Tableaux

# More points than this are drawn as an image inside an SVG or PDF, which stays small and quick to open.
MOST_VECTOR_POINTS = 2_000
_SLANTED: dict[str, Any] = {"rotation_mode": "anchor", "ha": "right", "va": "center"}
_CROSS: dict[str, Any] = {"marker": "+", "markeredgewidth": 0.6}
_RATE_TICKS = (0, 0.25, 0.5, 0.75, 1)


def families(
    sheet: Sheet, data: Tableaux, target: Target, models: Sequence[Predicted], x: Factor, lines: Factor
) -> Figure:
    """A rate against one factor, with a line for each level of another: observed, then each model."""
    tables = [rates.cells(data, target, p, x, lines) for p in [model.p for model in models] or [data.counts]]
    panels = [
        (model.name or "Predicted", table.predicted) for model, table in zip(models, tables, strict=False)
    ]
    if tables[0].sizes.any():
        panels.insert(0, ("Observed", tables[0].observed))
    if not panels:
        raise Refusal("There is nothing to plot. Give the data frequencies, or give a grammar.", "data")

    ticks = [label(level, 32, 1) for level in x.levels]
    wide, tall = extent(ticks)
    angle = 0 if len(ticks) * (wide + 0.06) < 2.9 else 45 if len(ticks) <= 14 else 90
    each = {0: wide + 0.06, 45: 1.4 * tall, 90: tall}[angle]
    figure, grid = sheet.panels(
        [name for name, _ in panels],
        x.name,
        _of("Rate", target),
        _levels_legend(lines),
        least_width=max(1.9, len(ticks) * each),
        below=wide * np.sin(np.radians(angle)),
    )
    columns, rows = x.places[tables[0].tableaux], lines.places[tables[0].tableaux]
    order = columns.argsort()
    for axes, (_, values) in zip(grid, panels, strict=True):
        for level in range(len(lines.levels)):
            cells = order[(rows[order] == level) & ~np.isnan(values[order])]
            axes.plot(columns[cells], values[cells], **series(level))
        axes.set_xticks(range(len(ticks)), ticks, **({"rotation": angle, **_SLANTED} if angle else {}))
        axes.set_xlim(-0.4, len(ticks) - 0.6)
        _rate_axis(axes)
    return figure


def sigmoids(
    sheet: Sheet, data: Tableaux, target: Target, models: Sequence[Predicted], lines: Factor
) -> Figure:
    """A rate against harmony difference. Each level of `lines` gets a sigmoid, shifted by its constraints."""
    panels = [(model.name, each) for model in models if (each := rates.sigmoid(data, target, model, lines))]
    if not panels:
        raise Refusal(
            "Sigmoids need harmonies, and no grammar here has weights. Plot `scatter` or `families`.", "kind"
        )
    shifted = any(sigmoid.shift.any() for _, sigmoid in panels)
    colour = {} if lines.name else {"color": COLOURS[0]}
    keys = list(_levels_legend(lines).entries)
    if panels[0][1].rates.sizes.any():
        keys.append(
            ("Observed", {"marker": "o", "linestyle": "", "alpha": 0.6, "markeredgewidth": 0, **colour})
        )
    whole = all(sigmoid.slope for _, sigmoid in panels)
    keys.append(("Predicted", {"linewidth": 0.9, **(colour if whole else _CROSS)}))
    figure, grid = sheet.panels(
        [name for name, _ in panels],
        "Harmony difference" + (f", apart from {lines.name}" if shifted else ""),
        _of("Rate", target),
        Legend(keys, lines.name),
        least_width=4 if lines.name and len(panels) == 1 else 2.8,
    )
    for axes, (_, sigmoid) in zip(grid, panels, strict=True):
        _draw_sigmoid(axes, sigmoid, lines)
        _rate_axis(axes)
    return figure


def scatter(sheet: Sheet, data: Tableaux, target: Target, models: Sequence[Predicted]) -> Figure:
    """Observed against predicted rates."""
    tables = rates.problems(data, target, models)
    if not tables[0].sizes.any():
        raise Refusal("Nothing is observed. Give some candidate a `frequency` above 0.", "data")
    figure, grid = sheet.panels(
        [model.name for model in models], "Predicted rate", _of("Observed rate", target)
    )
    for axes, table in zip(grid, tables, strict=True):
        axes.plot((0, 1), (0, 1), color=GREY, linewidth=0.6, zorder=1)
        _bubbles(axes, table.predicted, table.observed, _areas(table.sizes), COLOURS[0], "o")
        _rate_axis(axes)
        axes.set_xticks(_RATE_TICKS, [f"{tick:g}" for tick in _RATE_TICKS])
        axes.set_xlim(axes.get_ylim())
        axes.grid(axis="x")
    return figure


def _draw_sigmoid(axes: Axes, sigmoid: Sigmoid, lines: Factor) -> None:
    """The whole curve where it is known; otherwise the predictions, joined where they only rise."""
    x, table, slope = sigmoid.x, sigmoid.rates, sigmoid.slope
    levels, areas, order = lines.places[table.tableaux], _areas(table.sizes), x.argsort(kind="stable")
    for level in np.unique(levels).tolist():
        points, look = order[levels[order] == level], series(level)
        p, shifts = table.predicted[points], sigmoid.shift[points]
        line: dict[str, Any] = look | {"marker": "", "linewidth": 0.9, "zorder": 4}
        if slope and np.ptp(shifts) < 1e-6:
            if lines.name and not sigmoid.shift.any():
                line |= {"color": INK, "linestyle": "-"}  # the levels share one curve
            span = np.linspace(x.min() - 1.5 / abs(slope), x.max() + 1.5 / abs(slope), 400)
            axes.plot(span, rates.logistic(slope * (span + shifts[0])), **line)
        else:
            line |= _CROSS | {"color": look["color"] if lines.name else INK}
            line |= {} if (np.diff(p) > -0.02).all() else {"linestyle": ""}
            axes.plot(x[points], p, rasterized=len(x) > MOST_VECTOR_POINTS, **line)
        _bubbles(axes, x[points], table.observed[points], areas[points], look["color"], look["marker"])


def _bubbles(axes: Axes, x: Floats, y: Floats, areas: Floats, colour: str, marker: Any) -> None:
    """The largest go underneath."""
    seen = np.flatnonzero(~np.isnan(y))
    seen = seen[np.argsort(-areas[seen], kind="stable")]
    axes.scatter(
        x[seen],
        y[seen],
        areas[seen],
        color=colour,
        marker=marker,
        alpha=0.6,
        edgecolors="white",
        linewidths=0.3,
        zorder=3,
        rasterized=len(seen) > MOST_VECTOR_POINTS,
    )


def _areas(sizes: Floats) -> Floats:
    """Area grows with the root of the observations, which span too wide a range to show in proportion."""
    largest = 22 if sizes.min() == sizes.max() else 60
    areas: Floats = 5 + largest * np.sqrt(sizes / (sizes.max() or 1)) * min(1, (400 / len(sizes)) ** 0.25)
    return areas


def _of(rate: str, target: Target) -> str:
    return f"{rate} of {target.name}" if target.name else rate


def _rate_axis(axes: Axes) -> None:
    axes.set_ylim(-0.05, 1.05)
    axes.set_yticks(_RATE_TICKS, [f"{tick:g}" for tick in _RATE_TICKS])
    axes.grid(axis="y")


def _levels_legend(lines: Factor) -> Legend:
    entries = [(name, series(level)) for level, name in enumerate(lines.levels)]
    return Legend(entries if lines.name else (), lines.name)
