"""Users' names as they are set in a figure."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable
from functools import cache

from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.textpath import text_to_path

from harmonium.names import canonical

# Both come with matplotlib, so a figure looks the same on every machine. The first covers the IPA.
FONTS = ["DejaVu Sans", "STIXGeneral"]
FONT_SIZE = 8.0
LINE = 1.3 * FONT_SIZE / 72  # inches

_STRANDED_MARKS = re.compile("\n([\u0300-\u036f\u1dc0-\u1dff]+)")


def label(name: str, columns: int = 36, lines: int = 3) -> str:
    """A name wrapped to so many columns, with the middle cut from one that needs more lines."""
    most = columns * lines
    text = _shortened(" ".join(canonical(name).split()), most)
    text = _shortened("".join(char if _drawable(char) else f"<U+{ord(char):04X}>" for char in text), most)
    return _STRANDED_MARKS.sub("\\1\n", textwrap.fill(text, columns))


def extent(labels: Iterable[str]) -> tuple[float, float]:
    """The inches across and down that hold any one of the labels."""
    split = [text.split("\n") for text in labels]
    font = FontProperties(family=FONTS, size=FONT_SIZE)
    lines = {line for text in split for line in text if line}
    widths = [text_to_path.get_text_width_height_descent(line, font, False)[0] for line in lines]
    return max(widths, default=0) / 72, max(map(len, split), default=1) * LINE


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-(most // 3) :]}"


def _drawable(char: str) -> bool:
    return ord(char) in _glyphs() and unicodedata.category(char) not in ("Cc", "Cf", "Co")


@cache
def _glyphs() -> frozenset[int]:
    fonts = (get_font(findfont(FontProperties(family=[name]))) for name in FONTS)
    return frozenset(code for font in fonts for code in font.get_charmap())
