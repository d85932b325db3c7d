"""Playback on a screen: stepping through a game, watching it at its own pace, and taking it over."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from time import monotonic

from mstool.api.breakdown import help_taken, move_kinds
from mstool.api.review import moves_to_review, review
from mstool.core.board import start_of
from mstool.core.breakdown import ClickKind
from mstool.core.english import counted
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.position import FLAG, Position
from mstool.core.record import Record, with_play_keys
from mstool.core.results import Analysis
from mstool.formats.reading import Note
from mstool.play.bindings import Binding
from mstool.play.files import PlayedFile
from mstool.play.game import coach
from mstool.play.game.messages import hint_message
from mstool.play.game.mode import GameMode
from mstool.play.game.sitting import GameSitting
from mstool.play.mode import Mode, Tick
from mstool.play.playback import messages
from mstool.play.playback.route import Route, route_of_zini
from mstool.play.screen import Help, Scoreboard, Screen, Timeline, Title
from mstool.play.store.seen import add_watched_board
from mstool.play.waiting import Waiter
from mstool.view.marks import Marks, game_marks
from mstool.view.proof import proof_of
from mstool.view.story import Story, tone_of

_LEAP = 10  # moves
_SPEEDS = (1.0, 2.0, 4.0, 0.5)
_ZINI_SECONDS_A_CLICK = 0.5

_HELP = Help(
    "Watch a game again. The line under the board is its timeline: it marks the guesses and the long "
    "pauses, and a click goes to that place.",
    [
        {"flag": "flag", "wrong_flag": "wrong flag", "mine": "mine", "proved_safe": "safe"},
        {"move": "the marked cell", "clue": "a clue of its proof"},
    ],
)


class PlaybackMode(Mode):
    """The mode that plays a game back.

    It shows the grid after `place` moves, and a moment before its move.
    """

    def __init__(
        self,
        game: Game,
        note: Note,
        *,
        name: str = "",
        later_games: Iterator[tuple[str, Game | InputError]] | None = None,
        timeout: float | None = None,
        plays_at_once: bool = False,
        own_drill: str = "mstool drill",
    ) -> None:
        """Prepare to play a game back, from the start if `plays_at_once`, or else at its main moment.

        `name` leads the first message. `note` is told of faults in keeping a game that the player takes over.
        `own_drill` is the command that drills this game's positions. Raises `InputError` if the game's moves
        do not lead to its grid.
        """
        super().__init__((0, 0))
        self.place, self._own_drill = 0, own_drill
        self._note, self._later_games, self._timeout = note, later_games, timeout
        self._wait_for = Waiter(self._work_in_thread, timeout)
        self._plays_at_once, self._speed, self._wants_odds = plays_at_once, _SPEEDS[0], False
        self._clock_zero: float | None = None  # while it plays, the time at which its clock would have read 0
        self._odds: Analysis | None = None
        self._load(name, game)

    def screen(self) -> Screen:
        game, length = self._shown, max(len(self._route), 1)
        flags = game.mines if game.status == "won" else "".join(game.grid).count(FLAG)
        marked = self._story.marked if self._story and not self._shows_zini else {}
        moments = [(place / length, tone_of(event)) for place, event in reversed(marked.items())]
        remark = "ZiNi's route" if self._shows_zini else "playback"
        return Screen(
            self.state,
            Title(
                f"{game.rows} x {game.cols}",
                counted(game.mines, "mine"),
                remark if self._speed == 1 else f"{remark} x{self._speed:g}",
            ),
            self._marks,
            self.bindings,
            _HELP,
            Scoreboard(flags, game.mines, self._seconds, game.status),
            odds=self._odds,
            is_about_cursor=self._odds is None,
            timeline=Timeline(self.place / length, moments, self._seek),
        )

    def _table(self) -> list[Binding]:
        next_game = Binding("next game", ["n"], self._next_game, "go on to the next game", rank=10)
        # fmt: off
        return [
            Binding("watch", [" ", "p"], self._toggle_playing, "play at the game's own pace, or stop",
                    label="play", rank=1),
            Binding("step", ["right", "."], partial(self._step, 1),
                    "step forward or back; with Shift, by ten moves", spelling="Right, Left", rank=2),
            Binding("step back", ["left", ","], partial(self._step, -1), rank=9),
            Binding("leap", ["s-right", ">"], partial(self._step, _LEAP)),
            Binding("leap back", ["s-left", "<"], partial(self._step, -_LEAP)),
            Binding("start", ["home"], partial(self._seek, 0), "go to the start or the end",
                    spelling="Home, End"),
            Binding("end", ["end"], partial(self._seek, 1)),
            Binding("review", ["v", "]"], partial(self._jump, 1),
                    "go to the next marked moment, or the one before",
                    label="moment", spelling="v, b", rank=3),
            Binding("moment before", ["b", "["], partial(self._jump, -1)),
            Binding("speed", ["x"], self._change_speed, "play faster, or slower"),
            Binding("hint", ["t"], self._hint, "show the move to make here, and its reason", rank=7),
            Binding("odds", ["o"], self._toggle_odds, "show or hide the odds", rank=6),
            Binding("move", help="move the cursor, to read a cell's odds", spelling="h j k l"),
            Binding("take over", ["enter"], self._take_over, "play on from here, which counts as help",
                    rank=5),
            Binding("zini", ["z"], self._toggle_zini,
                    "watch ZiNi's route, which saves clicks; again, the game", label="ZiNi", rank=8),
            *([next_game] if self._later_games else []),
            # The way back is offered early, so that a narrow terminal has room for it.
            *(each._replace(rank=4) if each.name == "back" else each for each in self._shared_bindings()),
        ]
        # fmt: on

    @property
    def size(self) -> tuple[int, int]:
        return self._game.rows, self._game.cols

    def press(self, key: str) -> None:
        """Handle a key.

        A key that only the finished game behind this playback offers returns to it, and acts there.
        """
        game, is_busy = self._opener, self.state.prompt or self.state.is_covered
        binding = game.binding_of(key) if game and not is_busy and not self.binding_of(key) else None
        if game and binding and binding.rank_at_end:
            self._go_back()
            game.act(binding)
        else:
            super().press(key)

    def hide(self) -> None:
        super().hide()
        self._clock_zero = None

    def idle(self) -> Tick:
        if self.state.is_covered:
            self._clock_zero = None
        if self._clock_zero is None:
            return Tick(self.place)
        if (place := self._route.place_at(seconds := self._seconds)) != self.place:
            self._attempt(partial(self._show, place))
        if place == len(self._route):
            self._clock_zero = None
            return Tick(place)
        until = min(self._route.seconds_at(place + 1), int(seconds) + 1)
        return Tick((place, int(seconds)), max(until - self._seconds, 0) / self._speed)

    @property
    def _seconds(self) -> float:
        if self._clock_zero is None:
            return self._route.seconds_at(self.place)
        return (monotonic() - self._clock_zero) * self._speed

    @property
    def _shows_zini(self) -> bool:
        return self._route is not self._own_route

    def _load(self, name: str, game: Game) -> None:
        self._route = self._own_route = Route(game.board, moves_to_review(game))
        self._name, self._game, self._own_place, self._clock_zero = name, game, 0, None
        self._story: Story | None = None
        self._kinds: list[ClickKind] = []
        self._show_new_board(start_of(game.board))
        self._show_grid(0)

    def _begin(self) -> None:
        """Review the game, and show its main moment or start playing.

        If the review fails, playback still works.
        """
        game, record = self._game, self._own_route.record
        self._show(0)
        add_watched_board(game.board)

        def study(_progress: object) -> tuple[Story, list[ClickKind]]:
            story = Story(review(game))
            return story, move_kinds(game, record, {guess.move or 0 for guess in story.review.guesses})

        self._story, self._kinds = self._wait_for("Reviewing", study)
        if self._plays_at_once:
            self._toggle_playing()
        else:
            self._show(next(iter(self._story.marked), len(record.moves)))

    def _next_game(self) -> None:
        name, game = next(self._later_games or iter(()), ("", InputError("this is the last game")))
        if isinstance(game, InputError):
            raise InputError(f"{name}{game}")
        self._wants_odds = False
        self._load(name, game)
        self._begin()

    def _show_grid(self, place: int) -> None:
        self.place, self._shown, self._odds = place, self._route.game_at(place), None
        self._marks: Marks = game_marks(self._shown, show_layout=True)

    def _show(self, place: int) -> None:
        """Show the board after `place` moves, with the message that belongs there."""
        state, route, story = self.state, self._route, None if self._shows_zini else self._story
        self._show_grid(place)
        if place:
            state.cursor, state.by_mouse = route.record.moves[place - 1].cell, False
        if self._wants_odds and self._shown.status != "won":
            self._show_odds()
        elif story and place in story.marked and self._clock_zero is None:
            moment = self._wait_for("Looking back", lambda _: story.moment_at(place))
            number = sorted(story.marked).index(place) + 1
            self._marks, state.cursor = moment.marks, moment.played
            state.message = messages.moment_message(moment, number, len(story.marked))
        elif self._shows_zini:
            state.message = messages.zini_message(route, place, self._story.review if self._story else None)
        elif story and place == len(route):
            state.message = messages.end_message(story, self._own_drill)
        elif place:
            state.message = messages.move_message(route, place, self._kinds[place - 1] if story else None)
        else:
            state.message = messages.start_message(route, self._name, *map(self._key_name, ["watch", "step"]))

    def _show_odds(self) -> None:
        position, self._wants_odds = self._position(), False  # the odds stay off if the next line raises
        self._odds = self._wait_for("Counting", lambda _: coach.odds_of(position))
        self._marks, self.state.message, self._wants_odds = game_marks(self._shown, self._odds), None, True

    def _position(self) -> Position:
        """The position that the player saw at the present place."""
        return Position(self._shown.grid, self._shown.mines)

    def _stop_at(self, place: int) -> None:
        self._clock_zero = None
        self._show(min(max(place, 0), len(self._route)))

    def _step(self, moves: int) -> None:
        self._stop_at(self.place + moves)

    def _seek(self, share: float) -> None:
        if not self.state.prompt:
            self._attempt(partial(self._stop_at, round(share * len(self._route))))

    def _jump(self, way: int) -> None:
        """Go to the next moment, or to the previous moment if `way` is -1.

        The game's end counts as a moment.
        """
        if self._shows_zini:
            self._toggle_zini()
        stops = sorted({*(self._story.marked if self._story else ()), len(self._route)})[::way]
        self._wants_odds = False
        self._stop_at(next((stop for stop in stops if (stop - self.place) * way > 0), stops[0]))

    def _toggle_playing(self) -> None:
        if self._clock_zero is not None:
            self._stop_at(self.place)
            return
        place = 0 if self.place == len(self._route) else self.place
        self._clock_zero = monotonic() - self._route.seconds_at(place) / self._speed
        self._show(place)

    def _change_speed(self) -> None:
        seconds, self._speed = self._seconds, _SPEEDS[(_SPEEDS.index(self._speed) + 1) % len(_SPEEDS)]
        if self._clock_zero is not None:
            self._clock_zero = monotonic() - seconds / self._speed

    def _toggle_odds(self) -> None:
        self._wants_odds = not self._wants_odds
        self._show(self.place)

    def _hint(self) -> None:
        self._stop_in_play("there is no move to make")
        position, start, near = self._position(), start_of(self._game.board), self.state.cursor
        advice = self._wait_for("Thinking", lambda _: coach.advise(position, start, near))
        self._marks = game_marks(self._shown, self._odds, advice.move, proof_of(advice.steps))
        self.state.cursor, self.state.message = advice.move.cell, hint_message(advice, lettered=True)

    def _toggle_zini(self) -> None:
        if self._shows_zini:
            self._route = self._own_route
            self._stop_at(self._own_place)
        else:
            board, self._own_place = self._game.board, self.place
            self._route = self._wait_for("Planning", lambda _: route_of_zini(board, _ZINI_SECONDS_A_CLICK))
            self._stop_at(0)

    def _take_over(self) -> None:
        """Open a game that plays on from the present place. It counts as helped, as if by `undo`."""
        self._stop_in_play("there is nothing to take over")
        record, place = self._route.record, self.place
        if self._shows_zini:
            record, seconds = Record(before=self._shown.grid if place else None), 0.0
        else:
            by_auto = {earlier for earlier in record.auto_moves if earlier < place}
            record = replace(record, moves=record.moves[:place], wasted_clicks=0, auto_moves=by_auto)
            seconds = self._route.seconds_at(place)
        keys = {"seconds": seconds, "help": help_taken(self._game), **record.keys()}
        file = PlayedFile("", iter([("", with_play_keys(self._shown, keys))]))
        sitting = GameSitting({}, file=file, wait_for=Waiter(timeout=self._timeout), note=self._note)
        sitting.session.stats.helps.add("undo")
        sitting.remember(self._note)
        self._open_mode(game := GameMode(sitting))
        game.show(self.front_end)  # a part-played game begins covered, but this board was in view already
        game.state.cursor = self.state.cursor
        game.state.message = messages.taken_over_message(game.screen().offer_named("back").key_name)

    def _stop_in_play(self, or_else: str) -> None:
        self._clock_zero = None
        if self._shown.status != "playing":
            raise InputError(f"the game is over here, so {or_else}; step back first")
