"""The data that the page offers to try."""

from collections.abc import Callable
from math import exp

from harmonium.api.examples import MARKEDNESS, PREFIXES, WEIGHTS, tagalog
from harmonium.api.fields import Json
from harmonium.running import stream

WORDS_A_TABLEAU = 60


def simulated() -> Json:
    """Six prefixes by six consonants, with counts drawn from the published grammar. They are not real."""
    markedness, rng, tableaux = list(MARKEDNESS), stream(1, "example"), []
    for prefix in PREFIXES:
        for position, consonant in enumerate("ptkbdg"):
            voiced, place = divmod(position, 3)
            nasal = "mnŋ"[place]
            fused, kept = [*markedness[2 : 3 + place], f"Unif-{prefix}"], markedness[: 2 - voiced]
            difference = sum(WEIGHTS[name] for name in fused) - sum(WEIGHTS[name] for name in kept)
            count = int(rng.binomial(WORDS_A_TABLEAU, 1 / (1 + exp(difference))))
            candidates = (
                (f"{prefix[:2]}-{nasal}…", "substituted", count, fused),
                (f"{prefix[:2]}{nasal}-{consonant}…", "unsubstituted", WORDS_A_TABLEAU - count, kept),
            )
            tableaux.append(
                {
                    "input": f"/{prefix}+{consonant}…/ (simulated)",
                    "factors": {"prefix": prefix, "consonant": consonant},
                    "candidates": [
                        {
                            "output": form,
                            "outcome": outcome,
                            "frequency": n,
                            "violations": dict.fromkeys(marks, 1),
                        }
                        for form, outcome, n, marks in candidates
                    ],
                }
            )
    return {"constraints": list(WEIGHTS), "tableaux": tableaux}


EXAMPLES: dict[str, Callable[[], Json]] = {"tagalog": tagalog, "simulated": simulated}
