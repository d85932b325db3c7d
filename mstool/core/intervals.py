"""How sure a win rate is, and a difference between two win rates on the same boards."""

from math import erfc, sqrt

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations of its mean
_HALVINGS = 50  # of a span of 2 at most, which leaves about what a double can tell


def wilson(won: float, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval for the chance of winning."""
    centre = (won + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(won * (games - won) / max(games, 1) + _Z**2 / 4) / (games + _Z**2)
    # The ends are exactly 0 and 1 in these cases, but rounding would miss them.
    return (centre - reach if won else 0.0, centre + reach if won < games else 1.0)


def paired_interval(only_ours: int, only_theirs: int, games: int) -> tuple[float, float]:
    """Tango's 95% score interval for our chance of winning less theirs, from the boards that just one won.

    It leaves out 0 just when `paired_p_value` is under 0.05, and stays sound when few boards differ.
    """
    if not games:
        return -1.0, 1.0
    return -_highest(only_theirs, only_ours, games), _highest(only_ours, only_theirs, games)


def paired_p_value(only_ours: int, only_theirs: int) -> float:
    """McNemar's test: how often two equal strategies would split those boards at least this unevenly."""
    return erfc(abs(only_ours - only_theirs) / sqrt(2 * max(only_ours + only_theirs, 1)))


def _highest(ours: int, theirs: int, games: int) -> float:
    """The greatest difference that the score test does not reject, by bisection."""
    low, high = (ours - theirs) / games, 1.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        # Were `middle` the true difference, the likeliest chance that only they win is a quadratic's root.
        linear, spread = (2 * games - ours + theirs) * middle - ours - theirs, middle * (1 - middle)
        chance = (sqrt(max(linear**2 + 8 * games * theirs * spread, 0)) - linear) / (4 * games)
        if (games * middle - ours + theirs) ** 2 <= _Z**2 * games * (2 * chance + spread):
            low = middle
        else:
            high = middle
    return high
