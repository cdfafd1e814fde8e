"""The table of operations."""

from harmonium.api.operation import Operation
from harmonium.api.operations import (
    compare,
    design,
    drop,
    export,
    fit,
    import_,
    plot,
    power,
    predict,
    select,
    simulate,
    tune,
)

OPERATIONS: dict[str, Operation] = {
    module.OPERATION.name: module.OPERATION
    for module in (fit, predict, simulate, compare, drop, select, tune, design, power, import_, export, plot)
}
