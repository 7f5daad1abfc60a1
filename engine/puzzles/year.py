"""The puzzles of `year.txt`, one a day. After its last, the year begins again."""

from datetime import date
from functools import cache
from importlib.resources import files

from engine.puzzles.puzzle import Puzzle

# Whole weeks, so that each puzzle keeps its weekday. The first line is a Monday's.
WEEKS = 53
DAYS = 7 * WEEKS


@cache
def year() -> tuple[Puzzle, ...]:
    text = files("engine.puzzles").joinpath("year.txt").read_text(encoding="ascii")
    return tuple(map(Puzzle.parse, text.splitlines()))


def puzzle_of(day: date) -> Puzzle:
    # Day 1 of the calendar was a Monday.
    return year()[(day.toordinal() - 1) % DAYS]
