"""`harmonium fit` and `harmonium compare`."""

import argparse
import json
import subprocess
import sys

import pytest

from harmonium.api.examples import tagalog
from harmonium.api.import_schema import ImportRequestSchema
from harmonium.commands import IMPORT_OPTIONS, add_commands
from tests.support import call


@pytest.fixture
def shell(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.txt").write_bytes(
        call("export", data=tagalog(), format="otsoft", drop_labels=True).content
    )

    def run(*words):
        parser = argparse.ArgumentParser()
        add_commands(parser.add_subparsers())
        args = parser.parse_args(words)
        return args.run(args), *capsys.readouterr()

    return run


def test_fit_prints_the_summary_or_the_answer_of_the_service(shell):
    expected = call("fit", data=tagalog(), model={"framework": "maxent"})
    assert shell("fit", "t.txt") == (0, expected["summary"].rstrip("\n") + "\n", "")
    assert json.loads(shell("fit", "t.txt", "--json")[1])["grammar"] == expected["grammar"]


def test_compare_names_its_rivals(shell):
    small = '{"name": "small", "framework": "maxent", "constraints": ["NasSub"]}'
    status, out, _ = shell(
        "compare", "t.txt", "-m", "maxent", "-m", "maxent", "-m", small, "--folds", "2", "--csv"
    )
    assert [line.split(",")[0] for line in out.splitlines()] == [
        "name",
        "maxent",
        "maxent (2)",
        "small",
        "baseline",
    ]
    assert status == 0


def test_a_prior_file_reaches_the_model(shell, tmp_path):
    (tmp_path / "prior.csv").write_text("Constraint,Mu,Sigma\nNasSub,7,0.0001\n")
    answer = json.loads(shell("fit", "t.txt", "prior.csv", "--json")[1])
    assert answer["grammar"]["weights"]["NasSub"] == pytest.approx(7, abs=1e-3)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["none.txt"], "Cannot read 'none.txt'"),
        (["t.txt", "-m", "maxnet"], "Did you mean 'maxent'?"),
        (["t.txt", "--ignore", "\x1b[2J"], "no column '\ufffd[2J'"),
    ],
)
def test_an_error_is_a_line_and_a_status(shell, words, cause):
    status, out, error = shell("fit", *words)
    assert (status, out) == (1, "")
    assert cause in error


def test_every_option_of_import_is_a_flag():
    assert {*IMPORT_OPTIONS, "filename"} == set(ImportRequestSchema().fields)


def test_the_arguments_load_without_numpy():
    check = "import sys, harmonium.commands; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
