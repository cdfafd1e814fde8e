"""From a method's arguments to a request."""

import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol, TypeAlias
from urllib.parse import urlencode

from urllib3 import encode_multipart_formdata

from harmonium_client._answers import File, Summarised
from harmonium_client._encoding import encode, option_text
from harmonium_client._errors import ImportNotice
from harmonium_client._transport import JSON, NDJSON, Transport


class Frame(Protocol):
    """A pandas DataFrame, with one row a candidate."""

    @property
    def columns(self) -> Any: ...


Source: TypeAlias = str | os.PathLike[str] | File
Table: TypeAlias = Source | Frame
Option: TypeAlias = str | int | Sequence[str] | Mapping[Any, str]


class Caller(Transport):
    def _get(self, path: str) -> Any:
        return self._send("GET", path, None, {"Accept": JSON})

    def _post(self, path: str, members: Mapping[str, Any], tables: Sequence[str], accept: str) -> Any:
        """Files given for the members in `tables` are imported first."""
        request = {key: value for key, value in members.items() if value is not None}
        notices = []
        for key in tables:
            if isinstance(request.get(key), str | os.PathLike | File):
                imported = self._upload("/v1/import", [request[key]], {})
                request[key] = imported["data"]
                notices += imported["warnings"]
        for notice in notices:
            warnings.warn(notice["message"], ImportNotice, stacklevel=3)
        answer = self._send("POST", path, encode(request), {"Content-Type": JSON, "Accept": accept})
        if isinstance(answer, File):
            return answer
        answer["warnings"][:0] = notices
        return Summarised(answer) if "summary" in answer else answer

    def _upload(self, path: str, sources: Sequence[Source], options: Mapping[str, Any]) -> Any:
        files = [("files", _named_content(source)) for source in sources]
        body, content_type = encode_multipart_formdata(files)
        query = urlencode(
            {key: option_text(key, value) for key, value in options.items() if value is not None}
        )
        return self._send("POST", f"{path}?{query}", body, {"Content-Type": content_type, "Accept": NDJSON})


def _named_content(source: Source) -> tuple[str, bytes]:
    if isinstance(source, File):
        return source.name or "file", source.content
    path = Path(source).expanduser()
    return path.name, path.read_bytes()
