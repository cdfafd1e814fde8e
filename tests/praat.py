"""Praat as an independent judge. The objects are written here, not by the service's exporter."""

import tempfile
from pathlib import Path

import numpy as np
import parselmouth
from parselmouth.praat import call, run


def _read(lines):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "object.txt")
        path.write_text("\n".join(['"ooTextFile"', *lines]) + "\n")
        return parselmouth.read(str(path))


def praat_grammar(tableaux, values, strategy="OptimalityTheory"):
    """An OTGrammar from violation matrices; tableau t is "t" and its candidate c is "c"."""
    lines = ['"OTGrammar 2"', f"<{strategy}> 0", str(len(values))]
    lines += [f'"C{k}" {value} {value} 1' for k, value in enumerate(values)]
    lines += ["0", str(len(tableaux))]
    for t, rows in enumerate(tableaux):
        lines.append(f'"{t}" {len(rows)}')
        lines += [f'"{c}" ' + " ".join(str(int(cell)) for cell in row) for c, row in enumerate(rows)]
    return _read(lines)


def praat_pairs(frequencies):
    """The PairDistribution that goes with `praat_grammar`."""
    pairs = [f'"{t}" "{c}" {f}' for t, row in enumerate(frequencies) for c, f in enumerate(row) if f]
    return _read(['"PairDistribution"', str(len(pairs)), *pairs])


def praat_rates(grammar, trials, sd=2.0, seed=1):
    """Each candidate's share of the wins in Praat's own evaluation."""
    run(f"random_initializeWithSeedUnsafelyButPredictably ({seed})")
    counts = call(grammar, "To output Distributions", trials, sd)
    return np.asarray(call(counts, "To Matrix").values).ravel() / trials
