"""The client against a real server."""

import base64
import json
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import MappingProxyType

import numpy as np
import pandas as pd
import pytest

import harmonium_client
from harmonium.api.examples import tagalog, tagalog_grammar
from harmonium.api.operation import File
from harmonium.api.operations import OPERATIONS
from harmonium_client import (
    Client,
    ImportNotice,
    Refused,
    comparison_frame,
    parameters_frame,
    predictions_frame,
)
from scripts.generate import identifier
from tests.serving import PATIENCE, serving
from tests.support import call, column, make_data

MAXENT = {"framework": "maxent"}
GRAMMAR = {"framework": "maxent", "weights": {"C0": 2.0, "C1": 0.5}}
# The first candidate violates C0 and the second C1.
PROBABILITIES = [1 / (1 + np.exp(1.5)), 1 / (1 + np.exp(-1.5))]
GAPS = [np.nan, np.float32("nan"), np.inf, None, pd.NA, np.ma.masked]
TABLE = "input,output,frequency,C0,C1\nin0,out0,1,1,0\nin0,out1,3,0,1\n"


@pytest.fixture(scope="module")
def client(server_url):
    with Client(server_url) as client:
        yield client


@pytest.fixture
def frame():
    return pd.DataFrame(
        {"input": "in0", "output": ["a", "b"], "frequency": [1, 3], "C0": [1, 0], "C1": [0, 1]}
    )


def tableau(*rows):
    candidates = [{"output": str(number), "violations": row} for number, row in enumerate(rows)]
    return {"constraints": ["C0", "C1"], "tableaux": [{"input": "in0", "candidates": candidates}]}


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_operation_has_a_method_that_runs_its_example(client, name):
    method, example = getattr(client, identifier(name)), OPERATIONS[name].example()
    answer = (
        method(harmonium_client.File(example.content)) if isinstance(example, File) else method(**example)
    )
    if OPERATIONS[name].answer is None:
        assert answer.content
        assert any(kind.startswith(answer.media_type) for kind in OPERATIONS[name].file_types)
    else:
        assert answer["version"] == client.health()["version"] == harmonium_client.__version__


def test_an_answer_is_the_services_own_and_goes_back_in(client):
    fit = client.fit(data=tagalog(), model=MAXENT)
    assert json.loads(json.dumps(fit)) == call("fit", data=tagalog(), model=MAXENT)
    again = client.predict(data=tagalog(), grammar=fit["grammar"])
    assert again["log_likelihood"] == pytest.approx(fit["log_likelihood"])


def test_a_refusal_carries_every_place(client):
    with pytest.raises(Refused, match=r"(?s)/lapse: .*/seed: ") as caught:
        client.fit(data=tagalog(), model=MAXENT, lapse=2, seed=-1)
    assert [fault["pointer"] for fault in caught.value.problem["errors"]] == ["/lapse", "/seed"]


def test_numpy_and_pandas_values_are_taken_as_they_come(client):
    data = tableau(np.array([True, False]).astype(np.int8), (np.float32(0), np.int64(1)))
    data["constraints"] = np.array(["C0", "C1"])
    for weights in (
        dict(zip(data["constraints"], np.array([2, 0.5]), strict=True)),
        MappingProxyType(GRAMMAR["weights"]),
        pd.Series({"C1": 0.5, "C0": 2}),
    ):
        answer = client.predict(data=data, grammar=GRAMMAR | {"weights": weights}, seed=np.uint8(3))
        assert column(answer) == pytest.approx(PROBABILITIES)


def test_a_series_of_violations_is_matched_by_name(client):
    data = tableau(pd.Series({"C1": 0, "C0": 1}), pd.Series([0, 1]))
    assert column(client.predict(data=data, grammar=GRAMMAR)) == pytest.approx(PROBABILITIES)


@pytest.mark.parametrize("gap", GAPS, ids=repr)
def test_a_missing_violation_is_refused_in_its_place(client, gap):
    with pytest.raises(Refused, match="/data/tableaux/0/candidates/1/violations/0"):
        client.predict(data=tableau([1, 0], [gap, 1]), grammar=GRAMMAR)


def test_nan_is_not_taken_for_null_where_null_has_a_meaning(client):
    client.fit(data=tagalog(), model=MAXENT | {"bounds": {"lower": None}})
    with pytest.raises(Refused, match="/model/bounds/lower"):
        client.fit(data=tagalog(), model=MAXENT | {"bounds": {"lower": np.float64("nan")}})


def test_a_frame_is_data_even_with_a_named_index(client, frame):
    for data in (
        frame,
        frame.set_index(["input", "output"]),
        frame.convert_dtypes(),
        frame.to_dict("records"),
    ):
        assert column(client.predict(data=data, grammar=GRAMMAR)) == pytest.approx(PROBABILITIES)


@pytest.mark.parametrize("name", ["C1", "frequency"])
@pytest.mark.parametrize("dtype", ["float64", "Int64", "object"])
def test_a_gap_among_a_frames_numbers_is_refused(client, frame, name, dtype):
    frame[name] = pd.Series([1, None], dtype=dtype)
    with pytest.raises(Refused, match=f"/data/1/{name}"):
        client.fit(data=frame, model=MAXENT)


def test_nan_in_flat_records_is_not_taken_for_a_blank(client, frame):
    records = frame.rename(columns={"C0": "*m/n"}).replace(0, np.nan).to_dict("records")
    with pytest.raises(Refused, match="/data/0/C1"):
        client.fit(data=records, model=MAXENT)
    with pytest.raises(Refused, match=r"/data/rows/0/\*m~1n"):
        client.fit(data={"rows": records[::-1]}, model=MAXENT)


def test_a_frame_goes_with_the_roles_of_its_columns(client, frame):
    answer = client.predict(data={"rows": frame.assign(age=7), "factors": ["age"]}, grammar=GRAMMAR)
    assert answer["predictions"][0]["factors"] == {"age": "7"}


def test_a_gap_among_a_frames_labels_is_no_label(client, frame):
    answer = client.predict(data=frame.assign(outcome=["kept", None]), grammar=GRAMMAR)
    assert [row.get("outcome") for row in answer["predictions"][0]["candidates"]] == ["kept", None]


def test_a_frame_with_a_doubled_column_is_refused(client, frame):
    with pytest.raises(ValueError, match="same name"):
        client.fit(data=frame.rename(columns={"C1": "C0"}), model=MAXENT)


def test_a_path_is_data(client, tmp_path):
    (tmp_path / "ŋ.csv").write_text(TABLE)
    (tmp_path / "t.json").write_text(json.dumps(tableau([1, 0], [0, 1])))
    for path in (tmp_path / "ŋ.csv", str(tmp_path / "t.json")):
        assert column(client.predict(data=path, grammar=GRAMMAR)) == pytest.approx(PROBABILITIES)


def test_a_files_warnings_are_shown_at_the_call_and_kept(client, tmp_path):
    path = tmp_path / "results.csv"
    path.write_text("input,output,frequency,C0,C1,predicted\nin0,out0,1,1,0,0.25\nin0,out1,3,0,1,0.75\n")
    expected = client.import_(path)["warnings"]
    with pytest.warns(ImportNotice, match="predicted") as shown:
        answer = client.predict(data=path, grammar=GRAMMAR)
    assert answer["warnings"] == expected
    assert shown[0].filename == __file__


def test_several_files_are_imported_with_options(client, tmp_path):
    (tmp_path / "items.csv").write_text(TABLE)
    (tmp_path / "log.csv").write_text('"who, really",word,key\nann,in0,f\nann,in0,f\nann,in0,j\n')
    options = {"response": "key", "responses": {"f": "out0", "j": "out1"}, "factors": ["who, really"]}
    imported = client.import_(tmp_path / "items.csv", tmp_path / "log.csv", item="word", **options)
    (counted,) = imported["data"]["tableaux"]
    assert [row["frequency"] for row in counted["candidates"]] == [2, 1]
    assert counted["factors"] == {"who, really": "ann"}


def test_an_export_is_saved_and_read_back(client, tmp_path):
    workbook = client.export(data=tagalog(), format="xlsx")
    assert workbook.name.endswith(".xlsx")
    expected = column(client.predict(data=tagalog(), grammar=tagalog_grammar()))
    for data in (workbook, workbook.save(tmp_path / "t.xlsx")):
        assert column(client.predict(data=data, grammar=tagalog_grammar())) == pytest.approx(expected)


def test_a_plot_shows_in_a_notebook_and_is_never_saved_as_another_format(client, tmp_path):
    fit = client.fit(data=tagalog(), model=MAXENT)
    svg, png = (client.plot(kind="weights", fit=fit, format=kind) for kind in ("svg", "png"))
    assert "<svg" in svg._repr_mimebundle_()["image/svg+xml"]
    assert base64.b64decode(png._repr_mimebundle_()["image/png"]).startswith(b"\x89PNG")
    with pytest.raises(ValueError, match="format='pdf'"):
        svg.save(tmp_path / "weights.pdf")


def test_a_fit_prints_its_summary_and_gives_frames(client):
    fit = client.fit(data=tagalog(), model=MAXENT)
    assert str(fit) == fit["summary"]
    assert parameters_frame(fit)["estimate"].to_dict() == fit["grammar"]["weights"]
    assert parameters_frame(fit)["standard_error"].dtype == float
    rows = predictions_frame(fit)
    assert rows["probability"].tolist() == column(fit).tolist()
    assert rows.loc[4, ["tableau", "prefix", "output", "frequency"]].tolist() == [
        2,
        "paŋ-noun",
        "pa-n…",
        60.5,
    ]


def test_a_factor_never_hides_a_column_of_the_predictions(client):
    data = make_data([[1, 0], [0, 1]], frequencies=[[1, 3]])
    data["tableaux"][0]["factors"] = {"frequency": "high"}
    rows = predictions_frame(client.predict(data=data, grammar=GRAMMAR))
    assert rows[["frequency", "factor_frequency"]].values.tolist() == [[1, "high"], [3, "high"]]


def test_a_comparison_prints_its_summary_and_gives_a_frame(client):
    models = [{"name": "fitted", "model": MAXENT}, {"name": "paper", "grammar": tagalog_grammar()}]
    comparison = client.compare(data=tagalog(), models=models)
    assert str(comparison) == comparison["summary"]
    rows = comparison_frame(comparison)
    assert rows["aic"].isna().to_dict() == {"fitted": False, "paper": True}
    assert rows["cv_log_likelihood"].dtype == float
    with pytest.raises(ValueError, match="no `predictions`"):
        predictions_frame(comparison)


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_on_a_call_with_a_bar_frees_the_only_worker():
    request = {"data": tagalog(), "model": MAXENT | {"learner": {"restarts": 10_000}}}
    request["intervals"] = {"method": "bootstrap", "resamples": 10_000}
    with serving("--workers", 1, "--max-work", 1e9, "--no-warm-up") as server:
        script = f"from harmonium_client import *; Client({server.url!r}, progress=True).fit(**{request!r})"
        with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as caller:
            shown = b""
            while b"%|" not in shown:
                more = caller.stderr.read1()
                assert more, shown
                shown += more
            caller.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in caller.stderr.read()
        with Client(server.url, timeout=PATIENCE, progress=partial(give_up, time.monotonic())) as client:
            assert client.fit(data=tagalog(), model=MAXENT)["converged"]


def give_up(start, report):
    assert time.monotonic() - start < PATIENCE, report


def test_threads_share_a_client(client):
    def probability(weight):
        grammar = GRAMMAR | {"weights": {"C0": weight, "C1": 0}}
        return column(client.predict(data=tableau([1, 0], [0, 1]), grammar=grammar))[0]

    weights = np.linspace(0, 4, 40)
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(probability, weights)) == pytest.approx(1 / (1 + np.exp(weights)))


def test_the_client_loads_no_heavy_library_and_exports_what_it_lists():
    heavy = "{'numpy', 'pandas', 'flask', 'harmonium', 'tqdm'}"
    script = f"import sys; from harmonium_client import *; print(sorted({heavy} & sys.modules.keys()))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
