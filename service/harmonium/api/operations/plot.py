"""The plot operation."""

from harmonium.api.examples import tagalog, tagalog_grammar
from harmonium.api.fields import Json
from harmonium.api.operation import File, Operation
from harmonium.api.plot_schema import MEDIA_TYPES, PlotRequestSchema, grammars_of
from harmonium.running import Runner


def _run(request: Json, runner: Runner) -> File:
    from harmonium.api.plotting import render  # matplotlib is slow to load

    return File(render(request), MEDIA_TYPES[request["format"]], f"{request['kind']}.{request['format']}")


def _seconds(request: Json) -> float:
    grammars = [each.grammar for each in grammars_of(request)]
    if "data" in request:
        return 0.2 + sum(0.1 + grammar.seconds(request["data"]) for grammar in grammars)
    return 0.2 + sum(0.1 + 0.005 * len(grammar.constraints) for grammar in grammars)


OPERATION = Operation(
    name="plot",
    summary="Draw a figure for print",
    description=(
        "Draws rates by two factors (`families`), rates against harmony difference (`sigmoids`), observed "
        "against predicted rates (`scatter`), `weights` with intervals, a `comparison`, `learning` curves or "
        "a `hasse` diagram. The answers of `fit` and `compare` go in unchanged."
    ),
    request=PlotRequestSchema,
    file_types=tuple(MEDIA_TYPES.values()),
    run=_run,
    seconds=_seconds,
    example=lambda: {"kind": "families", "data": tagalog(), "grammars": {"MaxEnt": tagalog_grammar()}},
)
