"""Parts of answers as pandas frames. pandas is optional, so it is imported on use."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas

Record = Mapping[str, Any]


def predictions_frame(answer: Record) -> "pandas.DataFrame":
    """One row a candidate, from `fit` or `predict`. `tableau` numbers the tableaux, whose inputs may repeat.

    Each factor is a column, with `factor_` before a name that another column has.
    """
    tableaux = _part(answer, "predictions")
    taken = {"tableau", "input"}.union(*(row for tableau in tableaux for row in tableau["candidates"]))
    rows = []
    for number, tableau in enumerate(tableaux):
        factors = tableau.get("factors", {})
        shared = {f"factor_{name}" if name in taken else name: level for name, level in factors.items()}
        rows += [
            {"tableau": number, "input": tableau["input"], **shared, **row} for row in tableau["candidates"]
        ]
    return _frame(rows)


def parameters_frame(answer: Record) -> "pandas.DataFrame":
    """One row a parameter, by name, from `fit`."""
    return _frame(_part(answer, "parameters")).set_index("name")


def comparison_frame(answer: Record) -> "pandas.DataFrame":
    """One row a model, by name, from `compare`."""
    return _frame(_part(answer, "models")).set_index("name")


def _part(answer: Record, name: str) -> Any:
    if name not in answer:
        raise ValueError(f"This answer has no `{name}`. It has: {', '.join(answer)}.")
    return answer[name]


def _frame(rows: Iterable[Record]) -> "pandas.DataFrame":
    try:
        import pandas
    except ImportError as error:
        raise ImportError("Frames need pandas: pip install pandas") from error
    frame = pandas.DataFrame(list(rows))
    # A figure that is null in every row is still a number: NaN, as it is beside other numbers.
    return frame.astype(dict.fromkeys(frame.columns[frame.isna().all()], float))
