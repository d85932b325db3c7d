"""Fits the networks of the strategy `best`: python -m training.guessing [--examples N] [--seed SEED]

The examples are kept in a file, a line of JSON each. So a later run can add to them under another seed, or
with `--examples 0` fit other features to them.
With `--second-only`, the network for one reveal stays as it is.
"""

import json
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from itertools import islice
from pathlib import Path

from mstool.core.errors import OutOfWorkError
from mstool.core.position import Position
from mstool.guessing.network import ONE_REVEAL, TWO_REVEALS, Network, fitted_network
from mstool.guessing.ranking import Ranker
from mstool.solver.odds import SolvedPosition
from training.guessing.examples import Example, examples
from training.guessing.fit import RatedRivals, Rivals, fit, fit_second_reveal


def _ranker(example: Example) -> Ranker:
    ranker = Ranker(SolvedPosition(Position(example.grid, example.mines), trust_flags=True).odds)
    ranker.prepare()
    return ranker


def described(example: Example) -> Rivals:
    return Rivals(list(map(_ranker(example).features, example.cells)), example.values)


def rated(examples: list[Example], network: Network) -> Iterator[RatedRivals]:
    """Those of the examples whose second reveal is within the budget, as `network` rates their rivals."""
    for example in examples:
        ranker = _ranker(example)
        with suppress(OutOfWorkError):
            features = [ranker.second_features(cell, example.cells) for cell in example.cells]
            ratings = list(map(ranker.rating, example.cells))
            estimates = [each.score / each.safety + network(ranker.features(each.cell)) for each in ratings]
            yield RatedRivals(features, example.values, [each.safety for each in ratings], estimates)


def save(network: Network, file: Path) -> None:
    file.write_text(json.dumps(asdict(network)).replace("], ", "],\n") + "\n")


def main() -> None:
    parser = ArgumentParser(prog="python -m training.guessing", description=__doc__.partition(":")[0])
    parser.add_argument("--examples", type=int, default=40_000, help="how many to add")
    parser.add_argument("--seed", default="tuning")
    parser.add_argument("--file", type=Path, default=Path("build/examples.jsonl"))
    parser.add_argument("--second-only", action="store_true", help="fit only the second reveal's network")
    options = parser.parse_args()
    options.file.parent.mkdir(parents=True, exist_ok=True)
    with options.file.open("a") as file:
        for example in islice(examples(options.seed), options.examples):
            print(json.dumps(example), file=file, flush=True)
    with options.file.open() as file:
        kept = [Example(*json.loads(line)) for line in file]
    if not kept:
        parser.error(f"{options.file} holds no examples")
    if options.second_only:
        network = fitted_network(ONE_REVEAL)
    else:
        save(network := fit(list(map(described, kept))), ONE_REVEAL)
    save(fit_second_reveal(list(rated(kept, network))), TWO_REVEALS)
    print(f"Fitted to {len(kept):,} examples.")


if __name__ == "__main__":
    main()
