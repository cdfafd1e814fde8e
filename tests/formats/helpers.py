"""Importing and exporting without a server."""

import io
import json

import pytest
from openpyxl import Workbook

from harmonium.api.operation import Call, File
from harmonium.api.operations import OPERATIONS
from harmonium.api.problems import Problem


def imported(*contents, **options):
    """The answer to an import of files given as text or bytes."""
    files = [File(content.encode() if isinstance(content, str) else content, "") for content in contents]
    operation = OPERATIONS["import"]
    request = operation.load(Call(files=tuple(files), options=options))
    assert operation.estimate(request) >= 0
    return json.loads(operation.respond(request).content)


def refused(*contents, **options):
    """Why an import is refused."""
    with pytest.raises(Problem) as caught:
        imported(*contents, **options)
    assert caught.value.status == 422
    return caught.value.document()["detail"]


def size(answer):
    return answer["n_tableaux"], answer["n_candidates"], answer["n_constraints"]


def roles(answer):
    return {column["name"]: column["role"] for column in answer["files"][0]["columns"]}


def cells(data, member):
    """One member of every candidate."""
    return [row.get(member) for tableau in data["tableaux"] for row in tableau["candidates"]]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
