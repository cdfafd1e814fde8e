"""Compiling loops with numba.

numba costs 100 MB and a slow import, so modules that use this one are imported only inside the
functions that need them, and never by the web process.
"""

import contextlib
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function, **options: Any) -> Function:
    """Compile on first call, keeping the machine code on disk where a folder is writable."""
    dispatcher = numba.njit(function, nogil=True, error_model="numpy", **options)
    with contextlib.suppress(RuntimeError):
        dispatcher.enable_caching()
    return cast(Function, dispatcher)


def compiled_loosely(function: Function) -> Function:
    """For finite numbers only. Sums may be reordered, which lets them use vector instructions."""
    return compiled(function, fastmath=True)
