"""Deciding what each column of a table is."""

from harmonium.errors import Notice, Refusal
from harmonium.formats.headings import declared, names_result, only_names_result, usual_role, words
from harmonium.formats.numbers import is_number, is_text
from harmonium.formats.tables import Column, Hints, Role, Table
from harmonium.names import quoted

SINGLE: tuple[Role, ...] = ("input", "output", "frequency", "tableau", "outcome", "overt", "weight")
OPTIONS: dict[str, Role] = {role: role for role in SINGLE}
OPTIONS |= {"constraints": "constraint", "factors": "factor", "ignore": "ignored"}


class Roles:
    """Each column's role: as the caller or a heading such as `factor:size` states it, or else as it seems.

    The steps run from the surest evidence to the weakest, and none overrules an earlier one.
    """

    def __init__(self, table: Table, hints: Hints) -> None:
        self.table, self.hints = table, hints
        self.in_order = table.row_numbers is not None
        self.of: dict[Column, Role] = {}
        self.notices: list[Notice] = []
        # In HGR's layout, a form's frequency is repeated on each of its analyses.
        self.repeats_frequencies = False
        self._as_stated()
        self.stated = frozenset(self.of)
        self._row_names()
        self._by_name()
        self._by_position()
        self._by_content()

    def all(self, role: Role) -> list[Column]:
        return [column for column in self.table.columns if self.of.get(column) == role]

    def one(self, role: Role) -> Column | None:
        return next(iter(self.all(role)), None)

    def ignore(self, column: Column, reason: str, *, surely: bool = True) -> None:
        self.of[column] = "ignored"
        message = f"The {column} is not taken for a constraint: {reason}. To settle what it is, name it in "
        message += "`constraints`, `factors` or `ignore`."
        self.notices.append(Notice("column_ignored" if surely else "column_doubtful", message))

    def _open(self) -> list[Column]:
        return [column for column in self.table.columns if column not in self.of]

    def _as_stated(self) -> None:
        for option, names in self.hints.columns.items():
            for name in names:
                column = self.table.require(name, option)
                if self.of.setdefault(column, OPTIONS[option]) != OPTIONS[option]:
                    raise Refusal(f"The {column} is given two roles. Give it one.", option)
        for column in self._open():
            role, _ = declared(column.name)
            if role and role in OPTIONS.values() and not (role in SINGLE and self.one(role)):
                self.of[column] = role

    def _row_names(self) -> None:
        """R and pandas number the rows in a first column that has no name."""
        first, *rest = self.table.columns
        nameless = first.name in ("", "X", "...1") or usual_role(first.name) == "ignored"
        if not self.in_order or first in self.of or not nameless or len(rest) < 2:
            return
        numbered = len(first.distinct) == len(first.cells) and all(map(is_number, first.distinct))
        shifted = any(map(is_text, rest[1].distinct)) or (len(rest) > 2 and not rest[2].name)
        if usual_role(rest[0].name) in ("input", "tableau") or (numbered and (rest[0].name or shifted)):
            self.of[first] = "ignored"

    def _by_name(self) -> None:
        columns = self._open()
        # Under OTSoft's blank corner, every name from the fourth on is meant as a constraint's.
        if self.hints.positional or (self.in_order and not any(column.name for column in columns[:2])):
            return
        hidden = next((column for column in columns if words(column.name) == "hidden"), None)
        seeming = {column: usual_role(column.name) for column in columns}
        for role in SINGLE:
            found = [column for column in columns if seeming[column] == role]
            if role in ("outcome", "overt"):
                found = [column for column in found if not column.distinct or not is_numeric(column)]
            if role == "frequency":
                found = self._likeliest_frequency(found)
            if role == "weight":
                found = [column for column in found if self._may_be_weight(column)]
            if found and not self.one(role):
                self.of[found[0]] = role
        if hidden and (output := self.one("output")) and not self.one("overt"):
            self.of |= {output: "overt", hidden: "output"}
            self.repeats_frequencies = True

    def _likeliest_frequency(self, found: list[Column]) -> list[Column]:
        """In a file, the one nearest after the output; among records, `frequency` itself."""
        found = [
            column for column in found if not (names_result(column.name) and self._follows_numbers(column))
        ]
        if self.one("frequency") or len(found) < 2:
            return found
        if exact := [column for column in found if words(column.name) == "frequency"]:
            return exact
        output = self.one("output")
        if self.in_order and output:
            start = self.table.columns.index(output)
            return sorted(
                found, key=lambda column: (self.table.columns.index(column) - start) % len(self.table.columns)
            )
        names = quoted([column.name for column in found])
        raise Refusal(f"Any of {names} could be the frequency. Name one in `frequency`.")

    def _follows_numbers(self, column: Column) -> bool:
        """Whether a file has the column where results go, to the right of the violations."""
        columns, output = self.table.columns, self.one("output")
        between = columns[columns.index(output) + 1 if output else 2 : columns.index(column)]
        return self.in_order and any(other not in self.of and is_numeric(other) for other in between)

    def _may_be_weight(self, column: Column) -> bool:
        """WEIGHT is a constraint's name too, so it must be spelt as in `data`, or be unmistakable."""
        return column.name == "weight" or words(column.name) != "weight"

    def _by_position(self) -> None:
        for role in ("input", "output"):
            if self.one(role):
                continue
            if not self.in_order or not self._open():
                raise Refusal(f"There is no `{role}` column. Add one, or name it in `{role}`.")
            self.of[self._open()[0]] = role
        if self.in_order and not self.one("frequency"):
            output = self.table.columns.index(self.all("output")[0])
            third = self.table.columns[output + 1 : output + 2]
            for column in (column for column in third if column not in self.of):
                if self.hints.positional or not column.name or usual_role(column.name) == "frequency":
                    self.of[column] = "frequency"
                    return
            message = "No column was read as the frequency. If there is one, name it in `frequency`."
            self.notices.append(Notice("no_frequencies", message))

    def _by_content(self) -> None:
        columns = self.table.columns
        ends = [columns.index(column) for column in (*self.all("output"), *self.all("frequency"))]
        # A frequency may come last, and then says nothing of the columns before it.
        numeric = [
            index for index, column in enumerate(columns) if column not in self.of and is_numeric(column)
        ]
        start = max(ends) if numeric and numeric[-1] > max(ends) else min(ends)
        for index, column in enumerate(columns):
            if column in self.of:
                continue
            usual = usual_role(column.name)
            if not column.name:
                self._nameless(column)
            elif usual == "ignored":
                self.ignore(column, "its name is that of a note or a record")
            elif usual == "factor" or (column.distinct and not is_numeric(column)):
                self.of[column] = "factor"
            elif "constraints" in self.hints.columns:
                self.of[column] = "ignored"
            elif usual == "frequency" or names_result(column.name):
                self.ignore(column, "its name is that of a result", surely=only_names_result(column.name))
            elif self.in_order and index < start and numeric and numeric[-1] > start:
                self.of[column] = "factor"
            else:
                self.of[column] = "constraint"

    def _nameless(self, column: Column) -> None:
        self.of[column] = "ignored"
        number = next((cell for cell in column.distinct if is_number(cell)), None)
        if number is not None and "constraints" not in self.hints.columns:
            detail = (
                "there is a number under no heading. Give the column a name, or put its letter in `ignore`. "
                "If a label holds the separator, put the label in quotes."
            )
            raise self.table.refusal(detail, column.cells.index(number), column)
        if column.distinct:
            self.ignore(column, "it has no name")


def is_numeric(column: Column) -> bool:
    """Whether a column is meant to hold numbers, some of which may be mistyped."""
    if column.name.startswith("*"):
        return True
    return any(is_number(cell) for cell in column.distinct[:50])
