"""How many responses tell MaxEnt from classical Noisy HG?

The items are table (37) of Hayes's handout "Varieties of Noisy Harmonic Grammar". One constraint always
penalises the first candidate once; a scalar one penalises the second 0 to 19 times. MaxEnt predicts a
symmetrical sigmoid, and classical Noisy HG a lopsided one. All responses here are simulated.

    python examples/power.py [URL] [--participants N ...] [--simulations N]
"""

import argparse

from harmonium_client import Client

ITEMS = {
    "constraints": ["Variable", "Constant"],
    "tableaux": [
        {
            "input": f"Input {marks + 1}",
            "candidates": [
                {"output": "Cand1", "violations": {"Constant": 1}},
                {"output": "Cand2", "violations": {"Variable": marks}},
            ],
        }
        for marks in range(20)
    ],
}
TRUTHS = {
    "MaxEnt": {"framework": "maxent", "weights": {"Variable": 1, "Constant": 10}},
    "Noisy HG": {"framework": "noisy_hg", "weights": {"Variable": 2, "Constant": 20}},
}
MODELS = [{"name": name, "model": {"framework": truth["framework"]}} for name, truth in TRUTHS.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description="Power to tell MaxEnt from classical Noisy HG.")
    parser.add_argument("url", nargs="?", default="http://127.0.0.1:8000")
    parser.add_argument("--participants", type=int, nargs="+", default=[5, 10, 20, 40, 80])
    parser.add_argument("--simulations", type=int, default=200)
    options = parser.parse_args()

    client = Client(options.url)
    for truth in TRUTHS.values():
        answer = client.power(
            data=ITEMS,
            grammar=truth,
            models=MODELS,
            participants=options.participants,
            simulations=options.simulations,
        )
        print(answer["summary"], end="\n\n")


if __name__ == "__main__":
    main()
