"""From a loaded request to the plain values that each plot draws. Importing this loads matplotlib."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import fields
from itertools import pairwise
from math import inf

import numpy as np
from matplotlib.figure import Figure

from harmonium.api.fields import Json
from harmonium.api.frameworks import dump_grammar
from harmonium.api.plot_schema import (
    CRITERIA,
    MOST_ALONG_X,
    MOST_LINES,
    MOST_PANELS,
    MOST_ROWS,
    SOURCES,
    Named,
    grammars_of,
)
from harmonium.arrays import Bools
from harmonium.errors import Refusal, within
from harmonium.frameworks.grammar import Grammar
from harmonium.names import canonical, locate
from harmonium.plots import estimates, hasse, learning, predictions, rates
from harmonium.plots.estimates import Dot, Panel
from harmonium.plots.sheet import Sheet

# What a grammar's numbers are called, by the member that holds them.
_SCALES = {"weights": "Weight", "ranking_values": "Ranking value", "probabilities": "Probability"}
_MOST_LEVELS = {"x": MOST_ALONG_X, "lines": MOST_LINES}
_Z = 1.96


def render(request: Json) -> bytes:
    sheet = Sheet(**{member.name: request[member.name] for member in fields(Sheet) if member.name in request})
    return sheet.render(lambda sheet: KINDS[request["kind"]](sheet, request))


def _families(sheet: Sheet, request: Json) -> Figure:
    data = request["data"]
    if not data.factors:
        raise Refusal(
            "The tableaux have no `factors` to plot against. Add some, or plot `sigmoids` or `scatter`.",
            "data",
        )
    taken = {canonical(request[member]) for member in ("x", "lines") if member in request}
    if len(taken) < len(request.keys() & {"x", "lines"}):
        raise Refusal("This factor is already `x`. Give another, or leave `lines` out.", "lines")
    spare = [name for name in data.factors if canonical(name) not in taken]
    x, lines = request.get("x"), request.get("lines")
    if x is None and lines is None:
        *others, x = sorted(spare[:2], key=lambda name: len(set(data.factors[name])))
        lines = next(iter(others), None)
    elif x is None:
        if not spare:
            raise Refusal("The only factor must go along the horizontal axis. Give it as `x`.", "lines")
        x = spare[0]
    along, across = _factors(request, x=x, lines=lines)
    target = rates.target(data, request.get("outcome"))
    return predictions.families(sheet, data, target, _predicted(request), along, across)


def _sigmoids(sheet: Sheet, request: Json) -> Figure:
    (lines,) = _factors(request, lines=request.get("lines"))
    return predictions.sigmoids(sheet, request["data"], _target(request), _predicted(request), lines)


def _scatter(sheet: Sheet, request: Json) -> Figure:
    return predictions.scatter(sheet, request["data"], _target(request), _predicted(request))


def _weights(sheet: Sheet, request: Json) -> Figure:
    fit = request.get("fit", {})
    weighted = [each for each in _grammars(request) if _scale(each.grammar)]
    # A decision tree's parameters share no row with any constraint's.
    weighted = [each for each in weighted if each.grammar.constraints] or weighted
    if not weighted:
        raise Refusal("No grammar here has weights or ranking values. For rankings, plot `hasse`.", "kind")
    panels = []
    for each in weighted:
        dots = [_dot(parameter) for parameter in fit.get("parameters", ())]
        dots = dots or [Dot(*item) for item in getattr(each.grammar, "by_name", {}).items()]
        panels.append(Panel(each.name, _scale(each.grammar), dots))
    _check_rows({canonical(dot.name) for panel in panels for dot in panel.dots}, *weighted[0].path)
    asked = fit.get("settings", {}).get("intervals")
    whiskers = f"± {_Z} standard errors"
    if any("lower" in parameter for parameter in fit.get("parameters", ())):
        whiskers = f"{asked['level'] * 100:g}% interval ({asked['method']})" if asked else "Interval"
    return estimates.weights(sheet, panels, whiskers)


def _dot(parameter: Json) -> Dot:
    value, lower, upper = parameter["estimate"], parameter.get("lower"), parameter.get("upper")
    interval = None if "lower" in parameter else _around(value, parameter.get("standard_error"))
    if (lower, upper) != (None, None):
        interval = (-inf if lower is None else lower, inf if upper is None else upper)
    return Dot(parameter["name"], value, interval, parameter["status"])


def _around(value: float | None, error: float | None) -> tuple[float, float] | None:
    return None if value is None or not error else (value - _Z * error, value + _Z * error)


def _comparison(sheet: Sheet, request: Json) -> Figure:
    criterion, answer = request.get("criterion", "log_likelihood"), request["comparison"]
    dots = [
        Dot(
            model["name"],
            value := model.get(criterion),
            _around(value, model.get(f"{criterion}_standard_error")),
        )
        for model in answer["models"]
    ]
    if all(dot.value is None for dot in dots):
        raise Refusal(
            f"No model of this comparison has a `{criterion}`. Choose another `criterion`.", "comparison"
        )
    scale, higher = CRITERIA[criterion]
    baseline = answer.get("baseline", {}).get(criterion)
    return estimates.comparison(sheet, dots, scale, baseline, higher_is_better=higher)


def _learning(sheet: Sheet, request: Json) -> Figure:
    (fitted,) = _grammars(request)
    if "learning_curve" not in request["fit"]:
        raise Refusal(
            'This fit has no learning curve. Fit again with `"learner": {"method": "gla", "curve": 100}`.',
            "fit",
        )
    curve = request["fit"]["learning_curve"]
    _check_rows(curve["values"], "fit", "learning_curve", "values")
    return learning.curves(
        sheet,
        np.array(curve["trials"]),
        {name: np.array(values) for name, values in curve["values"].items()},
        np.array(curve["log_likelihood"], dtype=np.float64),
        _scale(fitted.grammar) or _SCALES["ranking_values"],
    )


def _hasse(sheet: Sheet, request: Json) -> Figure:
    (only, *others) = _grammars(request)
    if others:
        raise Refusal("A Hasse diagram shows one grammar. Give only one.", "grammars")
    names, rankings = only.grammar.constraints, request.get("fit", {}).get("rankings")
    _check_rows(names, *only.path)
    if rankings is None:
        return hasse.diagram(sheet, names, _dominance(names, _pairs(only)))
    notes = (
        ("Required: higher is heavier." if _scale(only.grammar) else "Required rankings.", True),
        ("Conditions of the form ‘A or B ≫ C’ also hold, and are not drawn.", rankings.get("conditions")),
        ("Some pairs were not examined.", rankings.get("undecided")),
    )
    with within("fit", "rankings", "required"):
        dominates = hasse.closure(names, _dominance(names, rankings["required"]))
    return hasse.diagram(sheet, names, dominates, " ".join(note for note, due in notes if due))


def _pairs(named: Named) -> list[Sequence[str]]:
    members = dump_grammar(named.grammar)
    if not members.keys() & {"dominates", "strata", "ranking"}:
        raise Refusal("This grammar has numbers, not a ranking. Plot its `weights`.", *named.path)
    strata = members.get("strata") or [[name] for name in members.get("ranking", ())]
    steps = [(high, low) for upper, lower in pairwise(strata) for high in upper for low in lower]
    return [*members.get("dominates", ()), *steps]


def _dominance(names: Sequence[str], pairs: Iterable[Sequence[str]]) -> Bools:
    ends = locate((name for pair in pairs for name in pair), names, "one of the grammar's constraints")
    dominates = np.zeros((len(names), len(names)), dtype=np.bool_)
    dominates[ends[::2], ends[1::2]] = True
    return dominates


def _grammars(request: Json) -> list[Named]:
    grammars = grammars_of(request)
    if len(grammars) > MOST_PANELS:
        raise Refusal(
            f"There are {len(grammars)} models, and a plot holds {MOST_PANELS}. Give some as `grammars`.",
            "comparison",
        )
    if not grammars and (source := request.keys() & SOURCES):
        raise Refusal("There is no grammar here to plot.", *source)
    return grammars


def _predicted(request: Json) -> list[rates.Predicted]:
    models = []
    for name, grammar, path in _grammars(request):
        with within(*path):
            models.append(rates.predicted(name, grammar, request["data"], request["seed"]))
    return models


def _target(request: Json) -> rates.Target:
    data = request["data"]
    return rates.target(data, request["outcome"]) if "outcome" in request else rates.everything(data)


def _factors(request: Json, **names: str | None) -> Iterator[rates.Factor]:
    """The factors named for `x` and `lines`, with the levels that the request chooses."""
    data, orders = request["data"], {}
    for key, levels in request.get("levels", {}).items():
        with within("levels", key):
            locate([key], [name for name in names.values() if name], "a factor of this plot")
            locate(levels, list(dict.fromkeys(data.levels(key))), "a level of this factor")
        orders[canonical(key)] = levels
    for member, name in names.items():
        with within(member if member in request else "data"):
            chosen = rates.factor(data, name, _MOST_LEVELS[member], orders.get(canonical(name or ""), ()))
        yield chosen


def _scale(grammar: Grammar) -> str:
    return next((_SCALES[member] for member in dump_grammar(grammar) if member in _SCALES), "")


def _check_rows(names: Collection[str], *path: str | int) -> None:
    if not 0 < len(names) <= MOST_ROWS:
        raise Refusal(f"There are {len(names):,} constraints, and a plot shows from 1 to {MOST_ROWS}.", *path)


KINDS: dict[str, Callable[[Sheet, Json], Figure]] = {
    "families": _families,
    "sigmoids": _sigmoids,
    "scatter": _scatter,
    "weights": _weights,
    "comparison": _comparison,
    "learning": _learning,
    "hasse": _hasse,
}
