"""Dot plots: weights with their intervals, and models by a criterion."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, isfinite
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from harmonium.names import canonical
from harmonium.plots.sheet import COLOURS, FAINT, GREY, INK, PAGE_WIDTH, Legend, Sheet
from harmonium.plots.text import extent, label

_WHISKER: dict[str, Any] = {"color": COLOURS[0], "solid_capstyle": "butt"}
_BASELINE: dict[str, Any] = {"color": GREY, "linestyle": "--", "linewidth": 0.8}
# A value that the data do not settle must not look like one that they do.
_OPEN: dict[str, Any] = {"color": INK, "markerfacecolor": "white", "markeredgewidth": 0.8}
_STATUSES: dict[str, tuple[str, dict[str, Any]]] = {
    "estimated": ("Estimate", {"marker": "o", "color": COLOURS[0]}),
    "at_bound": ("At its bound", {"marker": "o", **_OPEN}),
    "fixed": ("Fixed", {"marker": "s", **_OPEN}),
    "unidentified": ("Not identified", {"marker": "x", **_OPEN}),
    "prior_only": ("Set by the prior", {"marker": "D", **_OPEN}),
}


@dataclass(frozen=True)
class Dot:
    name: str
    value: float | None
    interval: tuple[float, float] | None = None  # an end may be infinite
    status: str = "estimated"


@dataclass(frozen=True)
class Panel:
    title: str
    scale: str  # what the values are
    dots: Sequence[Dot]


def weights(sheet: Sheet, panels: Sequence[Panel], interval: str) -> Figure:
    """A row for each name, largest first in the first panel. `interval` says what the whiskers are."""
    ordered = [dot for panel in panels for dot in sorted(panel.dots, key=lambda dot: -(dot.value or 0))]
    rows = {name: row for row, name in enumerate(dict.fromkeys(canonical(dot.name) for dot in ordered))}
    names = _row_labels(sheet, rows)
    wide, tall = extent(names)
    across = max(1, int(((sheet.width or PAGE_WIDTH) - wide) / 1.3))
    down = ceil(len(panels) / across)
    across = ceil(len(panels) / down)
    width = sheet.width or min(PAGE_WIDTH, wide + 0.2 + 3 * across)
    titles = [label(panel.title, max(10, int((width - wide) / across * 11))) for panel in panels]
    height = len(rows) * (tall + (0.05 if len(rows) < 40 else -0.02)) + 0.6 + extent(titles)[1]
    figure = sheet.figure(width, down * height, _legend(ordered, interval))
    for place, (panel, title) in enumerate(zip(panels, titles, strict=True)):
        axes = figure.add_subplot(down, across, place + 1)
        _draw_dots(axes, panel.dots, [rows[canonical(dot.name)] for dot in panel.dots])
        _name_rows(axes, names, shown=not place % across)
        axes.set_title(title, y=1)
        axes.set_xlabel(panel.scale)
    return figure


def comparison(
    sheet: Sheet, models: Sequence[Dot], scale: str, baseline: float | None, *, higher_is_better: bool
) -> Figure:
    """The best model comes first, and the dashed line is the perfect model."""
    sign = -1 if higher_is_better else 1
    models = sorted(models, key=lambda dot: np.inf if dot.value is None else sign * dot.value)
    names = _row_labels(sheet, (dot.name for dot in models))
    values = ["no value" if dot.value is None else f"{dot.value:z,.2f}".replace("-", "−") for dot in models]
    wide, tall = extent(names)
    keys = [] if baseline is None else [("Perfect model", _BASELINE)]
    if any(dot.interval for dot in models):
        keys.append(("95% simulation error", _WHISKER))
    figure = sheet.figure(wide + 3.8, len(models) * (tall + 0.1) + 0.6, Legend(keys))
    axes = figure.add_subplot()
    if baseline is not None:
        axes.axvline(baseline, **_BASELINE)
    _draw_dots(axes, models, range(len(models)))
    _name_rows(axes, names, shown=True)
    for row, value in enumerate(values):
        axes.text(1.03, row, value, transform=axes.get_yaxis_transform(), va="center")
    axes.set_xlabel(f"{scale} ({'higher' if higher_is_better else 'lower'} is better)")
    return figure


def _draw_dots(axes: Axes, dots: Sequence[Dot], rows: Sequence[int]) -> None:
    placed = list(zip(dots, rows, strict=True))
    for status, (_, look) in _STATUSES.items():
        if points := [
            (dot.value, row) for dot, row in placed if dot.status == status and dot.value is not None
        ]:
            axes.plot(*np.transpose(points), linestyle="", zorder=3, **look)
    whiskers = [(*dot.interval, row) for dot, row in placed if dot.interval]
    axes.update_datalim([(end, 0) for *ends, _ in whiskers for end in ends if isfinite(end)])
    axes.margins(x=0.07)
    axes.autoscale_view()
    left, right = axes.set_xlim(axes.get_xlim())
    for lower, upper, row in whiskers:
        axes.plot((max(lower, left), min(upper, right)), (row, row), **_WHISKER)
        for end, edge, arrow in ((lower, left, "<"), (upper, right, ">")):
            if not isfinite(end):
                axes.plot(edge, row, arrow, clip_on=False, **_WHISKER)
    if left < 0 < right:
        axes.axvline(0, color=GREY, linewidth=0.5, zorder=1)
    axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))


def _row_labels(sheet: Sheet, names: Iterable[str]) -> list[str]:
    """Wrapped to a little over a third of the figure."""
    columns = min(40, int(6.2 * (sheet.width or PAGE_WIDTH)))
    return [label(name, columns, 100 // columns) for name in names]


def _name_rows(axes: Axes, names: Sequence[str], *, shown: bool) -> None:
    """Rules and texts, which are several times quicker to lay out than ticks."""
    across = axes.get_yaxis_transform()
    axes.hlines(range(len(names)), 0, 1, transform=across, color=FAINT, linewidth=0.5, zorder=0)
    axes.set(yticks=[], ylim=(len(names) - 0.4, -0.6))
    axes.spines["left"].set(visible=not shown, color=FAINT)
    for row, name in enumerate(names if shown else ()):
        axes.text(-0.02, row, name, transform=across, ha="right", va="center")


def _legend(dots: Sequence[Dot], interval: str) -> Legend:
    statuses = {dot.status for dot in dots}
    keys = [(interval, _WHISKER)] if any(dot.interval for dot in dots) else []
    if statuses != {"estimated"}:
        keys += [
            (name, look | {"linestyle": ""}) for key, (name, look) in _STATUSES.items() if key in statuses
        ]
    return Legend(keys)
