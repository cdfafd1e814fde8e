"""schemathesis finds no 5xx and no answer outside openapi.yaml.

For a longer search on fresh requests, set FUZZ_EXAMPLES to how many each test should try.
"""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.serving import PATIENCE, serving
from tests.support import ROOT

API = schemathesis.openapi.from_path(ROOT / "openapi.yaml")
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
    body = operation.definition.raw.get("requestBody", {}).get("content", {}).get("application/json")
    if body and isinstance(case.body, dict) and case.body:
        # Random members seldom agree on the constraints' names, so most come from the example.
        kept = choices.draw(st.sets(st.sampled_from(sorted(case.body)), min_size=1, max_size=3))
        case.body = body["example"] | {key: case.body[key] for key in sorted(kept)}
    case.call_and_validate(base_url=url, checks=CHECKS, timeout=PATIENCE)
