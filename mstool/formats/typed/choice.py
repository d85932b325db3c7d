"""Choosing among the readings of a typed grid (the ways to understand its symbols), or refusing to.

Each reading has a cost, in penalty points for being unlikely. The cheapest is called the natural reading, and
any other is a rival. If the natural reading's clues do not fit, that is the error. If a rival costs about the
same and gives other answers, the grid is refused and both readings are shown.
"""

from dataclasses import replace

from mstool.core.errors import InputError
from mstool.core.options import option
from mstool.core.position import HIDDEN
from mstool.formats.reading import ReadOptions
from mstool.formats.typed.alphabet import BLANK, UNLISTED, Alphabet
from mstool.formats.typed.faults import masked_typo, reading_fault, symbols_fault
from mstool.formats.typed.readings import Reading
from mstool.formats.typed.scorer import Scorer
from mstool.formats.typed.table import LineFault, Table

# How much more than a natural reading with oddities a rival may cost and still tie with it: _NEAR if the
# rival has oddities of its own, and _FAR if it has none.
_NEAR, _FAR = 3, 5

_PREVIEW_ROWS, _PREVIEW_COLS = 12, 40


def choose(tables: list[Table | LineFault], alphabet: Alphabet, options: ReadOptions) -> Reading | LineFault:
    """The likeliest way to read a typed grid, or a fault if its clues do not fit or another way is about as
    likely.

    `tables` holds the ways to cut the text into cells, and must have the likeliest first.
    """
    scorers = [Scorer(each, alphabet, options) for each in tables if isinstance(each, Table)]
    ranked = sorted(((each, scorer) for scorer in scorers for each in scorer.readings()), key=_by_cost)
    least = None
    for reading, scorer in ranked:  # proofs only add to a cost, so costly readings need none
        if least is not None and reading.cost > least.cost + (_FAR if least.oddities else _NEAR):
            break
        scorer.prove(reading)
        if not reading.far_fetched() and (least is None or reading.cost < least.cost):
            least = reading
    ranked.sort(key=_by_cost)
    if least is not None and least.oddities:
        cheapest, scorer = ranked[0]
        if cheapest.fits and cheapest.cost + 1 < least.cost:
            return reading_fault(scorer, cheapest)  # the cheapest is far-fetched, and the next has oddities
    if least is None or not least.fits:
        first = tables[0]
        if isinstance(first, LineFault) and (least is None or least.table.padded or least.oddities):
            return first
        natural = [each for each in ranked if least and _explains(each[0], least)]
        natural = natural or [each for each in ranked if each[0].table == first]
        if not natural:
            return symbols_fault(scorers[0])
        reading, scorer = natural[0]
        return reading_fault(scorer, reading)
    if typo := masked_typo(next(scorer for each, scorer in ranked if each is least), least):
        return typo
    tied = [(each, scorer) for each, scorer in ranked if each.fits and _ties(each, least)]
    if len(tied) > 1:
        distinct = {(each.is_board, each.grid, each.table.total): (each, scorer) for each, scorer in tied}
        tied = list(distinct.values())
        tied = [(each, scorer) for each, scorer in tied if scorer.fits_total(each)] or tied
    if len(tied) == 1 and not tied[0][0].far_fetched():
        return tied[0][0]
    rivals = (each for each, _ in tied if (each.grid, each.is_board) != (least.grid, least.is_board))
    error = InputError(_both(least, next(rivals, tied[-1][0])))
    return LineFault(least.table.lines[0], error, is_ambiguity=True)


def _by_cost(pair: tuple[Reading, Scorer]) -> tuple[int, bool, bool]:
    return pair[0].cost, not pair[0].fits, pair[0].is_board


def _explains(reading: Reading, least: Reading) -> bool:
    """Whether the error message for a refused grid should describe `reading`.

    It should if `reading` is `least`, the likeliest acceptable reading, or if its clues fit but it gives some
    symbol a meaning too unlikely to accept.
    """
    return reading is least or (reading.fits and bool(reading.far_fetched()))


def _ties(rival: Reading, least: Reading) -> bool:
    """Whether `rival`, another way to read the grid, is so nearly as likely as `least`, the likeliest way,
    that the user may have meant it.
    """
    if rival.far_fetched() and (rival.cost >= least.cost or BLANK in rival.far_fetched()):
        return False
    return rival.cost <= least.cost + _margin(rival, least)


def _margin(rival: Reading, least: Reading) -> int:
    """How many more penalty points `rival` may have than `least`, the likeliest reading of the grid, and
    still count as equally likely.
    """
    if rival.oddities.keys() >= least.oddities.keys() != set():
        return 0
    if rival.oddities:
        return _NEAR if least.oddities or least.is_stranger_than(rival) else 0
    if least.oddities:
        return _FAR
    # The clues fit both, so the usual meanings decide. An unknown symbol has none, which widens the margin.
    zeros, hidden = least.symbols("zero"), least.symbols("hidden")
    is_custom = all(map(least.alphabet.usual, zeros + hidden))
    is_custom &= zeros != ["🟦"] or set(hidden).isdisjoint(".-_·∙•")  # blue is a zero only among squares
    if is_custom or rival.table != least.table:
        return 0
    return UNLISTED if zeros == rival.symbols("zero") else _NEAR


def _both(first: Reading, second: Reading) -> str:
    lines = ["the grid can be read in two ways, which give different answers"]
    for lead, reading in ("as", first), ("or as", second):
        total = "" if reading.table.total is None else f" and {reading.table.total} mines"
        rows = getattr(reading.source(), "layout", reading.grid)
        lines.append(f"{lead} {reading}{total}:")
        shown = rows[:_PREVIEW_ROWS]
        lines += [f"    {row[:_PREVIEW_COLS]}{' ...' if len(row) > _PREVIEW_COLS else ''}" for row in shown]
        if len(rows) > _PREVIEW_ROWS:
            lines.append("    ...")
    symbols = option("symbols")
    if first.meanings == second.meanings:
        advice = "put | at both ends of the cells in every row, and of no other line"
        lines.append(f"{symbols} cannot tell them apart; {advice}")
    else:
        one, other = _symbols_that_pick(first, second), _symbols_that_pick(second, first)
        lines.append(f"say which with {symbols} '{one}' or {symbols} '{other}'")
    return "\n".join(lines)


def _symbols_that_pick(reading: Reading, other: Reading) -> str:
    """The value of the option `symbols`, such as `hidden=x`, that picks `reading` and rules out `other`.

    If only `other` has some symbol, say a blank for zeros, then naming `0` as the zero rules that symbol out.
    """
    rivals = {"zero": "0", "hidden": HIDDEN}
    lacking = {meaning for symbol, meaning in other.meanings.items() if symbol not in reading.meanings}
    named = {rivals[meaning]: meaning for meaning in sorted(lacking & rivals.keys())}
    return replace(reading, meanings=named | reading.meanings).spelt()
