"""The table of operations."""

from importlib import import_module
from pkgutil import iter_modules

from harmonium.api.operation import Operation

OPERATIONS: dict[str, Operation] = {
    entry.name: entry
    for entry in (import_module(f"{__name__}.{module.name}").OPERATION for module in iter_modules(__path__))
}
