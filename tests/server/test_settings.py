import argparse
import json
from dataclasses import fields

import pytest

from harmonium.api.examples import tagalog
from harmonium.api.operation import Call
from harmonium.api.operations import OPERATIONS
from harmonium.server import settings
from tests.support import ROOT, real_data

TOKEN = "0123456789abcdef"


def read(*flags, **environment):
    parser = argparse.ArgumentParser()
    settings.add_flags(parser)
    return settings.read(vars(parser.parse_args(flags)), environment)


def test_flags_outrank_the_environment():
    chosen = read(
        "--port", "1", "--no-warm-up", HARMONIUM_PORT="2", HARMONIUM_QUEUE="3", HARMONIUM_WARM_UP="1"
    )
    assert (chosen.host, chosen.port, chosen.queue, chosen.warm_up) == ("127.0.0.1", 1, 3, False)


@pytest.mark.parametrize(
    "flags", [("--host", "0.0.0.0"), ("--host", ""), ("--host", "::"), ("--proxies", "1")]
)
def test_serving_other_machines_takes_tokens_or_so_many_words(flags):
    with pytest.raises(ValueError, match="--allow-anonymous"):
        read(*flags, HARMONIUM_TOKENS="", HARMONIUM_ALLOW_ANONYMOUS="false")
    assert read(*flags, "--allow-anonymous").allow_anonymous
    assert read(*flags, HARMONIUM_TOKENS=TOKEN).tokens == (TOKEN,)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "70000"),
        ("WORKERS", "0"),
        ("WORKERS", "1.5"),
        ("DEADLINE", "nan"),
        ("DEADLINE", "inf"),
        ("ALLOW_ANONYMOUS", "maybe"),
        ("CORS_ORIGIN", "lab.example.org"),
        ("CORS_ORIGIN", "https://lab.example.org/experiment"),
        ("SERVER", "apache"),
        ("TOKENS", f"{TOKEN},"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ValueError, match=f"^HARMONIUM_{name}: give"):
        read(**{f"HARMONIUM_{name}": value})


def test_tokens_are_never_shown():
    with pytest.raises(ValueError, match="16 or more") as caught:
        read(HARMONIUM_TOKENS=f"{TOKEN},short")
    assert TOKEN not in str(caught.value) + repr(read(HARMONIUM_TOKENS=TOKEN))


def test_a_public_token_cannot_also_be_a_full_one():
    with pytest.raises(ValueError, match="both"):
        read(HARMONIUM_TOKENS=TOKEN, HARMONIUM_TRIAL_TOKENS=TOKEN)


def test_origins_are_written_as_browsers_send_them():
    chosen = read(
        "--cors-origin", "https://Lab.example.org:443/", "--cors-origin", "http://a.example.org:8080"
    )
    assert chosen.cors_origin == ("https://lab.example.org", "http://a.example.org:8080")


def test_a_misspelt_variable_is_noticed():
    assert settings.strays({"HARMONIUM_WORKER": "1", "HARMONIUM_PORT": "1", "HOME": ""}) == [
        "HARMONIUM_WORKER"
    ]


@pytest.mark.parametrize("name", ["large/finnic_harmony.txt", "large/finnish_compounds.csv"])
def test_the_default_limits_admit_ten_times_the_largest_files(name):
    data, limits, fit = real_data(name), read(), OPERATIONS["fit"]
    assert 10 * len(json.dumps(data, indent=2)) < limits.max_bytes
    for framework in ("maxent", "noisy_hg", "stochastic_ot"):
        request = fit.load(Call(json.dumps({"data": data, "model": {"framework": framework}}).encode()))
        assert 10 * request["data"].violations.size < limits.max_cells
        assert 10 * fit.estimate(request) < limits.max_work


def test_the_default_limits_admit_the_papers_protocol_for_the_gradual_learner():
    model = {"framework": "stochastic_ot", "learner": {"method": "gla", "runs": 999, "trials": 1_000_000}}
    request = OPERATIONS["fit"].load(Call(json.dumps({"data": tagalog(), "model": model}).encode()))
    assert OPERATIONS["fit"].estimate(request) < min(read().max_work, read().deadline)


def test_the_manual_names_every_setting():
    page = (ROOT / "docs" / "deployment.md").read_text()
    for setting in fields(settings.Settings):
        assert f"--{setting.name.replace('_', '-')}`" in page or f"HARMONIUM_{setting.name.upper()}`" in page
