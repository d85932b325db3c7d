"""Helpers that put counts, lists and chances into English, for every message and picture."""

from collections.abc import Sequence


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return the number with its noun in the singular or plural, such as "1 mine" or "1,200 mines"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def joined(items: Sequence[str], last: str = "and") -> str:
    """Join the items into an English list, such as "a, b and c". `last` is the word before the last item."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else items[0]


def capital(text: str) -> str:
    """The text with a capital first letter, after any indent."""
    words = text.lstrip(" ")
    return text[: len(text) - len(words)] + words[:1].upper() + words[1:]


def shortened(text: str, limit: int) -> str:
    """The text, cut to `limit` characters that end in "..." if it is longer."""
    return text if len(text) <= limit else text[: limit - 3] + "..."


def uncertain(chance: float, decimals: int) -> float:
    """The chance, moved if need be so that it rounds to neither 0 nor 1, which would read as a proof.

    `decimals` are those of the fraction: 2 for a whole percentage.
    """
    scale: int = 10**decimals
    return min(max(chance, 1 / scale), (scale - 1) / scale)


def percent(chance: float) -> str:
    """Return a chance as a percentage, such as "12.5%". Only a true certainty is written as 0% or 100%."""
    if 0 < chance < 0.0005:
        return "under 0.1%"
    if 0.9995 <= chance < 1:
        return "over 99.9%"
    return f"{chance:.1%}".replace(".0%", "%")


def seconds_words(seconds: float, decimals: int = 1) -> str:
    return f"{seconds:,.{decimals}f} s"


def risk_text(risk: float) -> str:
    return f"{percent(risk)} risk of a mine"
