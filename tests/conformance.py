"""Checking JSON against the spec, in which no object may have an undocumented member."""

from functools import cache

import jsonschema_rs

from harmonium.api.spec import document


@cache
def _validator(reference):
    return jsonschema_rs.Draft202012Validator({"$ref": reference, "components": document()["components"]})


def check(value, schema):
    """Raise unless the value fits a schema of the spec, given as {"$ref": ...}."""
    _validator(schema["$ref"]).validate(value)


def check_answer(name, answer):
    content = document()["paths"][f"/v1/{name}"]["post"]["responses"]["200"]["content"]
    check(answer, content["application/json"]["schema"])
