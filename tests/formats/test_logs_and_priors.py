"""Files that come beside the tableaux."""

import pytest

from tests.formats.helpers import cells, imported, refused
from tests.support import call

TABLEAUX = (
    "\t\t\tNoCoda\tMaximality\n\t\t\tNC\tMax\ntat\ttat\t9\t1\n\tta\t9\t\t1\npak\tpak\t9\t1\n\tpa\t9\t\t1\n"
)
JSPSYCH = """"rt","stimulus","response","word","subject"
"900","<p>Ready, then?
Press a key.</p>"," ","","1"
"512","","ta","tat","1"
"480","","{""Q0"":""ta""}","tat","1"
"700","","tat","tat","2"
"650","","pat","pak","2"
"null","","null","pak","2"
"""
COLUMNS = {"item": "word", "response": "response"}


def test_trials_replace_the_frequencies_and_the_unmatched_are_listed():
    answer = imported(TABLEAUX, JSPSYCH, **COLUMNS)
    assert cells(answer["data"], "frequency") == [1, 2, 0, 0]
    assert answer["unmatched"] == [
        {"item": "pak", "response": "pat", "count": 1},
        {"item": "pak", "response": "null", "count": 1},
    ]


def test_a_factor_gives_each_participant_tableaux_of_their_own():
    data = imported(JSPSYCH, TABLEAUX, factors="subject", **COLUMNS)["data"]
    assert [(one["input"], one["factors"]) for one in data["tableaux"]] == [
        ("tat", {"subject": s}) for s in "12"
    ]
    assert cells(data, "frequency") == [0, 2, 1, 0]


def test_psychopy_logs_add_up_and_their_keys_can_stand_for_candidates():
    log = "\ufeffword,key_resp.keys,participant,\n,space,01,\ntat,f,01,\ntat,['j'],01,\n"
    options = {"item": "word", "response": "key_resp.keys"}
    assert "`responses`" in refused(TABLEAUX, log, **options)
    answer = imported(TABLEAUX, log, log, responses="f=tat,j=ta", **options)
    assert cells(answer["data"], "frequency") == [2, 2, 0, 0]


def test_an_item_with_two_tableaux_is_refused():
    assert "2 tableaux" in refused(TABLEAUX + "tat\ttat\n\tta\n", JSPSYCH, **COLUMNS)


def test_a_log_without_its_columns_named_is_refused_with_their_names():
    assert "'word'" in refused(TABLEAUX, JSPSYCH)


def test_a_maxent_ot_prior_goes_into_a_model():
    answer = imported(TABLEAUX, "Constraint,Mu,Sigma\nNoCoda,3,0.001\nMaximality,1,0.001\n")
    fit = call("fit", data=answer["data"], model={"framework": "maxent", "prior": answer["prior"]})
    assert fit["grammar"]["weights"] == pytest.approx({"NoCoda": 3, "Maximality": 1}, abs=1e-3)


def test_a_prior_with_no_header_is_ambiguous():
    prior = "NC\t0\t8\nMax\t1\t50\n"
    assert "σ²" in refused(TABLEAUX, prior)
    assert imported(prior, prior_format="maxent_ot")["prior"]["sigma"] == {"NC": 8, "Max": 50}
    assert imported(TABLEAUX, prior, prior_format="maxent_grammar_tool")["prior"] == {
        "mu": {"NoCoda": 0, "Maximality": 1},
        "sigma": {"NoCoda": 2, "Maximality": 5},
    }


def test_a_prior_on_an_unknown_constraint_is_refused():
    assert "Did you mean 'NoCoda'" in refused(TABLEAUX, "Constraint,Mu,Sigma\nNoCodas,0,1\n")
