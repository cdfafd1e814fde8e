"""Any file is read or refused, and whatever is written comes back as it was."""

import json
from contextlib import suppress
from functools import cache

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from harmonium.api.data import DataField
from harmonium.api.examples import tagalog
from harmonium.api.problems import Problem
from tests.formats.helpers import imported
from tests.support import call

fuzz = settings(
    max_examples=60,
    phases=[Phase.generate],
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

WORDS = [
    "input",
    "output",
    "frequency",
    "hidden",
    "weight",
    "tableau",
    "overt",
    "participant",
    "H",
    "Total",
    "Mu",
]
WORDS += [
    "Sigma",
    "",
    "",
    "",
    "a",
    "b",
    "0",
    "1",
    "1",
    "-1",
    "1,200",
    "0.5",
    "**",
    "é",
    '"',
    "#",
    "=x",
    "factor:q",
]
OPTIONS = [
    {},
    {},
    {"format": "otsoft"},
    {"factors": "C"},
    {"prior_format": "maxent_ot"},
    {"constraints": "D"},
]
OPTIONS += [{"item": "a", "response": "b"}, {"input": "B", "output": "A"}, {"tableau": "A"}]
HEADERS = [[], ["", "", "", "A", "B"], ["input", "output", "hidden", "probability", "A"], ["a", "b"]]


def read_or_refused(*contents, **options):
    """What is read is valid `data`; anything but a `Problem` fails the test."""
    try:
        answer = imported(*contents, **options)
    except Problem as problem:
        return problem.status == 422
    return "data" not in answer or len(DataField().deserialize(answer["data"])) == answer["n_tableaux"]


@cache
def sample(format):
    return call("export", data=tagalog(), format=format, drop_labels=True).content


@settings(fuzz, max_examples=300)
@given(
    st.sampled_from(HEADERS),
    st.lists(st.lists(st.sampled_from(WORDS), max_size=6), max_size=6),
    st.sampled_from("\t,; "),
    st.sampled_from(OPTIONS),
)
def test_any_table_is_read_or_refused(header, rows, separator, options):
    content = "\n".join(separator.join(row) for row in [header, *rows])
    assert read_or_refused(content, *([sample("csv")] if "item" in options else []), **options)


@pytest.mark.parametrize("format", ["otsoft", "csv", "xlsx", "praat"])
@fuzz
@given(
    st.lists(
        st.tuples(
            st.floats(0, 1),
            st.integers(0, 30),
            st.binary(max_size=2) | st.sampled_from(WORDS).map(str.encode),
        ),
        min_size=1,
        max_size=3,
    )
)
def test_a_damaged_file_is_read_or_refused(format, cuts):
    content = sample(format)
    for place, length, filling in cuts:
        at = int(place * len(content))
        content = content[:at] + filling + content[at + length :]
    assert read_or_refused(content)


@fuzz
@given(
    st.lists(
        st.dictionaries(
            st.sampled_from(WORDS[:9]), st.none() | st.booleans() | st.floats() | st.sampled_from(WORDS)
        ),
        max_size=4,
    )
)
def test_any_records_are_read_or_refused(rows):
    assert read_or_refused(json.dumps([{"input": "a", "output": at} | row for at, row in enumerate(rows)]))


LABELS = st.sampled_from(["1", "Total", "Input", "NA", "Harmony", "participant"]) | st.text(
    "aŋ=-'\",;#* ", min_size=1, max_size=3
).map(lambda label: " ".join(label.split()) or "x")


@st.composite
def datasets(draw):
    names = draw(st.lists(LABELS, min_size=1, max_size=3, unique=True))
    cell = st.sampled_from([0, 1, 2, 12] if draw(st.booleans()) else [0, 1, -1, 1.234, 0.1 + 0.2])
    candidate = st.fixed_dictionaries(
        {
            "output": LABELS.filter(lambda label: label != "Total"),
            "frequency": st.sampled_from([0, 1, 1.234, 1e-7, 1 / 3]),
            "violations": st.lists(cell, min_size=len(names), max_size=len(names)),
        }
    )
    tableau = st.fixed_dictionaries(
        {"input": LABELS, "candidates": st.lists(candidate, min_size=1, max_size=3)},
        optional={"weight": st.just(2.5), "factors": st.dictionaries(st.sampled_from(["f", "n"]), LABELS)},
    )
    return {
        "constraints": names,
        "tableaux": draw(st.lists(tableau, min_size=1, max_size=3)),
        "weighting": draw(st.sampled_from(["tokens", "tableaux"])),
        "violation_sign": draw(st.sampled_from(["positive", "positive", "negative"])),
    }


@pytest.mark.parametrize("format", ["otsoft", "csv", "xlsx", "praat"])
@fuzz
@given(datasets())
def test_what_is_written_comes_back(format, data):
    content = None
    with suppress(Problem):
        content = call("export", data=data, format=format).content
    if content is None:
        return
    before, after = (DataField().deserialize(one) for one in (data, imported(content)["data"]))
    assert (after.constraints, after.sizes.tolist()) == (before.constraints, before.sizes.tolist())
    assert np.array_equal(after.violations, before.violations)
    assert after.counts == pytest.approx(before.counts, rel=1e-14)
    if format != "praat":
        assert (after.inputs, after.outputs) == (before.inputs, before.outputs)
    if format in ("csv", "xlsx"):
        assert after.factors == before.factors
