"""A puzzle's hints, each of which gives more away: the idea, the beginning, the whole line."""

from itertools import takewhile
from typing import NamedTuple

from engine.moves import END_PHASE, PASS
from engine.puzzles.ideas import Idea, ideas_of
from engine.puzzles.puzzle import Puzzle, Step
from engine.terms import Phase

HINTS = 3


class Hint(NamedTuple):
    number: int
    idea: Idea | None = None
    steps: tuple[Step, ...] = ()


def hints_of(puzzle: Puzzle) -> list[Hint]:
    line = [
        step
        for step in puzzle.best_line()
        if step.move != END_PHASE and (step.is_attackers or step.move != PASS)
    ]
    manoeuvre = tuple(takewhile(lambda step: step.view.phase is Phase.MANEUVER, line))
    return [
        Hint(1, idea=ideas_of(puzzle)[0]),
        Hint(2, steps=manoeuvre or (line[0],)),
        Hint(3, steps=tuple(line)),
    ]
