"""Time every operation over HTTP and through the client, beside the peers, and print Markdown."""

import argparse
import sys

from benchmarks import overheads, peers, rest
from benchmarks.inputs import SEED
from benchmarks.timing import bench

SECTIONS = {
    section.__name__: section
    for section in (
        peers.maxent,
        peers.maximum_likelihood,
        peers.gradual_learner,
        peers.prediction,
        peers.comparison,
        overheads.between_trials,
        overheads.reading,
        overheads.scaling,
        overheads.workers,
        rest.frameworks,
        rest.analyses,
        rest.files,
        rest.starting,
    )
}

parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)}")
chosen = parser.parse_args().sections or list(SECTIONS)
if unknown := set(chosen) - set(SECTIONS):
    parser.error(f"no section {', '.join(unknown)}; choose from {', '.join(SECTIONS)}")

print(f"Simulated data are from seed {SEED}.")
with bench("--workers", 2, command=[sys.executable, "-m", "benchmarks.with_empty_route"]) as server:
    for name in chosen:
        SECTIONS[name](server)
