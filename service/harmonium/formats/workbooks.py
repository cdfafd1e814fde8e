"""Excel workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

from harmonium.errors import Refusal
from harmonium.formats.tables import Cell, Row, Sheet
from harmonium.names import quoted

XLSX_SIGNATURE, XLS_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

MOST_UNPACKED_BYTES = 250_000_000
MOST_WORKBOOK_CELLS = 5_000_000
_LONGEST_TEXT = 32_767
_MOST_ROWS = 1_048_576


class _Budget:
    """Counts cells as they are read, for a small file can claim a vast sheet."""

    def __init__(self) -> None:
        self.cells = 0

    def spend(self, cells: int) -> None:
        self.cells += max(cells, 1)
        if self.cells > MOST_WORKBOOK_CELLS:
            raise Refusal(
                f"The workbook has more than {MOST_WORKBOOK_CELLS:,} cells, counting blank ones within its "
                "rows. Save the sheet with the tableaux as CSV."
            )


@contextmanager
def _opening(kind: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions, which are not read
            yield
    except Refusal:
        raise
    except Exception:  # the libraries raise almost anything on a damaged file
        raise Refusal(
            f"This is not a readable {kind} workbook: it is damaged, has a password, or is another kind of "
            "file. Save it again as xlsx or CSV."
        ) from None


def read_xlsx(content: bytes) -> list[Sheet]:
    """The visible sheets. A formula gives the value last saved for it, or else its own text."""
    with _opening("xlsx"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > MOST_UNPACKED_BYTES:
            raise Refusal(
                f"The workbook unpacks to {unpacked:,} bytes, and the limit is {MOST_UNPACKED_BYTES:,}. "
                "Save the sheet with the tableaux as CSV."
            )
        sheets: dict[str, list[Row]] = {}
        formulas: set[tuple[str, int]] = set()
        for name, index, cells in _xlsx_rows(content, computed=False):
            sheets.setdefault(name, []).append(_row(cell.value for cell in cells))
            if any(cell.data_type == "f" for cell in cells):
                formulas.add((name, index))
        for name, index, cells in _xlsx_rows(content, computed=True) if formulas else ():
            if (name, index) in formulas:
                pairs = zip(cells, sheets[name][index], strict=False)
                sheets[name][index] = _row(
                    text if cell.value is None and cell.data_type == "n" else cell.value
                    for cell, text in pairs
                )
    return [Sheet(rows, name) for name, rows in sheets.items()]


def _xlsx_rows(content: bytes, *, computed: bool) -> Iterator[tuple[str, int, Sequence[Any]]]:
    from openpyxl import load_workbook

    budget = _Budget()
    book: Any = load_workbook(io.BytesIO(content), read_only=True, data_only=computed, keep_links=False)
    with closing(book):
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs declare them wrongly
                for index, cells in enumerate(sheet.iter_rows()):
                    budget.spend(len(cells))
                    yield sheet.title, index, cells


def read_xls(content: bytes) -> list[Sheet]:
    import xlrd

    def value(cell: Any) -> Any:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    sheets, budget = [], _Budget()
    with _opening("xls"):
        book = xlrd.open_workbook(
            file_contents=content, logfile=io.StringIO(), on_demand=True, ragged_rows=True
        )
        for sheet in map(book.sheet_by_index, range(book.nsheets)):
            budget.spend(sheet.nrows + sum(map(sheet.row_len, range(sheet.nrows))))
            if not sheet.visibility:
                sheets.append(Sheet([_row(map(value, cells)) for cells in sheet.get_rows()], sheet.name))
    return sheets


def _row(values: Iterable[Any]) -> Row:
    """Dates, errors and truth values become text, so that none passes for a number."""
    return [
        "" if value is None else value if type(value) in (int, float) else str(value).strip()
        for value in values
    ]


def write_xlsx(rows: Sequence[Sequence[Cell]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.cell.cell import Cell as BookCell

    if len(rows) > _MOST_ROWS or len(rows) * len(rows[0]) > MOST_WORKBOOK_CELLS:
        raise Refusal(f"A workbook holds {_MOST_ROWS:,} rows and {MOST_WORKBOOK_CELLS:,} cells. Use `csv`.")
    for label in {cell for row in rows for cell in row if isinstance(cell, str)}:
        if len(label) > _LONGEST_TEXT or ILLEGAL_CHARACTERS_RE.search(label) or {*label} & {*"\ufffe\uffff"}:
            raise Refusal(f"A workbook cannot hold {quoted([label])}: it is too long, or has a control code.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Tableaux")
    sheet.freeze_panes = "A2"

    def typed(value: Cell) -> Any:
        if value == "":
            return None
        if isinstance(value, str):
            kind = "s"  # whatever it starts with
        elif float(f"{value:.16g}") == value:
            return value
        else:
            kind = "n"  # openpyxl would drop the seventeenth digit
        cell = BookCell(sheet, 1, 1, str(value))
        cell.data_type = kind
        return cell

    for row in rows:
        sheet.append([typed(value) for value in row])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
