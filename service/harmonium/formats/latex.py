"""Tableaux as LaTeX, in Unicode, for XeLaTeX or LuaLaTeX."""

from collections.abc import Iterable

from harmonium.formats.display import Printed

_OPENING = r"""% Compile with xelatex or lualatex.
\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{fontspec}
\usepackage{graphicx}
% A font with IPA. A character that the font lacks is an error, not a gap.
\IfFontExistsTF{Charis SIL}{\setmainfont{Charis SIL}[Ligatures=TeXReset]}{%
\IfFontExistsTF{Doulos SIL}{\setmainfont{Doulos SIL}[Ligatures=TeXReset]}{%
\IfFontExistsTF{DejaVu Serif}{\setmainfont{DejaVu Serif}[Ligatures=TeXReset]}{%
\IfFontExistsTF{Times New Roman}{\setmainfont{Times New Roman}[Ligatures=TeXReset]}{}}}}
\tracinglostchars=3
\pagestyle{empty}
\begin{document}
"""
# A tabular cannot break across pages, so a long tableau is set in parts.
_MOST_ROWS = 30
# Past this many characters of headings, the constraints' names are turned on end.
_WIDEST = 60
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    # Braces keep these from joining into dashes and quotes, or being read as arguments of \\.
    | {character: f"{{{character}}}" for character in "[*-`',"}
    | {chr(code): " " for code in (*range(32), 127)}
)


def write_latex(tableaux: Iterable[Printed], note: str, *, standalone: bool) -> str:
    parts = [
        _tabular(tableau, start) for tableau in tableaux for start in range(0, len(tableau.rows), _MOST_ROWS)
    ]
    body = "\n".join([*parts, *([f"\\noindent {_escaped(note)}\n"] if note else [])])
    return f"{_OPENING}\n{body}\n\\end{{document}}\n" if standalone else f"% Needs graphicx.\n{body}"


def _escaped(text: str) -> str:
    return text.translate(_ESCAPES)


def _tabular(tableau: Printed, start: int) -> str:
    count = tableau.n_constraints
    n_figures = len(tableau.headings) - count
    headings = list(map(_escaped, tableau.headings))
    if sum(map(len, tableau.headings)) + 2 * len(headings) > _WIDEST:
        headings = [f"\\rotatebox{{90}}{{{name}\\ }}" for name in headings]
    layout = "|l|" + ("|" + "c|" * count if count else "") + ("|" + "r|" * n_figures if n_figures else "")
    lines = [
        r"\noindent\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        r"\renewcommand{\arraystretch}{1.25}%",
        f"\\begin{{tabular}}{{{layout}}} \\hline",
        _row([_escaped(tableau.corner), *headings]),
    ]
    if tableau.parameters:
        lines.append(_row(["", *tableau.parameters, *[""] * n_figures]))
    lines.append(r"\hline\hline")
    for label, cells in tableau.rows[start : start + _MOST_ROWS]:
        lines.append(_row([_escaped(label), *cells]) + r" \hline")
    return "\n".join([*lines, r"\end{tabular}}\par\bigskip", ""])


def _row(cells: list[str]) -> str:
    return " & ".join(cells) + r" \\"
