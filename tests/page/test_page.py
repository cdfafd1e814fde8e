"""The page, in real Chromium against a real server."""

import json
import os
import subprocess
import sys

import pytest
import requests
from playwright.sync_api import expect

from harmonium.api.examples import tagalog
from harmonium.page.examples import simulated
from tests.browser import browser  # noqa: F401
from tests.serving import serving
from tests.support import call, make_data

expect.set_options(timeout=60_000)

CSV = "Input,Output,Frequency,Faith,Mark\n/a/,a,30,0,1\n,b,10,1,0\n/b/,c,5,0,2\n,d,20,1,0\n"
AWKWARD = '<img src=x onerror=alert(1)> \'$(touch ran)\' `touch ran` \\n """ JSON'


@pytest.fixture
def page(browser, server_url):  # noqa: F811
    """Fails the test on a script error, a breach of the security policy or a request to another origin."""
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        opened, faults = context.new_page(), []
        opened.on("pageerror", faults.append)
        opened.on(
            "console",
            lambda message: "Content Security Policy" in message.text and faults.append(message.text),
        )
        opened.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
        opened.goto(server_url)
        yield opened
    assert faults == []


def choose(page, text, name="mine.csv"):
    page.set_input_files("#files", {"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def press(page, name):
    page.get_by_role("button", name=name).click()


def fit(page, *names):
    expect(page.locator("#run")).to_be_enabled()
    for name in {"MaxEnt", "Noisy HG", "Stochastic OT", *names}:
        page.get_by_role("checkbox", name=name).set_checked(name in names)
    press(page, "Fit and compare")


def row(page, table, name):
    rows = page.get_by_role("region", name=table, exact=True).get_by_role("row")
    return rows.filter(has=page.get_by_role("rowheader", name=name, exact=True)).get_by_role("cell")


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def run_copied(page, language, folder, **environment):
    press(page, f"Copy {language}")
    expect(page.get_by_text("Copied.").last).to_be_visible()
    text = page.evaluate("navigator.clipboard.readText()")
    assert not any(secret in text for secret in environment.values())
    program = {"curl": ["bash", "-e"], "Python": [sys.executable, "-"]}[language]
    done = subprocess.run(
        program, input=text, cwd=folder, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_an_example_leads_to_the_services_numbers_plots_and_files(page, tmp_path):
    press(page, "Simulated")
    expect(page.get_by_text("Simulated data, not observations")).to_be_visible()
    fit(page, "MaxEnt", "Stratified OT", "Decision tree")
    fitted = call("fit", data=simulated(), model={"framework": "maxent"}, lapse=2e-5)
    expect(row(page, "Models", "MaxEnt").first).to_have_text(f"−{-fitted['log_likelihood']:.2f}")
    expect(row(page, "Parameters", "*NC").first).to_have_text(f"{fitted['grammar']['weights']['*NC']:.3f}")
    expect(page.locator("figure img")).to_have_count(5)
    assert (
        page.evaluate(
            "Promise.all([...document.images].map(i => i.decode().then(() => i.naturalWidth > 200)))"
        )
        == [True] * 5
    )

    families = page.get_by_role("figure").filter(has_text="Intersecting families")
    families.get_by_label("Along the axis").select_option("prefix")
    expect(families.get_by_label("A line for each")).to_have_value("consonant")
    name, content = downloaded(page, families.get_by_role("button", name="PDF"))
    assert (name, content[:4]) == ("families.pdf", b"%PDF")
    name, content = downloaded(page, page.get_by_role("button", name="Predictions (CSV)"))
    assert name.endswith(".csv")
    assert len(content.splitlines()) == 1 + 72
    page.get_by_label("Model", exact=True).select_option("Stratified OT")
    expect(page.get_by_alt_text("Hasse diagram")).to_be_visible()
    assert f"{-fitted['log_likelihood']:.2f}" in run_copied(page, "Python", tmp_path)
    expect(page.get_by_role("alert")).to_have_count(0)
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_users_text_stays_text_on_the_page_and_in_the_copied_calls(page, tmp_path):
    data, name = tagalog(), 'it\'s $HOME "mine".json'
    data["tableaux"][0]["input"] = AWKWARD + "\nJSON\ntouch ran\x1b\x9b"
    (tmp_path / name).write_text(json.dumps(data))
    page.set_input_files("#files", tmp_path / name)
    expect(page.get_by_role("rowheader", name=AWKWARD)).to_be_visible()
    assert page.locator("#data img").count() == 0
    fit(page, "MaxEnt")
    expected = call("fit", data=data, model={"framework": "maxent"})["log_likelihood"]
    assert json.loads(run_copied(page, "curl", tmp_path))["models"][0]["log_likelihood"] == pytest.approx(
        expected
    )
    assert f"{-expected:.2f}" in run_copied(page, "Python", tmp_path)
    assert not (tmp_path / "ran").exists()


def test_a_big_file_is_shown_a_page_at_a_time_and_its_request_is_saved_for_curl(page, tmp_path):
    choose(page, CSV + "".join(f"/w{n}/,x,1,0,1\n,y,2,1,0\n" for n in range(998)))
    expect(page.get_by_text("Tableaux 1 to 7 of 1,000")).to_be_visible()
    press(page, "Next")
    expect(page.get_by_role("rowheader", name="/w10/")).to_be_visible()
    assert page.locator("#data tr").count() == 1 + 14
    fit(page, "MaxEnt")
    name, content = downloaded(page, page.get_by_role("button", name="harmonium-request.json"))
    (tmp_path / name).write_bytes(content)
    assert json.loads(run_copied(page, "curl", tmp_path))["n_observations"] == 65 + 3 * 998


def test_a_dropped_file_can_be_read_another_way(page):
    files = page.evaluate_handle(
        "text => { const all = new DataTransfer(); all.items.add(new File([text], 'mine.csv')); return all }",
        CSV,
    )
    page.dispatch_event("#drop", "drop", {"dataTransfer": files})
    expect(page.get_by_text("2 tableaux, 4 candidates, 2 constraints")).to_be_visible()
    page.get_by_text("Change how the file is read").click()
    page.get_by_label("Columns to ignore").fill("Marc")
    press(page, "Read it again")
    expect(page.locator("#data-status")).to_contain_text("'Mark'")
    expect(page.get_by_label("Columns to ignore")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Columns to ignore").fill("Mark")
    press(page, "Read it again")
    expect(page.get_by_text("2 tableaux, 4 candidates, 1 constraint")).to_be_visible()


def test_a_grammar_in_the_file_is_scored_beside_a_fitted_one(page):
    grammar = {"framework": "maxent", "weights": {"C0": 1}}
    praat = call("export", data=make_data([[0], [1]], frequencies=[[3, 1]]), grammar=grammar, format="praat")
    page.set_input_files("#files", {"name": praat.name, "mimeType": "text/plain", "buffer": praat.content})
    fit(page, "MaxEnt", "The file’s grammar")
    expect(row(page, "Models", "The file’s grammar").first).to_have_text("−2.25")  # 3 − 4 ln(1 + e)
    page.get_by_label("Model", exact=True).select_option("The file’s grammar")
    expect(row(page, "Parameters", "C0").first).to_have_text("1.000")


def test_errors_appear_beside_their_cause_and_old_results_go(page):
    choose(page, CSV)
    fit(page)
    expect(page.locator("#run-status")).to_have_text("Tick at least one framework.")
    fit(page, "MaxEnt", "Classical OT")
    expect(row(page, "Models", "Classical OT").locator(".error")).to_be_visible()
    choose(page, CSV.replace("20", "twenty"))
    expect(page.locator("#data-status")).to_contain_text("twenty")
    expect(page.locator("#results")).to_be_empty()
    expect(page.locator("#data")).to_be_empty()
    expect(page.locator("#run")).to_be_disabled()


@pytest.mark.parametrize("change", ["data", "frameworks", "stop"])
def test_a_change_abandons_the_fit_that_is_under_way(page, change):
    page.route("**/v1/compare", lambda route: None)  # never answered
    choose(page, CSV)
    with page.expect_request("**/v1/compare"):
        fit(page, "MaxEnt")
    with page.expect_event("requestfailed", lambda request: request.url.endswith("compare")):
        {
            "data": lambda: press(page, "Tagalog"),
            "frameworks": page.get_by_role("checkbox", name="Noisy HG").check,
            "stop": lambda: press(page, "Stop"),
        }[change]()
    expect(page.locator("#run-status")).to_have_text("Stopped.Try again" if change == "stop" else "")


def test_progress_shows_and_a_broken_stream_can_be_tried_again(page):
    choose(page, CSV)
    page.evaluate("""() => {
        const real = window.fetch, line = '{"progress": {"stage": "folds", "done": 2, "total": 5}}\\n';
        const start = (stream) => {
            for (const part of line.split(/(?=done)/)) stream.enqueue(new TextEncoder().encode(part));
            window.hangUp = () => { window.fetch = real; stream.close() };
        };
        const headers = {"Content-Type": "application/x-ndjson"};
        const stalled = new Response(new ReadableStream({start}), {headers});
        window.fetch = async (url, ...rest) => url.endsWith("compare") ? stalled : real(url, ...rest);
    }""")
    fit(page, "MaxEnt")
    expect(page.locator("#run-status")).to_contain_text("2 of 5 folds")
    page.evaluate("hangUp()")
    expect(page.locator("#run-status")).to_contain_text("The connection broke")
    press(page, "Try again")
    expect(row(page, "Models", "MaxEnt").first).to_be_visible()


def test_a_token_is_asked_for_used_and_never_copied(page, tmp_path):
    token = "a-token-for-this-test-only"
    with serving("--workers", 1, HARMONIUM_TOKENS=token) as server:
        page.goto(server.url)
        page.get_by_label("Token, from").fill("not-the-right-token")
        press(page, "Use this token")
        expect(page.locator("#token-status")).to_contain_text("does not accept")
        page.get_by_label("Token, from").fill(token)
        press(page, "Use this token")
        expect(page.locator("#access")).to_be_hidden()
        press(page, "Tagalog")
        fit(page, "MaxEnt")
        for language in ("curl", "Python"):
            assert "MaxEnt" in run_copied(page, language, tmp_path, HARMONIUM_TOKEN=token)
        page.goto("about:blank")


def test_only_the_pages_own_scripts_may_run(server_url):
    policy = requests.get(server_url, timeout=10).headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "unsafe" not in policy


def test_the_simulated_example_gives_back_the_published_weights():
    weights = call("fit", data=simulated(), model={"framework": "maxent"})["grammar"]["weights"]
    assert [weights[name] for name in ("*NC", "*[root n/ŋ", "*[root ŋ")] == pytest.approx(
        [4.85, 2.13, 1.16], abs=0.5
    )
