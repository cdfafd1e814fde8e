"""What the learners of rankings, and the gradual learner, need of any data."""

from harmonium.errors import Refusal
from harmonium.tableaux import Tableaux


def require_evidence(problems: Tableaux) -> None:
    if not problems.constraints:
        raise Refusal("There is nothing to rank or weigh. Give the data at least one constraint.")
    if not problems.counts.any():
        raise Refusal("There is nothing to learn from: this part of the data has no observations.")
