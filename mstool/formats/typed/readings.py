"""`Reading`: a meaning for each symbol of a typed grid, and the board or position that results."""

from dataclasses import dataclass, field

from mstool.core.board import MINE, SAFE, Board
from mstool.core.position import CLUES, FLAG, HIDDEN, Position
from mstool.formats.symbols import spell_symbols
from mstool.formats.typed.alphabet import BLANK, NUMBERS, UNLISTED, Alphabet
from mstool.formats.typed.table import Table

SHOWN = {"hidden": HIDDEN, "flag": FLAG, "mine": FLAG, "zero": "0", "safe": "0"}
_LAYOUT = str.maketrans(CLUES + FLAG, 9 * SAFE + MINE)


@dataclass
class Reading:
    """A way to understand a typed grid: its cells (`table`), and a meaning for each symbol, such as "hidden"
    for `x`.

    `cost` is penalty points: the higher it is, the less likely it is that the user meant this reading. `fits`
    is False once the clues or the total are found to be impossible with these meanings.
    """

    table: Table
    meanings: dict[str, str]
    alphabet: Alphabet
    cost: int = 0
    oddities: dict[str, list[str]] = field(default_factory=dict)
    """The things in this reading that real games seldom show, by name, each with the symbols
    that cause it.
    """
    fits: bool = True
    unfounded: list[str] = field(default_factory=list)
    """The symbols that this reading takes for flags or mines, though nothing in the grid supports that."""

    @property
    def is_board(self) -> bool:
        return not {"hidden", "flag"} & set(self.meanings.values())

    @property
    def grid(self) -> tuple[str, ...]:
        """The rows in mstool's own symbols. If the reading is a board, its mines are given as flags."""
        shown = {ord(symbol): SHOWN[meaning] for symbol, meaning in self.meanings.items()}
        return tuple(row.translate(shown) for row in self.table.rows)

    @property
    def has_clues(self) -> bool:
        cells = "".join(self.table.rows)
        return any(number in cells for number in NUMBERS if number not in self.meanings)

    def symbols(self, *meanings: str) -> list[str]:
        return [symbol for symbol, meaning in self.meanings.items() if meaning in meanings]

    def board(self) -> Board:
        return Board([row.translate(_LAYOUT) for row in self.grid])

    def source(self) -> Board | Position:
        return self.board() if self.is_board else Position(self.grid)

    def add_oddity(self, name: str, cost: int, symbols: list[str]) -> None:
        self.cost += cost
        self.oddities[name] = symbols

    def far_fetched(self) -> list[str]:
        """The symbols whose meanings here are too unlikely to accept, even if no other reading is better.

        These are the `unfounded` symbols, and any symbol whose unusual meaning causes an oddity (something
        rare in real games, such as a wrong flag). A blank always counts as unusual, since it may be a stray
        space or a missing cell.
        """
        blamed = [symbol for symbols in self.oddities.values() for symbol in symbols]
        if self.table.padded and (self.oddities or self.meanings.get(BLANK) == "hidden"):
            blamed.append(BLANK)
        return self.unfounded + [
            symbol
            for symbol, meaning in self.meanings.items()
            if symbol in blamed and not self.alphabet.named(symbol)
            if symbol == BLANK or self.alphabet.cost(symbol, meaning) >= UNLISTED
        ]

    def is_stranger_than(self, other: "Reading") -> bool:
        """Whether this reading needs clearly less usual symbols or formatting than `other` does.

        Only the penalty points for the table and for the symbols' meanings count, and not how the clues fit.
        """
        own, others = (
            each.table.cost + sum(self.alphabet.cost(*pair) for pair in each.meanings.items())
            for each in (self, other)
        )
        return own > others + 1

    def is_guessed(self) -> bool:
        """Whether the meaning of any symbol was guessed: the user did not give it, and it is not mstool's
        own.

        Taking `x` for a hidden cell is a guess, and taking `?` for a hidden cell is not.
        """
        own = {MINE: "mine", SAFE: "" if self.has_clues else "zero"}
        own = own if self.is_board else {HIDDEN: "hidden", FLAG: "flag"}
        guesses = (each for each in self.meanings.items() if not self.alphabet.named(each[0]))
        return any(own.get(symbol) != meaning for symbol, meaning in guesses)

    def spelt(self) -> str:
        """The reading's meanings as text for the option `symbols`, such as `hidden=x,zero=.`."""
        zero = "safe" if self.is_board and not self.has_clues else "zero"
        names = {self.alphabet.name(symbol): meaning for symbol, meaning in self.meanings.items()}
        return spell_symbols({name: zero if each == "zero" else each for name, each in names.items()})

    def __str__(self) -> str:
        kind, rows = "board" if self.is_board else "position", self.table.rows
        meanings = f" with {self.spelt()}" if self.meanings else ""
        return f"a {len(rows)} x {len(rows[0])} {kind}{meanings}"
