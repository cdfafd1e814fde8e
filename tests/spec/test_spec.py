"""openapi.yaml and the generated client are valid, described and up to date."""

import pytest
import yaml
from jsonschema_rs import ValidationError
from openapi_spec_validator import validate

from harmonium.api.examples import tagalog
from harmonium.api.spec import as_yaml, document
from scripts.generate import SPEC, client_sources
from tests.conformance import check, check_answer
from tests.support import call

STALE = "is stale: run scripts/generate"
SCHEMAS = document()["components"]["schemas"]


def test_the_spec_is_valid_openapi():
    validate(document())


def test_the_committed_spec_is_fresh():
    fresh = SPEC.read_text(encoding="utf-8") == as_yaml()
    assert fresh, f"openapi.yaml {STALE}"


def test_the_committed_client_is_fresh():
    for path, source in client_sources(yaml.safe_load(SPEC.read_bytes())).items():
        fresh = path.read_text(encoding="utf-8") == source
        assert fresh, f"{path.name} {STALE}"


def test_every_schema_and_member_is_described():
    bare = [name for name, schema in SCHEMAS.items() if not schema.get("description")]
    for name, schema in SCHEMAS.items():
        members = schema.get("properties", {}).items()
        bare += [f"{name}.{key}" for key, member in members if not member.get("description")]
    assert bare == []


def test_every_example_fits_its_schema():
    bodies = [
        verbs["post"]["requestBody"]["content"] for verbs in document()["paths"].values() if "post" in verbs
    ]
    examples = [body["application/json"] for body in bodies if "application/json" in body]
    assert examples
    for example in examples:
        check(example["example"], example["schema"])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda answer: answer.update(extra=1),
        lambda answer: answer.pop("converged"),
        lambda answer: answer.update(n_parameters=None),
        lambda answer: answer["grammar"].update(framework="noisy_hg", strata=[]),
        lambda answer: answer["predictions"][0]["candidates"][0].update(extra=1),
    ],
)
def test_the_spec_is_strict_about_answers(spoil):
    answer = call("fit", data=tagalog(), model={"framework": "maxent"})
    check_answer("fit", answer)
    spoil(answer)
    with pytest.raises(ValidationError):
        check_answer("fit", answer)
