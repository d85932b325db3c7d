"""Exact arithmetic for the odds: polynomials, and binomial coefficients of up to a million cells."""

from collections.abc import Sequence
from itertools import compress
from math import comb, isqrt, nextafter, prod
from operator import mul

from mstool.core.budget import check_clock

Polynomial = Sequence[int]
"""Counts of layouts by excess: item n is the number of layouts with n mines more than the fewest possible."""

_PLAIN_BITS = 12_000  # Python refuses to print an int of more than 4,300 digits, and is slow at it


def chance(some: int, whole: int) -> float:
    """Return `some / whole` as a float that is 0.0 or 1.0 only if the exact fraction is 0 or 1."""
    quotient = some / whole
    if 0.0 < quotient < 1.0 or some in (0, whole):
        return quotient
    return nextafter(quotient, 0.5)


def multiply(left: Polynomial, right: Polynomial) -> list[int]:
    product = [0] * (len(left) + len(right) - 1)
    for shift, factor in enumerate(right):
        for power, coefficient in enumerate(left, shift):
            product[power] += coefficient * factor
    return product


def divide(product: Polynomial, factor: Polynomial) -> list[int]:
    """Divide the polynomial `product` by `factor`, which must divide it exactly.

    The factor's first coefficient is never 0, since some layout always has no excess.
    """
    rest = list(product)
    for power in range(len(product) - len(factor) + 1):
        rest[power] = coefficient = rest[power] // factor[0]
        for shift in range(1, len(factor)):
            rest[power + shift] -= coefficient * factor[shift]
    return rest[: len(product) - len(factor) + 1]


def binomial_ratios(cells: int, mines: int, length: int) -> list[int]:
    """Return `length` whole numbers in proportion to C(cells, mines), C(cells, mines - 1), and so on.

    These numbers stay small, whereas the binomial coefficients themselves can have a million bits.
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
    """Return C(cells, mines) * prod(times) / over as a string of decimal digits.

    The division must be exact.
    """
    if cells + sum(map(int.bit_length, times)) < _PLAIN_BITS:
        return str(comb(cells, mines) * prod(times) // over)
    # The decimal module multiplies huge numbers in nearly linear time, and has no digits to convert.
    import decimal

    with decimal.localcontext(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX):
        factors = [decimal.Decimal(factor) for factor in (*times, *_prime_powers(cells, mines))]
        while len(factors) > 1:  # a product tree, so that the two sides of each product are alike in size
            check_clock()
            factors = [*map(mul, factors[::2], factors[1::2]), *factors[len(factors) & ~1 :]]
        return f"{factors[0] // decimal.Decimal(over):f}"


def _prime_powers(cells: int, mines: int) -> list[int]:
    """Return the prime powers whose product is C(cells, mines), found by Legendre's formula."""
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
