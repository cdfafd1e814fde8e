"""The examples in examples/callers run as they are, with only the service's address changed."""

import csv
import json
import re
import runpy
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from harmonium.api.operations import OPERATIONS
from tests.browser import browser  # noqa: F401
from tests.client.scripted import scripted
from tests.serving import PATIENCE, free_port
from tests.support import ROOT, call

CALLERS = ROOT / "examples" / "callers"
TRIALS = 10


@pytest.fixture
def copy(tmp_path, monkeypatch):
    """Copies the examples into an empty working folder, pointed at a URL."""
    monkeypatch.chdir(tmp_path)

    def pointed_at(url):
        for path in filter(lambda path: path.is_file(), CALLERS.iterdir()):
            (tmp_path / path.name).write_bytes(
                path.read_bytes().replace(b"http://127.0.0.1:8000", url.encode())
            )
        return tmp_path

    return pointed_at


def run(program, *arguments, **options):
    if shutil.which(program) is None:
        pytest.skip(f"{program} is not on PATH")
    done = subprocess.run([program, *arguments], capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_chosen_by_design(log, folder):
    """Each item is the one that `design` puts first, given the responses before it."""
    items, rivals = (json.loads((folder / name).read_bytes()) for name in ("items.json", "rivals.json"))
    responses = [{"input": trial["input"], "output": trial["output"]} for trial in log]
    assert [trial["chosen_by"] for trial in log] == ["service"] * TRIALS
    for done, trial in enumerate(log):
        best = call("design", data=items, rivals=rivals, responses=responses[:done], repeat=False)["items"][0]
        assert trial["input"] == best["input"]


def assert_chosen_by_chance(log):
    assert [trial["chosen_by"] for trial in log] == ["chance"] * TRIALS
    assert len({trial["input"] for trial in log}) == TRIALS


def test_curl_calls_every_operation(copy, server_url):
    folder = copy(server_url)
    run("jq", "--version")
    run("bash", "curl.sh")
    assert set(re.findall(r"^post (\w+)", (folder / "curl.sh").read_text(), re.MULTILINE)) == set(OPERATIONS)
    assert json.loads((folder / "output" / "fit.json").read_bytes())["n_observations"] == 18 * 40
    assert "<svg" in (folder / "output" / "families.svg").read_text(encoding="utf-8")


def test_r_fits_predicts_compares_and_plots(copy, server_url):
    folder = copy(server_url)
    printed = run("Rscript", "analysis.R")
    # Three weights fit three rates exactly.
    assert re.search(r"west side +wes side +0\.75 +0\.7[45]", printed)
    assert re.search(r"maxent +-149\.8", printed)
    assert (folder / "weights.pdf").read_bytes().startswith(b"%PDF")


def run_psychopy(folder, monkeypatch, flip):
    """Run the script with a stand-in for PsychoPy, whose participant always presses f."""
    visual = SimpleNamespace(Window=Mock(return_value=Mock(flip=flip)), TextStim=Mock())
    monkeypatch.setitem(
        sys.modules, "psychopy", SimpleNamespace(visual=visual, event=Mock(getKeys=lambda **_: "f"))
    )
    runpy.run_path(folder / "wug.py", run_name="__main__")
    (log,) = folder.glob("log-*.csv")
    return list(csv.DictReader(log.read_text(encoding="utf-8").splitlines()))


def finish_asking():
    for thread in threading.enumerate():
        if thread.name.endswith("(ask)"):
            thread.join()


def test_psychopy_takes_its_items_from_the_service(copy, server_url, monkeypatch):
    folder = copy(server_url)
    assert_chosen_by_design(run_psychopy(folder, monkeypatch, finish_asking), folder)


def test_psychopy_goes_on_without_a_server(copy, monkeypatch):
    assert_chosen_by_chance(run_psychopy(copy(f"http://127.0.0.1:{free_port()}"), monkeypatch, finish_asking))


def test_psychopy_draws_every_frame_while_the_server_has_yet_to_answer(copy, monkeypatch, capsys):
    over, flip = threading.Event(), Mock()

    def hang_up_afterwards(handler):
        over.wait(PATIENCE)
        handler.close_connection = True

    with scripted(hang_up_afterwards) as (url, _):
        log = run_psychopy(copy(url), monkeypatch, flip)
        gave_up = capsys.readouterr().out
        over.set()
        finish_asking()
    assert_chosen_by_chance(log)
    assert (flip.call_count, gave_up) == (30 * TRIALS, "")


@pytest.fixture(scope="module")
def jspsych(tmp_path_factory):
    folder = tmp_path_factory.mktemp("jspsych")
    shutil.copy(CALLERS / "package.json", folder)
    run("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", cwd=folder)
    return folder / "node_modules"


def run_jspsych(folder, jspsych, browser):  # noqa: F811
    """Take the test on a page from another origin; its log, and what it shows at the end."""
    (folder / "node_modules").symlink_to(jspsych)
    # A busy test machine must not count as an absent server.
    script = folder / "wug.js"
    script.write_bytes(script.read_bytes().replace(b"PATIENCE = 2000", b"PATIENCE = 60000"))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as site:
        threading.Thread(target=site.serve_forever, args=[0.01]).start()
        try:
            page = browser.new_page()
            page.set_default_timeout(PATIENCE * 1000)
            page.goto(f"http://localhost:{site.server_port}/wug.html")
            for _ in range(TRIALS):
                page.locator(".jspsych-btn:enabled").first.click()
            shown = page.inner_text("#fit")
            with page.expect_download() as download:
                page.get_by_text("Save the log").click()
            log = download.value.path().read_text(encoding="utf-8")
            page.close()
        finally:
            site.shutdown()
    return list(csv.DictReader(log.splitlines())), shown


def test_jspsych_takes_its_items_from_the_service_and_fits_its_log(copy, server_url, jspsych, browser):  # noqa: F811
    folder = copy(server_url)
    log, shown = run_jspsych(folder, jspsych, browser)
    assert_chosen_by_design(log, folder)
    data = json.loads((folder / "items.json").read_bytes())
    responses = {(trial["input"], trial["output"]) for trial in log}
    for tableau in data["tableaux"]:
        for candidate in tableau["candidates"]:
            candidate["frequency"] = int((tableau["input"], candidate["output"]) in responses)
    expected = call("fit", data=data, model={"framework": "maxent", "prior": {"sigma": 3}})
    assert f"{-expected['log_likelihood']:.2f}" in shown


def test_jspsych_goes_on_without_a_server(copy, jspsych, browser):  # noqa: F811
    log, shown = run_jspsych(copy(f"http://127.0.0.1:{free_port()}"), jspsych, browser)
    assert_chosen_by_chance(log)
    assert "could not be fitted" in shown
