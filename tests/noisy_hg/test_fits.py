"""Fitting Noisy HG: derivatives, recovery, degenerate data and published data."""

import numpy as np
import pytest

from harmonium.frameworks.noisy_hg import Noise, NoisyHG
from harmonium.tableaux import Tableaux
from tests.noisy_hg.definition import VARIETIES, by_definition, label, variety
from tests.support import by_name, call, column, make_data, random_tableaux, real_data, warning_codes

CLASSICAL, UNBOUNDED = variety(), variety(noisy_weights="unbounded")


def core(settings, weights, tableaux):
    """A grammar and its problems, each observed once."""
    names = tuple(by_name(weights))
    grammar = NoisyHG(
        constraints=names,
        values=np.array(weights, float),
        noise=Noise(**settings["noise"]),
        noisy_weights=settings["noisy_weights"],
        ties=settings["ties"],
    )
    rows, offsets = np.vstack(tableaux).astype(float), np.cumsum([0, *map(len, tableaux)])
    return grammar, Tableaux(names, [""] * len(tableaux), [""] * len(rows), offsets, rows, np.ones(len(rows)))


def has_steps(settings):
    return (settings["noise"]["scope"], settings["noise"]["stage"]) == ("constraint", "post")


def fitted(data, settings, **request):
    answer = call("fit", data=data, model=settings, **request)
    return answer, np.array(list(answer["grammar"]["weights"].values()))


@pytest.mark.parametrize(
    ("settings", "sizes"),
    [
        *((variety(ties=ties), [2]) for ties in ("split", "redraw")),
        *((variety("cell", stage, ties="redraw"), [2]) for stage in ("pre", "post")),
        (variety("cell", "post", zero_cells=True), [2]),
        (UNBOUNDED, [2, 3]),
        (variety("cell", noisy_weights="unbounded"), [2, 3, 7]),
        (variety("candidate"), [2, 3, 7]),
    ],
)
def test_exact_derivatives_match_finite_differences(settings, sizes):
    rng = np.random.default_rng(1)
    tableaux = [
        t for n in sizes for t in random_tableaux(rng, 12, n, 4, 0.4) * rng.choice([1, 1, -0.7], (n, 4))
    ]
    grammar, problems = core(settings, [2.0, 0.0, 3.5, -0.5], tableaux)
    surface = grammar.surface(problems, problems.counts > 0, 0)
    log_p, jacobian = surface(grammar.values)
    assert surface.exact
    assert np.exp(log_p) == pytest.approx(grammar.predict(problems, 0).p, abs=1e-9)
    for k, step in enumerate(1e-4 * np.eye(4)):
        rise = np.exp(surface(grammar.values + step)[0]) - np.exp(surface(grammar.values - step)[0])
        assert np.exp(log_p) * jacobian[:, k] == pytest.approx(rise / 2e-4, abs=1e-7)


@pytest.mark.parametrize("settings", [v for v in VARIETIES if not v["noise"]["zero_cells"]], ids=label)
def test_softened_probabilities_and_derivatives_are_near_the_true_ones(settings):
    rng = np.random.default_rng(4)
    tableau = [[1, 0, 1], [0, 1, 0], [0, 1, 0], [1, 1, 0], [0, 0, 1]]
    tableaux = [tableau] if has_steps(settings) else [tableau, random_tableaux(rng, 1, 4, 3, 0.7)[0]]
    grammar, problems = core(settings, [1.2, 2.0, 1.6], tableaux)
    log_p, jacobian = grammar.surface(problems, problems.counts > 0, 0)(grammar.values)
    direction = np.array([0.3, -0.2, 0.1])
    here, above, below = (
        grammar.with_values(grammar.values + sign * direction / 2).predict(problems, 0, 0.002).p
        for sign in (0, 1, -1)
    )
    assert np.exp(log_p) == pytest.approx(here, abs=0.015)
    assert np.exp(log_p) * (jacobian @ direction) == pytest.approx(above - below, abs=0.015)


@pytest.mark.parametrize("settings", [v for v in VARIETIES if not has_steps(v)][::3], ids=label)
def test_weights_are_recovered_from_simulated_data(settings):
    rng = np.random.default_rng(7)
    truth = np.array([3.0, 1.5, 2.2])
    tableaux = [t for n in (2, 3, 4) for t in random_tableaux(rng, 5, n, 3, 0.6)]
    counts = [np.round(400 * by_definition(settings, truth, t, 400, rng)[0], 6) for t in tableaux]
    data = make_data(*tableaux, frequencies=counts)
    answer, weights = fitted(data, settings)
    assert answer["converged"]
    if settings["noisy_weights"] == "exponential":
        weights += (truth - weights).mean()
    assert weights == pytest.approx(truth, abs=0.4)
    at_truth = call("predict", data=data, grammar=settings | {"weights": by_name(truth)})
    assert answer["log_likelihood"] > at_truth["log_likelihood"] - 1


def test_a_softened_fit_finds_the_exact_optimum():
    """A fourth candidate that never wins takes the tableaux out of reach of the exact form."""
    rng = np.random.default_rng(8)
    tableaux = np.pad(random_tableaux(rng, 10, 3, 4, 0.6), ((0, 0), (0, 0), (0, 1)))
    counts = [
        rng.multinomial(300, by_definition(UNBOUNDED, [1, 2, 3, 1, 0], t, 9999, rng)[0]) for t in tableaux
    ]
    model = UNBOUNDED | {"bounds": {"lower": {"C4": 500}, "upper": {"C4": 500}}}
    best, optimum = fitted(make_data(*tableaux, frequencies=counts), model)
    wider = [[*t, [0, 0, 0, 0, 1]] for t in tableaux]
    answer, weights = fitted(make_data(*wider, frequencies=[[*c, 0] for c in counts]), model)
    assert (best["method"], answer["method"]) == ("exact", "simulated")
    errors = [[p["standard_error"] for p in fit["parameters"][:4]] for fit in (best, answer)]
    assert (np.abs(weights - optimum)[:4] < 0.4 * np.array(errors[0])).all()
    assert errors[1] == pytest.approx(errors[0], rel=0.15)


def test_step_likelihoods_are_fitted_without_standard_errors():
    tableaux = [[[2, 1, 0], [1, 2, 0]], [[1, 0, 0], [0, 0, 0]], [[0, 1, 0], [0, 0, 1]]]
    data = make_data(*tableaux, frequencies=[[50, 50], [16, 84], [50, 50]])
    answer, weights = fitted(data, variety(stage="post", noisy_weights="unbounded"))
    assert weights[0] == weights[1]  # the only way for both of the first tableau's candidates to win
    assert column(answer) == pytest.approx([0.5, 0.5, 0.16, 0.84, 0.5, 0.5], abs=0.01)
    assert [parameter["standard_error"] for parameter in answer["parameters"]] == [None] * 3


@pytest.mark.parametrize("settings", VARIETIES, ids=label)
def test_categorical_collinear_and_degenerate_data_are_fitted(settings):
    tableaux = [
        [[0, 1, 1], [1, 0, 0], [2, 0, 0], [1, 1, 1]],
        [[0, 2, 2], [1, 0, 0]],
        [[1, 1, 1]],
        [[0, 0, 0], [0, 0, 0]],
        [[1, 0, 0], [0, 3, 3]],
    ]
    data = make_data(*tableaux, frequencies=[[9, 0, 0, 0], [9, 0], [3], [1, 1], [0, 0]])
    answer, weights = fitted(data, settings)
    assert answer["converged"]
    assert np.abs(weights).max() < 100
    assert answer["log_likelihood"] == pytest.approx(2 * np.log(0.5), abs=0.1)


@pytest.mark.parametrize(
    ("settings", "tableau", "possible"),
    [
        (CLASSICAL, [[1, 1], [0, 1]], True),
        (variety(ties="redraw"), [[1, 1], [0, 1]], False),
        (variety(ties="redraw"), [[1, 1], [3, 0], [0, 3]], True),
        (variety(noisy_weights="exponential"), [[1, 1], [2, 0], [0, 2]], False),
        (variety(noisy_weights="clipped_at_1"), [[1, 1], [2, 0], [0, 2]], True),
        (variety(noisy_weights="clipped_at_1"), [[1, 2], [2, 0], [0, 4]], False),
        (variety(noisy_weights="clipped_at_1"), [[1, 1], [0, 1]], False),
        (UNBOUNDED, [[1, 1], [0, 1]], True),
        (UNBOUNDED, [[1, 1], [0, 1], [2, 1]], False),
        (variety("cell", ties="redraw"), [[1, 1], [0, 1]], True),
        (variety("cell", ties="redraw"), [[1, 1], [0, 0]], False),
        (variety("cell", noisy_weights="exponential"), [[1, 0], [0, 0]], False),
        (variety(stage="post", ties="redraw"), [[1, 1], [0, 1]], False),
        (variety(stage="post", ties="redraw"), [[1, 1], [2, 0], [0, 2]], True),
        (variety("candidate"), [[1, 1], [0, 0]], True),
    ],
)
def test_a_candidate_is_attainable_if_some_weights_let_it_win(settings, tableau, possible):
    rng = np.random.default_rng(0)
    seen = any(by_definition(settings, w, tableau, 500, rng)[0][0] for w in rng.uniform(-2, 4, (20, 2)))
    grammar, problems = core(settings, [1, 1], [tableau])
    assert grammar.attainable(problems, np.array([0]))[0] == seen == possible


def test_an_observed_form_that_no_grammar_produces_is_named():
    answer, _ = fitted(make_data([[0, 1], [1, 1]], frequencies=[[9, 1]]), variety(ties="redraw"))
    assert "impossible_forms" in warning_codes(answer)


@pytest.mark.parametrize(
    ("name", "settings", "least"),
    [
        ("hungarian/lexicon.txt", CLASSICAL, -194.205),
        ("hungarian/wug.txt", CLASSICAL, -702.435),
        ("hungarian/lexicon.txt", UNBOUNDED, -193.555),
        ("hungarian/wug.txt", UNBOUNDED, -693.095),
        # Praat's gradual learner reaches −925.5, −1101.2 and −872.8.
        ("fits/finnish_genitive.txt", CLASSICAL, -912),
        ("fits/persian.csv", CLASSICAL, -1099),
        ("fits/shona.csv", CLASSICAL, -872),
        ("large/finnic_harmony.txt", CLASSICAL, -0.1),
        ("large/finnish_compounds.csv", CLASSICAL, -4895),
    ],
)
def test_published_data_are_fitted_as_well_as_is_known(name, settings, least):
    answer, _ = fitted(real_data(name), settings, predictions=False)
    assert answer["converged"]
    assert answer["log_likelihood"] >= least
