"""Binomial coefficients of up to a million cells, which are too large to handle in the plain way."""

from collections.abc import Sequence
from itertools import compress
from math import comb, isqrt, prod

from mstool.core.budget import check_clock

_PLAIN_BITS = 12_000  # Python refuses to print an int of more than 4,300 digits, and is slow at it


def binomial_ratios(cells: int, mines: int, length: int) -> list[int]:
    """Whole numbers in proportion to C(cells, mines), C(cells, mines - 1), and so on.

    Their size depends on `length` alone, where the binomials themselves can have a million bits.
    """
    first, last = max(mines - cells, 0), min(mines, length - 1)
    ratios = [0] * length
    ratio = 1
    for fewer in range(first, last):
        ratio *= cells - mines + fewer + 1
    for fewer in range(first, last + 1):
        ratios[fewer] = ratio
        ratio = ratio * (mines - fewer) // (cells - mines + fewer + 1)
    return ratios


def scaled_binomial_text(cells: int, mines: int, times: Sequence[int], over: int) -> str:
    """C(cells, mines) * prod(times) / over, which must be whole, in decimal."""
    if cells + sum(map(int.bit_length, times)) < _PLAIN_BITS:
        return str(comb(cells, mines) * prod(times) // over)
    # The decimal module multiplies huge numbers in nearly linear time, and has no digits to convert.
    import decimal

    with decimal.localcontext(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX):
        factors = [decimal.Decimal(factor) for factor in (*times, *_prime_powers(cells, mines))]
        while len(factors) > 1:
            check_clock()
            odd_one = factors[len(factors) & ~1 :]
            factors = [
                left * right for left, right in zip(factors[::2], factors[1::2], strict=False)
            ] + odd_one
        return f"{factors[0] // decimal.Decimal(over):f}"


def _prime_powers(cells: int, mines: int) -> list[int]:
    """The factors of C(cells, mines), by Legendre's formula."""
    is_prime = bytearray([0, 0]) + bytearray([1]) * (cells - 1)
    for number in range(2, isqrt(cells) + 1):
        is_prime[number * number :: number] = bytes(len(range(number * number, cells + 1, number)))
    powers = []
    for prime in compress(range(cells + 1), is_prime):
        exponent, power = 0, prime
        while power <= cells:
            exponent += cells // power - mines // power - (cells - mines) // power
            power *= prime
        if exponent:
            powers.append(prime**exponent)
    return powers
