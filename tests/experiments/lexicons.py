"""Simulated two-candidate data in which words and participants have weights of their own."""

import numpy as np
from scipy.special import expit

BY_WORD = {"constraint": "Faith", "factor": "word"}
BY_PARTICIPANT = {"constraint": "Mark", "factor": "participant"}


def lexicon(seed, words=40, participants=1, trials=10, word_sd=1.0, participant_sd=0.0, seen=None):
    """The change violates Faith; keeping violates Mark 1 to 3 times, and Context for some words."""
    rng = np.random.default_rng(seed)
    faith = 2.5 + word_sd * rng.standard_normal(words)
    mark = 1.0 + participant_sd * rng.standard_normal(participants)
    tableaux = []
    for word in range(words):
        for participant in rng.choice(participants, seen or participants, replace=False).tolist():
            marks, context = int(rng.integers(1, 4)), word % 2
            changed = int(
                rng.binomial(trials, expit(mark[participant] * marks + 0.8 * context - faith[word]))
            )
            tableaux.append(
                {
                    "input": f"w{word}",
                    "factors": {"word": f"w{word}", "participant": f"p{participant}"},
                    "candidates": [
                        {"output": "changed", "frequency": changed, "violations": [1, 0, 0]},
                        {"output": "kept", "frequency": trials - changed, "violations": [0, marks, context]},
                    ],
                }
            )
    return {"constraints": ["Faith", "Mark", "Context"], "tableaux": tableaux}


def varying(*terms, **more):
    return {"framework": "maxent", "varying": list(terms), **more}


def table(data):
    """For each tableau: the change's advantage on each constraint, and the two frequencies."""
    rows = [tableau["candidates"] for tableau in data["tableaux"]]
    advantages = np.array([np.subtract(kept["violations"], changed["violations"]) for changed, kept in rows])
    return advantages, *np.array([[candidate["frequency"] for candidate in row] for row in rows]).T
