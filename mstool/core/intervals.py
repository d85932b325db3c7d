"""Confidence intervals for a win rate, and for the difference between two win rates on the same boards."""

from math import erfc, sqrt

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations of its mean
_HALVINGS = 50  # steps of bisection; they narrow a span of 2 to about the precision of a float


def wilson(won: float, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval for the chance of winning."""
    centre = (won + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(won * (games - won) / max(games, 1) + _Z**2 / 4) / (games + _Z**2)
    # The ends are exactly 0 and 1 in these cases, but rounding would miss them.
    return (centre - reach if won else 0.0, centre + reach if won < games else 1.0)


def paired_interval(only_ours: int, only_theirs: int, games: int) -> tuple[float, float]:
    """Return Tango's 95% score interval for our strategy's chance of winning minus the rival's.

    Both played the same `games` boards. `only_ours` and `only_theirs` count the boards that only one of the
    two won. The interval excludes 0 exactly when `paired_p_value` is under 0.05, and stays sound when few
    boards differ.
    """
    if not games:
        return -1.0, 1.0
    return -_highest(only_theirs, only_ours, games), _highest(only_ours, only_theirs, games)


def paired_p_value(only_ours: int, only_theirs: int) -> float:
    """Return McNemar's p-value for two strategies, given how many boards each won and the other lost.

    It is the chance that two equally strong strategies would split those boards at least this unevenly.
    """
    return erfc(abs(only_ours - only_theirs) / sqrt(2 * max(only_ours + only_theirs, 1)))


def _highest(ours: int, theirs: int, games: int) -> float:
    """Return the upper end of `paired_interval`, found by bisection.

    `ours` and `theirs` count the boards that only our strategy won, and that only the rival won.
    """
    low, high = (ours - theirs) / games, 1.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        # If `middle` were the true difference, the likeliest chance that only the rival wins a board would be
        # the root of this quadratic.
        linear, spread = (2 * games - ours + theirs) * middle - ours - theirs, middle * (1 - middle)
        chance = (sqrt(max(linear**2 + 8 * games * theirs * spread, 0)) - linear) / (4 * games)
        if (games * middle - ours + theirs) ** 2 <= _Z**2 * games * (2 * chance + spread):
            low = middle
        else:
            high = middle
    return high
