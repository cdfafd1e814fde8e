"""Answers, and how they show at a prompt and in a notebook."""

from base64 import b64encode
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any


class Summarised(dict[str, Any]):
    """An answer with a `summary`: a plain dict that prints as that summary."""

    def __str__(self) -> str:
        return str(self.get("summary", repr(self)))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


@dataclass(frozen=True)
class File:
    """A plot or an exported file. Pictures and HTML show in a notebook."""

    content: bytes = field(repr=False)
    media_type: str = "application/octet-stream"
    name: str | None = None

    @property
    def text(self) -> str:
        return self.content.decode("utf-8-sig")

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the file, unless the path's ending would make it pass for another kind of picture."""
        path = Path(path).expanduser()
        implied = _BY_ENDING.get(path.suffix.lower(), self.media_type)
        if implied != self.media_type:
            raise ValueError(
                f"This file is {self.media_type}, which '{path.name}' would hide. "
                f"Change the name, or ask for format='{path.suffix[1:].lower()}'."
            )
        path.write_bytes(self.content)
        return path

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        if self.media_type in ("image/svg+xml", "text/html"):
            return {self.media_type: self.text}
        if self.media_type in ("image/png", "application/pdf"):
            return {self.media_type: b64encode(self.content).decode()}
        return {}


_BY_ENDING = {".svg": "image/svg+xml", ".png": "image/png", ".pdf": "application/pdf"}
