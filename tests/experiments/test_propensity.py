"""The numbers of a fit with varying weights, against independent calculations."""

import json
import shutil
import subprocess

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import gammaln, log_expit, logsumexp

from harmonium.api.common import data_field
from harmonium.frameworks.varying import Term, VaryingMaxEnt
from harmonium.learning.propensity.marginal import Marginal
from tests.experiments.lexicons import BY_PARTICIPANT, BY_WORD, lexicon, table, varying
from tests.support import call, make_data, random_tableaux, warning_codes

UNRESTRAINED = {"prior": None, "bounds": {"lower": None}}
GLMER = """
suppressMessages(library(lme4))
d <- as.data.frame(jsonlite::fromJSON(file("stdin")))
m <- glmer(cbind(changed, kept) ~ 0 + Faith + Mark + Context + (0 + Faith | word) + (0 + Context | word)
           + (0 + Mark | participant), d, binomial,
           control = glmerControl(optimizer = "bobyqa", tolPwrss = 1e-12))
r <- ranef(m)
cat(jsonlite::toJSON(digits = NA, list(
  weights = unname(fixef(m)), errors = unname(sqrt(diag(as.matrix(vcov(m))))), loglik = as.numeric(logLik(m)),
  sds = unname(getME(m, "theta")[c("word.Faith", "word.Context", "participant.Mark")]),
  words = rownames(r$word), offsets = r$word$Faith)))
"""


def members(records, name):
    return np.array([record[name] for record in records])


def test_crossed_factors_agree_with_lme4():
    if not shutil.which("Rscript"):
        pytest.skip("R is not installed")
    data = lexicon(3, words=40, participants=12, trials=4, participant_sd=0.6, seen=8)
    advantages, changed, kept = table(data)
    frame = dict(zip(data["constraints"], advantages.T.tolist(), strict=True))
    frame |= {"changed": changed.tolist(), "kept": kept.tolist()}
    frame |= {name: [t["factors"][name] for t in data["tableaux"]] for name in ("word", "participant")}
    run = subprocess.run(["Rscript", "-e", GLMER], input=json.dumps(frame), capture_output=True, text=True)
    if "there is no package" in run.stderr:
        pytest.skip("lme4 or jsonlite is not installed")
    assert run.returncode == 0, run.stderr
    theirs = json.loads(run.stdout)

    model = varying(BY_WORD, {"constraint": "Context", "factor": "word"}, BY_PARTICIPANT, **UNRESTRAINED)
    ours = call("fit", data=data, model=model)
    binomial_coefficients = (gammaln(changed + kept + 1) - gammaln(changed + 1) - gammaln(kept + 1)).sum()
    offsets = ours["grammar"]["varying"][0]["offsets"]
    assert ours["marginal"]["log_likelihood"] + binomial_coefficients == pytest.approx(
        theirs["loglik"][0], abs=1e-4
    )
    assert members(ours["parameters"], "estimate") == pytest.approx(theirs["weights"], abs=1e-3)
    assert members(ours["parameters"], "standard_error") == pytest.approx(theirs["errors"], rel=0.02)
    assert members(ours["varying"], "sd") == pytest.approx(theirs["sds"], abs=1e-3)
    assert [offsets[word] for word in theirs["words"]] == pytest.approx(theirs["offsets"], abs=1e-3)


def integrated(data, weights, sd):
    """The marginal log likelihood of one tableau a word, summed over a fine grid of offsets."""
    advantages, changed, kept = table(data)
    grid = np.linspace(-7, 7, 561)
    logits = (advantages @ weights)[:, None] + advantages[:, :1] * sd * grid
    terms = changed[:, None] * log_expit(logits) + kept[:, None] * log_expit(-logits)
    return logsumexp(terms - grid**2 / 2 - logsumexp(-(grid**2) / 2), axis=1).sum()


def test_the_fit_is_that_of_numerical_integration():
    data = lexicon(1, words=30, trials=200)
    ours = call("fit", data=data, model=varying(BY_WORD, **UNRESTRAINED))
    best = minimize(
        lambda x: -integrated(data, x[:3], x[3]), [1.0, 1.0, 1.0, 1.0], method="Nelder-Mead", tol=1e-6
    )
    steps = 1e-3 * np.eye(4)

    def at(step):
        return integrated(data, (best.x + step)[:3], (best.x + step)[3])

    hessian = [[(at(a + b) - at(a - b) - at(b - a) + at(-a - b)) / 4e-6 for a in steps] for b in steps]
    found = [*members(ours["parameters"], "estimate"), ours["varying"][0]["sd"]]
    errors = members(ours["parameters"] + ours["varying"], "standard_error")
    assert found == pytest.approx(best.x, abs=0.003)
    assert ours["marginal"]["log_likelihood"] == pytest.approx(-best.fun, abs=0.1)  # Laplace's error
    assert errors == pytest.approx(np.sqrt(np.linalg.inv(-np.array(hessian)).diagonal()), rel=0.01)
    assert not ours["warnings"]


@pytest.mark.parametrize(("lapse", "hidden"), [(0, False), (0.1, False), (0, True), (0.05, True)])
def test_the_gradient_agrees_with_finite_differences(lapse, hidden):
    rng = np.random.default_rng(2)
    data = make_data(*random_tableaux(rng, 40, 4, 3), frequencies=rng.integers(0, 5, (40, 4)))
    for tableau in data["tableaux"]:
        tableau["factors"] = {name: int(rng.integers(n)) for name, n in (("a", 9), ("b", 4), ("c", 3))}
        if hidden:
            tableau["candidates"][0]["overt"] = tableau["candidates"][2]["overt"] = "same"
    terms = (Term("C1", "b"), Term("C0", "a"), Term("C2", "c"), Term("C1", "a"), Term("C0", "b"))
    template = VaryingMaxEnt(constraints=("C0", "C1", "C2"), varying=terms)
    marginal = Marginal(template, template.pooled(data_field().deserialize(data)).problems, lapse)
    values = rng.uniform(0.1, 0.8, 8)
    numerical = [
        (marginal(values + step).value - marginal(values - step).value) / 2e-4 for step in 1e-4 * np.eye(8)
    ]
    assert marginal(values).gradient == pytest.approx(numerical, abs=1e-3)


def test_a_given_sd_makes_the_offsets_a_ridge_regression():
    data = lexicon(4, words=12, participants=5, participant_sd=0.5)
    fitted = call("fit", data=data, model=varying(BY_WORD | {"sd": 0.7}, BY_PARTICIPANT | {"sd": 0.3}))
    advantages, changed, _ = table(data)
    residuals = changed - 10 * np.array([t["candidates"][0]["probability"] for t in fitted["predictions"]])
    for column, term in enumerate(fitted["grammar"]["varying"]):
        levels = np.array([tableau["factors"][term["factor"]] for tableau in data["tableaux"]])
        for level, offset in term["offsets"].items():
            pull = (residuals * advantages[:, column])[levels == level].sum()
            assert offset == pytest.approx(term["sd"] ** 2 * pull, abs=1e-6)
    assert [(term["sd"], term["status"]) for term in fitted["varying"]] == [(0.7, "fixed"), (0.3, "fixed")]


def test_the_parameter_count_is_the_trace_of_the_hat_matrix_and_two_for_each_estimated_sd():
    data = lexicon(4, words=25, participants=6, trials=3, participant_sd=0.5)
    fitted = call("fit", data=data, model=varying(BY_WORD, BY_PARTICIPANT | {"sd": 0.5}))
    advantages = table(data)[0]
    columns, precisions = list(advantages.T), [0.0] * 3
    for column, term in enumerate(fitted["grammar"]["varying"]):
        levels = np.array([tableau["factors"][term["factor"]] for tableau in data["tableaux"]])
        columns += [advantages[:, column] * (levels == level) for level in term["offsets"]]
        precisions += [term["sd"] ** -2] * len(term["offsets"])
    p = np.array([tableau["candidates"][0]["probability"] for tableau in fitted["predictions"]])
    information = (np.array(columns) * 3 * p * (1 - p)) @ np.array(columns).T
    assert (
        fitted["n_parameters"]
        == round(np.linalg.solve(information + np.diag(precisions), information).trace()) + 2
    )
    assert fitted["marginal"]["n_parameters"] == 4


def test_an_sd_of_zero_is_plain_maxent():
    data = lexicon(5)
    plain = call("fit", data=data, model={"framework": "maxent"})
    pinned = call("fit", data=data, model=varying(BY_WORD | {"sd": 0}))
    assert pinned["log_likelihood"] == pytest.approx(plain["log_likelihood"], abs=1e-5)
    assert pinned["marginal"]["bic"] == pytest.approx(plain["bic"], abs=1e-4)
    assert pinned["n_parameters"] == plain["n_parameters"]
    for name in ("estimate", "standard_error"):
        assert members(pinned["parameters"], name) == pytest.approx(
            members(plain["parameters"], name), abs=1e-4
        )


def test_aic_seldom_prefers_varying_weights_where_nothing_varies():
    preferred, vanished = 0, 0
    for seed in range(40):
        data = lexicon(seed, word_sd=0)
        fitted = call("fit", data=data, model=varying(BY_WORD), predictions=False)
        preferred += fitted["aic"] < call("fit", data=data, model={"framework": "maxent"})["aic"]
        vanished += "no_variation" in warning_codes(fitted)
        assert fitted["converged"]
    assert preferred <= 5
    assert vanished >= 15


def test_intervals_cover_the_mean_weight_that_plain_errors_miss():
    covered = {"varying": 0, "plain": 0}
    for seed in range(40):
        data = lexicon(seed, trials=50)
        for name, model in (("varying", varying(BY_WORD)), ("plain", {"framework": "maxent"})):
            faith = call("fit", data=data, model=model, predictions=False)["parameters"][0]
            covered[name] += abs(faith["estimate"] - 2.5) < 1.96 * faith["standard_error"]
    assert covered["varying"] >= 35
    assert covered["plain"] <= 25


def test_ten_thousand_words_crossed_with_participants_are_recovered():
    data = lexicon(6, words=10_000, participants=100, trials=12, participant_sd=0.4, seen=2)
    fitted = call("fit", data=data, model=varying(BY_WORD, BY_PARTICIPANT), predictions=False)
    assert fitted["converged"]
    assert [term["n_levels"] for term in fitted["varying"]] == [10_000, 100]
    assert members(fitted["varying"], "sd") == pytest.approx([1.0, 0.4], abs=0.07)
    assert members(fitted["parameters"], "estimate") == pytest.approx([2.5, 1.0, 0.8], abs=0.1)


def test_words_that_seldom_vary_are_reported_as_roughly_approximated():
    data = lexicon(7, words=200, trials=3, word_sd=8)
    assert "rough_approximation" in warning_codes(call("fit", data=data, model=varying(BY_WORD)))


@pytest.mark.parametrize("lapse", [0, 2e-5])
def test_categorical_words_give_no_confident_sd(lapse):
    fitted = call(
        "fit", data=lexicon(1, words=60, trials=1000, word_sd=1e4), model=varying(BY_WORD), lapse=lapse
    )
    assert fitted["converged"]
    assert "categorical_levels" in warning_codes(fitted)
    assert (fitted["varying"][0]["status"], fitted["varying"][0]["standard_error"]) == ("at_bound", None)


def test_terms_that_the_data_cannot_tell_apart_get_no_standard_errors():
    data = lexicon(8)
    for tableau in data["tableaux"]:
        tableau["factors"]["stem"] = tableau["input"]
    fitted = call("fit", data=data, model=varying(BY_WORD, BY_WORD | {"factor": "stem"}))
    alone = call("fit", data=data, model=varying(BY_WORD))
    assert "collinear_terms" in warning_codes(fitted)
    assert [term["standard_error"] for term in fitted["varying"]] == [None, None]
    assert np.hypot(*members(fitted["varying"], "sd")) == pytest.approx(alone["varying"][0]["sd"], abs=1e-3)
