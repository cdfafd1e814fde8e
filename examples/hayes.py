"""Table (47) of Hayes, "Varieties of Noisy Harmonic Grammar", computed cell by cell.

    python examples/hayes.py [--url URL]

A cell that differs from the handout is marked, with the setting that would bring it into line.
"""

import argparse

from harmonium_client import Client

ASYMMETRICAL, SYMMETRICAL = "asymmetrical, non-zero asymptote", "symmetrical, 1/0 asymptotes"


def noisy(**noise):
    return {"framework": "noisy_hg", "noise": noise}


# Each framework's settings, and its row in the handout.
HANDOUT = {
    "classical": (noisy(), ("absolute", "extremes only", ASYMMETRICAL)),
    "cell noise": (noisy(scope="cell"), ("probabilistic", "upsilonism", ASYMMETRICAL)),
    "post-multiplicative": (noisy(stage="post"), ("absolute", "extremes only", SYMMETRICAL)),
    "cell and post": (noisy(scope="cell", stage="post"), ("probabilistic", "rectilinearism", SYMMETRICAL)),
    "MaxEnt": ({"framework": "maxent"}, ("probabilistic", "rectilinearism", SYMMETRICAL)),
}
REMEDIES = {
    "ties: redraw": lambda settings: {**settings, "ties": "redraw"},
    "zero_cells: true": lambda settings: {**settings, "noise": {**settings["noise"], "zero_cells": True}},
}


def tableaux(*tables):
    """Data on two constraints, from rows of violations."""
    return {
        "constraints": ["A", "B"],
        "tableaux": [
            {"input": str(t), "candidates": [{"output": str(c), "violations": v} for c, v in enumerate(rows)]}
            for t, rows in enumerate(tables)
        ],
    }


# The language of (25): each of six /p/ is voiced or not. Candidate c voices those that are 1 in binary c.
VOICING = tableaux([[6 - bin(c).count("1"), bin(c).count("1")] for c in range(64)])


def predict(client, settings, weights, data):
    """Each tableau's probabilities. As in the handout, MaxEnt gets half the weights of Noisy HG."""
    scale = 0.5 if settings["framework"] == "maxent" else 1
    grammar = {**settings, "weights": {"A": weights[0] * scale, "B": weights[1] * scale}}
    answer = client.predict(data=data, grammar=grammar, standard_error=0.0003)
    return [[row["probability"] for row in tableau["candidates"]] for tableau in answer["predictions"]]


def bounding(client, settings):
    """Tableau (14), whose second candidate has all the violations of the first and one more."""
    ((_, bounded),) = predict(client, settings, (2, 1), tableaux([[0, 1], [1, 1]]))
    return "probabilistic" if bounded else "absolute", f"the bounded candidate gets {bounded:.3f}"


def local_optionality(client, settings):
    (p,) = predict(client, settings, (20, 20), VOICING)
    extreme, near, middle = p[0b000000], p[0b000001], p[0b000111]
    if middle < 1e-6:
        pattern = "extremes only"
    elif abs(extreme - middle) < 0.002:
        pattern = "rectilinearism"
    elif extreme > near > middle + 0.001:
        pattern = "upsilonism"
    else:
        pattern = "extremes favoured" if extreme > middle else "extremes avoided"
    return pattern, f"each extreme gets {extreme:.3f}, each middle candidate {middle:.3f}"


def sigmoid(client, settings):
    """The items of (37), with 0 to 20 violations of the scalar constraint, and one with 10,000."""
    items = tableaux(*([[0, 1], [n, 0]] for n in [*range(21), 10_000]))
    *curve, limit = (p for _, p in predict(client, settings, (2, 20), items))
    skew = max(abs(curve[n] + curve[20 - n] - 1) for n in range(10))
    kind = SYMMETRICAL if skew < 0.01 and limit < 0.001 else ASYMMETRICAL
    return kind, f"the halves differ by up to {skew:.3f}, and the curve tends to {limit:.3f}"


COLUMNS = {"harmonic bounding": bounding, "64 candidates": local_optionality, "sigmoid": sigmoid}


def table_47(client):
    """For each framework and column: what is computed, its evidence, and what the handout says."""
    return {
        (name, column): (*compute(client, settings), claim)
        for name, (settings, claims) in HANDOUT.items()
        for (column, compute), claim in zip(COLUMNS.items(), claims, strict=True)
    }


def remedies(client, name, column, claim):
    """The settings under which a cell of Noisy HG is as the handout says."""
    settings = HANDOUT[name][0]
    tried = list(REMEDIES) if settings["noise"].get("stage") == "post" else list(REMEDIES)[:1]
    return [label for label in tried if COLUMNS[column](client, REMEDIES[label](settings))[0] == claim]


def maxent_on_a_u_shape(client):
    """The experiment of (30): MaxEnt's probabilities after training on cell noise's own output."""
    teacher = {**HANDOUT["cell noise"][0], "weights": {"A": 20, "B": 20}}
    data = client.simulate(data=VOICING, grammar=teacher, trials=100_000, seed=1)["data"]
    (tableau,) = client.fit(data=data, model={"framework": "maxent"})["predictions"]
    return [row["probability"] for row in tableau["candidates"]]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    with Client(parser.parse_args().url) as client:
        for (name, column), (found, evidence, claim) in table_47(client).items():
            print(f"{name:20} {column:18} {found}: {evidence}")
            if found != claim:
                fixes = " or ".join(remedies(client, name, column, claim))
                print(
                    f"{'':39} DIFFERS: the handout has '{claim}'" + (f", true with {fixes}" if fixes else "")
                )
        p = maxent_on_a_u_shape(client)
        print(f"\nMaxEnt trained on simulated U-shaped data stays flat: {min(p):.4f} to {max(p):.4f} each.")


if __name__ == "__main__":
    main()
