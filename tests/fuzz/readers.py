"""Fuzz every reader with atheris: any input gives documents or an `MstoolError`, and what is read comes back.

    python -m tests.fuzz.readers -max_total_time=60

Other arguments go to libFuzzer. The corpus, and any input that fails, are kept under build/fuzz/.
"""

import os
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["mstool.formats", "mstool.play"]):
    from tests.formats.fuzzing import OPTIONS, check, seeds
    from tests.play import fuzzing as play

_PLAY = b"\xff"


def main():
    corpus = Path("build/fuzz/corpus")
    corpus.mkdir(parents=True, exist_ok=True)
    for number, data in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(b"\0" + data)
    for number, data in enumerate(play.seeds()):
        (corpus / f"play-{number}").write_bytes(_PLAY + data)
    os.environ["MSTOOL_HOME"] = "build/fuzz/home"
    flags = ["-max_len=1200", "-timeout=10", "-rss_limit_mb=1024", "-artifact_prefix=build/fuzz/"]
    atheris.Setup([sys.argv[0], *flags, *sys.argv[1:], str(corpus)], fuzz)
    atheris.Fuzz()


def fuzz(data):
    """The first byte picks the options, and with them the reader."""
    if data.startswith(_PLAY):
        play.check(data[1:])
    elif data:
        check(data[1:], OPTIONS[data[0] % len(OPTIONS)])


if __name__ == "__main__":
    main()
