"""`mstool review`."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, Annotated

from mstool.cli.console import open_output
from mstool.cli.inputs import EmptyInputError, is_folder, read_games
from mstool.cli.options import Timeout, Write, argument, switch, text_option
from mstool.cli.status import OK
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.results import Source
from mstool.formats.files import STANDARD_OUTPUT, is_terminal
from mstool.formats.reading import Note

if TYPE_CHECKING:
    from rich.text import Text

    from mstool.cli.render.canvas import Canvas

_MOST_NAMES_IN_A_COMMAND = 3

EXAMPLES = [
    ("The game that you last played", "mstool review"),
    ("A replay from Arbiter, Viennasweeper, Metasweeper or the web", "mstool review game.avf"),
    ("Watch it again, step by step or at its own pace", "mstool review game.avf --watch"),
    ("What a whole folder of replays says to practise", "mstool review replays/"),
    ("The kind of each guess", "mstool review game.json --json | jq '.guesses[].kind'"),
]


def command(
    files: Annotated[
        list[str] | None,
        argument(
            "FILE | FOLDER ...",
            "Saved games or replays. Left out, it is standard input, or else your last game.",
        ),
    ] = None,
    *,
    source_format: Annotated[
        str | None, text_option("--from", metavar="F", help="The input's format, if its content misleads.")
    ] = None,
    write: Annotated[Write, "game"],
    watch: Annotated[bool, switch("--watch", "Play the game back on the full screen.")] = False,
    window: Annotated[bool, switch("--window", "Play the game back in a window.")] = False,
    timeout: Timeout = None,
) -> int:
    """Go over a game: its guesses, its luck, and where the time went."""
    if not (watch or window):
        return _write_reviews(files or [], source_format, write, timeout)
    if write.json or write.format or write.path:
        raise InputError("a playback writes nothing, so --watch and --window take no --json, --format or -o")
    _play_back(files or [], source_format, window, timeout)
    return OK


def _play_back(names: Sequence[str], source_format: str | None, window: bool, timeout: float | None) -> None:
    from mstool.cli.front_ends import Notes, choose_front_end, run_mode
    from mstool.play.playback.mode import PlaybackMode

    if choose_front_end(window=window).name not in ("window", "screen"):
        raise InputError(
            "--watch needs a terminal for its keys and its screen: name the game as a file, and pipe nothing"
        )
    notes = Notes()
    games = _games(names, source_format, notes)
    (name, game), *second = islice(games, 2)
    try:
        if isinstance(game, InputError):
            raise game
        later = chain(second, games) if second else None
        mode = PlaybackMode(
            game,
            notes,
            name=name,
            later_games=later,
            timeout=timeout,
            plays_at_once=True,
            own_drill=_own_drill(names),
        )
    except InputError as fault:
        raise fault.reworded(f"{name}{fault}") from None
    run_mode(mode, notes, "review --watch", window=window)


def _write_reviews(
    names: Sequence[str], source_format: str | None, write: Write, timeout: float | None
) -> int:
    from mstool.api.review import review
    from mstool.cli.output import DRAWING, named_format
    from mstool.cli.reply import Reply
    from mstool.cli.streams import answer_each
    from mstool.view.story import caveat
    from mstool.view.summary import Summary

    summary = Summary()
    on_terminal = write.path in STANDARD_OUTPUT and is_terminal(sys.stdout)
    is_drawn = (named_format(write) or (DRAWING if on_terminal else None)) == DRAWING

    def answer(source: Source, reply: Reply) -> None:
        result = review(source, timeout=timeout)
        reply.write(result)
        summary.add(result)
        if not is_drawn:
            if limit := caveat(result):
                reply.note(limit.text.lower().rstrip("."))
            for key in (vars(result).keys() - {"source", "breakdown"}) & result.source.extra.keys():
                reply.note(f"the review's `{key}` takes the place of the input's own key of that name")

    def read(note: Note) -> Iterator[tuple[str, Game | InputError]]:
        for place, game in _games(names, source_format, note):
            if is_shown and has_several_files and isinstance(game, Game):
                _show_heading(place.rstrip(": "), is_first=not summary.games)
            yield place, game

    is_shown = is_drawn and write.path in STANDARD_OUTPUT
    has_several_files = len(names) > 1 or any(map(is_folder, names))
    status = answer_each(read, write, answer)
    if is_shown:
        from mstool.cli.render.time_spent import draw_summary

        _show(lambda canvas: draw_summary(summary, _own_drill(names), canvas))
    return status


def _games(
    names: Sequence[str], source_format: str | None, note: Note
) -> Iterator[tuple[str, Game | InputError]]:
    from mstool.play.store.history import last_game

    if names:
        return read_games(names, note, source_format)
    if not is_terminal(sys.stdin):
        return (
            (place, _with_advice_on_empty_input(game)) for place, game in read_games([], note, source_format)
        )
    if (game := last_game(note)) is None:
        raise InputError("no finished game is remembered: play one, or give a saved game or a replay")
    return iter([("", game)])


def _with_advice_on_empty_input(game: Game | InputError) -> Game | InputError:
    if isinstance(game, EmptyInputError):
        return InputError(
            f"{game}; to review your last game, run 'mstool review' in a terminal, with nothing piped into it"
        )
    return game


def _own_drill(names: Sequence[str]) -> str:
    """The command that drills the positions of the games that were reviewed."""
    from mstool.play.deal_again import shell_word
    from mstool.play.files import is_file

    if not names:
        return "mstool drill" if is_terminal(sys.stdin) else "mstool drill FILE"
    if len(names) > _MOST_NAMES_IN_A_COMMAND or not all(is_file(name) or is_folder(name) for name in names):
        return "mstool drill FILE ..."
    return " ".join(
        ["mstool drill", *(shell_word(f"./{name}" if name[0] == "-" else name) for name in names)]
    )


def _show_heading(name: str, *, is_first: bool) -> None:
    from rich.text import Text

    # The output itself puts a blank line before each review but the first.
    _show(lambda _: [Text(f"{name}\n" if is_first else f"\n{name}", "bold")])


def _show(draw: "Callable[[Canvas], Iterable[Text]]") -> None:
    from mstool.cli.render.canvas import Canvas

    canvas = Canvas(standard_output=True)
    with open_output(None) as sink:
        sink.write(canvas.encode(draw(canvas)))
