"""The house style, panels and legends, and a figure's way to bytes."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO
from math import ceil
from threading import Lock
from typing import Any

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from harmonium.errors import Refusal
from harmonium.plots.text import FONT_SIZE, FONTS, LINE, extent, label

PAGE_WIDTH = 6.5  # inches of text on A4 or Letter
MOST_PIXELS = 50_000_000  # 200 MB while drawing

INK, GREY, FAINT = "#1a1a1a", "#777777", "#e6e6e6"
# Okabe & Ito's colours, less the yellow that vanishes on white.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", INK)
_MARKERS = "os^DvPX<>p"
_DASHES = ("-", "--", ":", "-.")

_STYLE: dict[Any, Any] = {
    "font.family": FONTS,
    "font.size": FONT_SIZE,
    "text.parse_math": False,
    "text.color": INK,
    "axes.titlesize": FONT_SIZE + 1,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-4, 7),
    "figure.constrained_layout.wspace": 0.04,
    "figure.titlesize": FONT_SIZE + 2,
    "grid.color": FAINT,
    "grid.linewidth": 0.5,
    "legend.frameon": False,
    "legend.columnspacing": 1.4,
    "lines.linewidth": 1.1,
    "lines.markersize": 4,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "pdf.fonttype": 42,  # journals refuse Type 3 fonts
    "svg.hashsalt": "harmonium",  # or ids are random
}
_NO_DATE: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_TOO_SMALL = "constrained_layout not applied"
_LOCK = Lock()  # matplotlib's settings are global


@dataclass(frozen=True)
class Legend:
    entries: Sequence[tuple[str, Mapping[str, Any]]] = ()  # a name, and the look of its line
    title: str | None = None


@dataclass(frozen=True)
class Sheet:
    """What to draw on. A size that is not given, in inches, is chosen to suit the contents."""

    format: str = "svg"
    title: str | None = None
    width: float | None = None
    height: float | None = None
    dpi: int = 300

    def render(self, draw: Callable[["Sheet"], Figure]) -> bytes:
        content = BytesIO()
        with _LOCK, style.context(["default", _STYLE]), warnings.catch_warnings():
            warnings.filterwarnings("error", _TOO_SMALL)
            try:
                draw(self).savefig(content, format=self.format, dpi=self.dpi, metadata=_NO_DATE[self.format])
            except UserWarning as warning:
                if not str(warning).startswith(_TOO_SMALL):
                    raise
                raise Refusal(
                    "The labels leave no room for the plot. Give a larger `width` or `height`."
                ) from None
        return content.getvalue()

    def figure(self, width: float, height: float, legend: Legend | None = None) -> Figure:
        """An empty figure with this much room for panels, between the title and the legend."""
        width = self.width or width
        figure = Figure(layout="constrained")
        if self.title:
            title = figure.suptitle(label(self.title, int(width * 11), 4))
            height += 1.25 * extent([title.get_text()])[1] + 0.1
        if legend and legend.entries:
            height += _add_legend(figure, legend, width)
        height = self.height or height
        if self.format == "png" and width * height * self.dpi**2 > MOST_PIXELS:
            raise Refusal(
                f"A picture of {width:.0f} by {height:.0f} inches at {self.dpi} dpi has more than "
                f"{MOST_PIXELS:,} pixels. Lower `dpi`, or ask for SVG or PDF."
            )
        figure.set_size_inches(width, height)
        return figure

    def panels(
        self,
        titles: Sequence[str],
        x_label: str,
        y_label: str,
        legend: Legend | None = None,
        *,
        least_width: float = 1.9,
        below: float = 0.0,
    ) -> tuple[Figure, list[Axes]]:
        """Titled panels with one vertical scale, in even rows. `below` is room for tall tick labels."""
        across = max(1, int(((self.width or PAGE_WIDTH) - 0.5) / least_width))
        rows = ceil(len(titles) / across)
        columns = ceil(len(titles) / rows)
        width = self.width or min(PAGE_WIDTH, 0.5 + max(2.9, least_width) * columns)
        each = (width - 0.5) / columns
        headings = [label(title, max(10, int(each * 11)), 4) for title in titles]
        height = rows * (min(each, 2.6) * 0.9 + extent(headings)[1] + 0.35 + below) + 0.15
        figure = self.figure(width, height, legend)
        panels = [figure.add_subplot(rows, columns, place + 1) for place in range(len(titles))]
        for place, (axes, heading) in enumerate(zip(panels, headings, strict=True)):
            axes.set_title(heading, y=1)
            if place + columns >= len(panels):
                axes.set_xlabel(label(x_label, max(10, int(each * 15))))
            if place % columns:
                axes.tick_params(labelleft=False)
            else:
                axes.set_ylabel(label(y_label, max(28, int(min(each, 2.6) * 14))))
        return figure, panels


def series(index: int) -> dict[str, Any]:
    """A line's look. The cycles differ in length, so that lines stay distinct, and without colour too."""
    return {
        "color": COLOURS[index % len(COLOURS)],
        "marker": _MARKERS[index % len(_MARKERS)],
        "linestyle": _DASHES[index // len(COLOURS) % len(_DASHES)],
    }


def _add_legend(figure: Figure, legend: Legend, width: float) -> float:
    """Put a legend below the panels, in as few rows as fit. Returns its height."""
    names = [label(name) for name, _ in legend.entries]
    keys = [Line2D([], [], **{"color": INK, **look}) for _, look in legend.entries]
    title = legend.title and label(legend.title, int(width * 12))
    widths = [extent([name])[0] + 0.48 for name in names]
    rows = 1 if sum(widths) < width else ceil(len(names) / max(1, int(width / max(widths))))
    figure.legend(keys, names, title=title, loc="outside lower center", ncols=ceil(len(names) / rows))
    return rows * (extent(names)[1] + 0.03) + (extent([title])[1] if title else 0) + LINE
