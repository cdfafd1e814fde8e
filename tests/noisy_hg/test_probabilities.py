"""Noisy HG's probabilities and samples, against its definition, Praat, closed forms and the handout."""

from itertools import product

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.stats import multivariate_normal, norm

from tests.noisy_hg.definition import VARIETIES, by_definition, label, variety
from tests.praat import praat_grammar, praat_rates
from tests.support import by_name, call, column, make_data, random_tableaux, refusal

CLASSICAL, UNBOUNDED = variety(), variety(noisy_weights="unbounded")


def predict(settings, weights, *tableaux, **request):
    grammar = settings | {"weights": by_name(weights)}
    return call("predict", data=make_data(*tableaux), grammar=grammar, **request)


def exact(settings, weights, *tableaux):
    answer = predict(settings, weights, *tableaux)
    assert answer["method"] == "exact"
    return column(answer)


def sampled(settings, weights, tableaux, trials):
    grammar = settings | {"weights": by_name(weights)}
    data = call("simulate", data=make_data(*tableaux), grammar=grammar, trials=trials, seed=1)["data"]
    return np.array([row["frequency"] for tableau in data["tableaux"] for row in tableau["candidates"]])


def assert_close(first, second, *draws):
    """Within 4.5 standard errors, for estimates from these numbers of independent draws."""
    p = (first + second) / 2
    spread = np.sqrt((p * (1 - p) + 1e-3) * sum(1 / np.asarray(count) for count in draws))
    assert np.abs((first - second) / spread).max() < 4.5


@pytest.mark.parametrize("settings", VARIETIES, ids=label)
def test_predictions_and_samples_follow_the_definition(settings):
    rng = np.random.default_rng(VARIETIES.index(settings))
    tableaux = [random_tableaux(rng, 1, n, 4)[0] * 1.0 for n in (2, 2, 2, 3, 3, 4, rng.integers(5, 13))]
    for awkward in tableaux[1], tableaux[3]:
        awkward *= rng.choice([1, -1, 0.3], awkward.shape)
    tableaux[5][3] = tableaux[5][0]
    weights = rng.uniform(0, 3, 4)
    truth, counted = zip(*(by_definition(settings, weights, t, 20_000, rng) for t in tableaux), strict=True)
    truth, counted = np.concatenate(truth), np.repeat(counted, list(map(len, tableaux)))
    assert_close(column(predict(settings, weights, *tableaux, standard_error=0.003)), truth, counted, 30_000)
    wins = sampled(settings, weights, tableaux, 4000)
    assert wins.sum() == 4000 * len(tableaux)
    assert_close(wins / 4000, truth, counted, 4000)


@pytest.mark.parametrize(
    ("strategy", "noisy_weights"),
    [
        ("LinearOT", "clipped"),
        ("HarmonicGrammar", "unbounded"),
        ("ExponentialHG", "exponential"),
        ("PositiveHG", "clipped_at_1"),
    ],
)
def test_predictions_agree_with_praat(strategy, noisy_weights):
    rng = np.random.default_rng(5)
    tableaux, weights = [random_tableaux(rng, 1, n, 5)[0] for n in range(2, 13)], rng.uniform(0, 4, 5)
    theirs = praat_rates(praat_grammar(tableaux, weights, strategy), 20_000)
    ours = column(predict(variety(noisy_weights=noisy_weights), weights, *tableaux))
    assert_close(ours, theirs, 20_000, 250_000)


@pytest.mark.parametrize("weights", [(0, 0), (1, 3), (9, 0.5), (-3, 2), (14, 3), (60, 0), (300, 149)])
@pytest.mark.parametrize("ratio", [1, 2, 0.37, 1000, 0.001])
def test_two_clipped_weights_match_a_direct_integral(weights, ratio):
    first, second = norm(weights[0], 2), norm(weights[1], 2)
    low, high = max(weights[0] - 18, 0), weights[0] + 18
    edges = np.clip(ratio * (weights[1] + np.array([-18, 0, 18])), low, high)
    outright = quad(lambda x: first.pdf(x) * second.cdf(x / ratio), low, high, points=edges, epsabs=1e-11)[0]
    tie = first.cdf(0) * second.cdf(0)
    tableau = [[0, ratio], [1, 0]]
    assert exact(CLASSICAL, weights, tableau)[0] == pytest.approx(outright + tie / 2, abs=1e-8)
    assert exact(variety(ties="redraw"), weights, tableau)[0] == pytest.approx(outright / (1 - tie), abs=1e-8)


@pytest.mark.parametrize("stage", ["pre", "post"])
@pytest.mark.parametrize("ties", ["split", "redraw"])
def test_the_grid_for_clipped_cells_agrees_with_the_inversion_for_pairs(stage, ties):
    rng = np.random.default_rng(2)
    pairs, weights = random_tableaux(rng, 12, 2, 4, 0.7), [*rng.uniform(0, 5, 4), 100]
    pairs = np.pad(pairs, ((0, 0), (0, 0), (0, 1)))
    triples = [[*pair, [0, 0, 0, 0, 2]] for pair in pairs]
    settings = variety("cell", stage, ties=ties)
    with_a_loser = exact(settings, weights, *triples).reshape(-1, 3)
    assert with_a_loser[:, :2].ravel() == pytest.approx(exact(settings, weights, *pairs), abs=1e-7)


def test_two_unbounded_candidates_are_a_probit():
    p = exact(UNBOUNDED, [3, 1, 2], [[1, 0, 2], [0, 3, 2]], [[9, 0, 0], [0, 0, 0]])
    assert p[[0, 2]] == pytest.approx([0.5, norm.cdf(-1.5)], abs=1e-14)
    assert exact(UNBOUNDED, [40], [[1], [0]])[0] == pytest.approx(norm.cdf(-20), rel=1e-9, abs=0)


@pytest.mark.parametrize("scope", ["constraint", "cell", "candidate"])
def test_three_normal_harmonies_match_the_bivariate_normal(scope):
    v, weights = np.array([[2, 0, 1], [0, 1, 1], [0, 0, 3]]), np.array([1.0, 2.5, 0.7])
    covariance = (
        4 * {"constraint": v @ v.T, "cell": np.diag((v**2).sum(axis=1)), "candidate": np.eye(3)}[scope]
    )
    expected = []
    for candidate in range(3):
        contrast = np.eye(3)[candidate] - np.delete(np.eye(3), candidate, axis=0)
        margins = multivariate_normal(contrast @ v @ weights, contrast @ covariance @ contrast.T, seed=1)
        expected.append(margins.cdf([0, 0]))
    assert exact(variety(scope, noisy_weights="unbounded"), weights, v) == pytest.approx(expected, abs=2e-5)


@pytest.mark.parametrize("weight", [0, 1.5])
def test_a_candidate_midway_between_two_others_never_wins_under_unbounded_weights(weight):
    first = norm.cdf(weight / 2)
    assert exact(UNBOUNDED, [weight], [[0], [1], [2]]) == pytest.approx([first, 0, 1 - first], abs=1e-8)


def test_a_bounded_candidate_wins_only_its_half_of_the_ties():
    tableau = [[0, 1], [1, 1]]
    assert exact(CLASSICAL, [3, 1], tableau)[1] == pytest.approx(norm.cdf(-1.5) / 2, abs=1e-14)
    assert exact(variety(ties="redraw"), [3, 1], tableau).tolist() == [1, 0]
    assert column(predict(variety(ties="redraw"), [3, 1], [*tableau, [2, 0]]))[1] == 0


def test_the_classical_sigmoid_tends_to_the_chance_that_the_scalar_weight_is_clipped():
    assert exact(CLASSICAL, [2, 20], [[0, 1], [30_000, 0]])[1] == pytest.approx(norm.cdf(-1), abs=1e-4)


@pytest.mark.parametrize(
    ("settings", "extreme", "middle"),
    [
        (CLASSICAL, 0.5, 0),
        (variety("cell"), 0.045, 0.010),
        (variety(stage="post"), 0.375, 0.004),
        (variety("cell", "post"), 0.002, 0.016),
        (variety("cell", "post", zero_cells=True), 1 / 64, 1 / 64),
    ],
)
def test_the_handouts_language_of_64_candidates(settings, extreme, middle):
    voiced = np.array([sum(choices) for choices in product([0, 1], repeat=6)])
    p = column(predict(settings, [20, 20], np.column_stack((6 - voiced, voiced))))
    assert p[voiced % 6 == 0] == pytest.approx(extreme, abs=0.0007 if extreme < 0.1 else 0.003)
    assert p[voiced == 3] == pytest.approx(middle, abs=0.0007)


def test_a_tie_is_shared_by_head_count():
    lone = norm.cdf(-0.5) / 3
    assert exact(CLASSICAL, [1], [[0], [1], [0]]) == pytest.approx([(1 - lone) / 2, lone, (1 - lone) / 2])
    p = column(predict(CLASSICAL, [-50, -50], [[1, 0], [1, 0], [0, 1], [2, 2]]))
    assert p == pytest.approx(0.25)


def test_fractional_violations_tie_despite_rounding():
    tableau = [[0.1, 0.2, 0], [0, 0, 0.3], [1, 1, 1]]
    for settings, weight in (
        (variety(noisy_weights="clipped_at_1"), -50),
        (variety("constraint", "post", True, "unbounded"), 1),
    ):
        assert column(predict(settings, [weight] * 3, tableau)) == pytest.approx([0.5, 0.5, 0])


def test_candidates_split_when_every_draw_would_be_redrawn():
    settings, tableau = variety("constraint", "post", True, "unbounded", "redraw"), [[1, 0], [0, 1], [1, 1]]
    assert column(predict(settings, [2, 2], tableau)) == pytest.approx([0.5, 0.5, 0])
    assert_close(sampled(settings, [2, 2], [tableau], 1000) / 1000, np.array([0.5, 0.5, 0]), 1000)


@pytest.mark.parametrize("scope", ["constraint", "cell"])
def test_exponential_weights_far_below_the_highest_still_decide(scope):
    shared = 1 if scope == "constraint" else 0
    tableau = [[0, shared, 1, 0], [0, shared, 0, 1], [1, 0, 0, 0]]
    settings, weights = variety(scope, noisy_weights="exponential"), [2000, 900, 2, 0]
    expected = np.array([norm.cdf(-(0.5**0.5)), norm.cdf(0.5**0.5), 0])
    assert column(predict(settings, weights, tableau)) == pytest.approx(expected, abs=0.004)
    assert_close(sampled(settings, weights, [tableau], 4000) / 4000, expected, 4000)


@pytest.mark.parametrize("settings", VARIETIES, ids=label)
def test_degenerate_tableaux_and_large_harmonies(settings):
    alone, twins, empty = [[1, 2]], [[1, 2], [1, 2]], [[0, 0]] * 3
    lopsided, triplets = [[0, 1], [3, 0], [3, 1]], [[1, 1]] * 3
    p = column(predict(settings, [400, 200], alone, twins, empty, triplets, lopsided, standard_error=0.01))
    assert p == pytest.approx([1, *[1 / 2] * 2, *[1 / 3] * 6, 1, 0, 0], abs=1e-7)


@pytest.mark.parametrize("settings", VARIETIES[::5], ids=label)
def test_a_grammar_that_ignores_every_constraint_splits_evenly(settings):
    settings = settings | {"ignored": ["C0"]}
    assert column(predict(settings, [], [[0], [1]], [[0], [1], [2]])) == pytest.approx(
        [1 / 2] * 2 + [1 / 3] * 3
    )
    assert sampled(settings, [], [[[0], [1]]], 50).sum() == 50


@pytest.mark.parametrize("settings", [variety("candidate"), variety("cell")], ids=label)
def test_extreme_scales_give_true_probabilities(settings):
    huge, uneven = [[1e12, 0]] * 4, [[0, 1e-160], [0, 1e-160], [1, 0]]
    assert column(predict(settings, [1e12, 100], huge, uneven)) == pytest.approx([0.25] * 4 + [0.5, 0.5, 0])


def test_standard_errors_describe_the_spread_between_seeds():
    tableau = random_tableaux(np.random.default_rng(3), 1, 5, 6)[0]
    answers = [
        predict(variety(ties="redraw"), [1] * 6, tableau, seed=s, standard_error=0.01) for s in range(30)
    ]
    spread = np.std([column(answer) for answer in answers], axis=0, ddof=1)
    claimed = np.mean([column(answer, "standard_error") for answer in answers], axis=0)
    assert spread == pytest.approx(claimed, rel=0.5)


def test_harmonies_are_those_without_noise():
    tableau = [[1, 2], [0, 1]]
    for kind, first in ("clipped", 6), ("unbounded", 5), ("clipped_at_1", 7), ("exponential", 40.5390):
        answer = predict(variety(noisy_weights=kind), [-1, 3], tableau)
        assert column(answer, "harmony")[0] == pytest.approx(first, abs=1e-4)


@pytest.mark.parametrize(
    ("settings", "pointer"),
    [
        (variety(zero_cells=True), "noise/zero_cells"),
        (variety("candidate", "post", zero_cells=True), "noise/zero_cells"),
        (variety(stage="post", noisy_weights="exponential"), "noisy_weights"),
        (variety("candidate", noisy_weights="clipped_at_1"), "noisy_weights"),
        (variety(sd=0), "noise/sd"),
    ],
)
def test_meaningless_settings_are_refused(settings, pointer):
    data = make_data([[0], [1]], frequencies=[[1, 2]])
    assert (
        refusal("predict", data=data, grammar=settings | {"weights": {"C0": 1}})["pointer"]
        == f"/grammar/{pointer}"
    )
    assert refusal("fit", data=data, model=settings)["pointer"] == f"/model/{pointer}"
