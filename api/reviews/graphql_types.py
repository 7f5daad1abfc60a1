"""The review of a finished game."""

from collections.abc import Sequence

from api import throttle
from api.reviews import model
from api.reviews.model import ReviewStatus
from api.reviews.narration import situations
from api.reviews.service import ReviewView
from api.tables.graphql import ids
from api.tables.graphql.decisions import Move
from api.tables.graphql.enums import declare_enum
from api.tables.graphql.events import Event, events_of
from api.tables.graphql.game_context import GameContext
from api.tables.model.cursors import Cursor, Entry
from api.tables.views.table import TableView
from api.web.graphql.context import Info
from api.web.graphql.declare import Node, field, given, node, resolver
from engine import moves
from engine.events import Event as GameEvent

declare_enum(
    ReviewStatus,
    "How far a review has got.",
    {
        "NOT_REQUESTED": "Call `requestReview`.",
        "QUEUED": "It waits for a worker.",
        "RUNNING": "A worker is at it.",
        "DONE": "It is kept for as long as the table.",
        "FAILED": "Workers gave up on it. It can be requested again.",
        "IMPOSSIBLE": "A lesson, a puzzle, or a game that does not follow from today's rules.",
    },
)


@node
class WinChances(Node[model.Point]):
    """Admiral's estimate as a turn begins, or the result. It looks at every hand."""

    round: int = field("Counted from 1. It is 0 for a game that ended during setup.")
    active_seat: int | None = field("Whose turn begins; null at the end of the game.", "seat")
    by_seat: list[float] = field(
        "Each seat's chance to win, from 0 to 1. Teammates have their team's.", "chances"
    )
    cursor: str = given("For `Replay.at`.")

    def __init__(self, point: model.Point, entries: Sequence[Entry]) -> None:
        self.source = point
        self.cursor = str(entries[point.position - 1].cursor)


@node
class TurningPoint(Node[model.Swing]):
    """A turn whose `events` changed a chance to win by a tenth, or by a twentieth with a kill."""

    seat: int = field("Whose chance the events changed most.")
    events: list[Event] = given("The one to four events that caused the change, in order.")
    before: WinChances = given("As the turn began.")
    after: WinChances = given("Once it was over.")

    def __init__(self, swing: model.Swing, entries: Sequence[Entry], events: list[Event]) -> None:
        self.source = swing
        self.events = events
        self.before = WinChances(swing.before, entries)
        self.after = WinChances(swing.after, entries)


@node
class BetterMove(Node[model.Mistake]):
    """A decision at which Admiral sees a clearly better move, from what the caller could know."""

    played_chance: float = field(
        "The caller's chance to win after their move, over cards that could have been hidden."
    )
    better_chance: float = field("The same after Admiral's move.")
    cursor: str = given("For `Replay.at`: the game just before the move.")
    round: int = given("Setup is round 0.")
    played: Move = given("The move that the caller made.")
    better: Move = given("Admiral's move.")

    def __init__(
        self, mistake: model.Mistake, decision: moves.Decision, then: GameContext, cursor: Cursor
    ) -> None:
        self.source = mistake
        self.cursor = str(cursor)
        self.round = then.view.round
        self.played = Move(mistake.played, decision, then)
        self.better = Move(mistake.better, decision, then)


@node
class Review(Node[ReviewView]):
    """A finished game as Admiral sees it. Call `requestReview`, and read this until it is DONE.

    The chances and turning points are there as soon as anyone's review of the game is done.
    """

    status: ReviewStatus = field("How far the caller's review has got.")

    def __init__(self, table_view: TableView, review: ReviewView) -> None:
        self._table_view = table_view
        self.source = review
        seat = table_view.my_seat
        self._verdicts = None if seat is None else review.verdicts.get(seat)

    @property
    def progress(self) -> float:
        """The share of the work that is done, from 0 to 1."""
        return self.source.per_cent / 100

    @property
    def decisions(self) -> int | None:
        """How often the caller chose between moves in person. Null until DONE, or if not seated."""
        return self._verdicts.decisions if self._verdicts else None

    @property
    def decisions_judged(self) -> int | None:
        """All of `decisions`, or of a very long game an even sample."""
        return self._verdicts.judged if self._verdicts else None

    @resolver
    async def chances(self, info: Info) -> list[WinChances]:
        """For each turn and the end, in order. Of a very long game, an even sample of its turns."""
        entries = await self._entries(info) if self.source.points else []
        return [WinChances(point, entries) for point in self.source.points]

    @resolver
    async def turning_points(self, info: Info) -> list[TurningPoint]:
        """The three largest, and up to two more if they changed a chance by a fifth. In order."""
        entries = await self._entries(info) if self.source.swings else []

        def events(swing: model.Swing) -> list[Event]:
            chosen = (entries[position - 1] for position in swing.highlights)
            return events_of(self._table_view, chosen)

        return [TurningPoint(swing, entries, events(swing)) for swing in self.source.swings]

    @resolver
    async def better_moves(self, info: Info) -> list[BetterMove]:
        """Three at most, in order. Only for the caller's own seat, and not a stand-in's moves."""
        table_view, seat = self._table_view, self._table_view.my_seat
        if seat is None or not (self._verdicts and self._verdicts.mistakes):
            return []
        mistakes, entries = self._verdicts.mistakes, await self._entries(info)
        events = [entry.event for entry in entries if isinstance(entry.event, GameEvent)]
        found = await throttle.in_thread(
            lambda: list(situations(table_view.rules, events, seat, mistakes))
        )
        better = []
        for mistake, (view, decision) in zip(mistakes, found, strict=True):
            cursor = entries[mistake.position - 1].cursor
            scope = ids.moment_scope(table_view.id, cursor.position)
            then = GameContext(table_view, view, scope)
            better.append(BetterMove(mistake, decision, then, cursor))
        return better

    async def _entries(self, info: Info) -> list[Entry]:
        """A review's position, less one, is an index into these."""
        info.spend(self._table_view.cursor // 3)
        log = await self._table_view.full_entries()
        return await throttle.in_thread(lambda: [e for e in log if isinstance(e.event, GameEvent)])
