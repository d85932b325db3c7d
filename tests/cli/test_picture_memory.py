"""Running out of memory while reading a picture is exit status 3, whichever library it happens in."""

import sys

import pytest
from PIL import Image

from tests.cli.support import FIXTURES, run, run_process


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_too_little_memory_for_numpy():
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (100 * 2**20, 100 * 2**20))

    outcome = run_process("convert", FIXTURES / "screenshot.png", preexec_fn=limit)
    assert outcome.status == 3 and "out of memory" in outcome.err


def test_too_little_memory_for_the_pixels(monkeypatch):
    def fail(*_, **__):
        raise MemoryError

    monkeypatch.setattr(Image, "open", fail)
    assert run("convert", FIXTURES / "screenshot.png").status == 3
