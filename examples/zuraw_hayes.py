"""Zuraw & Hayes, "Intersecting constraint families: an argument for Harmonic Grammar".

    python examples/zuraw_hayes.py [--hungarian FOLDER] [--plots FOLDER] [--url URL]

The Hungarian folder holds `lexicon.txt` and `wug.txt`, in OTSoft's layout. Tagalog and French need
no files: their grammars are the paper's, and their data are simulated from its MaxEnt grammars.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

from harmonium_client import Client

FRAMEWORKS = {
    "MaxEnt": "maxent",
    "Noisy HG": "noisy_hg",
    "Stochastic OT": "stochastic_ot",
    "Stratified OT": "stratified_ot",
}

# Table (69): log likelihoods of the lexicon, and of the wug test under the lexicon's grammar.
TABLE_69 = {
    "MaxEnt": (-187.06, -823.28),
    "Noisy HG": (-196.76, -823.29),
    "Stochastic OT": (-280.83, -971.28),
    "Stratified OT": (-432.68, -2685.75),
    "perfect model": (-164.06, -648.50),
}
# The wug file names ten of the lexicon's constraints otherwise. These are their columns, from 1.
WUG_COLUMNS = (2, 4, 5, 6, 7, 9, 11, 10, 12, 8)

# Tables (17), (23) and (27): MaxEnt weight, Noisy HG weight, ranking value; then the stratum in (31).
TAGALOG = {
    "NasSub": (2.31, 6.17, -310.72, 3),
    "*NC": (4.85, 10.61, -304.15, 1),
    "*[root m/n/ŋ": (0.00, 0.42, -2355.49, 6),
    "*[root n/ŋ": (2.13, 4.36, -315.55, 3),
    "*[root ŋ": (1.16, 2.17, -308.22, 2),
    "Unif-maŋ-other": (0.00, 0.37, -314.59, 7),
    "Unif-paŋ-RED": (0.82, 2.12, -312.71, 5),
    "Unif-maŋ-adv": (1.92, 4.31, -309.02, 4),
    "Unif-maŋ-RED": (2.29, 5.01, -309.96, 3),
    "Unif-paŋ-noun": (4.06, 8.94, -306.99, 1),
    "Unif-paŋ-res": (6.01, 13.61, -302.22, 1),
}
TAGALOG_TREE = {  # table (34)
    "consonant": {"p": 1, "t": 1, "k": 0.98, "b": 0.74, "d": 0.21, "g": 0.01},
    "prefix": {
        "maŋ-other": 1,
        "paŋ-RED": 1,
        "maŋ-adv": 1,
        "maŋ-RED": 0.95,
        "paŋ-noun": 0.65,
        "paŋ-res": 0.27,
    },
}
# Tables (49), (52) and (54).
FRENCH = {
    "Align-1": (10.13, 17.51, 193.52, 1),
    "Align-2": (8.01, 14.91, 192.39, 1),
    "Align-3": (4.95, 9.58, 188.27, 2),
    "Align-4": (2.06, 3.75, 182.86, 2),
    "Align-5": (0.00, 0.19, -344.23, 10),
    "NoHiatus": (6.20, 12.13, 187.18, 2),
    "Use-ma": (0.00, 0.01, -34.52, 9),
    "Use-beau": (0.28, 0.22, 11.77, 8),
    "Use-vieux": (0.88, 1.95, 21.09, 7),
    "Use-la": (1.34, 2.91, 76.75, 5),
    "Use-de": (1.56, 3.30, 90.67, 6),
    "Use-au": (2.26, 4.61, 181.11, 3),
    "Use-le": (2.54, 5.07, 182.89, 3),
    "Use-du": (2.78, 5.52, 183.06, 4),
}
FRENCH_TREE = {  # table (56)
    "group": {"1": 0.01, "2": 0.03, "3": 0.34, "4": 0.94, "5": 1},
    "word": {"ma": 1, "beau": 1, "vieux": 0.96, "la": 1, "de": 0.98, "au": 1, "le": 0.96, "du": 0.97},
}


@dataclass
class Study:
    """Two families of constraints, crossed: one on the axis of the paper's plots, one for the lines."""

    name: str
    outcome: str
    axis: str
    lines: str
    data: dict
    grammars: dict


def crossed(name, outcome, table, tree, violations):
    """A study with a tableau for each pair of levels. `violations` lists them for its two candidates."""
    (axis, steps), (lines, levels) = tree.items()
    tableaux = [
        {
            "input": f"{level} + {step}",
            "factors": {axis: step, lines: level},
            "candidates": [
                {"output": label, "outcome": label, "violations": dict.fromkeys(violated, 1)}
                for label, violated in zip((outcome, f"not {outcome}"), violations(step, level), strict=True)
            ],
        }
        for step in steps
        for level in levels
    ]
    maxent, noisy, ranking, stratum = ({key: row[i] for key, row in table.items()} for i in range(4))
    strata = [[key for key in table if stratum[key] == rank] for rank in sorted(set(stratum.values()))]
    grammars = {
        "MaxEnt": {"framework": "maxent", "weights": maxent},
        "Noisy HG": {"framework": "noisy_hg", "weights": noisy},
        "Stochastic OT": {"framework": "stochastic_ot", "ranking_values": ranking},
        "Stratified OT": {"framework": "stratified_ot", "strata": strata},
        "decision tree": {"framework": "decision_tree", "target": outcome, "probabilities": tree},
    }
    return Study(name, outcome, axis, lines, {"constraints": list(table), "tableaux": tableaux}, grammars)


def tagalog():
    def violations(consonant, prefix):
        place = {"p": 1, "b": 1, "t": 2, "d": 2, "k": 3, "g": 3}[consonant]
        nasal = ["*[root m/n/ŋ", "*[root n/ŋ", "*[root ŋ"][:place]
        return [*nasal, f"Unif-{prefix}"], ["NasSub"] if consonant in "bdg" else ["NasSub", "*NC"]

    return crossed("Tagalog", "substituted", TAGALOG, TAGALOG_TREE, violations)


def french():
    def violations(group, word):
        return [f"Align-{group}", f"Use-{word}"], ["NoHiatus"]

    return crossed("French", "elided", FRENCH, FRENCH_TREE, violations)


def rates(client, study, grammar):
    """The outcome's probability, by level on the axis and then by line."""
    table = {}
    for tableau in client.predict(data=study.data, grammar=grammar)["predictions"]:
        step, level = tableau["factors"][study.axis], tableau["factors"][study.lines]
        table.setdefault(step, {})[level] = tableau["candidates"][0]["probability"]
    return table


def spreads(client, study, grammar):
    """How far apart the lines are at each level on the axis."""
    return {
        step: max(row.values()) - min(row.values()) for step, row in rates(client, study, grammar).items()
    }


def shape(widths):
    """Parallel sigmoids are furthest apart in the middle; a claw is furthest apart at one end."""
    widths = list(widths.values())
    if max(widths) < 0.01:
        return "no spread"
    return (
        "closes at both ends" if max(widths[0], widths[-1]) < 0.5 * max(widths) else "stays open at one end"
    )


def compare_on_simulated_data(client, study):
    data = client.simulate(data=study.data, grammar=study.grammars["MaxEnt"], trials=100, seed=1)["data"]
    models = [{"name": name, "model": {"framework": framework}} for name, framework in FRAMEWORKS.items()]
    tree = {"framework": "decision_tree", "target": study.outcome, "factors": [study.axis, study.lines]}
    return data, client.compare(data=data, models=[*models, {"name": "decision tree", "model": tree}])


def show_study(client, study, plots):
    print(f"\n{study.name}: the spread by {study.lines} at each {study.axis}, in the paper's grammars\n")
    print(" " * 14, *(f"{step:>6}" for step in study.grammars["decision tree"]["probabilities"][study.axis]))
    for name, grammar in study.grammars.items():
        widths = spreads(client, study, grammar)
        print(f"{name:14}", *(f"{width:6.3f}" for width in widths.values()), "", shape(widths))
    print(f"\n{study.name}: each model fitted to SIMULATED data, 100 MaxEnt tokens a tableau\n")
    data, comparison = compare_on_simulated_data(client, study)
    for model in comparison["models"]:
        fitted = shape(spreads(client, study, model["grammar"]))
        print(f"{model['name']:14} log likelihood {model['log_likelihood']:9.2f}  {fitted}")
    if plots:
        title = f"{study.name} (simulated data)"
        picture = {"kind": "families", "x": study.axis, "lines": study.lines, "outcome": study.outcome}
        client.plot(data=data, comparison=comparison, title=title, **picture).save(
            plots / f"{study.name}.svg"
        )


def hungarian_data(client, folder):
    lexicon, wug = (client.import_(folder / name)["data"] for name in ("lexicon.txt", "wug.txt"))
    wug["constraints"] = [lexicon["constraints"][column - 1] for column in WUG_COLUMNS]
    return lexicon, wug


def hungarian(client, folder):
    """Each model's log likelihood on the lexicon, and on the wug test with the lexicon's grammar."""
    lexicon, wug = hungarian_data(client, folder)
    models = [{"name": name, "model": {"framework": framework}} for name, framework in FRAMEWORKS.items()]
    trained = client.compare(data=lexicon, test_data=wug, models=models)
    scores = {m["name"]: (m["log_likelihood"], m["test_log_likelihood"]) for m in trained["models"]}
    ceilings = (trained, client.compare(data=wug, models=models[:1]))
    return {**scores, "perfect model": tuple(answer["baseline"]["log_likelihood"] for answer in ceilings)}


def show_hungarian(client, folder):
    print("Hungarian: log likelihoods, beside the paper's table (69)\n")
    print(f"{'':14} {'lexicon':>9} {'paper':>9} {'wug test':>9} {'paper':>9}")
    for name, (lexicon, wug) in hungarian(client, folder).items():
        print(f"{name:14} {lexicon:9.2f} {TABLE_69[name][0]:9.2f} {wug:9.2f} {TABLE_69[name][1]:9.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    parser.add_argument("--hungarian", type=Path, metavar="FOLDER")
    parser.add_argument("--plots", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    if options.plots:
        options.plots.mkdir(parents=True, exist_ok=True)
    with Client(options.url) as client:
        if options.hungarian:
            show_hungarian(client, options.hungarian)
        for study in (tagalog(), french()):
            show_study(client, study, options.plots)


if __name__ == "__main__":
    main()
