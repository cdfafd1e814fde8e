"""Cells as sheets and as named columns, whatever file or request they came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from harmonium.errors import Refusal
from harmonium.names import canonical, quoted, suggestion

# Text has no padding, and a blank cell is "".
Cell = str | float
Row = list[Cell]
Role = Literal[
    "input", "output", "frequency", "tableau", "outcome", "overt", "weight",
    "constraint", "factor", "ignored", "item", "response",
]  # fmt: skip
Sign = Literal["positive", "negative"]
DecimalMark = Literal["point", "comma"]

MOST_COLUMNS = 5_200
MOST_TABLE_CELLS = 30_000_000


@dataclass(frozen=True)
class Sheet:
    """Ragged rows, blank ones included, so that they are numbered as in a spreadsheet."""

    rows: list[Row]
    name: str | None = None
    separator: str | None = None


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Sequence[Cell]
    letter: str | None = None
    abbreviation: str = ""

    @cached_property
    def _seen(self) -> dict[Cell, None]:
        return dict.fromkeys(self.cells)

    @property
    def has_blanks(self) -> bool:
        return "" in self._seen

    @cached_property
    def distinct(self) -> list[Cell]:
        """The cells that are not blank, each once, in order."""
        return [cell for cell in self._seen if cell != ""] if self.has_blanks else list(self._seen)

    @cached_property
    def texts(self) -> list[str]:
        return [cell if isinstance(cell, str) else text_of(cell) for cell in self.cells]

    @cached_property
    def keys(self) -> list[str]:
        """The texts in the form in which they are compared."""
        return self.texts if "".join(self.texts).isascii() else list(map(canonical, self.texts))

    def __str__(self) -> str:
        if self.letter and self.name:
            return f"column {self.letter} ({quoted([self.name])})"
        return f"column {self.letter or quoted([self.name])}"


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of equal length. Records have no `row_numbers`, and their order of columns means nothing."""

    columns: list[Column]
    row_numbers: Sequence[int] | None = None
    separator: str | None = None

    def refusal(self, detail: str, row: int, column: Column) -> Refusal:
        """Say what is wrong with a cell: by its place in a sheet, or by its path in the records."""
        if self.row_numbers is not None:
            return Refusal(f"Row {self.row_numbers[row]}, {column}: {detail}")
        return Refusal(detail, "rows", row, *([] if column.cells[row] == "" else [column.name]))

    def find(self, name: str) -> Column | None:
        """The column with a name, or else with that abbreviation or letter, or else in other capitals."""
        key = canonical(name)
        alike = (column for column in self.columns if canonical(column.name).casefold() == key.casefold())
        return self._index.get(key) or next(alike, None)

    def require(self, name: str, option: str) -> Column:
        column = self.find(name)
        if column is None:
            names = [column.name for column in self.columns if column.name]
            raise Refusal(f"There is no column {quoted([name])}. {suggestion(name, names)}", option)
        return column

    @cached_property
    def _index(self) -> dict[str, Column]:
        return {
            canonical(label): column
            for kind in ("letter", "abbreviation", "name")
            for column in reversed(self.columns)
            if (label := getattr(column, kind))
        }


@dataclass(frozen=True)
class Hints:
    """What the caller says about a table."""

    # Columns by the option that names them: input, output, ..., constraints, factors, ignore.
    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Whether the first three columns are input, output and frequency, whatever their names.
    positional: bool = False
    decimal: DecimalMark | None = None
    violation_sign: Sign | None = None


def text_of(cell: Cell) -> str:
    """A cell as a label; a number loses none of its digits."""
    return cell if isinstance(cell, str) else repr(cell + 0).removesuffix(".0")


def letter_of(index: int) -> str:
    """A, B, ..., Z, AA, ..."""
    return (letter_of(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def check_size(rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS or rows * columns > MOST_TABLE_CELLS:
        raise Refusal(
            f"The table has {rows:,} rows by {columns:,} columns. The limits are {MOST_COLUMNS:,} columns "
            f"and {MOST_TABLE_CELLS:,} cells."
        )
