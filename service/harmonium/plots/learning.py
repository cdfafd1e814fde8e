"""Learning curves."""

from collections.abc import Mapping
from math import ceil

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator

from harmonium.arrays import Floats
from harmonium.plots.sheet import COLOURS, INK, Sheet, series
from harmonium.plots.text import extent, label

# More constraints are shared among panels, in order of their last values.
MOST_IN_A_PANEL = 2 * len(COLOURS)


def curves(
    sheet: Sheet, trials: Floats, values: Mapping[str, Floats], log_likelihood: Floats, scale: str
) -> Figure:
    """Each constraint's value over the trials, above the log likelihood, which is NaN where not finite."""
    names = sorted(values, key=lambda name: -values[name][-1])
    size = ceil(len(names) / ceil(len(names) / MOST_IN_A_PANEL))
    groups = [names[start : start + size] for start in range(0, len(names), size)]
    labels = {name: label(name, 32, 2) for name in names}
    wide, tall = extent(labels.values())
    heights = [max(1.8, size * (tall + 0.015) + 0.15)] * len(groups)
    heights += [1.0] * bool(np.isfinite(log_likelihood).any())
    figure = sheet.figure(4.2 + wide, sum(heights) + 0.5)
    panels = figure.subplots(len(heights), sharex=True, squeeze=False, height_ratios=heights)[:, 0]
    for axes, group in zip(panels, groups, strict=False):
        lines = [
            axes.plot(trials, values[name], markevery=(place / 70, 0.2), markersize=3.5, **series(place))[0]
            for place, name in enumerate(group)
        ]
        shown = [labels[name] for name in group]
        axes.legend(lines, shown, loc="center left", bbox_to_anchor=(1, 0.5), labelspacing=0.3, borderpad=0)
        axes.set_ylabel(scale)
    if len(panels) > len(groups):
        panels[-1].plot(trials, log_likelihood, color=INK)
        panels[-1].set_ylabel("Log likelihood")
    for axes in panels:
        axes.grid(axis="y")
        axes.margins(x=0.01)
    panels[-1].set_xlabel("Learning trials")
    panels[-1].xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10], integer=True))
    panels[-1].xaxis.set_major_formatter(EngFormatter(sep=""))
    figure.align_ylabels()
    return figure
