"""Writing OTSoft's layout, which OT-Help and the MaxEnt Grammar Tool read too."""

import re

import numpy as np

from harmonium.errors import Refusal
from harmonium.formats.delimited import guarded
from harmonium.formats.headings import misleads
from harmonium.formats.hidden import joined_outputs
from harmonium.formats.writing import check_labels, refuse_cells
from harmonium.names import quoted
from harmonium.tableaux import Tableaux


def write_otsoft(data: Tableaux) -> str:
    """Weights and weighting are multiplied into the frequencies; factors and outcomes have no place."""
    if not data.constraints:
        raise Refusal("OTSoft's layout needs at least one constraint.", "data")
    marks = data.violations
    refuse_cells(
        data, (marks != marks.round()) | (marks < 0), "OTSoft holds whole numbers of violations, from 0"
    )
    outputs = joined_outputs(data)
    check_labels(data)
    labels = [*data.constraints, *data.inputs, *outputs]
    # OTSoft knows no quoting, but a spreadsheet would pair an opening quote with a closing one.
    opened = any(label.startswith('"') for label in labels)
    for label in labels:
        if re.search(r"[\t\r\n]", label) or (opened and label.endswith('"')):
            detail = "it has a tab or a line break, or ends a quotation"
            raise Refusal(f"OTSoft's layout cannot hold {quoted([label])}: {detail}. Use `csv`.", "data")
    inputs = [""] * len(outputs)
    for start, label in zip(data.offsets.tolist(), data.inputs, strict=False):
        inputs[start] = label
    # A lone candidate would run on into a next tableau with the same input.
    for tableau in np.flatnonzero(data.sizes[:-1] == 1).tolist():
        if data.inputs[tableau] == data.inputs[tableau + 1]:
            raise Refusal(
                f"OTSoft's layout cannot keep apart the tableaux of {quoted([data.inputs[tableau]])}, of "
                "which one has a single candidate. Use `csv`.",
                "data",
            )
    names = [f"constraint:{name}" if misleads(name, "constraint") else name for name in data.constraints]
    header = "\t".join(["", "", "", *map(guarded, names)])
    rows = zip(inputs, outputs, data.counts.tolist(), marks.astype(np.int64).tolist(), strict=True)
    lines = ["\t".join([*map(guarded, cells), *map(str, row)]) for *cells, row in rows]
    return "\r\n".join([header, header, *lines, ""])
