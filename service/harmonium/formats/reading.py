"""Reading one or several files together, telling each one's format from its content."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from harmonium.errors import Notice, Refusal
from harmonium.formats import delimited, praat_reading, trials, workbooks
from harmonium.formats.headings import words
from harmonium.formats.layout import NoTable, find_table
from harmonium.formats.numbers import is_number
from harmonium.formats.priors import PriorFile, PriorFormat, holds_prior, read_prior
from harmonium.formats.tables import Column, Hints, Role, Sheet, Table
from harmonium.formats.tabular import read_table
from harmonium.frameworks.grammar import Grammar
from harmonium.names import canonical, quoted, suggestion
from harmonium.tableaux import Tableaux

FORMATS = ("auto", "otsoft", "csv", "hgr", "xlsx", "xls", "praat", "json")


@dataclass(frozen=True)
class Options:
    hints: Hints = field(default_factory=Hints)
    sheet: str | None = None
    encoding: str | None = None
    prior_format: PriorFormat | None = None
    # The columns of a trial log, and what its responses stand for.
    item: str | None = None
    response: str | None = None
    responses: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class ColumnReport:
    name: str
    letter: str | None
    role: Role


@dataclass
class FileReport:
    """How a file was read."""

    name: str | None
    format: str
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    columns: list[ColumnReport] = field(default_factory=list)

    def describe(self, table: Table, roles: Mapping[Column, Role]) -> None:
        self.columns = [ColumnReport(c.name, c.letter, roles.get(c, "ignored")) for c in table.columns]


@dataclass(frozen=True, eq=False)
class Imported:
    data: Tableaux | None
    grammar: Grammar | None
    prior: PriorFile | None
    unmatched: list[trials.Unmatched] | None
    files: list[FileReport]
    notices: list[Notice]


def _decoded(content: bytes, encoding: str | None) -> tuple[str, str | None]:
    """A file's text, and its encoding."""
    from bs4 import UnicodeDammit

    read = UnicodeDammit(content, [encoding] if encoding else [], user_encodings=["utf-8", "windows-1252"])
    return read.unicode_markup or "", read.original_encoding


@contextmanager
def _inside(kind: str, name: str | None) -> Iterator[None]:
    """Name the file or sheet in any refusal."""
    try:
        yield
    except Refusal as refusal:
        detail = f"{kind} {quoted([name])}: {refusal.detail}" if name else refusal.detail
        raise Refusal(detail, *refusal.path) from None


class Importer:
    """Takes files one by one: tableaux, and with them any frequencies, trial logs and prior."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.files: list[FileReport] = []
        self.notices: list[Notice] = []
        self.tableaux: list[Tableaux] = []
        self.grammar: Grammar | None = None
        self.pairs: list[praat_reading.Pairs] = []
        self.priors: list[PriorFile] = []
        self.trials: Counter[trials.Trial] | None = None
        self.full_names: dict[str, str] = {}

    def add_tableaux(self, data: Tableaux, report: FileReport) -> None:
        """Take tableaux that the caller has read."""
        self.files.append(report)
        self.tableaux.append(data)

    def add(self, content: bytes, name: str | None, stated: str = "auto") -> None:
        report = FileReport(name, stated)
        self.files.append(report)
        with _inside("File", name):
            if not content.strip():
                raise Refusal("The file is empty.")
            if stated == "xlsx" or (stated != "xls" and content.startswith(workbooks.XLSX_SIGNATURE)):
                report.format = "xlsx"
                self._add_workbook(workbooks.read_xlsx(content), report, stated)
            elif stated == "xls" or content.startswith(workbooks.XLS_SIGNATURE):
                report.format = "xls"
                self._add_workbook(workbooks.read_xls(content), report, stated)
            else:
                text, report.encoding = _decoded(content, self.options.encoding)
                self._add_text(text, report, stated)

    def _add_text(self, text: str, report: FileReport, stated: str) -> None:
        if stated == "praat" or praat_reading.SIGNATURE.match(text):
            report.format = "praat"
            objects = praat_reading.read_praat(text)
            for data, grammar in objects.grammars:
                self.tableaux.append(data)
                self.grammar = grammar
            self.pairs += objects.distributions
            self.notices += objects.notices
        elif "\0" in text:
            raise Refusal(
                "This is not a workbook, nor text in UTF-8 or with a byte-order mark. Save it as xlsx or "
                "CSV, or name its `encoding`, such as utf-16le."
            )
        else:
            sheet = delimited.read(text)
            report.separator = sheet.separator
            self._add_sheet(sheet, report, stated)

    def _add_workbook(self, sheets: list[Sheet], report: FileReport, stated: str) -> None:
        names = [sheet.name or "" for sheet in sheets]
        if wanted := self.options.sheet:
            chosen = [
                s for s, name in zip(sheets, names, strict=True) if canonical(name) == canonical(wanted)
            ]
            chosen += [sheet for number, sheet in enumerate(sheets, 1) if str(number) == wanted]
            if not chosen:
                raise Refusal(f"There is no sheet {quoted([wanted])}. {suggestion(wanted, names)}", "sheet")
        else:
            filled = [sheet for sheet in sheets if any(cell != "" for row in sheet.rows for cell in row)]
            chosen = [sheet for sheet in filled if len(filled) == 1 or _has_candidates(sheet)] or filled
            if not chosen:
                raise Refusal("The workbook is empty.")
            if others := [sheet.name or "" for sheet in chosen[1:]]:
                message = f"The sheet {quoted([chosen[0].name or ''])} was read, but not {quoted(others)}."
                self.notices.append(Notice("sheets_ignored", f"{message} Name another in `sheet`."))
        report.sheet = chosen[0].name
        with _inside("Sheet", report.sheet):
            self._add_sheet(chosen[0], report, stated)

    def _add_sheet(self, sheet: Sheet, report: FileReport, stated: str) -> None:
        options, hints = self.options, self.options.hints
        if options.item and options.response:
            factors = hints.columns.get("factors", ())
            if log := trials.find_log(sheet, options.item, options.response):
                counts, roles = trials.read_trials(log, options.item, options.response, factors)
                self.trials = counts if self.trials is None else self.trials + counts
                report.format = "trial_log"
                report.describe(log, roles)
                return
            hints = replace(hints, columns={k: names for k, names in hints.columns.items() if k != "factors"})
        if holds_prior(sheet):
            self.priors.append(read_prior(sheet, options.prior_format, hints.decimal))
            report.format = f"{self.priors[-1].format}_prior"
            return
        self._refuse_second_table(sheet)
        known = [next(iter(hints.columns.get(option, ())), None) for option in ("input", "output")]
        table, notices = find_table(sheet, *known)
        reading = read_table(table, replace(hints, positional=stated == "otsoft"))
        self.tableaux.append(reading.data)
        self.notices += notices + reading.notices
        report.describe(table, reading.roles)
        constraints = [column for column in table.columns if reading.roles[column] == "constraint"]
        for column, name in zip(constraints, reading.data.constraints, strict=True):
            self.full_names[canonical(column.abbreviation)] = name
        if report.format == "auto":
            report.format = _dialect(table)

    def _refuse_second_table(self, sheet: Sheet) -> None:
        if self.tableaux:
            names = [str(cell) for row in sheet.rows[:1] for cell in row if cell != ""]
            raise Refusal(
                "The tableaux came in an earlier file. If this is a trial log, name two of its columns in "
                f"`item` and `response`: it has {quoted(names) or 'no names in its first row'}."
            )

    def finish(self) -> Imported:
        for found, what in ((self.tableaux, "tableaux"), (self.pairs, "pairs"), (self.priors, "priors")):
            if len(found) > 1:
                raise Refusal(f"There are {len(found)} sets of {what}. Import one at a time.")
        data = self._with_pairs()
        prior, unmatched = next(iter(self.priors), None), None
        if prior and data:
            own = {canonical(name): name for name in data.constraints}
            prior = prior.for_constraints({k: v for k, v in self.full_names.items() if k} | own)
        if self.options.item:
            if data is None or self.trials is None or self.pairs:
                raise Refusal(
                    "To count trials, send the tableaux in one file and the logs in others. A log has the "
                    f"columns {quoted([self.options.item, self.options.response or ''])}.",
                    "item",
                )
            factors: Sequence[str] = self.options.hints.columns.get("factors", ())
            counted = trials.count(data, self.trials, factors, self.options.responses)
            data, unmatched = counted.data, counted.unmatched
            self.notices = [n for n in self.notices if n.code != "no_frequencies"] + counted.notices
        return Imported(data, self.grammar, prior, unmatched, self.files, self.notices)

    def _with_pairs(self) -> Tableaux | None:
        if not self.pairs:
            return next(iter(self.tableaux), None)
        if self.tableaux:
            return praat_reading.with_pairs(self.tableaux[0], self.pairs[0])
        message = "A PairDistribution has no constraints. Send its OTGrammar with it."
        self.notices.append(Notice("no_constraints", message))
        return praat_reading.bare_tableaux(self.pairs[0])


def _has_candidates(sheet: Sheet) -> bool:
    """Whether a sheet begins as tableaux do, rather than with notes or a key to the constraints."""
    try:
        table, _ = find_table(Sheet([list(row) for row in sheet.rows[:100]]))
    except NoTable:
        return False
    return len(table.columns) > 2 and any(
        map(is_number, (cell for c in table.columns[2:] for cell in c.distinct))
    )


def _dialect(table: Table) -> str:
    if {"input", "output", "probability"} <= {words(column.name) for column in table.columns}:
        return "hgr"
    return "otsoft" if table.separator == "\t" or not any(c.name for c in table.columns[:2]) else "csv"
