"""Fuzz every input with atheris: each must give an answer or an `MstoolError`, and never a crash or a hang.

    python -m tests.fuzz -max_total_time=60

Other arguments go to libFuzzer. The corpus, and any input that fails, are kept under build/fuzz/.
"""

import os
import random
import sys
import warnings
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["mstool"]):
    import mstool.formats.html  # noqa: F401 (it is otherwise loaded only when it is used, and then unwatched)
    from tests.formats import fuzzing as readers
    from tests.fuzz import constraints, data_folder, documents, option_text
    from tests.fuzz.mutation import with_one_value_changed

# The first byte of an input picks one of these. Any other first byte picks the options of a reader.
TARGETS = {0xFF: data_folder, 0xFE: documents, 0xFD: option_text, 0xFC: constraints}


def main():
    corpus = Path("build/fuzz/corpus")
    corpus.mkdir(parents=True, exist_ok=True)
    for first_byte, target in ({0: readers} | TARGETS).items():
        for number, data in enumerate(target.seeds()):
            (corpus / f"seed-{first_byte}-{number}").write_bytes(bytes([first_byte]) + data)
    os.environ["MSTOOL_HOME"] = "build/fuzz/home"
    warnings.simplefilter("ignore", UserWarning)  # the library's notes
    flags = ["-max_len=1200", "-timeout=10", "-rss_limit_mb=1024", "-artifact_prefix=build/fuzz/"]
    atheris.Setup([sys.argv[0], *flags, *sys.argv[1:], str(corpus)], fuzz, custom_mutator=mutate)
    atheris.Fuzz()


def fuzz(data):
    if data and data[0] in TARGETS:
        TARGETS[data[0]].check(data[1:])
    elif data:
        readers.check(data[1:], readers.OPTIONS[data[0] % len(readers.OPTIONS)])


def mutate(data, max_size, seed):
    """A change of bytes seldom leaves JSON valid, so half of the changes to JSON replace a whole value."""
    rng = random.Random(seed)
    if data[1:2] == b"{" and rng.random() < 0.5:
        return (data[:1] + with_one_value_changed(data[1:], rng))[:max_size]
    return atheris.Mutate(data, max_size)


if __name__ == "__main__":
    main()
