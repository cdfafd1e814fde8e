"""Bodies, limits, access and headers, on a server with tokens and tight limits."""

import gzip
import json
import socket

import pytest
import requests

from harmonium.api.examples import tagalog, tagalog_grammar
from harmonium.api.limits import LimitsSchema
from tests.server.support import bearer, is_gone, logged, marked, metric, post, problem, raw, rigged
from tests.serving import eventually, is_healthy

FULL, TRIAL, HASTY = (bearer(word * 4) for word in ("full", "trial", "hasty"))
LAB = "https://lab.example.org"
MOST_BYTES = 8_000_000
PREDICT = {"data": tagalog(), "grammar": tagalog_grammar()}


@pytest.fixture(scope="module")
def server():
    with rigged(
        *("--max-bytes", MOST_BYTES, "--max-cells", 5000, "--max-work", 100, "--max-depth", 20),
        *("--trial-rate", 2, "--cors-origin", LAB + "/"),
        HARMONIUM_TOKENS="full" * 4,
        HARMONIUM_TRIAL_TOKENS=f"{'trial' * 4}, {'hasty' * 4}",
    ) as server:
        yield server


def send(server, path, data=None, headers=(), **options):
    return requests.post(f"{server.url}/v1/{path}", data=data, headers=FULL | dict(headers), **options)


def test_operations_and_metrics_need_a_token_and_the_rest_do_not(server):
    for headers in ({}, bearer("wrong" * 4), bearer("é"), {"Authorization": "Basic " + "full" * 4}):
        response = post(server, "trial", headers)
        problem(response, 401)
        assert response.headers["WWW-Authenticate"] == "Bearer"
    for path in ("metrics", "v1/limits"):
        problem(requests.get(f"{server.url}/{path}"), 401)
    for path in ("", "healthz", "docs"):
        assert requests.get(f"{server.url}/{path}").ok


def test_a_trial_token_is_for_cheap_per_trial_requests_only(server):
    assert post(server, "predict", TRIAL, **PREDICT).ok
    problem(post(server, "long", TRIAL), 403)
    problem(requests.get(f"{server.url}/metrics", headers=TRIAL), 403)
    assert "the limit is 1." in problem(post(server, "trial", TRIAL, estimate=2), 422)
    problem(post(server, "trial", TRIAL, echo="x" * 3_000_000), 413)
    assert post(server, "trial", FULL, estimate=2, echo="x" * 3_000_000).ok


def test_a_trial_token_is_rate_limited_by_an_address_that_callers_cannot_forge(server):
    answers = [post(server, "trial", HASTY | {"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(40)]
    assert all(answer.ok for answer in answers[:8])
    refused = next(answer for answer in answers if not answer.ok)
    problem(refused, 429)
    assert refused.headers["Retry-After"] == "1"
    eventually(lambda: post(server, "trial", HASTY).ok)


def test_the_limits_are_the_callers_own(server):
    full, trial = (requests.get(f"{server.url}/v1/limits", headers=token).json() for token in (FULL, TRIAL))
    assert LimitsSchema().validate(full) == {}
    assert (full["max_bytes"], full["max_cells"], full["max_depth"]) == (MOST_BYTES, 5000, 20)
    assert (full["max_work"], full["rate"], trial["max_work"], trial["rate"]) == (100, None, 1, 2)


def test_a_body_past_the_limit_is_refused_however_it_is_sent(server):
    fits = b"{}".ljust(MOST_BYTES)
    for body, status in ((fits, 200), (fits + b" ", 413), (fits * 4, 413)):
        assert send(server, "long", body).status_code == status
        assert send(server, "long", iter([body[:1000], body[1000:]])).status_code == status
        assert (
            send(server, "long", gzip.compress(body, 1), {"Content-Encoding": "gzip"}).status_code == status
        )


def test_bad_compression_is_named(server):
    for body in (b"{}", gzip.compress(b"{}")[:-3], gzip.compress(b"{}") + b"more"):
        assert "compressed" in problem(send(server, "trial", body, {"Content-Encoding": "gzip"}), 400)
    problem(send(server, "trial", b"{}", {"Content-Encoding": "br"}), 415)


@pytest.mark.parametrize("name", ["predict", "fit"])
@pytest.mark.parametrize("depth", [20, 400, 950, 20_000])
def test_deep_nesting_is_refused(server, name, depth):
    assert "more than 20 deep" in problem(send(server, name, f'{{"data": {"[" * depth}{"]" * depth}}}'), 400)


def test_brackets_in_strings_are_not_nesting(server):
    problem(post(server, "predict", FULL, data='"\\' + "[" * 50), 422)


@pytest.mark.parametrize("name", ["predict", "fit"])
def test_too_many_cells_are_refused(server, name):
    candidates = [{"output": "o", "violations": {}}] * 51
    data = {"constraints": list(map(str, range(100))), "tableaux": [{"input": "", "candidates": candidates}]}
    assert "5,000 cells" in problem(post(server, name, FULL, data=data), 422)


def test_too_much_work_is_refused_before_it_starts(server, at, tmp_path):
    assert "limit is 100" in problem(post(server, "long", FULL, estimate=101, mark=at("a")), 422)
    assert not list(tmp_path.iterdir())


def test_stalled_uploads_and_overdue_work_are_cut_off(at):
    with (
        rigged("--deadline", 2, "--read-timeout", 2) as server,
        raw(server, "long", b"{", 100) as in_body,
        raw(server, "long", b"", extra="X: ") as in_head,
    ):
        assert is_healthy(server.url)
        assert "deadline of 2 " in problem(post(server, "long", mark=at("a"), until=at("go")), 504)
        assert is_gone(marked(at("a")))
        assert in_body.recv(100).startswith(b"HTTP/1.1 408")
        assert in_head.recv(100) == b""


def test_what_is_not_http_gets_a_problem_document(server):
    assert "LimitRequestLine" in problem(send(server, "fit?" + "x" * 5000), 400)
    chunked = f"Authorization: {FULL['Authorization']}\r\nTransfer-Encoding: chunked"
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(f"POST /v1/trial HTTP/1.1\r\nHost: test\r\n{chunked}\r\n\r\nsize\r\n".encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 400")


def test_a_body_cut_short_is_not_answered_as_if_whole(server):
    with raw(server, "trial", b"{}", 100, f"Authorization: {FULL['Authorization']}\r\n") as connection:
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(100).startswith(b"HTTP/1.1 400")


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "text/plain", "multipart/form-data"])
def test_json_is_read_whatever_it_is_labelled(server, kind):
    assert send(server, "trial", b'{"echo": "a+b&c"}', {"Content-Type": kind}).json()["echo"] == "a+b&c"


def test_an_upload_is_a_bare_file_or_a_form_of_several(server):
    bare = send(server, "upload", b"a\tb", params={"filename": "paŋ.txt", "sheet": "ő"}).json()
    assert (bare["files"], bare["options"]) == ([["paŋ.txt", "a\tb"]], {"sheet": "ő"})
    files = [("files", ("ő.txt", b"1\r\n")), ("files", ("b.txt", b"2")), ("more", ("", b""))]
    form = send(server, "upload?a=1", {"b": "2"}, files=files).json()
    assert (form["files"], form["options"]) == ([["ő.txt", "1\r\n"], ["b.txt", "2"]], {"a": "1", "b": "2"})


def test_bad_forms_are_refused(server):
    assert "twice" in problem(send(server, "upload?a=1&a=2", b""), 422)
    problem(send(server, "upload", files=[("files", ("a", b"1"))] * 101), 413)
    for kind in ("multipart/form-data", "multipart/form-data; boundary=x", "multipart/form-data; boundary=é"):
        problem(send(server, "upload", b"plain", {"Content-Type": kind}), 400)


def test_csv_is_given_on_request(server):
    by_header = send(server, "predict", json=PREDICT, headers={"Accept": "text/csv"})
    assert by_header.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert by_header.content == send(server, "predict?format=csv", json=PREDICT).content
    assert send(
        server, "predict", json=PREDICT, headers={"Accept": "text/csv;q=0.5, application/json"}
    ).json()
    problem(send(server, "predict?format=xml", json=PREDICT), 422)
    problem(send(server, "trial?format=csv", json={}), 422)


def test_a_file_name_stays_text_in_its_header(server):
    headers = post(server, "trial", FULL, file='../a"\r\nX: ő').headers
    expected = "attachment; filename=\".._a___X___\"; filename*=UTF-8''.._a%22__X%3A%20%C5%91"
    assert (headers["Content-Disposition"], headers["X-Content-Type-Options"]) == (expected, "nosniff")


def test_wrong_addresses_and_methods_get_problem_documents(server):
    assert "/v1/fit" in problem(send(server, "fitt"), 404)
    response = requests.get(f"{server.url}/v1/fit")
    problem(response, 405)
    assert response.headers["Allow"] == "OPTIONS, POST"


@pytest.mark.parametrize("origin", [LAB, "http://localhost:5173", "http://127.0.0.1:8080"])
def test_allowed_origins_may_preflight_and_read_errors(server, origin):
    preflight = requests.options(f"{server.url}/v1/predict", headers={"Origin": origin})
    assert preflight.ok
    assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]
    for response in (preflight, *(post(server, name, {"Origin": origin}) for name in ("fit", "nothing"))):
        assert response.headers["Access-Control-Allow-Origin"] == origin
        assert "Retry-After" in response.headers["Access-Control-Expose-Headers"]


@pytest.mark.parametrize("origin", [LAB + ".example.net", "http://localhost.example.net", "null"])
def test_other_origins_can_neither_read_answers_nor_start_work(server, server_url, origin):
    assert "Access-Control-Allow-Origin" not in post(server, "trial", FULL | {"Origin": origin}).headers
    headers = {"Origin": origin, "Host": origin.rpartition("/")[2]}
    tokenless = requests.post(f"{server_url}/v1/predict", json=PREDICT, headers=headers)
    assert "--cors-origin" in problem(tokenless, 403)


def test_requests_are_logged_and_counted_without_their_contents(server):
    before = metric(server, "harmonium_requests_total", FULL, route="/v1/long", status="422")
    response = send(server, "long?secret", json.dumps({"refuse": "secret"}), {"X-Request-Id": "mine-1"})
    assert response.headers["X-Request-Id"] == "mine-1"
    strange = send(server, "secret", headers={"X-Request-Id": 'secret"'}).headers["X-Request-Id"]
    (entry,) = eventually(lambda: logged(server, request_id="mine-1"))
    assert (entry["route"], entry["status"], entry["caller"]) == ("/v1/long", 422, "token-1")
    assert eventually(lambda: logged(server, request_id=strange))[0]["route"] == "other"
    assert metric(server, "harmonium_requests_total", FULL, route="/v1/long", status="422") == before + 1
    assert "secret" not in server.log.read_text()
    assert "fullfull" not in server.log.read_text()
