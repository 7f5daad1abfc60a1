"""Where the lines and labels of the fleet strength chart go, in per cent of its plot."""

import math
from typing import NamedTuple

from engine.summary import Summary

_MOST_TICKS = 6


class Chart(NamedTuple):
    # For each seat. A line ends in the round in which its fleet is destroyed.
    lines: list[list[tuple[float, float]]]
    # Each label and its place.
    rounds: dict[int, float]
    strengths: dict[int, float]


def chart_of(summary: Summary) -> Chart:
    strongest = max(max(seat.strength) for seat in summary.seats)
    rise = _tick_step(strongest)
    top = max(1, math.ceil(strongest / rise)) * rise

    def x(round_: int) -> float:
        return round(100 * round_ / max(1, summary.rounds), 2)

    def y(strength: int) -> float:
        return round(100 - 100 * strength / top, 2)

    lines = [
        [(x(n), y(now)) for n, now in enumerate(seat.strength) if n == 0 or seat.strength[n - 1]]
        for seat in summary.seats
    ]
    rounds = range(0, summary.rounds + 1, _tick_step(summary.rounds))
    return Chart(lines, {n: x(n) for n in rounds}, {n: y(n) for n in range(0, top + 1, rise)})


def _tick_step(span: int) -> int:
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    return int(next(step for step in steps if span <= step * _MOST_TICKS))
