"""Answers as plain text, for the client and the command line to print."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from harmonium.api.fields import Json

MOST_ROWS = 100
WIDEST_NAME = 60

# A column's heading, and its member and format; text has no format.
Columns = Mapping[str, tuple[str, str]]

_FIT: Columns = {
    "log lik.": ("log_likelihood", ".2f"),
    "±": ("log_likelihood_standard_error", ".2f"),
    "k": ("n_parameters", "d"),
    "AIC": ("aic", ".2f"),
    "AICc": ("aicc", ".2f"),
    "BIC": ("bic", ".2f"),
}
_ESTIMATE: Columns = {
    "estimate": ("estimate", ".3f"),
    "std. error": ("standard_error", ".3f"),
    "lower": ("lower", ".3f"),
    "upper": ("upper", ".3f"),
    "status": ("status", ""),
}
_VARYING: Columns = {
    "weight of": ("constraint", ""),
    "varying by": ("factor", ""),
    "levels": ("n_levels", "d"),
    "sd": ("sd", ".3f"),
    "std. error": ("standard_error", ".3f"),
    "status": ("status", ""),
}
_TEST: Columns = {
    "test": ("test", ""),
    "statistic": ("statistic", ".2f"),
    "df": ("degrees_of_freedom", "d"),
    "p": ("p_value", ".3g"),
}


def fit_summary(answer: Json) -> str:
    grammar, settings = answer["grammar"], answer["settings"]
    heading = f"{grammar['framework']} fitted to {_size(answer)}"
    notes = []
    if plan := settings.get("intervals"):
        notes.append(f"Intervals: {100 * plan['level']:g}%, {plan['method']}.")
    if any(row["standard_error"] for row in answer["parameters"]) and "relative_to" in answer:
        notes.append("Standard errors are relative to the mean of the estimated values.")
    differences = [
        row | {"name": f"{row['higher']} − {row['other']}"} for row in answer.get("differences", ())
    ]
    return _sections(
        answer,
        [heading if answer["converged"] else f"{heading}; NOT CONVERGED"],
        _table([answer], {**_FIT, "deviance": ("deviance", ".2f"), "df": ("degrees_of_freedom", "d")}),
        (_table(answer["parameters"], {"parameter": ("name", ""), **_ESTIMATE}) or _grammar(grammar)) + notes,
        _table(differences, {"difference": ("name", ""), **_ESTIMATE}),
        _table(answer.get("varying", ()), _VARYING),
        _table([{"name": "offsets integrated out", **answer["marginal"]}], {"": ("name", ""), **_FIT})
        if "marginal" in answer
        else (),
    )


def comparison_summary(answer: Json) -> str:
    columns = {
        "model": ("name", ""),
        **_FIT,
        "ΔAIC": ("delta_aic", ".2f"),
        "weight": ("akaike_weight", ".3f"),
        "test": ("test_log_likelihood", ".2f"),
        "cross-val.": ("cv_log_likelihood", ".2f"),
    }
    pair = {"first": ("first", ""), "second": ("second", ""), **_TEST, "better": ("better", "")}
    return _sections(
        answer,
        [f"Models compared on {_size(answer)}"],
        _table([*answer["models"], {"name": "(perfect model)", **answer["baseline"]}], columns),
        _noted_table(answer["tests"], pair),
    )


def drop_summary(answer: Json) -> str:
    rows = [row | (row["test"] or {}) | {"name": row["constraint"]} for row in answer["dropped"]]
    columns = {"without": ("name", ""), **_FIT, "ΔAIC": ("delta_aic", "+.2f"), **_TEST}
    del columns["AICc"]
    return _sections(
        answer,
        [f"Each constraint dropped in turn, on {_size(answer)}"],
        _noted_table([{"name": "(nothing)", **answer["full"]}, *rows], columns),
    )


def selection_summary(answer: Json) -> str:
    settings = answer["settings"]
    return _sections(
        answer,
        [f"Constraints selected by {settings['criterion']} ({settings['direction']}), on {_size(answer)}"],
        _table(answer["steps"], {"step": ("action", ""), "constraint": ("constraint", ""), **_FIT}),
        [f"Selected: {', '.join(answer['constraints'])}"],
    )


def tuning_summary(answer: Json) -> str:
    columns = {
        "sigma": ("sigma", "g"),
        "temperature": ("temperature", "g"),
        "cross-val.": ("cv_log_likelihood", ".2f"),
        "±": ("cv_log_likelihood_standard_error", ".2f"),
        "": ("mark", ""),
    }
    rows = [row | {"mark": "best"} if row is answer["best"] else row for row in answer["grid"]]
    heading = f"{answer['settings']['folds']}-fold cross-validation on {_size(answer)}"
    return _sections(answer, [heading], _table(rows, columns))


def _size(answer: Json) -> str:
    lapse = answer["settings"]["lapse"]
    return f"{answer['n_observations']:,.10g} observations" + (
        f", with a lapse of {lapse:g}" if lapse else ""
    )


def _grammar(grammar: Json) -> list[str]:
    """A grammar whose parameters have no estimates."""
    strata = grammar.get("strata") or [[name] for name in grammar.get("ranking", ())]
    return (
        [f"{rank:>3}. {', '.join(stratum)}" for rank, stratum in enumerate(strata, 1)]
        + [f"{higher} ≫ {lower}" for higher, lower in grammar.get("dominates", ())]
        + _table(
            [{"name": name, "weight": weight} for name, weight in grammar.get("weights", {}).items()],
            {"constraint": ("name", ""), "weight": ("weight", ".3f")},
        )
    )


def _sections(answer: Json, *sections: Iterable[str]) -> str:
    warnings = [f"Warning ({notice.code}): {notice.message}" for notice in answer["warnings"]]
    return "\n\n".join(filter(None, ("\n".join(map(_printable, lines)) for lines in (*sections, warnings))))


def _printable(text: str) -> str:
    """Users' labels may hold line breaks, or a terminal's control codes."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def _noted_table(rows: Sequence[Json], columns: Columns) -> list[str]:
    """A table whose rows' notes become footnotes."""
    notes = dict.fromkeys(row["note"] for row in rows if row.get("note"))
    marks = {note: f"[{number}]" for number, note in enumerate(notes, 1)}
    marked = [row | {"mark": marks.get(row.get("note"))} for row in rows]
    return _table(marked, {**columns, "note": ("mark", "")}) + [f"{m} {note}" for note, m in marks.items()]


def _table(rows: Sequence[Json], columns: Columns) -> list[str]:
    """Aligned lines, without the columns that are empty."""
    padded = []
    for heading, (member, form) in columns.items():
        cells = [heading, *(_cell(row.get(member), form) for row in rows[:MOST_ROWS])]
        if any(cells[1:]):
            widths = list(map(_width, cells))
            widest = max(widths)
            gaps = [" " * (widest - width) for width in widths]
            padded.append(list(map(str.__add__, *((gaps, cells) if form else (cells, gaps)))))
    lines = ["  ".join(line).rstrip() for line in zip(*padded, strict=True)]
    return lines if len(rows) <= MOST_ROWS else [*lines, f"and {len(rows) - MOST_ROWS:,} more"]


def _cell(value: Any, form: str) -> str:
    if value is None or value != value:
        return ""
    if not form:
        return str(value) if len(value) <= WIDEST_NAME else value[: WIDEST_NAME - 1] + "…"
    return format(value, ".3g" if form == ".3f" and 0 < abs(value) < 0.001 else form)


def _width(text: str) -> int:
    """Diacritics take no room."""
    return len(text) if text.isascii() else sum(not unicodedata.combining(c) for c in text)
