"""Reading, starting and hinting at the day's puzzle, and counting the tables that solve it."""

from datetime import date
from typing import NamedTuple

from api.i18n import N_
from api.players.documents import PlayerDocuments
from api.players.guests import Caller
from api.puzzles.model import ONE_DAY, DayResult, PuzzleResults, day_at, is_open, start_of
from api.puzzles.rules import day_of, puzzle_spec
from api.refusals import RefusalCode, Refused, ignoring
from api.services import Services
from api.storage.clock import now_ms
from api.tables.model.scenario import ScenarioKind
from api.tables.model.table import Status
from api.tables.storage.snapshot import Snapshot
from api.tables.views.table import TableView
from engine.puzzles.hints import HINTS, Hint, hints_of
from engine.puzzles.puzzle import Puzzle
from engine.puzzles.year import puzzle_of


def parse_day(text: str | None) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise Refused(RefusalCode.INVALID_INPUT, N_("Write the day as YYYY-MM-DD.")) from None


class PuzzleDay(NamedTuple):
    """One day's puzzle as it stands for one caller."""

    day: date
    today: date
    results: PuzzleResults
    # The caller's latest try at it, while that table is open.
    table_view: TableView | None

    @property
    def puzzle(self) -> Puzzle:
        return puzzle_of(self.day)

    @property
    def result(self) -> DayResult:
        return self.results.on(self.day)

    @property
    def streak(self) -> int:
        return self.results.streak(self.today)

    @property
    def hints(self) -> list[Hint]:
        """Those that were asked for, and all of them once it is solved."""
        return hints_of(self.puzzle)[: HINTS if self.result.solved else self.result.hints]

    @property
    def running(self) -> TableView | None:
        table_view = self.table_view
        return table_view if table_view and table_view.status is Status.PLAYING else None

    @property
    def next_at(self) -> int:
        return start_of(self.today + ONE_DAY)

    @property
    def time_left(self) -> int:
        """Milliseconds until the next puzzle."""
        return max(0, self.next_at - now_ms())


class DailyPuzzle:
    """A `day` that is None is that of the try that the caller acts on, or else today."""

    def __init__(self, documents: PlayerDocuments[PuzzleResults], services: Services) -> None:
        self._documents = documents
        self._guests = services.guests
        self._listing = services.listing
        self._scenarios = services.scenarios

    async def read(self, caller: Caller, day: date | None = None) -> PuzzleDay:
        """It first counts any win that no worker has reported yet."""
        today, results, tries = day_at(now_ms()), PuzzleResults(), []
        if caller.id:
            tries = [(day_of(e.scenario), e) for e in await self._listing.scenarios(caller)]

            def count_wins(results: PuzzleResults) -> None:
                for tried, each in reversed(tries):
                    if tried and each.view and each.view.winner == puzzle_of(tried).seat:
                        results.solve(tried, day_at(each.moved_at))

            results = await self._documents.change(caller.id, count_wins)
        day = day or today
        if not is_open(day, today):
            message = N_("That day’s puzzle is not open. There is a new one each day.")
            raise Refused(RefusalCode.NOT_FOUND, message)
        still_open = (
            e for tried, e in tries if tried == day and e.scenario and not e.scenario.closed
        )
        return PuzzleDay(day, today, results, next(still_open, None))

    async def start(
        self, caller: Caller, day: date | None = None, instead_of: str | None = None
    ) -> TableView:
        """The caller's running try, or else a new one. `instead_of` gives up the one of that id."""
        day = day or (await self._day_of_try(caller, instead_of) if instead_of else None)
        player, found = await self._guests.current(caller), await self.read(caller, day)
        running = found.running
        is_untouched = running and running.attempt and not running.attempt.begun
        if running and (running.id != instead_of or is_untouched):
            return running
        table_view = await self._scenarios.start(caller, puzzle_spec(player, found.day))
        await self._documents.change(player.id, lambda results: results.add_try(found.day))
        return table_view

    async def take_hint(self, caller: Caller, number: int, day: date | None = None) -> PuzzleDay:
        """Hints are numbered from 1. Asking for one again changes nothing."""
        player = caller.signed_in()
        found = await self.read(caller, day or await self._day_of_running_try(caller))
        if not 1 <= number <= min(HINTS, len(found.hints) + 1):
            message = N_("There are %(count)s hints, and they come in order.")
            raise Refused(RefusalCode.INVALID_INPUT, message, count=HINTS)
        results = await self._documents.change(
            player.id, lambda results: results.take_hints(found.day, number)
        )
        return found._replace(results=results)

    async def report(self, finished: Snapshot) -> None:
        """It may be called again for the same table."""
        table = finished.table
        day, winner = day_of(table.scenario), table.game.winner if table.game else None
        if day and winner is not None and (player := table.seats[winner].player):
            solved_on = day_at(table.moved_at)
            with ignoring(RefusalCode.UNREADABLE):
                await self._documents.change(player, lambda results: results.solve(day, solved_on))

    async def _day_of_try(self, caller: Caller, table_id: str) -> date | None:
        [found] = await self._listing.view_many(caller, [table_id])
        return day_of(found.scenario) if found else None

    async def _day_of_running_try(self, caller: Caller) -> date | None:
        latest = await self._scenarios.current(caller, ScenarioKind.PUZZLE)
        day = day_of(latest.scenario) if latest and latest.status is Status.PLAYING else None
        return day if day and is_open(day, day_at(now_ms())) else None
