"""A PsychoPy wug test that asks the service for the most telling item while the fixation cross shows.

The call runs in another thread, so no frame waits for it. If the answer is late, or the server is away,
the item is chosen at random and the log says so.
"""

import csv
import json
import random
import time
from concurrent.futures import Future
from pathlib import Path
from threading import Thread

from psychopy import event, visual

from harmonium_client import Client, HarmoniumError
from harmonium_client.types import Tableau

SERVICE = "http://127.0.0.1:8000"
TOKEN = None
TRIALS = 10
FIXATION_FRAMES = 30
KEYS = ["f", "j"]

HERE = Path(__file__).parent
ITEMS = json.loads((HERE / "items.json").read_bytes())
RIVALS = json.loads((HERE / "rivals.json").read_bytes())


def ask_for_item(client: Client, log: list[dict[str, str]]) -> Future[Tableau]:
    """Return at once. The future is set only if the service answers."""
    responses = [{"input": trial["input"], "output": trial["output"]} for trial in log]
    item: Future[Tableau] = Future()

    def ask() -> None:
        try:
            answer = client.design(data=ITEMS, rivals=RIVALS, responses=responses, repeat=False, top=1)
            item.set_result(ITEMS["tableaux"][answer["items"][0]["tableau"]])
        except HarmoniumError as error:
            print("Choosing at random:", error)

    Thread(target=ask, daemon=True).start()
    return item


def unseen_item(log: list[dict[str, str]]) -> Tableau:
    seen = {trial["input"] for trial in log}
    return random.choice([item for item in ITEMS["tableaux"] if item["input"] not in seen])


def run_trial(window: visual.Window, client: Client, log: list[dict[str, str]]) -> dict[str, str]:
    asked = ask_for_item(client, log)
    text = visual.TextStim(window, text="+")
    for _ in range(FIXATION_FRAMES):
        text.draw()
        window.flip()
    item, chosen_by = (asked.result(), "service") if asked.done() else (unseen_item(log), "chance")

    outputs = [candidate["output"] for candidate in item["candidates"]]
    forms = dict(zip(KEYS, random.sample(outputs, len(outputs)), strict=True))
    text.text = "\n\n".join([item["input"], *(f"{key}: {form}" for key, form in forms.items())])
    event.clearEvents()
    while not (pressed := event.getKeys(keyList=KEYS)):
        text.draw()
        window.flip()
    return {"input": item["input"], "output": forms[pressed[0]], "chosen_by": chosen_by}


def main() -> None:
    # A retry would come too late for the trial.
    client = Client(SERVICE, token=TOKEN, timeout=5, retries=0)
    window = visual.Window()
    log: list[dict[str, str]] = []
    with open(time.strftime("log-%Y%m%d-%H%M%S.csv"), "x", encoding="utf-8", newline="", buffering=1) as file:
        writer = csv.DictWriter(file, ["input", "output", "chosen_by"])
        writer.writeheader()
        for _ in range(TRIALS):
            log.append(run_trial(window, client, log))
            writer.writerow(log[-1])
    window.close()


if __name__ == "__main__":
    main()
