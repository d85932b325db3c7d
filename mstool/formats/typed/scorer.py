"""Weighing what the symbols of a typed grid could mean.

Any symbol may mean hidden, zero, flag or mine, and a reading gives each symbol one meaning. Each reading has
a cost, in penalty points, and the cheapest is the likeliest. An unusual meaning adds a little. An oddity,
which is something that real games seldom show, such as a zero beside a hidden cell, adds more.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from mstool.core.board import SAFE
from mstool.core.budget import check_clock
from mstool.core.errors import ContradictionError, OutOfWorkError
from mstool.core.position import CLUES, FLAG, HIDDEN, Position
from mstool.core.shape import CellSet, Planes, select
from mstool.formats.reading import ReadOptions
from mstool.formats.typed.alphabet import BLANK, CONTRARY, NUMBERS, UNLISTED, UNUSUAL, Alphabet
from mstool.formats.typed.readings import SHOWN, Reading
from mstool.formats.typed.table import Table
from mstool.solver.knowledge import Knowledge

# The cost of each oddity. Any oddity costs more than giving one symbol an unusual meaning.
_TWO_SYMBOLS, _ZERO_BY_HIDDEN, _HIDDEN_OPENING, _WRONG_FLAG = 8, 6, 6, 4
_NO_HIDDEN_CELL = 3  # added for a wrong flag in a grid with no hidden cell
_PAPER_PUZZLE = 10  # caps the cost of zeros beside hidden cells, of which a puzzle has many
# One mistyped number is likelier than an unusual meaning, and several are likelier than two hidden symbols.
_TYPO, _MORE_TYPOS = 2, 4
_LONG_SYMBOL = r"-\d\d?|1[01]|99|\[\]|:\w+:?|[^\W\d]{2,}+((\.|::)\w+)?"
_MOST_READINGS = 3**5
_FEWEST_CELLS = 12
"""In a grid with no clue and fewer cells than this, only the usual meanings are tried."""


def _exceeds(left: Planes, right: Planes) -> CellSet:
    """The cells whose number in `left` is greater than their number in `right`.

    All the cells are compared at once, a binary digit at a time from the lowest (a bit-sliced comparison).
    """
    greater = 0
    for one, other in zip(left, right, strict=True):
        greater = one & ~other | greater & ~(one ^ other)
    return greater


def _growing(cost: int, cells: int) -> int:
    """The penalty points for an oddity, such as a wrong flag, that shows in this many `cells` of a typed
    grid.

    One cell gives `cost`, and each doubling of the cells adds 2. A single odd cell may be the user's slip,
    but many suggest that the symbols have been misunderstood.
    """
    return cost + 2 * (cells.bit_length() - 1)


class Scorer:
    """Lists the ways to give a meaning to each symbol of a typed grid, and scores how unlikely each
    way is.
    """

    def __init__(self, table: Table, alphabet: Alphabet, options: ReadOptions) -> None:
        self.table, self.alphabet, self.options = table, alphabet, options
        present = set("".join(table.rows))
        self.symbols = sorted(each for each in present if each not in CLUES or alphabet.named(each))
        self.is_binary = present == {"0", "1"} and not alphabet.given
        if self.is_binary:
            self.symbols += ["0", "1"]
        self.has_zero = "0" in present.difference(self.symbols)
        self.total = None if options.cut else table.total
        self._proofs: dict[CellSet, Knowledge | ContradictionError] = {}

    def readings(self) -> Iterator[Reading]:
        """Yield each way to give the grid's symbols a meaning, with penalty points for what is unlikely in
        it.

        The points that need the solver are left for `prove` to add.
        """
        if len(self.symbols) > 26 or not all(self.can_be_cell(symbol) for symbol in self.symbols):
            return
        self._find_cells()
        for meanings in self._meanings():
            check_clock()
            reading = Reading(self.table, meanings, self.alphabet, self.table.cost)
            self._weigh_symbols(reading)
            (self._weigh_board if reading.is_board else self._weigh_position)(reading)
            yield reading

    def can_be_cell(self, symbol: str) -> bool:
        name = self.alphabet.name(symbol)
        if len(name) > 1:  # a code or a word, or one mark twice; anything else is cells that ran together
            is_doubled = name == 2 * name[0] and not name.isdigit() and name[0] not in self.symbols
            return is_doubled or re.fullmatch(_LONG_SYMBOL, name) is not None
        return name.isprintable() or self.alphabet.named(symbol) is not None

    def _find_cells(self) -> None:
        codes = {ord(symbol): chr(ord("a") + at) for at, symbol in enumerate(self.symbols)}
        rows = [row.translate(codes) for row in self.table.rows]
        as_hidden = dict.fromkeys(map(ord, codes.values()), HIDDEN)
        position = Position([row.translate(as_hidden) for row in rows], cut=self.options.cut)
        self.known = Knowledge.of_position(position)
        self.shape = self.known.shape
        rows = list(self.shape.padded(rows, HIDDEN))
        self.cells = {symbol: select(rows, codes[ord(symbol)]) for symbol in self.symbols}
        self.clues, self.unopened = select(rows, NUMBERS), self.known.unknown
        self.zeros = self.known.opened ^ self.clues
        self.frontier = self.shape.around(self.clues)
        self.openings = [symbol for symbol in self.symbols if self._is_like_an_opening(symbol)]

    def _is_like_an_opening(self, symbol: str) -> bool:
        """Whether the symbol's cells look like the zeros of an opening.

        They do if clues wall them off from every other symbol, and those clues can find all their mines
        elsewhere. A symbol that usually means zero is allowed a few exceptions, which may be typos.
        """
        cells = self.cells[symbol]
        others, rim = self.unopened ^ cells, self.shape.around(cells) & self.clues
        if not others or rim.bit_count() < 3:
            return False
        touching = (self.shape.around(others) & cells).bit_count()
        short = (rim & self._short_of(others)).bit_count()
        if not self.usual_zeros([symbol]):
            return not (touching or short)
        return 4 * touching <= cells.bit_count() and 3 * short <= rim.bit_count()

    def usual_zeros(self, symbols: list[str]) -> list[str]:
        return [symbol for symbol in symbols if "zero" in self.alphabet.usual(symbol)]

    def _short_of(self, cells: CellSet) -> CellSet:
        """The clues that have too few of `cells` around them to hold their mines, such as a 3 beside only
        two.
        """
        return _exceeds(self.known.numbers, self.shape.counts(cells)) & self.clues

    def _miscounted(self, mines: CellSet, shown: CellSet) -> CellSet:
        """The cells of `shown` whose number differs from the count of these `mines` around them."""
        counts, numbers = self.shape.counts(mines), self.known.numbers
        return (_exceeds(counts, numbers) | _exceeds(numbers, counts)) & shown

    def _meanings(self) -> Iterator[dict[str, str]]:
        if self.is_binary:
            yield {"0": "safe", "1": "mine"}
            return
        can_reveal_meanings = self.clues or (self.shape.size >= _FEWEST_CELLS and len(self.table.rows) > 1)
        tries_every_meaning = (
            can_reveal_meanings and 3 ** len(self.symbols) <= _MOST_READINGS and not self._is_our_own()
        )
        choices, count = [], 1
        for symbol in self.symbols:
            meanings = list(self.alphabet.usual(symbol))
            if tries_every_meaning and symbol != BLANK and not self.alphabet.named(symbol):
                meanings = ["hidden", "zero", "flag"]
            choices.append(list(dict.fromkeys("flag" if each == "mine" else each for each in meanings)))
            count *= len(choices[-1])
        for choice in product(*choices) if count <= _MOST_READINGS else ():
            position = dict(zip(self.symbols, choice, strict=True))
            if (position.get(HIDDEN), position.get(FLAG)) == ("flag", "hidden") and not self.alphabet.given:
                continue  # no one swaps these two, however wrong the flags
            marks = [symbol for symbol in self.symbols if position[symbol] == "flag"]
            if "hidden" in choice or not all(self.alphabet.named(each) == "mine" for each in marks):
                yield position
            if "hidden" not in choice and all(self.alphabet.named(each) != "flag" for each in marks):
                yield position | dict.fromkeys(marks, "mine")

    def _is_our_own(self) -> bool:
        """Whether the grid plainly uses mstool's `?` and `F`, which then keep their meanings even with wrong
        flags.
        """
        hidden, flags = self.cells.get(HIDDEN, 0), self.cells.get(FLAG, 0)
        may_be_zero = HIDDEN in self.openings or (FLAG in self.openings and flags.bit_count() > 3)
        return (
            hidden | flags == self.unopened
            and (self.has_zero or not may_be_zero)
            and hidden.bit_count() >= flags.bit_count()
        )

    def where(self, reading: Reading, *meanings: str) -> CellSet:
        """The cells whose symbols have any of these meanings in `reading`."""
        return sum(self.cells[symbol] for symbol in reading.symbols(*meanings))

    def _weigh_symbols(self, reading: Reading) -> None:
        alphabet = self.alphabet
        if self.is_binary:
            reading.cost += 1
            return
        reading.cost += sum(alphabet.cost(symbol, meaning) for symbol, meaning in reading.meanings.items())
        given = alphabet.given | {"0": "zero"} if self.has_zero else alphabet.given
        for shown in HIDDEN, FLAG, "0":
            guessed = [each for each in self.symbols if SHOWN[reading.meanings[each]] == shown]
            guessed = [each for each in guessed if not alphabet.named(each)]
            kinds = len({each.upper() for each in guessed})
            reading.cost += len(guessed) - kinds  # both cases of a letter
            if kinds + any(SHOWN[meaning] == shown for meaning in given.values()) > 1:
                blamed = reading.oddities.get("two symbols", [])
                reading.add_oddity("two symbols", 1 if blamed else _TWO_SYMBOLS, blamed + guessed)

    def _weigh_board(self, reading: Reading) -> None:
        shape, mines = self.shape, self.where(reading, "mine")
        if self.clues:  # a board that shows any number shows them all, but where a symbol is merely safe
            shown = self.known.opened | self.where(reading, "zero")
            self._add_typos(reading, self._miscounted(mines, shown))
        if not reading.fits or (not self.clues and self.options.total(0) is None and self.total is None):
            reading.unfounded = self.usual_zeros(reading.symbols("mine"))
        if not mines:
            # This may be a layout with no mine, or a game with nothing opened yet. Labels suggest a game,
            # and so does any symbol but `.` and the blank.
            reading.cost += self.table.labelled if set(reading.meanings) <= {SAFE, BLANK} else 2
        elif 2 * mines.bit_count() > shape.size and (remote := (mines & ~self.frontier).bit_count()):
            reading.cost += _TWO_SYMBOLS if self.clues and remote > _FEWEST_CELLS else int(bool(self.clues))
            is_unusual = any(self.alphabet.cost(each, "mine") for each in reading.symbols("mine"))
            reading.cost += is_unusual * UNUSUAL
        if self.options.cut:
            reading.fits, reading.cost = False, reading.cost + _TWO_SYMBOLS
        elif reading.fits and (mines == shape.full or self.total not in (None, mines.bit_count())):
            reading.fits, reading.cost = False, reading.cost + _TYPO

    def _weigh_position(self, reading: Reading) -> None:
        shape = self.shape
        hidden, flags = self.where(reading, "hidden"), self.where(reading, "flag")
        zeros = self.where(reading, "zero", "safe")
        self._add_typos(reading, self._short_of(self.unopened ^ zeros))
        near = shape.around(hidden)
        if zeros & near:
            blamed = [each for each in reading.symbols("zero") if self.cells[each] & near]
            reading.add_oddity(
                "a zero beside a hidden cell",
                min(_growing(_ZERO_BY_HIDDEN, (zeros & near).bit_count()), _PAPER_PUZZLE),
                blamed,
            )
        elif self.zeros & near:
            reading.add_oddity("a zero beside a hidden cell", _ZERO_BY_HIDDEN, [])
        for symbol in () if zeros or self.has_zero else self.openings:
            if reading.meanings[symbol] == "hidden":
                reading.add_oddity("a hidden opening", _HIDDEN_OPENING, [])
            elif self.alphabet.cost(symbol, "zero") < CONTRARY and not self.alphabet.named(symbol):
                reading.add_oddity("a flagged opening", UNUSUAL, [])
        if not hidden:  # a finished game leaves nothing to ask
            reading.cost += 2 if self.options.cut else 1
        # If the hidden cells, taken as mines, satisfy every clue but one, this is a board with a typo.
        if (
            not flags
            and self._miscounted(hidden, self.clues).bit_count() == 1 < self.clues.bit_count() - 4
            and any(
                self.alphabet.cost(each, "mine") < self.alphabet.cost(each, "hidden")
                for each in reading.symbols("hidden")
            )
        ):
            reading.cost += UNUSUAL
        if not self.clues and not flags:
            # A size with no total, above a grid with no clue, is how programming contests give a layout.
            reading.cost += bool(self.table.size) and self.table.total is None and not zeros
        elif not self.clues:  # marks without a clue to go on are likelier a layout's mines
            reading.cost += 1 if self.total is None else 1 + _TYPO
            costs = {each: self.alphabet.cost(each, meaning) for each, meaning in reading.meanings.items()}
            reading.unfounded = [each for each, cost in costs.items() if cost >= UNLISTED]
        elif remote := (flags & ~self.frontier).bit_count():
            is_crowd = remote > 2 and 2 * remote > (self.unopened & ~zeros & ~self.frontier).bit_count()
            reading.cost += 1 + is_crowd * min(remote // 2, _TWO_SYMBOLS)
        if flags & shape.around(zeros | self.zeros):
            reading.add_oddity("a wrong flag", _WRONG_FLAG, [])  # `prove` counts them

    def _add_typos(self, reading: Reading, wrong: CellSet) -> None:
        if wrong:
            # Cropping a grid is one typo, along all its edge. Only cells inside have eight neighbours.
            edge = 0 if reading.is_board else wrong & ~self.shape.counts(self.shape.full)[3]
            more = (wrong ^ edge).bit_count() + bool(edge) - 1
            reading.cost += _TYPO + _MORE_TYPOS * (min(more, 1) if reading.symbols("hidden") else more)
            reading.fits = False

    def prove(self, reading: Reading) -> None:
        """Run the solver on the position that `reading` gives, and add penalty points to the reading for a
        clash or for unlikely flags.

        A clash also sets `reading.fits` to False. A reading that is a board is left as it is.
        """
        if reading.is_board or not reading.fits:
            return
        known = self.proof(reading)
        if isinstance(known, ContradictionError):
            reading.fits, reading.cost = False, reading.cost + _TYPO
            return
        flags = self.where(reading, "flag")
        if len(symbols := reading.symbols("hidden")) > 1 or not flags:
            # A "hidden" symbol that stands only on proved mines is more likely a flag.
            reading.cost += any(not self.cells[symbol] & ~known.mines for symbol in symbols)
        elif flags & ~known.mines and symbols and not self.cells[symbols[0]] & ~known.mines:
            reading.cost += UNUSUAL  # a player flags the proved mines first
        if flags:
            self._weigh_flags(reading, flags, known)

    def _weigh_flags(self, reading: Reading, flags: CellSet, known: Knowledge) -> None:
        # A clue with too many flags has a wrong flag. Clues share flags, so two such clues count as one.
        crowded = _exceeds(self.shape.counts(flags), known.numbers) & self.clues
        symbols = [symbol for symbol in reading.symbols("flag") if not self.alphabet.named(symbol)]
        if wrong := max((flags & known.safe).bit_count(), (crowded.bit_count() + 1) // 2):
            cost = _growing(0 if "a wrong flag" in reading.oddities else _WRONG_FLAG, wrong)
            if not reading.symbols("hidden"):
                cost += _NO_HIDDEN_CELL
            reading.add_oddity("a wrong flag", cost, symbols)
        has_zeros = self.has_zero or reading.symbols("zero")
        for symbol in symbols:
            count, proved = self.cells[symbol].bit_count(), (self.cells[symbol] & known.mines).bit_count()
            # An unknown symbol that stands alone or far from the clues is a typo, a pointer or an underline.
            is_stray = not self.alphabet.usual(symbol) and (
                count == 1 or not self.cells[symbol] & self.frontier
            )
            may_be_zero = not has_zeros and self.usual_zeros([symbol])  # as in a paper puzzle
            may_be_hidden = (
                "hidden" in self.alphabet.usual(symbol)
                and HIDDEN not in self.symbols
                and (wrong > 2 or (wrong > 0 and count > self.where(reading, "hidden").bit_count()))
            )
            if (is_stray or may_be_zero or may_be_hidden) and 2 * proved <= count:
                reading.unfounded.append(symbol)

    def proof(self, reading: Reading) -> Knowledge | ContradictionError:
        """What the solver proves in this reading, or the contradiction that it finds.

        The solver is told only which of the symbols' cells are open (those that mean `zero` or `safe`), and
        takes all the others as hidden. So the proof is cached under that set of open cells.
        """
        zeros = self.where(reading, "zero", "safe")
        if zeros not in self._proofs:
            self._proofs[zeros] = self._deduce(zeros, self.total)
        return self._proofs[zeros]

    def _deduce(self, zeros: CellSet, total: int | None) -> Knowledge | ContradictionError:
        from mstool.solver.ladder import Ladder

        opened = self.known.opened | zeros
        known = replace(self.known, total=total, opened=opened, safe=opened)
        try:
            Ladder(known).deduce()
        except ContradictionError as fault:
            return fault
        except OutOfWorkError:
            pass  # nothing is known against it
        return known

    def fits_total(self, reading: Reading) -> bool:
        """Whether the grid, read in this way, can hold the mine total that the user gave. True if none was
        given.

        This is used only to choose between equally likely readings.
        """
        total = self.options.total(self.where(reading, "flag").bit_count())
        if total is None or reading.is_board:
            return total in (None, self.where(reading, "mine").bit_count())
        zeros = self.where(reading, "zero", "safe")
        return 0 <= total <= self.shape.size and isinstance(self._deduce(zeros, total), Knowledge)
