"""Fits the network of the strategy `best`: python -m training.guessing [--examples N] [--seed SEED]

The examples are kept in a file, a line of JSON each. So a later run can add to them under another seed, or
with `--examples 0` fit other features to them.
"""

import json
from argparse import ArgumentParser
from dataclasses import asdict
from itertools import islice
from pathlib import Path

from mstool.core.position import Position
from mstool.guessing.network import WEIGHTS_FILE, Network
from mstool.guessing.ranking import Ranker
from mstool.solver.odds import SolvedPosition
from training.guessing.examples import Example, examples
from training.guessing.fit import Rivals, fit


def described(example: Example) -> Rivals:
    ranker = Ranker(SolvedPosition(Position(example.grid, example.mines), trust_flags=True).odds)
    ranker.prepare()
    return Rivals([ranker.features(cell) for cell in example.cells], example.values)


def save(network: Network) -> None:
    WEIGHTS_FILE.write_text(json.dumps(asdict(network)).replace("], ", "],\n") + "\n")


def main() -> None:
    parser = ArgumentParser(prog="python -m training.guessing", description=__doc__.partition(":")[0])
    parser.add_argument("--examples", type=int, default=40_000, help="how many to add")
    parser.add_argument("--seed", default="tuning")
    parser.add_argument("--file", type=Path, default=Path("build/examples.jsonl"))
    options = parser.parse_args()
    options.file.parent.mkdir(parents=True, exist_ok=True)
    with options.file.open("a") as file:
        for example in islice(examples(options.seed), options.examples):
            print(json.dumps(example), file=file, flush=True)
    with options.file.open() as file:
        positions = [described(Example(*json.loads(line))) for line in file]
    if not positions:
        parser.error(f"{options.file} holds no examples")
    save(fit(positions))
    print(f"Fitted {WEIGHTS_FILE} to {len(positions):,} examples.")


if __name__ == "__main__":
    main()
