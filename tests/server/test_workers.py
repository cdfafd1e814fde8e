"""Isolation, sharing, progress, and the ways in which work ends early."""

import json
import os
import signal
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import requests

from harmonium.api.examples import tagalog, tagalog_grammar
from harmonium.api.operation import File
from harmonium.server import replies
from harmonium.server.messages import Progress
from tests.server.support import NDJSON, is_gone, later, logged, marked, metric, post, problem, raw, rigged
from tests.serving import PATIENCE, eventually, is_healthy
from tests.support import call


@pytest.fixture(scope="module")
def running():
    with rigged("--queue", 4, "--proxies", 1, "--allow-anonymous", "--worker-memory", 2000) as server:
        yield server


@pytest.fixture
def server(running):
    eventually(lambda: not metric(running, "harmonium_workers", state="busy"), "idle workers")
    return running


def person(number):
    return {"X-Forwarded-For": f"192.0.2.{number}"}


def occupy(server, at):
    """Hold both workers until `go`."""
    holds = [later(server, "long", mark=at(name), until=at("go")) for name in "ab"]
    return holds, {marked(at("a")), marked(at("b"))}


def meeting(at, first=(), second=()):
    """Two items that finish only if they run at the same time."""
    return [
        {"mark": at("a"), "until": at("b"), **dict(first)},
        {"mark": at("b"), "until": at("a"), **dict(second)},
    ]


def stream(server, **orders):
    return requests.post(f"{server.url}/v1/long", json=orders, headers=NDJSON, stream=True, timeout=PATIENCE)


def test_participants_are_answered_while_every_worker_is_held(server, at):
    holds, held = occupy(server, at)
    assert is_healthy(server.url)
    assert post(server, "predict", data=tagalog(), grammar=tagalog_grammar()).ok
    web = post(server, "trial").json()["pid"]
    slower = post(server, "trial", estimate=0.05).json()["pid"]
    larger = post(server, "trial", echo="x" * 100_000).json()["pid"]
    assert slower == larger
    assert len(held | {web, slower}) == 4
    assert not any(hold.done() for hold in holds)


def test_a_long_per_trial_request_waits_among_the_long_ones(server, at):
    _, held = occupy(server, at)
    long = later(server, "trial", estimate=5, echo="x" * 100_000)
    eventually(lambda: metric(server, "harmonium_queued", lane="long") == 1)
    Path(at("go")).touch()
    assert long.result().json()["pid"] in held


def test_a_caller_whose_requests_belie_their_estimates_loses_the_web_process(server):
    web = post(server, "trial").json()["pid"]
    assert post(server, "trial", person(9), spin=1.5).json()["pid"] == web
    assert post(server, "trial", person(9)).json()["pid"] != web
    assert post(server, "trial").json()["pid"] == web


def test_a_full_queue_refuses_its_filler_and_still_serves_others(server, at):
    holds, _ = occupy(server, at)
    waiting = [later(server, "long") for _ in range(2)]
    eventually(lambda: metric(server, "harmonium_queued") == 2)
    refused = post(server, "long")
    assert "queue is full" in problem(refused, 503)
    assert int(refused.headers["Retry-After"]) >= 1
    assert post(server, "long", person(1)).ok
    Path(at("go")).touch()
    assert all(future.result().ok for future in holds + waiting)


def test_idle_workers_share_a_map_and_its_data_travel_once(server, at):
    items = meeting(at) + [{"echo": number, "spin": 0.001} for number in range(300)]
    results = post(server, "long", items=items, cargo=at("cargo")).json()["items"]
    assert [result["echo"] for result in results] == [None, None, *range(300)]
    assert len({result["pid"] for result in results}) == 2
    assert Path(at("cargo")).read_text() == "x"


def test_a_map_within_a_shared_map_runs_where_its_item_does(server, at):
    inner = {"items": [{}, {}, {}]}
    for result in post(server, "long", items=meeting(at, inner, inner)).json()["items"]:
        assert [item["pid"] for item in result["items"]] == [result["pid"]] * 3


def test_shared_restarts_give_the_answer_of_one_process(server):
    request = {"data": tagalog(), "model": {"framework": "stochastic_ot", "learner": {"restarts": 12}}}
    assert post(server, "fit", **request).json() == call("fit", **request)


def test_a_refusal_in_a_helper_arrives_with_its_place(server, at):
    response = post(server, "long", items=meeting(at, second={"refuse": "No."}))
    assert problem(response, 422) == "/items/refuse: No."


def test_the_first_item_to_fail_is_the_one_reported_whenever_it_fails(server, at):
    items = meeting(at, {"refuse": "first", "spin": 0.1}, {"refuse": "second"})
    assert problem(post(server, "long", items=items), 422).endswith("first")


def test_a_request_does_not_wait_for_the_helpers_of_another(server, at):
    shared = later(server, "long", items=[{"mark": at(name), "until": at("go")} for name in "ab"])
    held = {marked(at("a")), marked(at("b"))}
    assert post(server, "long").json()["pid"] not in held
    Path(at("go")).touch()
    assert shared.result().ok


def test_an_open_servers_own_page_is_not_foreign(server):
    page = {"Origin": "https://lab.example.org"}
    assert post(server, "trial", page | {"Host": "lab.example.org"}).ok
    problem(post(server, "trial", page), 403)


def test_progress_streams_before_the_result(server, at):
    with stream(server, items=[{}, {}, {"until": at("go")}]) as response:
        assert response.headers["Content-Type"] == "application/x-ndjson"
        lines = map(json.loads, response.iter_lines())
        assert {"progress": {"stage": "items", "done": 2, "total": 3}} in lines
        Path(at("go")).touch()
        *_, finished, last = lines
    assert finished["progress"]["done"] == 3
    assert len(last["result"]["items"]) == 3


def test_a_stream_with_no_news_repeats_itself_at_each_heartbeat(monkeypatch):
    def steps():
        for second in range(21):
            monkeypatch.setattr(replies, "time", SimpleNamespace(monotonic=lambda now=second: 100 + now))
            yield Progress("runs", 1, 2)
        return File(b"{}", "application/json")

    *beats, last = map(json.loads, replies.streamed(steps(), {}).data.splitlines())
    assert beats == [{"progress": {"stage": "runs", "done": 1, "total": 2}}] * 4
    assert last == {"result": {}}


def test_a_stream_can_end_with_a_problem(server, at):
    with stream(server, until=at("go"), refuse="No.") as response:
        Path(at("go")).touch()
        last = json.loads(response.content.splitlines()[-1])
    assert last["problem"]["errors"] == [{"pointer": "/refuse", "detail": "No."}]
    assert eventually(lambda: logged(server, request_id=response.headers["X-Request-Id"]))[0]["status"] == 422


def test_a_quick_request_for_a_stream_gets_one_line_or_its_true_status(server):
    (line,) = post(server, "trial", NDJSON, echo="a\nb").content.splitlines()
    assert json.loads(line)["result"]["echo"] == "a\nb"
    problem(post(server, "trial", NDJSON, refuse="No."), 422)


@pytest.mark.parametrize("accept", ["application/json", "application/x-ndjson"])
def test_hanging_up_kills_the_owner_and_its_helpers(server, at, accept):
    body = json.dumps({"items": [{"mark": at(name), "until": at("go")} for name in "ab"]}).encode()
    with raw(server, "long", body, extra=f"Accept: {accept}\r\nX-Request-Id: gone-{accept[-6]}\r\n"):
        pids = {marked(at("a")), marked(at("b"))}
    eventually(lambda: all(map(is_gone, pids)), "the workers to die")
    assert eventually(lambda: logged(server, request_id=f"gone-{accept[-6]}"))[0]["status"] == 499
    assert post(server, "long").ok


def test_hanging_up_gives_up_a_place_in_the_queue(server, at):
    occupy(server, at)
    with raw(server, "long", b"{}"):
        eventually(lambda: metric(server, "harmonium_queued") == 1)
    eventually(lambda: metric(server, "harmonium_queued") == 0)


def test_a_killed_worker_costs_its_own_request_only(server, at):
    (doomed, spared), _ = occupy(server, at)
    before = metric(server, "harmonium_workers_replaced_total")
    os.kill(marked(at("a")), signal.SIGKILL)
    assert "died" in problem(doomed.result(), 503)
    assert metric(server, "harmonium_workers_replaced_total") == before + 1
    assert post(server, "long").ok
    Path(at("go")).touch()
    assert spared.result().ok


def test_a_worker_killed_while_idle_costs_nothing(server):
    pid = post(server, "long").json()["pid"]
    os.kill(pid, signal.SIGKILL)
    eventually(lambda: is_gone(pid))
    assert post(server, "long").json()["pid"] != pid


@pytest.mark.skipif(sys.platform != "linux", reason="memory is limited on Linux only")
def test_work_past_the_memory_limit_is_refused(server, at):
    assert "out of memory" in problem(post(server, "long", mark=at("a"), allocate=3 * 2**30), 422)
    assert is_gone(marked(at("a")))
    assert post(server, "long", allocate=2**27).json()["held"] == 2**27


@pytest.mark.parametrize("name", ["trial", "long"])
def test_a_fault_is_logged_by_its_place_and_never_by_its_words(server, name):
    response = post(server, name, crash="private words")
    assert "KeyError" not in problem(response, 500)
    entry = eventually(lambda: logged(server, event="failure", request_id=response.headers["X-Request-Id"]))
    assert entry[0]["trace"][-1] == "KeyError"
    assert entry[0]["trace"][-2].endswith("in obey")
    assert "private words" not in server.log.read_text() + response.text
