"""Real answers of every operation and framework fit the spec."""

import json

import pytest
import requests

from harmonium.api.frameworks import FRAMEWORKS
from harmonium.api.spec import NDJSON, document
from tests.conformance import check, check_answer
from tests.support import call

PATHS = document()["paths"]
POSTS = {path: verbs["post"] for path, verbs in PATHS.items() if "post" in verbs}

# Categorical, with two candidates and two factors, so that every framework can fit it.
DATA = {
    "constraints": ["A", "B", "C"],
    "tableaux": [
        {
            "input": f"{left}{right}",
            "factors": {"left": left, "right": right},
            "candidates": [
                {"output": "y", "outcome": "yes", "frequency": 20 * wins, "violations": [1, 0, 0]},
                {
                    "output": "n",
                    "outcome": "no",
                    "frequency": 20 * (1 - wins),
                    "violations": [0, *violations],
                },
            ],
        }
        for left, right, violations, wins in [
            ("a", "c", [1, 1], 1),
            ("a", "d", [1, 0], 1),
            ("b", "c", [0, 1], 0),
            ("b", "d", [0, 0], 0),
        ]
    ],
}
SETTINGS = {"decision_tree": {"target": "yes", "factors": ["left", "right"]}}


def schema(name):
    return {"$ref": f"#/components/schemas/{name}"}


def checked(name, /, **request):
    check(request, POSTS[f"/v1/{name}"]["requestBody"]["content"]["application/json"]["schema"])
    answer = call(name, **request)
    check_answer(name, answer)
    return answer


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_a_framework_fits_the_spec_in_the_four_main_operations(framework):
    model = {"framework": framework, **SETTINGS.get(framework, {})}
    fit = checked("fit", data=DATA, model=model)
    check(fit["settings"]["model"], schema("Model"))
    checked("predict", data=DATA, grammar=fit["grammar"])
    checked("simulate", data=DATA, grammar=fit["grammar"], trials=2, responses=True)
    models = [{"name": "fitted", "model": model}, {"name": "given", "grammar": fit["grammar"]}]
    comparison = checked("compare", data=DATA, models=models, test_data=DATA)
    assert [entry["error"] for entry in comparison["models"]] == [None, None]


@pytest.mark.parametrize("path", POSTS)
def test_an_example_runs_in_every_documented_form(server_url, path):
    media_type, body = next(iter(POSTS[path]["requestBody"]["content"].items()))
    example = json.dumps(body["example"]) if media_type == "application/json" else body["example"]
    forms = POSTS[path]["responses"]["200"]["content"]
    # The request, not `Accept`, chooses a file's format.
    for accept in forms if "application/json" in forms else ["*/*"]:
        headers = {"Content-Type": media_type, "Accept": accept}
        response = requests.post(server_url + path, example.encode(), headers=headers, timeout=90)
        assert response.status_code == 200, response.text
        assert response.headers["Content-Type"].partition(";")[0] in (forms if accept == "*/*" else [accept])
        if accept == "application/json":
            check(response.json(), forms[accept]["schema"])
        if accept == NDJSON:
            *reports, last = map(json.loads, response.content.splitlines())
            check(last["result"], forms["application/json"]["schema"])
            for report in reports:
                check(report["progress"], schema("Progress"))


def test_the_served_spec_is_this_one(server_url):
    assert requests.get(f"{server_url}/openapi.json", timeout=90).json() == document()
