"""deploy/nginx.conf, run for real in front of two replicas."""

import os
import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest
import requests

from harmonium.api.examples import tagalog, tagalog_grammar
from harmonium_client import Client
from tests.server.support import NDJSON, bearer, is_gone, marked, metric, problem, rigged
from tests.serving import PATIENCE, eventually, free_port, is_healthy
from tests.support import ROOT, call

NGINX = shutil.which("nginx", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
TOKEN = "0123456789abcdef"

pytestmark = pytest.mark.skipif(not (NGINX and shutil.which("openssl")), reason="needs nginx and openssl")


@contextmanager
def proxy(folder, replicas):
    """The address of nginx, and its certificate."""
    certificate, port = str(folder / "fullchain.pem"), free_port()
    make = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "privkey.pem", "-out", certificate]
    subprocess.run([*make.split(), *names], cwd=folder, check=True, capture_output=True)
    site = (ROOT / "deploy" / "nginx.conf").read_text()
    site = site.replace("/etc/harmonium/tls", str(folder)).replace("8443", f"127.0.0.1:{port}")
    for number, replica in enumerate(replicas, 1):
        site = site.replace(f"harmonium-{number}:8000", f"127.0.0.1:{replica.port}")
    temporary = "".join(f"{k}_temp_path {k};" for k in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    main = (
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {temporary}\n{site}}}"
    )
    (folder / "nginx.conf").write_text(main)
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "errors"]) as nginx:
        try:
            url = f"https://127.0.0.1:{port}"
            eventually(lambda: nginx.poll() is not None or is_healthy(url, verify=certificate), "nginx")
            assert nginx.poll() is None, (folder / "errors").read_text()
            yield url, certificate
        finally:
            nginx.terminate()


def kill(replica):
    top = psutil.Process(replica.process.pid)
    for process in (top, *top.children()):
        process.kill()


def test_every_call_succeeds_when_a_replica_is_killed_under_load(tmp_path, at):
    predict = {"data": tagalog(), "grammar": tagalog_grammar()}
    fit = {"data": tagalog(), "model": {"framework": "stochastic_ot", "learner": {"restarts": 3}}}
    expected = call("predict", **predict)["predictions"], call("fit", **fit)["grammar"]
    rounds, over = [], threading.Event()

    def keep_calling():
        with Client(url, token=TOKEN, verify=certificate) as client:
            while not over.is_set():
                rounds.append((client.predict(**predict)["predictions"], client.fit(**fit)["grammar"]))

    def run_for(more):
        target = len(rounds) + more
        eventually(lambda: len(rounds) >= target or any(caller.done() for caller in callers))

    with (
        rigged("--proxies", 1, HARMONIUM_TOKENS=TOKEN) as first,
        rigged("--proxies", 1, HARMONIUM_TOKENS=TOKEN) as second,
        proxy(tmp_path, [first, second]) as (url, certificate),
        ThreadPoolExecutor(3) as threads,
    ):
        callers = [threads.submit(keep_calling) for _ in range(3)]
        try:
            run_for(6)
            eventually(lambda: metric(first, "harmonium_workers", bearer(TOKEN), state="busy"))
            kill(first)
            run_for(9)
        finally:
            over.set()
        for caller in callers:
            caller.result()
        assert rounds == [expected] * len(rounds)

        # Progress passes through at once, and so does a hang-up.
        options = {"headers": bearer(TOKEN) | NDJSON, "verify": certificate, "timeout": PATIENCE}
        orders = {"mark": at("a"), "until": at("go")}
        with requests.post(f"{url}/v1/long", json=orders, stream=True, **options) as response:
            assert next(response.iter_lines()).startswith(b'{"progress"')
            worker = marked(at("a"))
        eventually(lambda: is_gone(worker))

        kill(second)
        away = requests.post(f"{url}/v1/long", json={}, **options)
        problem(away, 503)
        assert away.headers["Retry-After"] == "2"
