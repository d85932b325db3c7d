"""The examples in the README and the manual do what they show, and the links lead somewhere.

A `console` block holds `$ command` lines, each followed by its output, in which `...` matches anything.
Each line of an `sh` block must succeed. A `pycon` block is a doctest. A block with `title="NAME"` is saved
under that name. Each page runs in order, in a folder of its own that holds `fixtures/`.
"""

import doctest
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import tomllib
from contextlib import ExitStack
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXTRAS = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
BLOCK = re.compile(r'^(`{3,})(\w*)(?: title="([^"]+)")?\n(.*?)^\1$', re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def trimmed(text):
    return "\n".join(line.rstrip() for line in text.strip("\n").splitlines())


def start(command, **options):
    if "jq " in command and not shutil.which("jq"):
        pytest.skip("the rest of this page needs jq")
    environment = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    environment |= {"COLUMNS": "80", "PYTHONUTF8": "1"}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    arguments = ["bash", "-c", command]
    return subprocess.Popen(arguments, stdin=subprocess.DEVNULL, encoding="utf-8", env=environment, **options)


def run(command):
    with start(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            out, err = process.communicate(timeout=120)
        finally:
            process.kill()
    return subprocess.CompletedProcess(command, process.returncode, out, err)


def run_sh(block):
    """Long runs are cut down, and what would install something is only checked."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    block = re.sub(r"(--games|--count) \d{3,}", r"\1 10", block).replace("8786", str(port))
    with ExitStack() as servers:
        for command in block.replace("\\\n", "").splitlines():
            if extras := re.match(r"pip install '?\.(?:\[(.*?)\])?", command):
                assert set(re.findall(r"\w+", extras[1] or "")) <= EXTRAS.keys(), command
            elif command.startswith("dask "):
                server = servers.enter_context(start(f"exec {command}", stderr=subprocess.DEVNULL))
                servers.callback(server.terminate)
                wait_for_port(port)
            else:
                done = run(re.sub("^make ", f"make --dry-run -C '{ROOT}' ", command))
                assert done.returncode == 0, f"$ {command}\n{done.stderr}"


def wait_for_port(port):
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    pytest.fail(f"nothing listens on port {port}")


def run_console(block):
    for command, expected in COMMAND.findall(block):
        done = run(command)
        pattern = ".*".join(map(re.escape, trimmed(expected).split("...")))
        assert re.fullmatch(pattern, trimmed(done.stdout), re.DOTALL), (
            f"$ {command}\n{done.stdout}{done.stderr}"
        )
        # A command that is shown failing shows its message too.
        assert done.returncode == 0 or "2>&1" in command, f"$ {command}\n{done.stderr}"


@pytest.mark.skipif(not shutil.which("bash"), reason="the examples are written for bash")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "fixtures", tmp_path / "fixtures")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    names = {}
    for _, language, title, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            Path(title).write_text(block, encoding="utf-8")
        elif language == "console":
            run_console(block)
        elif language == "sh":
            run_sh(block)
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
            assert not runner.run(example, clear_globs=False).failed
            names = example.globs
        else:
            assert language == "text", f"nothing runs this block:\n{block}"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
