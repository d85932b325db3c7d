"""What `mstool play` plays, a sitting of games or of puzzles, and how to resume or show either kind."""

from collections.abc import Callable, Iterator
from functools import partial
from heapq import merge
from pathlib import Path
from typing import NamedTuple

from mstool.formats.reading import Note
from mstool.play.game.json_responder import GameJsonResponder
from mstool.play.game.mode import GameMode
from mstool.play.game.narrator import GameNarrator
from mstool.play.game.sitting import GameSitting
from mstool.play.lines import Responder
from mstool.play.puzzle.mode import PuzzleMode
from mstool.play.puzzle.responders import PuzzleJsonResponder, PuzzleNarrator
from mstool.play.puzzle.sitting import PuzzleSitting
from mstool.play.store.home import changed_at
from mstool.play.store.puzzle_marks import latest_unsolved
from mstool.play.store.unfinished import unfinished_games
from mstool.play.waiting import Waiter

__all__ = ["GameSitting", "PuzzleSitting", "Sitting", "kept_sittings", "mode_of", "responder_of"]

Sitting = GameSitting | PuzzleSitting


class KeptSitting(NamedTuple):
    path: Path
    resume: Callable[[], Sitting]


def kept_sittings(note: Note, waiter: Callable[[], Waiter]) -> Iterator[KeptSitting]:
    """The unfinished games and the latest unsolved puzzle, the latest first."""
    games = (
        KeptSitting(kept[0], partial(GameSitting, {}, resumed=kept, wait_for=waiter(), note=note))
        for kept in unfinished_games(note)
    )
    puzzles = []
    if kept := latest_unsolved(note):
        puzzles = [KeptSitting(kept.path, partial(PuzzleSitting, kept.puzzle, wait_for=waiter(), note=note))]
    return iter(merge(games, puzzles, key=lambda each: changed_at(each.path), reverse=True))


def mode_of(sitting: Sitting) -> GameMode | PuzzleMode:
    return GameMode(sitting) if isinstance(sitting, GameSitting) else PuzzleMode(sitting)


def responder_of(sitting: Sitting, *, plain: bool) -> Responder:
    if isinstance(sitting, GameSitting):
        return GameNarrator(sitting) if plain else GameJsonResponder(sitting)
    return PuzzleNarrator(sitting) if plain else PuzzleJsonResponder(sitting)
