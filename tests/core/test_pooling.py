import numpy as np
import pytest
from scipy.special import softmax

from harmonium.api.data import DataField
from harmonium.frameworks.contenders import bounders
from harmonium.pooling import pool
from tests.support import by_name, call, column, make_data, random_tableaux, real_data


def load(data):
    return DataField().deserialize(data)


@pytest.mark.parametrize("seed", range(10))
def test_pooling_changes_neither_predictions_nor_likelihood(seed):
    rng = np.random.default_rng(seed)
    tableaux = [rng.integers(0, 2, (rng.integers(1, 4), 2)) for _ in range(60)]
    counts = [rng.integers(0, 5, len(rows)) for rows in tableaux]
    overt = [rng.integers(0, 2, len(rows)) for rows in tableaux]
    data, weights = make_data(*tableaux, frequencies=counts), rng.random(2)
    for tableau, labels in zip(data["tableaux"], overt, strict=True):
        for candidate, label in zip(tableau["candidates"], labels, strict=True):
            candidate["overt"] = str(label)
    p = [softmax(-rows @ weights) for rows in tableaux]
    expected = sum(
        count[labels == form].sum() * np.log(0.9 * q[labels == form].sum() + 0.1 / len(set(labels)))
        for q, count, labels in zip(p, counts, overt, strict=True)
        for form in set(labels)
    )
    answer = call(
        "predict", data=data, grammar={"framework": "maxent", "weights": by_name(weights)}, lapse=0.1
    )
    assert len(pool(load(data)).problems) < 60
    assert column(answer) == pytest.approx(np.concatenate(p))
    assert answer["log_likelihood"] == pytest.approx(expected)


def test_the_order_of_candidates_does_not_keep_tableaux_apart():
    data = load(make_data([[1, 0], [0, 1]], [[-0.0, 1], [1, 0]], frequencies=[[1, 2], [10, 20]]))
    assert pool(data).problems.counts.tolist() == [21, 12]


def test_a_factor_in_use_keeps_tableaux_apart():
    data = make_data(*[[[1], [0]]] * 3)
    for tableau, level in zip(data["tableaux"], ["a", "b", "a"], strict=True):
        tableau["factors"] = {"prefix": level}
    assert (len(pool(load(data)).problems), len(pool(load(data), ["prefix"]).problems)) == (1, 2)


def test_weighting_scales_each_tableau_before_its_weight_applies():
    data = make_data([[1], [0]], [[2], [0]], [[3], [0]], frequencies=[[30, 10], [1, 1], [0, 0]])
    data["tableaux"][0]["weight"] = 2
    assert load(data).counts.tolist() == [60, 20, 1, 1, 0, 0]
    assert load({**data, "weighting": "tableaux"}).counts.tolist() == [1.5, 0.5, 0.5, 0.5, 0, 0]


def test_the_hungarian_lexicon_poses_178_problems():
    assert len(pool(load(real_data("hungarian/lexicon.txt"))).problems) == 178


@pytest.mark.parametrize("seed", range(5))
def test_bounded_candidates_are_those_that_comparing_every_pair_finds(seed):
    tableaux = random_tableaux(np.random.default_rng(seed), 6, 15, 4)
    excess = tableaux[:, :, None] - tableaux[:, None]
    bounded = ((excess >= 0).all(axis=3) & excess.any(axis=3)).any(axis=2).ravel()
    found, rows = bounders(load(make_data(*tableaux))), tableaux.reshape(-1, 4)
    assert ((found >= 0) == bounded).all()
    assert (rows[found[bounded]] <= rows[bounded]).all()
