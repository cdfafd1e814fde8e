"""The files that come out, and the requests that are refused."""

import shutil
import subprocess
import sys
from io import BytesIO
from xml.etree import ElementTree

import matplotlib
import pytest
from PIL import Image

from harmonium.api.examples import tagalog, tagalog_grammar
from harmonium.plots.text import label
from tests.plots.figures import figure, legend, maxent
from tests.support import call, make_data, refusal

AWKWARD = ["$x^$", "_low", "a\x00\x1b\u202eb", "<b>&-->", "*NC̥ t͡ʃʼ ˈã́ː˥˩", "", "語", "long " * 500]
TAGALOG = {"data": tagalog(), "grammars": {"MaxEnt": tagalog_grammar()}}


def weighted(names):
    return {"kind": "weights", "grammars": {"M": {"framework": "maxent", "weights": dict.fromkeys(names, 1)}}}


def with_levels(levels):
    data = make_data(*[[[0], [1]]] * len(levels), frequencies=[[1, 2]] * len(levels))
    for tableau, level in zip(data["tableaux"], levels, strict=True):
        tableau["factors"] = {"$f": level, "g": "one"}
    return data


@pytest.mark.parametrize(("format", "start"), [("svg", b"<?xml"), ("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_the_same_request_gives_the_same_bytes_whatever_the_date_and_settings(format, start, monkeypatch):
    first = call("plot", **weighted("ab"), format=format)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    with matplotlib.rc_context({"axes.facecolor": "red", "savefig.bbox": "tight"}):
        assert call("plot", **weighted("ab"), format=format) == first
    assert first.content.startswith(start)
    assert first.name == f"weights.{format}"


def test_a_picture_has_the_size_asked_for():
    made = call("plot", kind="families", **TAGALOG, format="png", width=3.25, height=6, dpi=100)
    assert Image.open(BytesIO(made.content)).size == (325, 600)


def test_awkward_names_stay_text_in_a_well_formed_svg():
    request = {"kind": "families", "data": with_levels(AWKWARD), "x": "g", "lines": "$f"}
    root = ElementTree.fromstring(call("plot", **request, title="".join(AWKWARD)).content)
    assert not [element for element in root.iter() if element.tag.endswith("}b")]
    assert legend(figure(**request))[:7] == [
        "$x^$", "_low", "a<U+0000><U+001B><U+202E>b", "<b>&-->", "*NC̥ t͡ʃʼ ˈã́ː˥˩", "", "<U+8A9E>"
    ]  # fmt: skip


def test_every_letter_and_diacritic_of_the_ipa_has_a_glyph():
    letters = "".join(map(chr, range(0x250, 0x2B0))) + "æçðøħŋœβθχⱱǀǁǂǃᵻʰʷʲˠˤⁿˡ˞ʼˈˌːˑ‖‿↗↘˥˦˧˨˩ꜛꜜ≫"
    diacritics = "\u0325\u030a\u032c\u0339\u031c\u031f\u0320\u0308\u033d\u0329\u032f\u0324\u0330\u033c"
    diacritics += "\u0334\u031d\u031e\u0318\u0319\u032a\u033a\u033b\u0303\u031a\u0306\u0361\u035c\u1dc4\u1dc8"
    assert [char for char in letters + diacritics if "<" in label(char)] == []


def test_wrapping_keeps_a_diacritic_with_its_letter():
    assert label("abcn̪xy", 4, 3) == "abcn̪\nxy"


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler is not installed")
def test_a_pdf_holds_its_names_as_text():
    made = call("plot", **weighted(["Unif-maŋ", "$a$"]), format="pdf")
    text = subprocess.run(["pdftotext", "-", "-"], input=made.content, capture_output=True, check=True).stdout
    assert {"Unif-maŋ", "$a$"} <= set(text.decode().split())
    assert b"/Type3" not in made.content


def test_matplotlib_is_not_loaded_until_something_is_drawn():
    code = "import sys, harmonium.api.operations; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("members", "pointer", "words"),
    [
        ({"kind": "scatter", "grammars": TAGALOG["grammars"]}, "/data", "needs `data`"),
        ({"kind": "scatter", "data": tagalog()}, "/kind", "needs `fit` or"),
        ({"kind": "scatter", **TAGALOG, "x": "prefix"}, "/x", "no use"),
        ({"kind": "scatter", **TAGALOG, "fit": {"grammar": maxent(1)}}, "/grammars", "not both"),
        ({"kind": "scatter", **TAGALOG, "outcome": "substitute"}, "/outcome", "'substituted'"),
        ({"kind": "scatter", **TAGALOG, "grammars": {}}, "/grammars", "no grammar"),
        ({"kind": "scatter", **TAGALOG, "grammars": {"M": maxent(1)}}, "/grammars/M", "does not know"),
        (
            {"kind": "scatter", "data": make_data([[0], [1]]), "grammars": {"M": maxent(1)}},
            "/data",
            "observed",
        ),
        ({"kind": "sigmoids", "data": make_data([[0]]), "grammars": {"M": maxent(1)}}, "/data", "rival"),
        ({"kind": "families", **TAGALOG, "x": "prefix", "lines": "prefix"}, "/lines", "already"),
        ({"kind": "families", **TAGALOG, "x": "consonnant"}, "/x", "'consonant'"),
        ({"kind": "families", **TAGALOG, "levels": {"consonant": ["z"]}}, "/levels/consonant", "not a level"),
        ({"kind": "families", "data": make_data([[0], [1]])}, "/data", "no `factors`"),
        ({"kind": "families", "data": with_levels(range(41)), "x": "$f"}, "/x", "at most 40"),
        ({"kind": "families", "data": with_levels(range(21)), "lines": "$f"}, "/lines", "at most 20"),
        (weighted(map(str, range(201))), "/grammars/M", "1 to 200"),
        (weighted("a") | {"format": "png", "width": 40, "height": 40}, "", "pixels"),
        (weighted(["w" * 40]) | {"width": 2, "height": 1, "title": "long " * 30}, "", "no room"),
        (weighted("a") | {"kind": "hasse"}, "/grammars/M", "not a ranking"),
        ({"kind": "learning", "fit": {"grammar": maxent(1)}}, "/fit", '"curve"'),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(members, pointer, words):
    error = refusal("plot", **members)
    assert error["pointer"] == pointer
    assert words in error["detail"]
