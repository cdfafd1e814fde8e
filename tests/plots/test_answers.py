"""The answers of fit and compare go in unchanged, and come out as their numbers."""

from itertools import pairwise

import numpy as np
import pytest
from matplotlib.patches import FancyBboxPatch, PathPatch
from numpy.testing import assert_allclose

from harmonium.api.examples import tagalog
from harmonium.page.examples import simulated
from tests.plots.figures import figure, legend, maxent
from tests.support import call, make_data, refusal

BINOMIAL = make_data([[0, 0], [1, 0]], [[0, 0], [0, 1]], frequencies=[[30, 10], [5, 20]])


def rows(axes):
    return [text.get_text() for text in axes.texts]


def whiskers(axes):
    return [line.get_xdata() for line in axes.lines if len(set(line.get_ydata())) < len(line.get_ydata())]


def drawn_rankings(drawn):
    """The (higher, lower) pairs that a reader would take from the boxes and lines."""
    (axes,) = drawn.axes
    boxes = [patch.get_bbox() for patch in axes.patches if isinstance(patch, FancyBboxPatch)]

    def names_at(point):
        (box,) = [box for box in boxes if box.contains(*point)]
        return [text.get_text() for text in axes.texts if box.contains(*text.get_position())]

    assert not any(one.overlaps(other) for place, one in enumerate(boxes) for other in boxes[:place])
    lines = [patch.get_path().vertices for patch in axes.patches if isinstance(patch, PathPatch)]
    assert all(line[0, 1] < line[-1, 1] for line in lines)
    return {(high, low) for line in lines for high in names_at(line[0]) for low in names_at(line[-1])}


def test_a_weight_has_its_wald_interval_and_one_at_its_bound_has_none():
    drawn = figure(
        kind="weights", fit=call("fit", data=BINOMIAL, model={"framework": "maxent", "prior": None})
    )
    assert rows(drawn.axes[0]) == ["C0", "C1"]
    assert_allclose(
        whiskers(drawn.axes[0]), [np.log(3) + np.array([-1.96, 1.96]) * np.sqrt(1 / 30 + 1 / 10)], 1e-4
    )
    assert legend(drawn) == ["± 1.96 standard errors", "Estimate", "At its bound"]


def test_intervals_that_were_asked_for_are_drawn_and_named():
    model = {"framework": "maxent", "bounds": {"lower": None}}
    fit = call("fit", data=BINOMIAL, model=model, intervals={"method": "profile", "level": 0.9})
    drawn = figure(kind="weights", fit=fit)
    assert_allclose(whiskers(drawn.axes[0]), [[each["lower"], each["upper"]] for each in fit["parameters"]])
    assert legend(drawn) == ["90% interval (profile)"]


def test_an_open_interval_runs_to_the_edge_and_ends_in_an_arrow():
    parameters = [{"name": "C0", "estimate": 9, "lower": 3, "upper": None}]
    (axes,) = figure(kind="weights", fit={"grammar": maxent(9), "parameters": parameters}).axes
    assert_allclose(whiskers(axes), [[3, axes.get_xlim()[1]]])
    assert ">" in [line.get_marker() for line in axes.lines]


def test_grammars_share_rows_by_name_and_not_by_position():
    other = {"framework": "stochastic_ot", "ranking_values": {"C1": 90, "C0": 110}}
    first, second = figure(kind="weights", grammars={"A": maxent(1, 2), "B": other}).axes
    assert rows(first) == ["C1", "C0"]
    assert second.lines[0].get_xydata().tolist() == [[90, 0], [110, 1]]
    assert (first.get_xlabel(), second.get_xlabel()) == ("Weight", "Ranking value")


@pytest.mark.parametrize("criterion", ["log_likelihood", "bic"])
def test_a_comparison_puts_the_best_first_and_a_failed_model_last(criterion):
    models = [
        {"name": "failed", "model": {"framework": "classical_ot"}},
        {"name": "poor", "model": {"framework": "maxent", "constraints": ["NasSub"]}},
        {"name": "good", "model": {"framework": "maxent"}},
    ]
    answer = call("compare", data=tagalog(), models=models)
    (axes,) = figure(kind="comparison", comparison=answer, criterion=criterion).axes
    assert rows(axes)[:3] == ["good", "poor", "failed"]
    baseline, dots = axes.lines[:2]
    assert baseline.get_xdata()[0] == answer["baseline"][criterion]
    assert dots.get_xdata().tolist() == [answer["models"][place][criterion] for place in (2, 1)]
    titles = [axes.get_title() for axes in figure(kind="families", data=tagalog(), comparison=answer).axes]
    assert titles == ["Observed", "poor", "good"]
    assert refusal("plot", kind="comparison", comparison=answer, criterion="cv_log_likelihood")["pointer"]


def test_every_learning_curve_is_drawn_under_its_own_name():
    fit = call(
        "fit",
        data=simulated(),
        model={"framework": "maxent", "learner": {"method": "gla", "trials": 2000, "curve": 20}},
    )
    values, likelihood = figure(kind="learning", fit=fit).axes
    names = [text.get_text() for text in values.get_legend().get_texts()]
    drawn = {name: line.get_ydata().tolist() for name, line in zip(names, values.lines, strict=True)}
    assert drawn == fit["learning_curve"]["values"]
    assert likelihood.lines[0].get_ydata().tolist() == fit["learning_curve"]["log_likelihood"]


@pytest.mark.parametrize(("seed", "size"), [(0, 5), (1, 9), (2, 14), (3, 25)])
def test_a_hasse_diagram_has_just_the_rankings_that_no_others_imply(seed, size):
    rng = np.random.default_rng(seed)
    names = [f"C{k}" for k in rng.permutation(size)]
    given = {
        (high, low) for place, low in enumerate(names) for high in names[:place] if rng.random() < 3 / size
    }
    implied = set()
    for _ in names:
        implied |= {(a, d) for a, b in given | implied for c, d in given if b == c}
    grammar = {"framework": "partial_order_ot", "constraints": sorted(names), "dominates": sorted(given)}
    assert drawn_rankings(figure(kind="hasse", grammars={"G": grammar})) == given - implied


def test_strata_are_boxes_in_a_column():
    strata = [[f"{letter}{k}" for k in range(size)] for letter, size in (("a", 30), ("b", 1), ("c", 43))]
    drawn = figure(kind="hasse", grammars={"G": {"framework": "stratified_ot", "strata": strata}})
    assert drawn_rankings(drawn) == {
        (a, b) for upper, lower in pairwise(strata) for a in upper for b in lower
    }
    assert len(drawn.axes[0].patches) == 3 + 2


def test_a_classical_fit_shows_the_required_rankings_and_not_the_arbitrary_ones():
    data = make_data([[0, 0, 1], [1, 0, 0]], frequencies=[[1, 0]])
    fit = call("fit", data=data, model={"framework": "classical_ot"})
    drawn = figure(kind="hasse", fit=fit)
    assert drawn_rankings(drawn) == {("C0", "C2")}
    assert {"Unranked:", "C1"} <= set(rows(drawn.axes[0]))
    fit["rankings"]["required"].append(["C2", "C0"])
    assert "circle" in refusal("plot", kind="hasse", fit=fit)["detail"]


def test_a_tangle_is_refused():
    upper, lower = ([f"{letter}{k}" for k in range(30)] for letter in "ab")
    pairs = [[high, low] for high in upper for low in lower if high[1:] != low[1:]]
    grammar = {"framework": "partial_order_ot", "constraints": upper + lower, "dominates": pairs}
    assert "870 stretches" in refusal("plot", kind="hasse", grammars={"G": grammar})["detail"]
