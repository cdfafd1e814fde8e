"""Tables as people save and type them."""

import datetime
import io
import json
import re
import unicodedata
import zipfile

import pytest

from harmonium.formats import workbooks
from tests.formats.helpers import cells, imported, refused, roles, size, workbook
from tests.support import warning_codes

NAMES = ["Agree(a,b)", "*Coda", "Max"]
HEAD = ["Input", "Output", "Frequency", *NAMES]
BODY = [
    ["café", "café", 60.5, 0, 2, 0],
    ["café", "ca", 1200, 1, 0, 1],
    ["tat", "tat", 0, 0, 1, 0],
    ["tat", "ta", 3, 0, 0, 0],
]
DATA = {
    "constraints": NAMES,
    "tableaux": [
        {
            "input": rows[0][0],
            "candidates": [{"output": row[1], "frequency": row[2], "violations": row[3:]} for row in rows],
        }
        for rows in (BODY[:2], BODY[2:])
    ],
    "weighting": "tokens",
    "violation_sign": "positive",
}
CORNER = ["", "", "", *NAMES]
SPARSE = [[row[0] if at % 2 == 0 else "", *(cell or "" for cell in row[1:])] for at, row in enumerate(BODY)]


def text(rows, separator="\t", ending="\n", cell=str):
    def quote(value):
        return f'"{value}"' if separator in value else value

    return "".join(separator.join(quote(cell(value)) for value in row) + ending for row in rows)


def with_column(name, values, at=None):
    at = len(HEAD) if at is None else at
    return text(
        [[*row[:at], value, *row[at:]] for row, value in zip([HEAD, *BODY], [name, *values], strict=True)]
    )


PLAIN = text([HEAD, *BODY])
LAYOUTS = {
    "plain": [HEAD, *BODY],
    "one blank corner": [CORNER, *SPARSE],
    "abbreviations": [CORNER, ["", "", "", "A", "C", "M"], *SPARSE],
    "headings beside abbreviations": [CORNER, [*HEAD[:3], "A", "C", "M"], *SPARSE],
    "units": [CORNER, ["", "", "-"], *SPARSE],
    "title": [["Codas, 2024"], ["by", "me"], [], HEAD, *BODY],
    "title over a corner": [["one", "two", "three", "four", "five", "six", "seven"], CORNER, *SPARSE],
    "weights above and below": [["weights", "", "", 1, 2, 3], CORNER, ["", "", "", 1.5, 2, 3], *SPARSE],
    "blank rows": [[], HEAD, BODY[0], [""] * 6, *BODY[1:], [], []],
    "margin": [["Title"], *(["", "", *row, ""] for row in [CORNER, *SPARSE])],
    "short rows": [CORNER, SPARSE[0][:5], *SPARSE[1:3], SPARSE[3][:3]],
    "header again": [HEAD, *BODY[:2], HEAD, *BODY[2:]],
    "total and note": [HEAD, *BODY, ["Total", "", 1263.5], ["From my notes"]],
    "total as a candidate": [CORNER, *SPARSE, ["", "Total", 1263.5]],
    "OT-Help": [CORNER, CORNER, *SPARSE, ["[end of tableaux]"], ["[minimal weight]", 1]],
    "inputs on their own rows": [
        CORNER,
        *(r for a in (0, 2) for r in ([BODY[a][0]], *(["", *b[1:]] for b in BODY[a : a + 2]))),
    ],
    "R's row names": [["", *HEAD], *([at, *row] for at, row in enumerate(BODY, 1))],
    "frequency last": [[*row[:2], *row[3:], row[2]] for row in [HEAD, *BODY]],
    "sorted by frequency": [HEAD, BODY[0], BODY[2], BODY[1], BODY[3]],
    "asterisks": [HEAD, [*BODY[0][:4], "*!*", ""], [*BODY[1][:3], "*!", "", "*"], *BODY[2:]],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("saved", ["\t", ",", ";", "xlsx"])
def test_layout_and_separator_change_nothing(layout, saved):
    rows = LAYOUTS[layout]
    assert imported(workbook(Data=rows) if saved == "xlsx" else text(rows, saved))["data"] == DATA


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        *(PLAIN.replace("\n", ending) for ending in ("\r\n", "\r")),
        text([HEAD, *BODY], ";", cell=lambda value: str(value).replace(".", ",")),
        text([HEAD, *BODY], cell=lambda value: str(value).replace(".", ",").replace("1200", "1.200")),
        text([HEAD, *BODY], cell=lambda value: f" {value}\xa0"),
        text([HEAD, *BODY], " , ", cell=lambda value: f'"{value}"'),
        text([HEAD, *BODY], " "),
        text([HEAD, *([at, *row] for at, row in enumerate(BODY, 1))], " "),
        PLAIN.replace("1200", "1,200"),
        PLAIN.replace("1200", "1 200"),
        PLAIN.replace("1200", "1.2E+03"),
        PLAIN.replace("café\tca\t", unicodedata.normalize("NFD", "café\tca\t")),
        json.dumps(DATA),
        json.dumps({"data": [dict(zip(HEAD, row, strict=True)) for row in BODY]}),
    ],
)
def test_the_way_of_saving_changes_nothing(content):
    assert imported(content)["data"] == DATA


def test_short_ipa_is_never_taken_for_another_encoding():
    assert cells(imported("in\tout\tn\tA\nʔə\tŋ̊ʃˈ→\t1\t2\n")["data"], "output") == ["ŋ̊ʃˈ→"]


def test_an_encoding_can_be_named():
    assert imported(PLAIN.encode("mac-roman"), encoding="mac-roman")["data"] == DATA


def test_a_stress_mark_is_not_a_quotation_mark():
    answer = imported('\t\t\tA\npata\t"pata\t1\t1\n\tpa"ta\t2\n\t"pa"ta\t3\n')
    assert cells(answer["data"], "output") == ['"pata', 'pa"ta', '"pa"ta']


def test_an_input_that_comes_again_is_a_new_tableau():
    assert size(imported(text([HEAD, *BODY[:2], *BODY[:2], *BODY]))) == (4, 8, 3)
    homographs = [CORNER, *SPARSE[:2], ["café", "cafe", 1], ["", "caf", 2]]
    assert size(imported(text(homographs))) == (2, 4, 3)


def test_mixed_rows_of_repeated_inputs_are_refused_unless_a_factor_tells_them_apart():
    rows = [[*BODY[at // 2], 7 + at % 2] for at in range(4)]
    content = text([[*HEAD, "code"], *rows])
    assert "unclear which make one tableau" in refused(content)
    data = imported(content, factors="code")["data"]
    assert [tableau["factors"] for tableau in data["tableaux"]] == [{"code": "7"}, {"code": "8"}]
    assert cells(data, "output") == ["café", "ca"] * 2


@pytest.mark.parametrize("cell", ["O", "NA", "nan", "inf", "1_0", "1x", "#DIV/0!", "-", "!", "1²", "1e999"])
def test_a_cell_that_is_not_a_number_is_refused_by_its_place(cell):
    rows = [["Title"], [], HEAD, *BODY[:3], [*BODY[3][:5], cell]]
    assert refused(text(rows)).startswith("Row 7, column F ('Max'): ")
    assert refused(workbook(Notes=[["none"]], Data=rows)).startswith("Sheet 'Data': Row 7, column F ('Max')")


@pytest.mark.parametrize("marks", [["", "l", "", ""], ["x", "", "", "x"], ["TRUE", "FALSE", "TRUE", "TRUE"]])
def test_a_column_of_slips_or_ticks_is_not_taken_for_labels(marks):
    assert "is not a number" in refused(with_column("Dep", marks))


@pytest.mark.parametrize("cell", ["=1+1", datetime.date(2024, 1, 2), True])
def test_a_formula_with_no_saved_value_a_date_and_a_truth_value_are_not_numbers(cell):
    assert "Row 5, column F" in refused(workbook(Data=[HEAD, *BODY[:3], [*BODY[3][:5], cell]]))


def rezipped(content, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
    return out.getvalue()


def test_a_formula_gives_its_saved_value():
    content = workbook(Data=[HEAD, [*BODY[0][:4], "=1+1", 0], *BODY[1:]])
    saved = rezipped(content, lambda xml: re.sub(rb"</f><v ?/>|</f><v></v>", b"</f><v>2</v>", xml))
    assert imported(saved)["data"] == DATA


def test_a_workbook_has_limits_on_bytes_and_cells(monkeypatch):
    content = workbook(Data=[HEAD, *BODY])
    monkeypatch.setattr(workbooks, "MOST_UNPACKED_BYTES", 10**6)
    monkeypatch.setattr(workbooks, "MOST_WORKBOOK_CELLS", 10**4)
    assert "unpacks to" in refused(rezipped(content, lambda xml: xml + b" " * 10**6))
    assert "10,000 cells" in refused(rezipped(content, lambda xml: xml.replace(b'r="5"', b'r="999999999"')))


def test_the_first_sheet_with_tableaux_is_read_and_the_others_are_named():
    content = workbook(
        Key=[["Name", "Kind", "Meaning"], ["Max", "faith", "keep"]], One=[HEAD, *BODY], Two=[HEAD, *BODY[:2]]
    )
    answer = imported(content)
    assert (answer["data"], answer["files"][0]["sheet"]) == (DATA, "One")
    assert "'Two'" in answer["warnings"][0]["message"]
    assert size(imported(content, sheet="Two")) == size(imported(content, sheet="3")) == (1, 2, 3)


def test_a_number_that_could_be_read_two_ways_is_refused_until_the_mark_is_named():
    content = PLAIN.replace("60.5", "60").replace("1200", "1,200")
    assert "'1,200' could be 1200 or 1.2" in refused(content)
    assert cells(imported(content, decimal="comma")["data"], "frequency") == [60, 1.2, 0, 3]
    assert "decimal" in refused(PLAIN.replace("1200", "1,25"))


@pytest.mark.parametrize(
    ("name", "values", "role"),
    [
        ("participant", [1, 1, 2, 2], "factor"),
        ("factor:size", [1, 1, 2, 2], "factor"),
        ("onset", ["k", "", "t", ""], "factor"),
        ("Predicted", [0.2, 0.8, 0.5, 0.5], "ignored"),
        ("H", [1.5, 2, 0, 1], "ignored"),
        ("notes", ["", "see p. 3", "", ""], "ignored"),
        ("Harmony", [0, 0, 1, 1], "constraint"),
        ("Weight", [0, 1, 1, 0], "constraint"),
        ("constraint:Error", [0, 1, 1, 0], "constraint"),
    ],
)
def test_a_further_column_gets_the_role_that_it_seems_to_have(name, values, role):
    answer = imported(with_column(name, values))
    assert roles(answer)[name] == role
    assert answer["n_constraints"] == 3 + (role == "constraint")
    assert answer["warnings"] or role != "ignored"


def test_a_whole_number_harmony_is_known_as_a_sum_of_the_other_columns():
    rows = [["a", f"c{at}", 1, at % 2, at // 2, 2 * (at % 2) + 2 * (at // 2)] for at in range(5)]
    assert roles(imported(text([[*HEAD[:5], "Harmony"], *rows])))["Harmony"] == "ignored"


def test_numbers_that_may_label_tableaux_are_a_factor_before_the_frequency_and_are_warned_of_after():
    assert roles(imported(with_column("size", [1, 1, 2, 2], at=1)))["size"] == "factor"
    assert warning_codes(imported(with_column("size", [1, 1, 2, 2]))) == {"column_doubtful"}


def test_a_first_constraint_is_not_taken_for_a_missing_frequency():
    content = text([[*row[:2], *row[3:]] for row in [HEAD, *BODY]])
    assert (size(imported(content)), warning_codes(imported(content))) == ((2, 4, 3), {"no_frequencies"})
    assert size(imported(content, format="otsoft")) == (2, 4, 2)


def test_a_result_at_the_right_is_not_taken_for_the_frequency():
    answer = imported(with_column("Observed", [0.1, 0.9, 0, 1]).replace("Frequency", "Corpus"))
    assert "no_frequencies" in warning_codes(answer)


def test_the_caller_can_assign_every_column():
    content = text([["w", "Max", "Agree(a,b)", "c", "times", "stem", "x"], [2, 1, 0, "ta", 5, "tat", 9]])
    options = {"input": "stem", "output": "c", "frequency": "E", "weight": "w"}
    data = imported(content, constraints='["Max", "Agree(a,b)"]', **options)["data"]
    assert data["tableaux"] == [
        {"input": "tat", "weight": 2, "candidates": [{"output": "ta", "frequency": 5, "violations": [1, 0]}]}
    ]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", {}, "empty"),
        (text([HEAD]), {}, "no candidates"),
        (text(BODY), {}, "No header"),
        (text([HEAD, [*BODY[0], 4]]), {}, "under no heading"),
        (text([HEAD, *BODY, ["tat", "", 1]]), {}, "no output"),
        (text([HEAD, *BODY[:2], *BODY[1:]]), {}, "doubled"),
        (PLAIN.replace("Max", "*Coda"), {}, "Two columns are called '*Coda'"),
        (PLAIN.replace("60.5", "-1"), {}, "negative"),
        (text([HEAD, *BODY], ",").replace("tat,ta,", 'tat,"ta,'), {}, "quotation mark"),
        (PLAIN, {"factors": "Mx"}, "Did you mean 'Max'?"),
        (with_column("kind", ["aaa", "bbb"] * 2), {"factors": "kind"}, "one candidate"),
        (PLAIN, {"format": "xlsx"}, "not a readable xlsx"),
        (b"\x89PNG\0\0", {}, "not a workbook"),
        ('{"constraints": []}', {}, "/tableaux"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(content, options, cause):
    assert cause in refused(content, **options)


def test_a_candidate_that_comes_again_under_a_blank_input_is_warned_of():
    assert warning_codes(imported(text([CORNER, *SPARSE, SPARSE[3]]))) == {"candidate_repeated"}


def test_a_blank_factor_beside_the_input_does_not_make_a_row_a_note():
    content = with_column("gloss", ["", "", "cat", "cat"], at=1).replace("café\t\t", "#café\t\t")
    assert size(imported(content)) == (2, 4, 3)


def test_a_semicolon_in_every_input_is_not_the_separator():
    assert size(imported(text([HEAD, *([f"3sg;{row[0]}", *row[1:]] for row in BODY)], ","))) == (2, 4, 3)
