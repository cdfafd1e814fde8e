"""Write openapi.yaml, and the client's types and methods from it. Run through scripts/generate."""

import json
import keyword
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

import yaml

from harmonium.api.spec import as_yaml

Json = dict[str, Any]

ROOT = Path(__file__).parent.parent
SPEC = ROOT / "openapi.yaml"
PACKAGE = ROOT / "client" / "harmonium_client"

JSON = "application/json"
SCALARS = {"string": "str", "number": "float", "integer": "int", "boolean": "bool", "null": "None"}
NOTICE = "Generated from openapi.yaml by scripts/generate; do not edit."


def client_sources(spec: Json) -> dict[Path, str]:
    """The text of each generated module."""
    modules = {PACKAGE / "types.py": types_module(spec), PACKAGE / "_operations.py": operations_module(spec)}
    return {path: formatted(path, "\n".join(lines)) for path, lines in modules.items()}


def types_module(spec: Json) -> Iterator[str]:
    yield f'"""The shapes of requests and answers. {NOTICE}"""'
    yield "from collections.abc import Mapping"
    yield "from typing import Any, Literal, TypeAlias"
    yield "from typing_extensions import NotRequired, TypedDict"
    schemas = spec["components"]["schemas"]
    needs = {name: references(schemas[name]) for name in sorted(schemas)}
    for name in TopologicalSorter(needs).static_order():
        yield from definition(name, schemas[name])


def definition(name: str, schema: Json) -> Iterator[str]:
    if "properties" not in schema:
        yield f"{name}: TypeAlias = {annotation(schema)}"
        return
    # A TypedDict would shut out the other members that this object allows.
    if schema.get("additionalProperties", True):
        yield f"{name}: TypeAlias = Mapping[str, Any]"
        return
    members = {
        key: annotation(member) if key in schema.get("required", ()) else f"NotRequired[{annotation(member)}]"
        for key, member in schema["properties"].items()
    }
    if any(keyword.iskeyword(key) or not key.isidentifier() for key in members):
        yield f"{name} = TypedDict({name!r}, {{{', '.join(f'{k!r}: {v}' for k, v in members.items())}}})"
        return
    yield f"class {name}(TypedDict):"
    yield docstring(1, schema["description"])
    for key, kind in members.items():
        yield f"    {key}: {kind}"
        yield docstring(1, explained(schema["properties"][key]))


def annotation(schema: Json, prefix: str = "") -> str:
    """The Python type of a JSON Schema; `prefix` goes before each named type."""
    if "$ref" in schema:
        return prefix + references(schema)[0]
    if "enum" in schema:
        return f"Literal[{', '.join(map(repr, schema['enum']))}]"
    kind = schema.get("type")
    kinds = [schema | {"type": one} for one in kind] if isinstance(kind, list) else None
    if options := schema.get("anyOf") or schema.get("oneOf") or kinds:
        return " | ".join(annotation(option, prefix) for option in options)
    if kind == "array":
        return f"list[{annotation(schema['items'], prefix)}]"
    if kind == "object":
        return f"dict[str, {annotation(schema.get('additionalProperties') or {}, prefix)}]"
    return SCALARS[kind] if kind else "Any"


def references(schema: Json) -> list[str]:
    return re.findall(r'"\$ref": "#/components/schemas/(\w+)"', json.dumps(schema))


def operations_module(spec: Json) -> Iterator[str]:
    yield f'"""One method an operation. {NOTICE}"""'
    yield "from typing import Any, Literal, cast"
    yield "from harmonium_client import types"
    yield "from harmonium_client._answers import File"
    yield "from harmonium_client._calls import Caller, Option, Source, Table"
    yield "from harmonium_client._transport import ANY, JSON, NDJSON"
    yield "class Client(Caller):"
    yield docstring(1, "A Harmonium service. A keyword that is None is left to the service's default.")
    for path, verbs in spec["paths"].items():
        for operation in verbs.values():
            # Metrics are for Prometheus.
            if "requestBody" in operation or JSON in operation["responses"]["200"]["content"]:
                yield from method(path, operation, spec["components"]["schemas"])


def method(path: str, operation: Json, schemas: Json) -> Iterator[str]:
    answer = operation["responses"]["200"]["content"].get(JSON)
    returns = annotation(answer["schema"], "types.") if answer else "File"
    members, required = request_members(operation, schemas)
    tables = tuple(key for key, member in members.items() if "Tableaux" in references(member))
    values = "{" + "".join(f"{key!r}: {identifier(key)}, " for key in members) + "}"
    kinds = {
        key: annotation(member, "types.") + " | Table" * (key in tables) for key, member in members.items()
    }
    if "requestBody" not in operation:
        first, call = "", f"self._get({path!r})"
    elif JSON not in operation["requestBody"]["content"]:
        first, call = "*files: Source,", f"self._upload({path!r}, files, {values})"
        kinds |= {key: "Option" for key, kind in kinds.items() if kind == "str"}
    else:
        # Calls between trials are too short to have progress, and skip its cost.
        accept = "ANY" if answer is None else "JSON" if operation["x-per-trial"] else "NDJSON"
        first, call = "*,", f"self._post({path!r}, {values}, {tables!r}, {accept})"
    keywords = [
        f"{identifier(key)}: {kinds[key]}"
        + ("," if key in required else " = None," if nullable(member) else " | None = None,")
        for key, member in members.items()
    ]
    name = identifier(operation["operationId"])
    yield f"    def {name}(self, {first} {' '.join(keywords)}) -> {returns}:".replace("self,  )", "self)")
    arguments = [f"{identifier(key)}: {explained(member)}" for key, member in members.items()]
    yield docstring(2, f"{operation['summary']}.", operation.get("description", ""), arguments=arguments)
    yield f"        return cast({returns}, {call})"


def request_members(operation: Json, schemas: Json) -> tuple[Json, list[str]]:
    """The schema of each keyword, and the required ones."""
    if body := operation.get("requestBody", {}).get("content", {}).get(JSON):
        request = schemas[references(body["schema"])[0]]
        for key, member in request["properties"].items():
            if nullable(member) and member.get("default") is not None:
                raise ValueError(
                    f"The client leaves out a keyword that is None, so {key} could never be null."
                )
        return request["properties"], request.get("required", [])
    # The client takes a file's name from its path.
    options = [option for option in operation.get("parameters", ()) if option["name"] != "filename"]
    members = {
        option["name"]: option["schema"] | {"description": option["description"]} for option in options
    }
    return members, [option["name"] for option in options if option["required"]]


def nullable(member: Json) -> bool:
    return annotation(member).endswith("| None")


def identifier(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def explained(member: Json) -> str:
    default = "" if member.get("default") is None else f" Default: {member['default']!r}."
    return f"{member.get('description', '')}{default}"


def docstring(depth: int, *paragraphs: str, arguments: list[str] | None = None) -> str:
    width = 104 - 4 * depth
    blocks = [textwrap.fill(part, width) for text in paragraphs for part in text.split("\n\n") if part]
    if arguments:
        lines = [
            textwrap.fill(one, width, initial_indent=" " * 4, subsequent_indent=" " * 8) for one in arguments
        ]
        blocks.append("\n".join(["Args:", *lines]))
    text = "\n\n".join(blocks).replace("\\", "\\\\").replace('"', "'")
    return textwrap.indent(f'"""{text}\n"""' if "\n" in text else f'"""{text}"""', "    " * depth)


def formatted(path: Path, source: str) -> str:
    """The source with its imports tidied and its lines wrapped, as the project's linter wants."""
    for command in (["check", "--fix-only", "--quiet"], ["format"]):
        ruff = [sys.executable, "-m", "ruff", *command, "--stdin-filename", str(path)]
        source = subprocess.check_output(ruff, input=source, encoding="utf-8", cwd=ROOT)
    return source


if __name__ == "__main__":
    SPEC.write_text(as_yaml(), encoding="utf-8")
    for module, text in client_sources(yaml.safe_load(SPEC.read_bytes())).items():
        module.write_text(text, encoding="utf-8")
