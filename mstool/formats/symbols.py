"""What the symbols of a grid mean: the option `symbols`, and the codes of a matrix."""

import re
from collections.abc import Mapping

from mstool.core.board import MINE
from mstool.core.checks import one_of, quoted
from mstool.core.errors import InputError
from mstool.core.matrix import BOARD_CODES, GRID_SYMBOLS
from mstool.core.options import option
from mstool.core.position import CLUES

MEANINGS = ("hidden", "flag", "mine", "zero", "safe")

_NAMED = {"space": " ", "comma": ","}
_VALUE = r"-\d\d?|1[01]|99|\[\]|(?i:null|none|nan|nil|true|false|hidden|flag|mine|empty)"  # one cell each
_EXAMPLE = "such as hidden=x,zero=."

# Variation selectors, the keycap, zero-width marks and joiners: they change a look, never a cell.
INVISIBLE = re.compile("[\ufe0e\ufe0f\u20e3\u200b-\u200f\u2060\ufeff]")

POSITION_CODES = {str(code): symbol for code, symbol in GRID_SYMBOLS.items() if symbol not in CLUES}
CODES = {str(BOARD_CODES[MINE]): MINE, **POSITION_CODES}
"""The values in a matrix that are not clues."""


def parse_symbols(symbols: str | Mapping[str, str]) -> dict[str, str]:
    """Each symbol's meaning, from `hidden=x,zero=.` or `{"hidden": "x", "zero": "."}`."""
    meanings: dict[str, str] = {}
    for name, characters in _pairs(symbols):
        meaning = one_of(name.strip().lower(), f"a name in {option('symbols')}", MEANINGS)
        each = _NAMED.get(characters.lower()) or INVISIBLE.sub("", characters.strip() or " ")
        for symbol in [each] if re.fullmatch(_VALUE, each) else list(each):
            if meanings.setdefault(symbol, meaning) != meaning:
                raise InputError(
                    f"{option('symbols')} makes {quoted(symbol)} both {meanings[symbol]} and {meaning}"
                )
    return meanings


def spell_symbols(meanings: Mapping[str, str]) -> str:
    """The text of the option `symbols` that gives these meanings, such as `hidden=x,zero=.`."""
    names = {symbol: name for name, symbol in _NAMED.items()}
    return ",".join(f"{meaning}={names.get(symbol, symbol)}" for symbol, meaning in meanings.items())


def _pairs(symbols: object) -> list[tuple[str, str]]:
    if isinstance(symbols, str):
        parts = [part.partition("=") for part in re.split(r",(?=\s*[A-Za-z]+\s*=)", symbols)]
        pairs = [(name, characters) for name, _, characters in parts]
    else:
        pairs = list(symbols.items()) if isinstance(symbols, Mapping) else []
    if not pairs or not all(isinstance(part, str) and part for pair in pairs for part in pair):
        raise InputError(f"{option('symbols')} takes pairs {_EXAMPLE}, not {quoted(symbols)}")
    return pairs
