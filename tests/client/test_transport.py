"""Retries, timeouts, streams and errors, against a server that misbehaves on cue."""

import pickle
import random
from types import SimpleNamespace

import pytest

from harmonium_client import Busy, Client, Denied, Refused, ServiceError, TimedOut, Unreachable, _transport
from tests.client.scripted import ANSWER, hang_up, problem, reply, scripted, stay_silent, stream
from tests.serving import free_port

HTML = {"Content-Type": "text/html"}
REPORTS = [{"stage": "folds", "done": done, "total": 3} for done in range(4)]
PROGRESS = [{"progress": report} for report in REPORTS]


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The client's pauses between attempts, recorded in place of being waited for."""
    taken = []
    monkeypatch.setattr(_transport, "time", SimpleNamespace(sleep=taken.append))
    return taken


def fit(url, data=(), **options):
    with Client(url, **options) as client:
        return client.fit(data=data, model={"framework": "maxent"})


@pytest.mark.parametrize(
    "failure",
    [
        hang_up,
        reply(502, b"<h1>Bad Gateway</h1>", HTML),
        reply(503, problem(503)),
        reply(429, problem(429)),
        reply(missing=10),
        stream(*PROGRESS),
        stream(*PROGRESS, {"problem": problem(503)}),
    ],
    ids=["hang-up", "502", "503", "429", "short body", "short stream", "503 in a stream"],
)
def test_a_passing_failure_is_retried_with_the_same_body(failure):
    with scripted(failure, failure, reply()) as (url, seen):
        assert fit(url) == ANSWER
    assert [request.body for request in seen] == [b'{"data":[],"model":{"framework":"maxent"}}'] * 3


@pytest.mark.parametrize(
    ("status", "kind"),
    [(400, Refused), (401, Denied), (403, Denied), (422, Refused), (500, ServiceError), (504, ServiceError)],
)
def test_a_lasting_failure_is_raised_at_once_with_its_document(status, kind):
    with scripted(reply(status, problem(status))) as (url, seen), pytest.raises(ServiceError) as caught:
        fit(url)
    assert (type(caught.value), caught.value.problem, len(seen)) == (kind, problem(status), 1)
    assert pickle.loads(pickle.dumps(caught.value)).problem == problem(status)


def test_retry_after_is_honoured_until_the_retries_run_out(pauses):
    with scripted(reply(503, problem(503), {"Retry-After": 7})) as (url, seen), pytest.raises(Busy):
        fit(url, retries=2)
    assert len(seen) == 3
    assert pauses == pytest.approx([7.1, 7.1], abs=0.1)


def test_a_very_long_retry_after_is_left_to_the_caller(pauses):
    with scripted(reply(429, problem(429), {"Retry-After": 3600})) as (url, _), pytest.raises(Busy) as caught:
        fit(url)
    assert (caught.value.retry_after, pauses) == (3600, [])


def test_an_absent_server_is_named_after_growing_pauses_that_leave_the_global_seed_alone(pauses):
    url, state = f"http://127.0.0.1:{free_port()}", random.getstate()
    with pytest.raises(Unreachable, match=url):
        fit(url)
    assert len(pauses) == 5
    assert pauses == sorted(pauses)
    assert random.getstate() == state


def _begin_then_stay_silent(handler):
    reply(missing=10)(handler)
    stay_silent(handler)


@pytest.mark.parametrize("silence", [stay_silent, _begin_then_stay_silent])
def test_a_read_timeout_is_not_repeated(silence, pauses):
    with scripted(silence) as (url, _), pytest.raises(TimedOut):
        fit(url, timeout=(30, 0.2))
    assert not pauses


def test_an_upload_may_take_longer_than_the_timeout_while_it_keeps_moving():
    with scripted(reply(), pause=0.06) as (url, _):
        assert fit(url, ["x" * 30 * 10**6], timeout=(1, 30), retries=0) == ANSWER


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (reply(301, b"", {"Location": "https://127.0.0.1/v1/fit"}), "moved to https://127.0.0.1/v1/fit"),
        (reply(413, b"<h1>Too large</h1>", HTML), "HTTP 413"),
        (reply(404, b"[1]"), "HTTP 404"),
        (reply(200, b"<h1>Sign in</h1>", HTML), "Is it Harmonium"),
    ],
)
def test_an_answer_from_something_else_is_a_service_error(step, words):
    with scripted(step) as (url, _), pytest.raises(ServiceError, match=words):
        fit(url)


def test_one_connection_serves_plain_answers_streams_and_refusals():
    steps = reply(), stream(*PROGRESS, {"result": ANSWER}), reply(503, problem(503)), reply()
    with scripted(*steps) as (url, seen), Client(url) as client:
        for _ in range(3):
            client.fit(data=[], model={})
    assert len(seen) == 4
    assert len({request.peer for request in seen}) == 1


def test_the_token_and_a_path_prefix_are_sent():
    with scripted(reply()) as (url, seen):
        fit(f"{url}/lab/", token="secret\n")
    assert (seen[0].path, seen[0].headers["Authorization"]) == ("/lab/v1/fit", "Bearer secret")


def test_a_url_needs_its_scheme():
    with pytest.raises(ValueError, match="http://localhost:8000"):
        Client("localhost:8000")


def test_a_listener_hears_every_report():
    heard = []
    with scripted(stream(*PROGRESS, {"result": ANSWER})) as (url, _):
        assert fit(url, progress=heard.append) == ANSWER
    assert heard == REPORTS


@pytest.mark.parametrize(("progress", "shown"), [(True, True), (False, False), (None, False)])
def test_the_bar_shows_outside_a_terminal_only_on_request(progress, shown, capsys):
    with scripted(stream(*PROGRESS, {"result": ANSWER})) as (url, _):
        fit(url, progress=progress)
    assert ("folds:" in capsys.readouterr().err) == shown


def test_a_problem_at_the_end_of_a_stream_is_raised():
    with scripted(stream(*PROGRESS, {"problem": problem(422, "Too wide.")})) as (url, _):  # noqa: SIM117
        with pytest.raises(Refused, match="Too wide"):
            fit(url)
