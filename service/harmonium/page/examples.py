"""The data that the page offers to try."""

from collections.abc import Callable
from math import exp

from harmonium.api.examples import tagalog
from harmonium.api.fields import Json
from harmonium.running import stream

WORDS_A_TABLEAU = 60
# Zuraw & Hayes's MaxEnt weights for Tagalog (their table 17).
_MARKEDNESS = {"NasSub": 2.31, "*NC": 4.85, "*[root m/n/ŋ": 0.0, "*[root n/ŋ": 2.13, "*[root ŋ": 1.16}
_PREFIXES = {
    "maŋ-other": 0.0,
    "paŋ-RED": 0.82,
    "maŋ-adv": 1.92,
    "maŋ-RED": 2.29,
    "paŋ-noun": 4.06,
    "paŋ-res": 6.01,
}


def simulated() -> Json:
    """Six prefixes by six consonants, with counts drawn from the published grammar. They are not real."""
    weights = _MARKEDNESS | {f"Unif-{prefix}": weight for prefix, weight in _PREFIXES.items()}
    markedness, rng, tableaux = list(_MARKEDNESS), stream(1, "example"), []
    for prefix in _PREFIXES:
        for position, consonant in enumerate("ptkbdg"):
            voiced, place = divmod(position, 3)
            nasal = "mnŋ"[place]
            fused, kept = [*markedness[2 : 3 + place], f"Unif-{prefix}"], markedness[: 2 - voiced]
            difference = sum(weights[name] for name in fused) - sum(weights[name] for name in kept)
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
    return {"constraints": list(weights), "tableaux": tableaux}


EXAMPLES: dict[str, Callable[[], Json]] = {"tagalog": tagalog, "simulated": simulated}
