"""Items are ranked by the information that a response gives, and choosing by it pays."""

import numpy as np
import pytest
from scipy.special import expit, softmax
from scipy.stats import entropy

from tests.support import by_name, call, column, make_data, random_tableaux, refusal, warning_codes

MAXENT = {"framework": "maxent"}


def maxent(weights):
    return MAXENT | {"weights": by_name(weights)}


def named(*grammars):
    return [{"name": f"g{at}", "grammar": grammar} for at, grammar in enumerate(grammars)]


def information(answer):
    return np.array(
        [item["information"] for item in sorted(answer["items"], key=lambda item: item["tableau"])]
    )


def test_information_is_the_expected_fall_in_entropy_over_the_rivals():
    data = make_data(*random_tableaux(np.random.default_rng(0), 8, 3, 3))
    for tableau in data["tableaux"][:2]:
        tableau["candidates"][0]["overt"] = tableau["candidates"][1]["overt"] = "either"
    rivals = named(
        maxent([1, 2, 0.5]),
        {"framework": "stochastic_ot", "ranking_values": by_name([100, 102, 101])},
        {"framework": "classical_ot", "ranking": ["C2", "C0", "C1"]},
    )
    rivals[2]["prior"] = 30
    responses = [{"input": "in0", "output": "either"}, {"input": "in4", "output": "out2"}]
    answer = call("design", data=data, rivals=rivals, responses=responses, lapse=0.1)

    p = np.array(
        [column(call("predict", data=data, grammar=rival["grammar"])).reshape(8, 3) for rival in rivals]
    )
    forms = [p[:, t] @ [[1, 0], [1, 0], [0, 1]] if t < 2 else p[:, t] for t in range(8)]
    q = [0.9 * chances + 0.1 / chances.shape[1] for chances in forms]
    belief = np.array([1, 1, 30]) * q[0][:, 0] * q[4][:, 2]
    belief /= belief.sum()
    after = [sum(belief @ form * entropy(belief * form, base=2) for form in item.T) for item in q]
    assert [rival["probability"] for rival in answer["rivals"]] == pytest.approx(belief)
    assert information(answer) == pytest.approx(entropy(belief, base=2) - np.array(after), abs=1e-9)
    assert (np.diff([item["information"] for item in answer["items"]]) <= 1e-7).all()


def test_information_about_weights_is_that_of_the_posterior_on_a_grid():
    rng = np.random.default_rng(1)
    pilot = np.array([[[1, 0], [0, 1]], [[1, 0], [0, 2]], [[2, 0], [0, 1]]])
    counts = np.array([[30, 50], [55, 25], [10, 70]])
    pool = random_tableaux(rng, 10, 3, 2, 0.8)
    responses = [{"input": "in0", "output": "out1"}] * 2
    observed = make_data(*pilot, frequencies=counts)
    answer = call("design", data=make_data(*pool), model=MAXENT, observed=observed, responses=responses)

    grid = np.stack(np.meshgrid(*[np.linspace(0, 3, 120)] * 2)).reshape(2, -1)
    chances = softmax(-pool @ grid, axis=1)
    evidence = (counts[..., None] * np.log(softmax(-pilot @ grid, axis=1))).sum(axis=(0, 1))
    posterior = softmax(evidence + 2 * np.log(chances[0, 1]))
    exact = entropy(chances @ posterior, axis=1, base=2) - entropy(chances, axis=1, base=2) @ posterior
    assert information(answer) == pytest.approx(exact, rel=0.1, abs=1e-9)
    assert answer["items"][0]["tableau"] == exact.argmax()
    assert not answer["warnings"]


@pytest.mark.parametrize("framework", ["maxent", "noisy_hg", "stochastic_ot"])
def test_an_item_that_the_pilot_left_open_comes_first(framework):
    known, untested = [[1, 0, 0], [0, 1, 0]], [[1, 0, 0], [0, 0, 1]]
    observed = make_data(known, frequencies=[[30, 70]])
    answer = call(
        "design", data=make_data(known, untested), model={"framework": framework}, observed=observed
    )
    assert [item["tableau"] for item in answer["items"]] == [1, 0]
    assert answer["items"][1]["information"] == pytest.approx(np.log2(1 + 1 / 100) / 2, rel=0.01)
    assert warning_codes(answer) == {"vague_posterior"}


def session(pool, weights, question, trials, adaptive, rng):
    """The answer after a simulated participant has responded by `weights`."""
    data, responses = make_data(*pool), []
    first = expit((pool[:, 1] - pool[:, 0]) @ weights)
    for _ in range(trials):
        item = rng.integers(len(pool))
        if adaptive:
            item = call("design", data=data, **question, responses=responses)["items"][0]["tableau"]
        responses.append({"input": f"in{item}", "output": f"out{int(rng.random() > first[item])}"})
    return call("design", data=data, **question, responses=responses)


def test_choosing_by_information_finds_the_true_rival_sooner_than_chance():
    rng = np.random.default_rng(2)
    pool, truths = random_tableaux(rng, 30, 2, 4), np.array([[2, 1, 1.5, 3], [2, 0, 1.5, 3], [2, 1, 2.5, 3]])
    question = {"rivals": named(*map(maxent, truths))}

    def belief(adaptive, true):
        return session(pool, truths[true], question, 15, adaptive, rng)["rivals"][true]["probability"]

    chosen, random = (np.mean([belief(adaptive, run % 3) for run in range(30)]) for adaptive in (True, False))
    assert chosen > random + 0.15


def test_choosing_by_information_pins_weights_drawn_from_the_prior_closer_than_chance():
    rng = np.random.default_rng(2)
    pool, truths = random_tableaux(rng, 60, 2, 4, 0.4), np.abs(rng.normal(3, 1.5, (25, 4)))
    question = {"model": MAXENT | {"prior": {"mu": 3, "sigma": 1.5}}}

    def error(adaptive):
        fits = [
            session(pool, weights, question, 30, adaptive, rng)["grammar"]["weights"] for weights in truths
        ]
        return (([list(fitted.values()) for fitted in fits] - truths) ** 2).mean()

    assert error(True) < 0.75 * error(False)


PAIR = {
    "data": make_data([[1, 0], [0, 1]], [[1, 0], [0, 1]]),
    "rivals": named(maxent([1, 3]), maxent([3, 1])),
}


def test_equal_items_take_turns_and_need_not_repeat():
    drawn = call("simulate", data=PAIR["data"], grammar=maxent([1, 3]), responses=True)["responses"]
    assert [item["tableau"] for item in call("design", **PAIR, responses=drawn[:1])["items"]] == [1, 0]
    assert [
        item["tableau"] for item in call("design", **PAIR, responses=drawn[1:], repeat=False)["items"]
    ] == [0]
    assert call("design", **PAIR, responses=drawn, repeat=False)["items"] == []


def test_the_pools_frequencies_are_not_taken_for_responses():
    data = make_data([[1, 0], [0, 1]], frequencies=[[90, 10]])
    answer = call("design", **PAIR | {"data": data})
    assert [rival["probability"] for rival in answer["rivals"]] == pytest.approx([0.5, 0.5])
    assert warning_codes(answer) == {"frequencies_unused"}


def test_a_refuted_rival_leaves_nothing_to_learn():
    rivals = named(
        *({"framework": "classical_ot", "ranking": order} for order in (["C0", "C1"], ["C1", "C0"]))
    )
    request = PAIR | {"rivals": rivals, "lapse": 0}
    responses = [{"input": "in0", "output": output} for output in ("out0", "out1")]
    assert information(call("design", **request)) == pytest.approx([1, 1])
    assert information(call("design", **request, responses=responses[:1])) == pytest.approx([0, 0])
    assert "No rival" in refusal("design", **request, responses=responses)["detail"]


@pytest.mark.parametrize(
    ("change", "pointer"),
    [
        ({"responses": [{"input": "in2", "output": "out0"}]}, "/responses/0/input"),
        ({"responses": [{"input": "in0", "output": "ot0"}]}, "/responses/0/output"),
        ({"responses": [{"input": "in0", "output": "out0", "tableau": 1}]}, "/responses/0/tableau"),
        ({"responses": [{"input": "in0", "output": 0}]}, "/responses/0/output"),
        ({"rivals": named(maxent([1, 1]), maxent([1]))}, "/rivals/1/grammar"),
        ({"rivals": PAIR["rivals"][:1] * 2}, "/rivals"),
        ({"observed": PAIR["data"]}, "/observed"),
        ({"model": MAXENT}, ""),
    ],
)
def test_a_mistake_is_refused_in_its_place(change, pointer):
    assert refusal("design", **PAIR | change)["pointer"] == pointer


def test_a_response_to_a_repeated_input_must_say_which_tableau():
    data = PAIR["data"] | {"tableaux": PAIR["data"]["tableaux"][:1] * 2}
    error = refusal("design", **PAIR | {"data": data}, responses=[{"input": "in0", "output": "out0"}])
    assert "Say which" in error["detail"]


@pytest.mark.parametrize(
    "model",
    [
        {"framework": "stratified_ot"},
        {"framework": "maxent", "learner": {"method": "gla"}},
        {"framework": "maxent", "varying": [{"constraint": "C0", "factor": "word"}]},
        {"framework": "noisy_hg", "noise": {"stage": "post"}},
    ],
)
def test_a_model_with_no_smooth_uncertainty_is_refused(model):
    error = refusal("design", data=make_data([[1, 0], [0, 1], [2, 0]]), model=model)
    assert error["pointer"] == "/model"
    assert "`rivals`" in error["detail"]
