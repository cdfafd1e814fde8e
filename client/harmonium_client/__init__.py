"""A typed client for Harmonium: `Client(url).fit(data=..., model=...)`."""

from harmonium_client._answers import File
from harmonium_client._errors import (
    Busy,
    Denied,
    HarmoniumError,
    ImportNotice,
    Refused,
    ServiceError,
    TimedOut,
    Unreachable,
)
from harmonium_client._frames import comparison_frame, parameters_frame, predictions_frame
from harmonium_client._operations import Client

__version__ = "0.1.0"

__all__ = [
    "Busy",
    "Client",
    "Denied",
    "File",
    "HarmoniumError",
    "ImportNotice",
    "Refused",
    "ServiceError",
    "TimedOut",
    "Unreachable",
    "comparison_frame",
    "parameters_frame",
    "predictions_frame",
]
