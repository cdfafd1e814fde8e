"""Looking inside the figure that a request draws."""

import json

from harmonium.api.operation import Call
from harmonium.api.operations import OPERATIONS
from harmonium.api.plotting import KINDS
from harmonium.plots.sheet import Sheet
from tests.support import by_name


def figure(**request):
    loaded = OPERATIONS["plot"].load(Call(json.dumps(request).encode()))
    drawn = []
    Sheet().render(lambda sheet: drawn.append(KINDS[loaded["kind"]](sheet, loaded)) or drawn[0])
    return drawn[0]


def maxent(*weights):
    return {"framework": "maxent", "weights": by_name(weights)}


def legend(drawn):
    return [text.get_text() for each in drawn.legends for text in each.get_texts()]


def points(axes):
    """The observed points of a panel, as sorted [x, y] pairs."""
    return sorted(point for dots in axes.collections for point in dots.get_offsets().tolist())
