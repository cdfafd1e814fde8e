"""The import operation."""

import re
from dataclasses import replace

from marshmallow import ValidationError

from harmonium.api import codec
from harmonium.api.data import DataField, dump_data
from harmonium.api.fields import Json
from harmonium.api.frameworks import dump_grammar
from harmonium.api.import_schema import ImportAnswerSchema, ImportRequestSchema
from harmonium.api.operation import File, Operation
from harmonium.api.problems import Problem
from harmonium.errors import Refusal
from harmonium.formats.reading import FileReport, Imported, Importer, Options
from harmonium.formats.roles import OPTIONS, SINGLE
from harmonium.formats.tables import Hints
from harmonium.formats.workbooks import XLSX_SIGNATURE
from harmonium.names import quoted
from harmonium.running import Runner
from harmonium.tableaux import Tableaux

_JSON = re.compile(rb'(\xef\xbb\xbf)?\s*(\{\s*["}]|\[\s*[{\]])')
_EXAMPLE = """\
Input,Output,Frequency,NasSub,*NC,Unif
/paŋ+t…/,pa-n…,60.5,0,0,1
/paŋ+t…/,pan-t…,29.5,1,1,0
"""


def read_files(request: Json) -> Imported:
    """Read the files of a loaded request."""
    if not request["files"]:
        raise Refusal("Send a file as the body, or one or more as a form.")
    importer = Importer(_options(request))
    for position, file in enumerate(request["files"]):
        name = file.name or request.get("filename")
        stated = request["format"] if position == 0 else "auto"
        if stated == "json" or (stated == "auto" and _JSON.match(file.content)):
            importer.add_tableaux(_from_json(file.content, name), FileReport(name, "json"))
        else:
            importer.add(file.content, name, stated)
    imported = importer.finish()
    if imported.data and "weighting" in request:
        return replace(imported, data=replace(imported.data, weighting=request["weighting"]))
    return imported


def _options(request: Json) -> Options:
    given = {name: value for name, value in request.items() if value}
    columns = {name: [given[name]] if name in SINGLE else given[name] for name in OPTIONS if name in given}
    hints = Hints(columns, decimal=given.get("decimal"), violation_sign=given.get("violation_sign"))
    rest = ("sheet", "encoding", "prior_format", "item", "response", "responses")
    return Options(hints, **{name: given[name] for name in rest if name in given})


def _from_json(content: bytes, name: str | None) -> Tableaux:
    """`data` in any of its forms, alone or inside a request or an answer."""
    try:
        document = codec.decode(content, ("data",))
        inside = isinstance(document, dict) and "data" in document
        data: Tableaux = DataField().deserialize(document["data"] if inside else document)
    except (Problem, ValidationError) as error:
        problem = error if isinstance(error, Problem) else Problem.of(error)
        place = f"File {quoted([name])}: " if name else ""
        raise Refusal(place + problem.document()["detail"]) from None
    return data


def _run(request: Json, runner: Runner) -> Json:
    imported = read_files(request)
    data, prior = imported.data, imported.prior
    optional = {
        "data": data and dump_data(data),
        "grammar": imported.grammar and dump_grammar(imported.grammar),
        "prior": prior and {"mu": prior.mu, "sigma": prior.sigma},
        "unmatched": imported.unmatched,
    }
    return {
        **{name: value for name, value in optional.items() if value is not None},
        "n_tableaux": len(data) if data else 0,
        "n_candidates": len(data.outputs) if data else 0,
        "n_constraints": len(data.constraints) if data else 0,
        "files": imported.files,
        "warnings": imported.notices,
        "settings": {name: value for name, value in request.items() if name != "files"},
    }


def _seconds(request: Json) -> float:
    # A workbook is packed, and may be far larger than it looks.
    return sum(
        0.5 + 2e-5 * len(file.content)
        if file.content.startswith(XLSX_SIGNATURE)
        else 0.1 + 4e-7 * len(file.content)
        for file in request["files"]
    )


OPERATION = Operation(
    name="import",
    summary="Read tableaux from files",
    description=(
        "Reads OTSoft text, CSV, HGR, xlsx, xls, Praat objects or `data` as JSON, telling the format from "
        "the content. Send one file as the body, or several as a form: tableaux with a PairDistribution, a "
        "prior or trial logs."
    ),
    request=ImportRequestSchema,
    answer=ImportAnswerSchema,
    run=_run,
    seconds=_seconds,
    example=lambda: File(_EXAMPLE.encode(), "text/csv", "tagalog.csv"),
    upload=True,
)
