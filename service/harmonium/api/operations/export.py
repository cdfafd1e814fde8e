"""The export operation."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from harmonium.api.common import data_field, seed_field
from harmonium.api.examples import tagalog, tagalog_grammar
from harmonium.api.fields import Flag, Integer, Json, Schema, between, choice, doc
from harmonium.api.frameworks import grammar_field
from harmonium.api.operation import CSV, File, Operation
from harmonium.errors import Refusal, within
from harmonium.formats import delimited, praat_writing
from harmonium.formats.display import Evaluation, printed
from harmonium.formats.flat import flat_rows
from harmonium.formats.html import write_html
from harmonium.formats.latex import write_latex
from harmonium.formats.otsoft import write_otsoft
from harmonium.formats.tables import check_size
from harmonium.formats.workbooks import write_xlsx
from harmonium.frameworks.grammar import Grammar
from harmonium.running import Runner
from harmonium.tableaux import Tableaux


@dataclass(frozen=True)
class _Format:
    suffix: str
    media_type: str
    write: Callable[[Json], str | bytes]
    seconds_a_cell: float = 1e-6
    loses_labels: bool = False  # whether it is read back, yet has no place for factors and outcomes


def _data_alone(write: Callable[[Tableaux], str | bytes], request: Json) -> str | bytes:
    if "grammar" in request:
        detail = "This format cannot hold a grammar. Leave it out, or use `praat`, `latex` or `html`."
        raise Refusal(detail, "grammar")
    return write(request["data"])


def _for_praat(write: Callable[[Tableaux, Grammar | None], str], request: Json) -> str:
    return write(request["data"], request.get("grammar"))


def _for_print(write: Callable[..., str], request: Json) -> str:
    data, evaluation = request["data"], None
    if "grammar" in request:
        with within("grammar"):
            evaluation = Evaluation.of(request["grammar"], data, request["seed"])
    note = evaluation.note if evaluation else ""
    return write(printed(data, evaluation, request["digits"]), note, standalone=request["standalone"])


def _csv(data: Tableaux) -> bytes:
    # Excel needs the byte-order mark to read IPA.
    text = delimited.write(flat_rows(data))
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


_TEXT = "text/plain"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FORMATS = {
    "otsoft": _Format("txt", _TEXT, partial(_data_alone, write_otsoft), loses_labels=True),
    "csv": _Format("csv", CSV, partial(_data_alone, _csv)),
    "xlsx": _Format("xlsx", _XLSX, partial(_data_alone, lambda data: write_xlsx(flat_rows(data))), 2e-5),
    "praat": _Format(
        "Collection", _TEXT, partial(_for_praat, praat_writing.write_collection), loses_labels=True
    ),
    "praat_grammar": _Format(
        "OTGrammar", _TEXT, partial(_for_praat, praat_writing.write_grammar), loses_labels=True
    ),
    "praat_distribution": _Format(
        "PairDistribution", _TEXT, partial(_data_alone, praat_writing.write_distribution), loses_labels=True
    ),
    "latex": _Format("tex", "text/x-tex", partial(_for_print, write_latex)),
    "html": _Format("html", "text/html", partial(_for_print, write_html)),
}


class ExportRequestSchema(Schema):
    """Tableaux, and the format in which to write them."""

    data = data_field()
    format = choice(*_FORMATS, required=True, metadata=doc("`praat` is a Collection of both Praat objects."))
    grammar = grammar_field("For Praat's ranking values, or for weights and predictions in LaTeX and HTML.")
    digits = Integer(load_default=3, validate=between(0, 12), metadata=doc("Decimals in LaTeX and HTML."))
    standalone = Flag(load_default=True, metadata=doc("A whole LaTeX or HTML document, or only its tables."))
    drop_labels = Flag(
        load_default=False, metadata=doc("Let OTSoft and Praat files lose factors and outcomes.")
    )
    seed = seed_field("For simulated predictions.")


def _run(request: Json, runner: Runner) -> File:
    kind = _FORMATS[request["format"]]
    content, data = kind.write(request), request["data"]
    if kind.loses_labels and (data.factors or data.outcomes) and not request["drop_labels"]:
        raise Refusal(
            "This format has no place for the data's factors and outcomes. Set `drop_labels` to true to "
            "write it without them, or use `csv`.",
            "format",
        )
    media_type = kind.media_type + ("; charset=utf-8" if kind.media_type.startswith("text/") else "")
    return File(
        content.encode() if isinstance(content, str) else content, media_type, f"tableaux.{kind.suffix}"
    )


def _seconds(request: Json) -> float:
    data, grammar = request["data"], request.get("grammar")
    width = 4 + len(data.factors) + max(len(data.constraints), len(grammar.constraints) if grammar else 0)
    with within("data"):
        check_size(len(data.outputs), width)
    writing = _FORMATS[request["format"]].seconds_a_cell * (len(data.outputs) * width + 10_000)
    seconds: float = writing + (grammar.seconds(data) if grammar else 0)
    return seconds


OPERATION = Operation(
    name="export",
    summary="Write tableaux to a file",
    description=(
        "Writes tableaux for OTSoft, a spreadsheet or Praat, or sets them in LaTeX or HTML with weights, "
        "harmonies and rates. What the format cannot hold is refused, never rounded."
    ),
    request=ExportRequestSchema,
    file_types=tuple(dict.fromkeys(kind.media_type for kind in _FORMATS.values())),
    run=_run,
    seconds=_seconds,
    example=lambda: {"data": tagalog(), "grammar": tagalog_grammar(), "format": "latex"},
)
