"""What a column's name says of its role."""

import re
from typing import cast, get_args

from harmonium.formats.tables import Role

_NAMES: dict[Role, str] = {
    "input": r"in|(inputs?|urs?|underlying)( (forms?|representations?))?",
    "output": r"out|cands?|(outputs?|srs?|surface|candidates?)( (forms?|representations?))?",
    "frequency": r"n|obs|probs?|probabilit(y|ies)|observed|observations|tokens?|winners?|optimal|optimum"
    r"|chosen|responses|(\w+ )*(freqs?|frequency|frequencies)( \w+)*|((observed|raw|token|type) )?counts?",
    "tableau": r"tableau( (id|number))?",
    "outcome": r"outcome",
    "overt": r"overt( forms?)?",
    "weight": r"weight|tab prob|tableau weight",
    "factor": r"(participant|subject|subj|speaker|item|trial|block|session|list|group|condition|dialect"
    r"|stimulus|word|lexeme|ppt)( ?(id|no|nr|num|number|index))?|pid|sid|age|sex|gender|year|gloss",
    "ignored": r"unnamed \d+|index|row( ?(id|names?|number))?|notes?|comments?|remarks?|rt|reaction time"
    r"|response time|date|time|timestamp",
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in _NAMES.items()}
_RESULT = re.compile(
    r"\b(observed|predicted|predictions?|expected|fitted|errors?|residuals?|probs?|probability|proportions?"
    r"|percent(age)?|likelihood|loglik|maxent|eharmony)\b"
)
# These may be results, but constraints have such names too.
_SCORE = re.compile(r"h|z|p|eh|e h|exp h|(log|ln) ?p|harmony( score)?|score|penalty|total|sum|id")


def words(name: str) -> str:
    """A name in lower case, with one space for any punctuation."""
    return " ".join(re.findall(r"[^\W_]+", name[:200].casefold()))


def declared(name: str) -> tuple[Role | None, str]:
    """The role in a heading such as `factor:size`, if any, and the name without it."""
    role, colon, rest = name.partition(":")
    if colon and rest and role in get_args(Role):
        return cast(Role, role), rest.strip()
    return None, name


def usual_role(name: str) -> Role | None:
    """The role that a column of this name usually has; None for a constraint's name."""
    if "*" in name:
        return None
    plain = words(name)
    return next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(plain)), None)


def names_result(name: str) -> bool:
    return "*" not in name and bool(_RESULT.search(words(name)))


def only_names_result(name: str) -> bool:
    """Whether no word of the name could be part of a constraint's."""
    return not _RESULT.sub("", words(name).replace("standard", "").replace("form", "")).strip()


def misleads(name: str, role: Role) -> bool:
    """Whether a column of this name would be given another role, unless its heading declared this one."""
    return bool(declared(name)[0]) or names_result(name) or usual_role(name) not in (None, role)


def may_name_result(name: str) -> bool:
    return "*" not in name and bool(_SCORE.fullmatch(words(name)))
