"""schemathesis finds no 5xx and no answer outside openapi.yaml.

For a longer search on fresh requests, set FUZZ_EXAMPLES to how many each test should try.
"""

import os
import re

import pytest
import schemathesis
import yaml
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from harmonium.api.examples import tagalog
from harmonium.api.operation import JSON
from tests.serving import PATIENCE, serving
from tests.support import ROOT

TEXT = (ROOT / "openapi.yaml").read_text(encoding="utf-8")
WORDS = frozenset(re.findall(r"\w+", TEXT))
NAMES = [*tagalog()["constraints"], "prefix", "consonant", "substituted"]


def loosened(spec):
    """Ask for a member or two of each request, to go over its example: a wholly random one is refused."""
    for name, schema in spec["components"]["schemas"].items():
        if name.endswith("Request"):
            schema.update(required=[], minProperties=1, maxProperties=2)
    return spec


def with_real_names(value):
    """The value with each made-up string turned into a name from the example data."""
    if isinstance(value, dict):
        return {with_real_names(key): with_real_names(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(with_real_names, value))
    if isinstance(value, str) and value not in WORDS:
        return NAMES[sum(map(ord, value)) % len(NAMES)]
    return value


API = schemathesis.openapi.from_dict(loosened(yaml.safe_load(TEXT)))
OPERATIONS = {result.ok().label: result.ok() for result in API.get_all_operations()}
CASES = [
    (label, mode)
    for label in OPERATIONS
    for mode in schemathesis.GenerationMode
    if label.startswith("POST") or mode.is_positive  # a GET has nothing to get wrong
]
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture(scope="module")
def url():
    """Long work is refused, which keeps the test short."""
    with serving("--workers", 1, "--max-work", 1, "--niceness", 0, "--no-warm-up") as server:
        yield server.url


@pytest.mark.parametrize(("label", "mode"), CASES)
@settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 15)),
    derandomize="FUZZ_EXAMPLES" not in os.environ,
    phases=[Phase.generate],
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.data())
def test_generated_requests_get_documented_answers(url, label, mode, choices):
    operation = OPERATIONS[label]
    case = choices.draw(operation.as_strategy(mode))
    body = operation.definition.raw.get("requestBody", {}).get("content", {}).get(case.media_type, {})
    realistic = choices.draw(st.booleans())
    if case.media_type == JSON and isinstance(case.body, dict):
        case.body = body["example"] | (with_real_names(case.body) if realistic else case.body)
    elif realistic and isinstance(body.get("example"), str):
        case.body = body["example"].encode()
    case.call_and_validate(base_url=url, checks=CHECKS, timeout=PATIENCE)
