"""Other people's files come in at their known sizes, and mean what their authors meant."""

import pytest

from tests.formats.helpers import cells, imported, refused, roles, size
from tests.support import call, real_path

SIZES = {
    "hungarian/wug.txt": (1703, 3406, 10),
    "hungarian/lexicon.txt": (8915, 17830, 12),
    "fits/finnish_genitive.txt": (25, 57, 11),
    "fits/persian.csv": (71, 213, 9),
    "fits/persian_split.csv": (71, 213, 10),
    "fits/shona.csv": (21, 105, 55),
    "fits/russian_prepositions.txt": (26, 52, 8),
    "fits/chicano_td.txt": (3, 6, 4),
    "fits/japanese_loans.txt": (3, 7, 3),
    "fits/ilokano_categorical.txt": (3, 23, 10),
    "fits/pater_2008.txt": (4, 8, 5),
    "large/finnish_compounds.csv": (14326, 43140, 5),
    "large/finnic_harmony.txt": (1100, 8400, 74),
    "hidden/hgr_small.txt": (2, 8, 3),
    "hidden/paamese.txt": (508, 9736, 21),
    "formats/tiny.txt": (3, 8, 4),
    "formats/tiny.xls": (3, 8, 4),
    "formats/bolognese.xlsx": (10, 45, 8),
    "formats/russian.OTGrammar": (26, 52, 8),
    "formats/finnish_praat_collection.txt": (22, 44, 11),
    "formats/wug_8bit_extra_columns.txt": (1703, 3406, 10),
    "formats/blank_inputs.csv": (2, 4, 2),
    "formats/dutch_cr_negative.txt": (8, 16, 5),
    "formats/r_row_names.csv": (1, 65, 5),
}


def read(*names):
    return imported(*(real_path(name).read_bytes() for name in names))


def maxent(data):
    return call("fit", data=data, model={"framework": "maxent"}, predictions=False)


@pytest.mark.parametrize("name", SIZES)
def test_a_file_comes_in_at_its_size(name):
    assert size(read(name)) == SIZES[name]


def test_a_wrong_count_of_constraints_is_refused():
    content = real_path("formats/praat_wrong_count.txt").read_bytes()
    assert "declares 9 constraints and lists 11" in refused(content)


def test_a_praat_pair_fits_as_its_otsoft_twin_does():
    answer = read("formats/russian.OTGrammar", "formats/russian.PairDistribution")
    assert answer["grammar"]["framework"] == "stochastic_ot"
    assert maxent(answer["data"])["log_likelihood"] == pytest.approx(-13.82, abs=0.02)


def test_result_columns_are_left_out_and_named():
    answer = read("formats/wug_8bit_extra_columns.txt")
    assert list(roles(answer).values()).count("ignored") == len(answer["warnings"]) == 5
    assert answer["data"]["tableaux"][0]["input"] == "Szólingy"
    assert maxent(answer["data"])["log_likelihood"] == pytest.approx(-695.73, abs=0.02)


def test_negative_violations_give_faithfulness_the_weight():
    data = read("formats/dutch_cr_negative.txt")["data"]
    assert (data["violation_sign"], data["tableaux"][0]["weight"]) == ("negative", 0.404)
    weights = maxent(data)["grammar"]["weights"]
    assert weights.pop("Faith") > 5
    assert max(weights.values()) < 0.01


def test_an_hgr_form_counts_once():
    data = read("hidden/hgr_small.txt")["data"]
    assert cells(data, "frequency") == [1, 0, 0, 0, 0, 1, 0, 0]
    assert cells(data, "overt")[:3] == ["KAta", "kaTA", "KAta"]


def test_overt_forms_are_split_from_their_parses():
    first = read("hidden/paamese.txt")["data"]["tableaux"][0]["candidates"][0]
    assert (first["overt"], first["output"]) == ("[S1 S]", "(S1) S")


def test_a_workbook_and_its_text_are_the_same_data():
    assert read("formats/tiny.xls")["data"] == read("formats/tiny.txt")["data"]
