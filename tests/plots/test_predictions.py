"""The plots of predictions put their marks where the numbers say."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit, ndtr, softmax

from harmonium.page.examples import simulated
from tests.plots.figures import figure, legend, maxent, points
from tests.support import by_name, call, make_data, random_tableaux, real_data, refusal


def labelled(data, **factors):
    for place, tableau in enumerate(data["tableaux"]):
        tableau["factors"] = {name: levels[place] for name, levels in factors.items()}
    return data


def pair(*difference):
    """Two candidates, of which the second has these violations more than the first."""
    return [np.maximum(0, -np.array(difference)), np.maximum(0, difference)]


def test_a_cell_weights_its_tableaux_by_their_observations():
    data = make_data(pair(1), pair(3), pair(2), frequencies=[[9, 1], [10, 20], [1, 4]])
    drawn = figure(kind="families", data=labelled(data, f="aab"), grammars={"M": maxent(0.5)})
    observed, predicted = (axes.lines[0].get_ydata() for axes in drawn.axes)
    assert_allclose(observed, [19 / 40, 1 / 5])
    assert_allclose(predicted, [(10 * expit(0.5) + 30 * expit(1.5)) / 40, expit(1)])


def test_a_cell_without_observations_is_predicted_but_not_observed():
    data = labelled(make_data(pair(1), pair(2), frequencies=[[3, 1], [0, 0]]), f="ab")
    observed, predicted = figure(kind="families", data=data, grammars={"M": maxent(1)}).axes
    assert observed.lines[0].get_xydata().tolist() == [[0, 0.75]]
    assert_allclose(predicted.lines[0].get_ydata(), expit([1, 2]))


def test_a_tableau_without_the_outcome_does_not_dilute_its_rate():
    data = labelled(make_data(pair(1), pair(1), frequencies=[[1, 3], [50, 50]]), f="aa")
    data["tableaux"][0]["candidates"][1]["outcome"] = "deleted"
    assert figure(kind="families", data=data).axes[0].lines[0].get_ydata().tolist() == [0.75]


def test_levels_are_in_numeric_order_unless_they_are_chosen():
    data = labelled(make_data(*[pair(1)] * 3, frequencies=[[1, 9], [2, 8], [3, 7]]), n=[10, 2, 1])
    for levels, ticks, rates in (
        ({}, ["1", "2", "10"], [0.3, 0.2, 0.1]),
        ({"n": ["10", "1"]}, ["10", "1"], [0.1, 0.3]),
    ):
        (axes,) = figure(kind="families", data=data, levels=levels).axes
        assert [tick.get_text() for tick in axes.get_xticklabels()] == ticks
        assert_allclose(axes.lines[0].get_ydata(), rates)


def test_lines_differ_in_marker_as_well_as_colour():
    (axes,) = figure(kind="families", data=simulated(), x="prefix", lines="consonant").axes
    assert (
        len({line.get_marker() for line in axes.lines}) == len({line.get_color() for line in axes.lines}) == 6
    )


def test_each_prefix_has_the_logistic_curve_shifted_by_its_own_weight():
    data = simulated()
    fit = call("fit", data=data, model={"framework": "maxent", "temperature": 2})
    drawn = figure(kind="sigmoids", data=data, fit=fit, lines="prefix")
    assert len(drawn.axes[0].lines) == 6
    for prefix, line in zip(legend(drawn), drawn.axes[0].lines, strict=False):
        x, y = line.get_data()
        assert_allclose(y, expit((x - fit["grammar"]["weights"][f"Unif-{prefix}"]) / 2), atol=1e-6)


def test_noisy_hg_is_not_drawn_as_a_logistic_curve():
    data = make_data(pair(1, 0, 0), pair(0, 1, 0), pair(0, 0, 1))
    grammar = {"framework": "noisy_hg", "noisy_weights": "unbounded", "weights": by_name([1, 2, 4])}
    (line,) = figure(kind="sigmoids", data=data, grammars={"N": grammar}).axes[0].lines
    assert_allclose(line.get_xydata(), [[w, ndtr(w / 2)] for w in (1, 2, 4)], atol=1e-6)


def test_no_curve_is_inferred_from_predictions_that_are_all_nearly_certain():
    data = make_data([[0], [13], [13]], [[0], [13.5]])
    (line,) = figure(kind="sigmoids", data=data, grammars={"M": maxent(1)}).axes[0].lines
    assert line.get_marker() == "+"


@pytest.mark.parametrize("seed", range(3))
def test_with_many_candidates_every_form_is_set_against_its_best_rival(seed):
    rng = np.random.default_rng(seed)
    tableaux, weights = random_tableaux(rng, 5, 4, 6) + rng.random((5, 4, 6)), rng.random(6)
    counts = rng.integers(1, 20, (5, 4))
    request = {"data": make_data(*tableaux, frequencies=counts), "grammars": {"M": maxent(*weights)}}
    harmonies, rates = tableaux @ weights, (counts / counts.sum(axis=1, keepdims=True)).ravel()
    leads = [np.delete(row, place).min() - row[place] for row in harmonies for place in range(4)]
    for kind, x in (("sigmoids", leads), ("scatter", softmax(-harmonies, axis=1).ravel())):
        assert_allclose(points(figure(kind=kind, **request).axes[0]), sorted(zip(x, rates, strict=True)))


def test_identical_tableaux_are_one_point_whatever_the_order_of_their_candidates():
    data = make_data(pair(1), pair(1)[::-1], frequencies=[[1, 0], [3, 0]])
    for tableau, place in zip(data["tableaux"], (0, 1), strict=True):
        tableau["candidates"][place]["outcome"] = "kept"
    assert_allclose(
        points(figure(kind="scatter", data=data, grammars={"M": maxent(1)}).axes[0]), [[expit(1), 0.25]]
    )


def test_the_analyses_of_one_overt_form_are_one_point():
    data = make_data([[0], [1], [2]], frequencies=[[6, 0, 4]])
    for candidate in data["tableaux"][0]["candidates"][:2]:
        candidate["overt"] = "same"
    request = {"kind": "scatter", "data": data, "grammars": {"M": maxent(1)}}
    assert_allclose(points(figure(**request).axes[0]), [[softmax([0, -1, -2])[:2].sum(), 0.6]])
    data["tableaux"][0]["candidates"][0]["outcome"] = "iamb"
    assert "cannot be observed" in refusal("plot", **request, outcome="iamb")["detail"]


def test_the_stems_of_the_hungarian_lexicon_pool_into_their_178_problems():
    data = real_data("hungarian/lexicon.txt")
    grammar = {"framework": "maxent", "weights": dict.fromkeys(data["constraints"], 1)}
    assert len(points(figure(kind="scatter", data=data, grammars={"M": grammar}).axes[0])) == 178


def test_thousands_of_points_keep_an_svg_small():
    rng = np.random.default_rng(0)
    data = make_data(*rng.random((3000, 2, 1)), frequencies=rng.integers(1, 9, (3000, 2)))
    assert len(call("plot", kind="scatter", data=data, grammars={"M": maxent(3)}, dpi=100).content) < 300_000
