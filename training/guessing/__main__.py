"""Fits the networks of the strategy `best`: python -m training.guessing [--examples N] [--seed SEED]

The examples are kept in a file, a line of JSON each. So a later run can add to them under another seed, or
with `--examples 0` fit other features to them.
"""

import json
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict
from itertools import islice
from pathlib import Path

from mstool.core.errors import OutOfWorkError
from mstool.core.position import Position
from mstool.guessing.features import NAMES
from mstool.guessing.network import ONE_REVEAL, TWO_REVEALS, Network
from mstool.guessing.ranking import Ranker
from mstool.guessing.second_reveal import Outlook
from mstool.solver.odds import SolvedPosition
from training.guessing.examples import Example, examples
from training.guessing.fit import Rivals, fit


def described(examples: Iterable[Example]) -> Iterator[Rivals]:
    """Yield each example's rivals with the features of both reveals, unless that runs past the budget."""
    for example in examples:
        ranker = Ranker(SolvedPosition(Position(example.grid, example.mines), trust_flags=True).odds)
        with suppress(OutOfWorkError):
            ranker.prepare()
            yield Rivals(
                [ranker.second_features(cell, example.cells) for cell in example.cells], example.values
            )


def save(network: Network, file: Path) -> None:
    file.write_text(json.dumps(asdict(network)).replace("], ", "],\n") + "\n")


def main() -> None:
    parser = ArgumentParser(prog="python -m training.guessing", description=__doc__.partition(":")[0])
    parser.add_argument("--examples", type=int, default=45_000, help="how many to add")
    parser.add_argument("--seed", default="tuning")
    parser.add_argument("--file", type=Path, default=Path("build/examples.jsonl"))
    options = parser.parse_args()
    options.file.parent.mkdir(parents=True, exist_ok=True)
    with options.file.open("a") as file:
        for example in islice(examples(options.seed), options.examples):
            print(json.dumps(example), file=file, flush=True)
    with options.file.open() as file:
        kept = [Example(*json.loads(line)) for line in file]
    if not kept:
        parser.error(f"{options.file} holds no examples")
    positions = list(described(kept))
    save(fit(positions, NAMES), ONE_REVEAL)
    save(fit(positions, NAMES + Outlook._fields), TWO_REVEALS)
    print(f"Fitted to {len(positions):,} examples.")


if __name__ == "__main__":
    main()
