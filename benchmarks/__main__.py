"""Runs the sections and prints their tables as Markdown."""

import os
import platform
import sys
import tempfile
from argparse import ArgumentParser
from importlib import import_module

import mstool
from benchmarks import peers
from benchmarks.report import WrongAnswerError

SECTIONS = (
    "agreement",
    "no_guess",
    "dense",
    "large",
    "puzzles",
    "odds",
    "lattice",
    "any_shape",
    "screenshots",
    "startup",
    "games",
    "play",
    "window",
    "review",
    "drill",
    "environment",
    "data_set",
)
"""Each is a module here, whose `run()` yields `Table`s. Answers are checked before anything is timed."""


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "sections", nargs="*", metavar="SECTION", help=f"of {', '.join(SECTIONS)}; default all"
    )
    names = parser.parse_args().sections or SECTIONS
    if unknown := [name for name in names if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]!r}; choose from {', '.join(SECTIONS)}")
    print(
        f"mstool {mstool.__version__}, Python {platform.python_version()}, {platform.system()} on "
        f"{platform.machine()} with {os.cpu_count()} cores. Times are CPU time on one thread.",
        *peers.remarks(),
        flush=True,
    )
    try:
        for name in names:
            for table in import_module(f"benchmarks.{name}").run():
                print(f"\n{table}", flush=True)
    except WrongAnswerError as error:
        print(f"wrong answer: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["MSTOOL_HOME"] = home  # the games played here are no part of anyone's history
        sys.exit(main())
