"""Starting the daily puzzle, and taking its hints."""

from typing import Annotated

from strawberry import ID, Parent

from api.puzzles.graphql_types import Puzzle, PuzzlePayload, PuzzleTry
from api.puzzles.rules import day_of
from api.puzzles.service import DailyPuzzle, parse_day
from api.tables.graphql.payloads import TablePayload, changed
from api.tables.graphql.table import Table
from api.web.graphql.context import Context, Info
from api.web.graphql.declare import LIST_COST, about, node, resolver

PuzzleDate = Annotated[str | None, about("As YYYY-MM-DD: today or yesterday, in UTC.")]
InsteadOf = Annotated[
    ID | None, about("Give up this try, if it is the running one: safe to retry.")
]


@node
class PuzzlesMutations:
    @resolver
    async def start_puzzle(
        self, info: Info, day: PuzzleDate = None, instead_of: InsteadOf = None
    ) -> TablePayload:
        """The caller's running try at the daily puzzle, or else a new one. Move with `play`.

        Without a `day` it is that of `insteadOf`, or else today.
        """
        return changed(
            await info.services[DailyPuzzle].start(info.caller, parse_day(day), instead_of)
        )

    @resolver
    async def take_puzzle_hint(
        self,
        info: Info,
        number: Annotated[int, about("From 1 to 3, in order. Repeating one changes nothing.")],
        day: PuzzleDate = None,
    ) -> PuzzlePayload:
        """Add a hint to `Puzzle.hints`. It shows in the result, and does not cost the streak.

        Without a `day` it is that of the caller's running try, or else today.
        """
        found = await info.services[DailyPuzzle].take_hint(info.caller, number, parse_day(day))
        return PuzzlePayload(puzzle=Puzzle(found, info.language))


@node
class PuzzlesQueries:
    @resolver
    async def puzzle(self, info: Info, day: PuzzleDate = None) -> Puzzle:
        """The daily puzzle, with the caller's results. It needs no token."""
        info.spend(LIST_COST)
        found = await info.services[DailyPuzzle].read(info.caller, parse_day(day))
        return Puzzle(found, info.language)


@resolver
def puzzle(table: Parent[Table]) -> PuzzleTry | None:
    """Set if this is a try at the daily puzzle."""
    return PuzzleTry(table.source, table.language) if day_of(table.source.scenario) else None


async def find_again(context: Context, kept: dict[str, str]) -> Puzzle:
    found = await context.services[DailyPuzzle].read(context.caller, parse_day(kept["puzzle"]))
    return Puzzle(found, context.language)
