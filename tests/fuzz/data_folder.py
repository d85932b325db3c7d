"""What the fuzzer checks of the game's parsers: the data folder, commands and the editor's answers."""

from contextlib import suppress

from mstool import Board, InputError, Position
from mstool.play.bindings import Binding, with_own_keys
from mstool.play.drill.plan import make_request
from mstool.play.drill.sitting import DrillSitting
from mstool.play.editor.draft import Draft
from mstool.play.lines import parse_command
from mstool.play.puzzle.sitting import PuzzleSitting
from mstool.play.settings import Settings
from mstool.play.store import history, puzzle_marks, seen
from mstool.play.store.drill_answers import read_answers
from mstool.play.store.home import data_folder, load_settings
from mstool.play.store.unfinished import unfinished_games
from tests.formats.support import FIXTURES

_PUZZLE = Position(["1??", "?2?", "0?1"], 2)  # the one whose marks are among the seeds


def check(data):
    """It writes to the data folder."""
    (data_folder() / "unfinished").mkdir(parents=True, exist_ok=True)
    for name in "history.jsonl", "drills.jsonl", "settings.json", "unfinished/game.json":
        (data_folder() / name).write_bytes(data)
    notes = []
    entries = history.read_entries(notes.append)
    assert sum(tally.games for tally in history.tallies(entries).values()) == len(entries)
    history.last_game(notes.append)
    assert list(unfinished_games(notes.append)) or notes
    if read_answers(notes.append):
        assert DrillSitting(
            make_request("single", seed="1"), [], is_remembered=True, note=notes.append
        ).question
    assert isinstance(load_settings(), dict)
    with_own_keys([Binding("flag", ["f"]), Binding("save", ["s"])], Settings.load().keys)
    (data_folder() / "seen.txt").unlink(missing_ok=True)
    seen.add_earlier_boards()
    (data_folder() / "seen.txt").write_bytes(data)
    seen.is_seen(Board(["*."]), "id")
    puzzle_marks.keep(_PUZZLE, is_solved=False).write_bytes(data)
    puzzle_marks.latest_unsolved(notes.append)
    sitting = PuzzleSitting(_PUZZLE)
    sitting.remember(notes.append)
    sitting.attempt.clue_states()
    sitting.keep()
    text, draft = data.decode(errors="replace").strip() or "x", Draft.blank(2, 3, 1)
    for parse in draft.with_total, draft.with_cut, draft.with_size:
        with suppress(InputError):
            parse(text)
    with suppress(InputError):
        parse_command(text, ["open", "guess", "save", "hint"])


def seeds():
    lines = []
    for path in sorted((FIXTURES / "stored").glob("home*/**/*.*")):
        data = path.read_bytes()
        lines += data.splitlines(keepends=True) if path.suffix == ".jsonl" else [data]
    return [*lines, b"open 3 4", b"save 'a b'", b"12 left", b"top, left", b"16 x 30", b"+top"]
