"""Calling a rigged server."""

import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import requests
from prometheus_client.parser import text_string_to_metric_families

from tests.serving import PATIENCE, eventually, serving

NDJSON = {"Accept": "application/x-ndjson"}
_BACKGROUND = ThreadPoolExecutor(32)


def rigged(*flags, **environment):
    return serving(*flags, command=[sys.executable, Path(__file__).with_name("rigged.py")], **environment)


def post(server, name, headers=None, **orders):
    return requests.post(f"{server.url}/v1/{name}", json=orders, headers=headers, timeout=PATIENCE)


def later(*arguments, **orders):
    """The future of a `post`."""
    return _BACKGROUND.submit(post, *arguments, **orders)


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def marked(path):
    """The process that has started on the orders with this mark."""
    eventually(Path(path).exists, f"work on {path}")
    return int(Path(path).read_text())


def is_gone(pid):
    try:
        process = psutil.Process(pid)
        # A process shows as a zombie while its other threads are still exiting, with its files open.
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
    except psutil.NoSuchProcess:
        return True


def problem(response, status):
    """The detail of what must be a problem document."""
    assert (response.status_code, response.headers["Content-Type"]) == (status, "application/problem+json")
    assert response.json()["status"] == status
    return response.json()["detail"]


def metric(server, name, headers=None, **labels):
    text = requests.get(f"{server.url}/metrics", headers=headers, timeout=PATIENCE).text
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


def logged(server, **members):
    """The log entries that have these members."""
    entries = map(json.loads, server.log.read_text().splitlines())
    return [entry for entry in entries if members.items() <= entry.items()]


def raw(server, name, body, length=None, extra=""):
    """A connection on which a request, or the start of one, has been sent."""
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE)
    head = f"POST /v1/{name} HTTP/1.1\r\nHost: test\r\nContent-Length: {length or len(body)}\r\n{extra}\r\n"
    connection.sendall(head.encode() + body)
    return connection
