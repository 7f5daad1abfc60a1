"""Makes a year of puzzles: python scripts/make_puzzles.py FOUND [GAMES]

It searches bot games, and adds each puzzle that it proves to the file FOUND, so a run that was
stopped goes on from there. Then it chooses among them, and writes engine/puzzles/year.txt.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from itertools import chain, zip_longest
from pathlib import Path
from random import Random

from engine.puzzles.finding import find_puzzle
from engine.puzzles.ideas import ideas_of
from engine.puzzles.puzzle import Puzzle
from engine.puzzles.solver import position_key
from engine.puzzles.year import DAYS, WEEKS

GAMES = 4500
YEAR = Path(__file__).parent.parent / "engine/puzzles/year.txt"


def search(found: Path, games: int) -> list[Puzzle]:
    found.touch()
    puzzles = [Puzzle.parse(line) for line in found.read_text().splitlines()]
    first = int(puzzles[-1].seed.removeprefix("puzzle-")) + 1 if puzzles else 0
    with found.open("a") as file:
        for number in range(first, games):
            if puzzle := find_puzzle(f"puzzle-{number}"):
                puzzles.append(puzzle)
                print(puzzle, file=file, flush=True)
    return puzzles


def choose(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    """One of each leading idea and length in turn, so that the rare kinds are all taken."""
    kinds: dict[Hashable, list[Puzzle]] = defaultdict(list)
    for puzzle in {position_key(each.position().state): each for each in puzzles}.values():
        kinds[ideas_of(puzzle)[0], puzzle.length(), puzzle.position().state.phase].append(puzzle)
    in_turn = filter(None, chain.from_iterable(zip_longest(*kinds.values())))
    return list(in_turn)[:DAYS]


def arrange(puzzles: list[Puzzle]) -> list[Puzzle]:
    """The shortest on Mondays and the longest on Sundays, with few ideas twice in a week."""
    Random(0).shuffle(puzzles)
    puzzles.sort(key=Puzzle.length)
    leading = {puzzle: ideas_of(puzzle)[0] for puzzle in puzzles}
    weekdays = [puzzles[start : start + WEEKS] for start in range(0, DAYS, WEEKS)]
    days: list[Puzzle] = []
    for day in range(DAYS):
        lately = Counter(leading[puzzle] for puzzle in days[-6:])
        left = weekdays[day % 7]
        days.append(min(left, key=lambda puzzle: lately[leading[puzzle]]))
        left.remove(days[-1])
    return days


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    proven = search(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else GAMES)
    chosen = choose(proven)
    if len(chosen) < DAYS:
        sys.exit(f"Only {len(chosen)} of {DAYS} puzzles so far. Search more games.")
    YEAR.write_text("".join(f"{puzzle}\n" for puzzle in arrange(chosen)))
    print(f"Chose {DAYS} of {len(proven)}.")
    print("Moves:", dict(sorted(Counter(map(Puzzle.length, chosen)).items())))
    print("Ideas:", dict(Counter(idea.value for each in chosen for idea in ideas_of(each))))
