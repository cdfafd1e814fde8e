"""Matching users' names, whatever their Unicode normalisation."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from itertools import islice

from harmonium.errors import Refusal, listing


def canonical(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def positions(names: Iterable[str]) -> dict[str, int]:
    """Each name's position, keyed by its canonical form."""
    return {canonical(name): position for position, name in enumerate(names)}


def quoted(names: Collection[str]) -> str:
    return listing((f"'{name[:80]}'" for name in names), len(names))


def suggestion(name: str, known: Collection[str]) -> str:
    """A sentence that offers the nearest known names, or else lists some."""
    folded = {other[:80].casefold(): other for other in islice(known, 2000)}
    nearest = [folded[match] for match in get_close_matches(name[:80].casefold(), folded)]
    if nearest:
        return f"Did you mean {' or '.join(quoted([other]) for other in nearest)}?"
    return f"Use one of {quoted(known)}." if known else "There are none."


def locate(names: Iterable[str], known: Sequence[str], what: str, *path: str | int) -> list[int]:
    """The position of each name in `known`; `what` completes "X is not ..." in a refusal."""
    index = positions(known)
    try:
        return [index[canonical(name)] for name in names]
    except KeyError as missing:
        name = missing.args[0]
        raise Refusal(f"{quoted([name])} is not {what}. {suggestion(name, known)}", *path) from None


def repeated(names: Iterable[str]) -> str | None:
    """The first name that comes twice, if any."""
    seen = set()
    for name in names:
        if (key := canonical(name)) in seen:
            return name
        seen.add(key)
    return None
