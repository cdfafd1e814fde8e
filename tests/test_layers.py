"""Imports run one way, as the architecture page says."""

import ast

import pytest

from tests.support import ROOT

LAYERS = ["frameworks", "learning", "inference", "formats", "plots", "api", "page", "server"]
PLUMBING = {"flask", "json", "marshmallow", "msgspec", "werkzeug"}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_a_layer_imports_nothing_above_it(layer):
    banned = {f"harmonium.{above}" for above in LAYERS[LAYERS.index(layer) + 1 :]}
    banned |= PLUMBING if LAYERS.index(layer) < LAYERS.index("api") else set()
    paths = (ROOT / "service" / "harmonium" / layer).rglob("*.py")
    names = {name for path in paths for name in imported(path)}
    assert names
    assert {name for name in names if any(f"{name}.".startswith(f"{ban}.") for ban in banned)} == set()
