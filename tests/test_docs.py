"""The manual's examples run, and its links lead somewhere.

A page's `python` blocks run in order as one program, and its `bash` blocks as one script, in a
folder that holds the example data. What cannot run there is fenced as `sh` or `text`.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from harmonium.api.examples import tagalog
from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "client" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
INTERPRETERS = {"bash": ["bash", "-e", "-o", "pipefail", "-c"], "python": [sys.executable, "-c"]}


def code(page, language):
    return "\n".join(re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL))


def name(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", [p for p in PAGES if any(code(p, each) for each in INTERPRETERS)], ids=name)
def test_the_examples_run(page, server_url, tmp_path):
    (tmp_path / "tagalog.json").write_text(json.dumps(tagalog()))
    (tmp_path / "service").symlink_to(ROOT / "service")
    # Without this, curl counts an error answer as a success.
    (tmp_path / ".curlrc").write_text("fail-with-body\n")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "CURL_HOME": str(tmp_path)}
    for language, interpreter in INTERPRETERS.items():
        program = code(page, language).replace("http://127.0.0.1:8000", server_url)
        done = subprocess.run([*interpreter, program], cwd=tmp_path, env=environment, capture_output=True)
        assert done.returncode == 0, (done.stdout[-1000:] + done.stderr[-2000:]).decode(errors="replace")


def test_links_lead_to_files_and_the_readme_lists_every_page():
    targets = {page: re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text()) for page in PAGES}
    assert [
        link for page, links in targets.items() for link in links if not (page.parent / link).exists()
    ] == []
    assert {name(page) for page in PAGES[2:]} <= set(targets[PAGES[0]])
