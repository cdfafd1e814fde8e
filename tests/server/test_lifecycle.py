"""Starting and stopping."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import requests
import yaml

from harmonium.api.examples import tagalog
from tests.server.support import NDJSON, is_gone, later, marked, metric, post, problem, raw, rigged
from tests.serving import PATIENCE, eventually, is_healthy


def family(server):
    return [child.pid for child in psutil.Process(server.process.pid).children(recursive=True)]


def refuses_connections(server):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", server.port)) != 0


def test_sigterm_drains_and_leaves_no_process_even_during_the_warm_up(at):
    with rigged("--drain", 4, "--warm-up") as server:
        quick = later(server, "long", mark=at("a"), until=at("go"))
        endless = later(server, "long", mark=at("b"), until=at("never"))
        marked(at("a")), marked(at("b"))
        processes = family(server)
        server.process.terminate()
        eventually(lambda: refuses_connections(server))
        Path(at("go")).touch()
        assert quick.result().ok
        assert "shutting down" in problem(endless.result(), 503)
        assert server.process.wait(PATIENCE) == 0
        assert all(map(is_gone, processes))


def test_workers_die_with_a_killed_web_process_and_the_service_returns(at):
    with rigged("--niceness", 1) as server:
        worker, web = (post(server, name).json()["pid"] for name in ("long", "trial"))
        assert psutil.Process(worker).nice() == psutil.Process(web).nice() + 1
        workers = set(family(server)) - {web}
        with raw(server, "long", json.dumps({"mark": at("a"), "until": at("go")}).encode()):
            marked(at("a"))
            psutil.Process(web).kill()
            eventually(lambda: all(map(is_gone, workers)), "the workers to follow")
        assert post(server, "long").ok

        interrupted = later(server, "long", mark=at("b"), until=at("go"))
        marked(at("b"))
        processes = family(server)
        for pid in (server.process.pid, *processes):  # as a terminal sends Ctrl-C
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGINT)
        assert "shutting down" in problem(interrupted.result(), 503)
        assert server.process.wait(PATIENCE) == 0
        assert all(map(is_gone, processes))


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's list of a process's libraries")
def test_workers_warm_up_and_the_web_process_stays_light():
    def has_numba(pid):
        return "llvmlite" in Path(f"/proc/{pid}/maps").read_text()

    model = {"framework": "stochastic_ot", "learner": {"method": "gla", "trials": 1000, "runs": 2}}
    with rigged("--warm-up", "--workers", 1) as server:
        eventually(lambda: not metric(server, "harmonium_workers", state="cold"), "warm workers")
        worker, web = (post(server, name).json()["pid"] for name in ("long", "trial"))
        assert has_numba(worker)
        assert post(server, "fit", data=tagalog(), model=model).ok
        assert not has_numba(web)


def test_waitress_answers_streams_and_notices_a_hang_up(at):
    with rigged("--server", "waitress", "--max-bytes", 100_000) as server:
        assert post(server, "fit", data=tagalog(), model={"framework": "maxent"}).json()["converged"]
        problem(requests.post(f"{server.url}/v1/long", data=iter([b" " * 100_001])), 413)
        orders = {"until": at("b")}
        with requests.post(f"{server.url}/v1/long", json=orders, headers=NDJSON, stream=True) as response:
            Path(at("b")).touch()
            first, *_, last = map(json.loads, response.iter_lines())
        assert (*first, *last) == ("progress", "result")
        with raw(server, "long", json.dumps({"mark": at("a"), "until": at("go")}).encode()):
            worker = marked(at("a"))
        eventually(lambda: is_gone(worker))
        assert is_healthy(server.url)
        processes = family(server)
    assert all(map(is_gone, processes))


def test_a_port_in_use_is_named_at_once():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [sys.executable, "-m", "harmonium", "serve", "--port", str(taken.getsockname()[1])]
        run = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert run.returncode == 1
    assert "already in use" in run.stderr
    assert "Traceback" not in run.stderr


def test_the_spec_and_its_interactive_docs_are_served_from_this_server(server_url):
    spec = requests.get(f"{server_url}/openapi.json").json()
    assert "/v1/fit" in spec["paths"]
    assert yaml.load(requests.get(f"{server_url}/openapi.yaml").content, yaml.CSafeLoader) == spec
    page = requests.get(f"{server_url}/docs").text
    assert '"validatorUrl": null' in page
    assert "://" not in page.replace(server_url, "")
    assert requests.get(f"{server_url}/docs/swagger-ui-bundle.js").ok
