"""The daily puzzle. Its solution leaves the server only in hints."""

from datetime import date, datetime

import strawberry

from api.puzzles import narration
from api.puzzles.model import DayResult
from api.puzzles.service import PuzzleDay
from api.tables.graphql import ids
from api.tables.graphql.cards import ActionCard, action_cards
from api.tables.graphql.payloads import Payload
from api.tables.graphql.table import Table
from api.tables.views.table import TableView
from api.web.addresses import share_url
from api.web.graphql.context import Info
from api.web.graphql.declare import Localised, Node, field, given, node, nullable, resolver
from engine.puzzles.hints import Hint


@node
class PuzzleHint(Localised[Hint]):
    """The first gives the idea, the second the beginning, and the third a whole win."""

    number: int = field("From 1 to 3.")

    @property
    def text(self) -> str:
        """The hint, or the heading of its `moves`."""
        return narration.hint_text(self.source, self.language)

    @property
    def moves(self) -> list[str]:
        """Your moves, each as its `Move.label`, and the opponent's answers between them."""
        return narration.hint_moves(self.source, self.language)


@node
class PuzzleResult(Node[DayResult]):
    """How the caller has fared on one day."""

    solved: bool = field("Whether a try has won, on that day or the next.")
    tries: int = field("The tables that were begun until it was solved.")
    hints: int = field("The hints that were taken until it was solved.")
    day: str = given("The puzzle's day in UTC, as YYYY-MM-DD.")

    def __init__(self, day: date, result: DayResult) -> None:
        self.day, self.source = day.isoformat(), result


@node
class Puzzle(Localised[PuzzleDay]):
    """Destroy their command ship this turn. Everyone gets the same one on the same day."""

    streak: int = field("The caller's solved days in a row, up to today or yesterday.")
    best_streak: int = field("The caller's longest streak.", "results.best_streak")
    solved_count: int = field("How many days' puzzles the caller has solved.", "results.solved")
    next_at: datetime = field("When the next puzzle comes.", wrap=ids.moment)
    day: str = field("In UTC, as YYYY-MM-DD.", wrap=date.isoformat)

    @property
    def length(self) -> int:
        """The ships moved, and cards and abilities used, in the shortest win."""
        return self.source.puzzle.length()

    @property
    def table(self) -> Table | None:
        """The caller's latest try, which may be over. `startPuzzle` makes one."""
        table_view = self.source.table_view
        return Table(table_view) if table_view else None

    @property
    def hints(self) -> list[PuzzleHint]:
        """Those that the caller has taken, and all three once they have solved it."""
        return [PuzzleHint(hint, self.language) for hint in self.source.hints]

    @property
    def result(self) -> PuzzleResult:
        """The caller's, for this puzzle."""
        return PuzzleResult(self.source.day, self.source.result)

    @property
    def results(self) -> list[PuzzleResult]:
        """The caller's, for the latest days on which they began the puzzle, oldest first."""
        return [PuzzleResult(*each) for each in self.source.results.days.items()]

    @resolver
    def share_text(self, info: Info) -> str | None:
        """The caller's result in a few lines that spoil nothing. Null until it is solved."""
        link = share_url(info.context.connection, "/puzzle")
        return narration.share_text(self.source, link, self.language)


@node
class PuzzleTry(Localised[TableView]):
    """One turn against the best defence. Ending it without the win loses the game."""

    day: str = field("The puzzle's day in UTC, as YYYY-MM-DD.", "scenario.name")
    opponent_hand: list[ActionCard] = field(
        "It is open in a puzzle.", "open_hand", localise=action_cards
    )

    @property
    def failure(self) -> str | None:
        """Where the win was lost. Null unless the try is over and has failed."""
        return narration.why_failed(self.source, self.language)


@strawberry.type(description="The daily puzzle after a change, or a refusal.")
class PuzzlePayload(Payload):
    puzzle: Puzzle | None = nullable("Null if refused.")
