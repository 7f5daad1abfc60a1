"""Looking for people to play with. No worker is needed: whoever asks moves the queue on."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from api.players.guests import Caller
from api.quick_match.model import BOTS_OFFERED_AFTER_MS, Group, Queue, Ticket
from api.quick_match.store import QUEUE, QueueRepository
from api.services import Services
from api.storage.clock import now_ms
from api.tables.model import seating
from api.tables.model.codes import new_table_id
from api.tables.model.events import Absence
from api.tables.model.options import Options
from api.tables.model.transaction import TableTransaction
from api.tables.views.table import TableView
from engine.pieces import MIN_PLAYERS
from engine.presets import Preset
from engine.terms import BotLevel

PRESET = Preset.FRIENDLY
_BOTS = (BotLevel.CAPTAIN,) * 3


class Search(NamedTuple):
    """How one player's search stands."""

    # Those who would play together if the game began now, the player included.
    waiting: int
    # In whole seconds, once there are two.
    starts_in: int | None
    bots_offered: bool
    with_programs: bool
    table: TableView | None = None


class QuickMatch:
    def __init__(self, services: Services) -> None:
        self._queues = QueueRepository(services.connection, Queue)
        self._access = services.access
        self._guests = services.guests
        self._listing = services.listing
        self._lobby = services.lobby

    async def look(
        self, caller: Caller, program: bool = False, with_programs: bool = False
    ) -> Search | None:
        """Begin to look, or go on. A repeat gets the game that was found, until it is left."""
        player = (await self._guests.current(caller)).id
        ticket = await self._ticket(player)
        found = ticket and ticket.table and await self._access.find(caller, ticket.table)
        done_with = found.id if found and not _is_playing(found) else None

        def enter(queue: Queue, now: int) -> None:
            if done_with and (old := queue.ticket_of(player)) and old.table == done_with:
                queue.remove(player)
            queue.enter(player, now, program, with_programs)

        if ticket and not done_with:
            return await self._ask(caller, enter)
        async with self._lobby.cap.new_table(caller):
            return await self._ask(caller, enter)

    async def ask(self, caller: Caller) -> Search | None:
        """None if the caller is not looking. Asking shows that they are still there."""
        return await self._ask(caller) if caller.id and await self._ticket(caller.id) else None

    async def is_looking(self, caller: Caller) -> bool:
        ticket = await self._ticket(caller.id) if caller.id else None
        return ticket is not None and ticket.table is None

    async def stop(self, caller: Caller) -> Search | None:
        """If a game was found first, the others count on the caller, who is told of it."""
        player = caller.signed_in().id

        def stop(queue: Queue) -> None:
            if (own := queue.ticket_of(player)) and own.table is None:
                queue.remove(player)

        await self._queues.change(QUEUE, stop)
        return await self.ask(caller)

    async def play_bots(self, caller: Caller) -> TableView:
        """A game to pass the time. The search goes on."""
        return await self._lobby.create(caller, {"preset": PRESET}, _BOTS, start=True)

    async def export(self, caller: Caller) -> Ticket | None:
        return await self._ticket(caller.signed_in().id)

    async def erase(self, caller: Caller) -> None:
        await self._queues.change(QUEUE, lambda queue: queue.remove(caller.signed_in().id))

    async def _ticket(self, player: str) -> Ticket | None:
        ticket = (await self._queues.read(QUEUE)).ticket_of(player)
        return ticket if ticket and ticket.expires_at() > now_ms() else None

    async def _ask(
        self, caller: Caller, enter: Callable[[Queue, int], None] = lambda queue, now: None
    ) -> Search | None:
        player, group = caller.signed_in().id, Group([])

        async def ask(queue: Queue) -> None:
            nonlocal group
            now = now_ms()
            queue.drop_expired(now)
            enter(queue, now)
            if (own := queue.ticket_of(player)) and own.table is None:
                here = player, *(ticket.player for ticket in queue.here(now))
                group = queue.ask(own, now, await self._lobby.matching.apart(here), new_table_id)

        queue = await self._queues.change(QUEUE, ask)
        if (own := queue.ticket_of(player)) is None:
            return None
        if own.table:
            table_view = await self._table(caller, own.table, queue.matched_at(own.table))
            if table_view:
                return Search(len(table_view.seats), 0, False, own.with_programs, table_view)
            return await self._ask(caller, _looks_again(player))
        now, starts_at = now_ms(), group.starts_at
        starts_in = None if starts_at is None else max(0, -((now - starts_at) // 1000))
        offered = starts_at is None and now - own.since >= BOTS_OFFERED_AFTER_MS
        return Search(len(group.tickets), starts_in, offered, own.with_programs)

    async def _table(
        self, caller: Caller, table_id: str, tickets: Sequence[Ticket]
    ) -> TableView | None:
        """Whoever asks first makes it, so a process that dies after matching loses nothing."""
        if await self._access.find(caller, table_id) is None:
            await self._create(table_id, tickets)
        found = await self._access.find(caller, table_id)
        return found if found and found.my_seat is not None else None

    async def _create(self, table_id: str, tickets: Sequence[Ticket]) -> None:
        named = [(t, name) for t in tickets if (name := await self._guests.name_of(t.player))]
        if len(named) < MIN_PLAYERS:
            return
        for ticket, _ in named:
            await self._listing.remember(ticket.player, table_id)

        def set_up(tx: TableTransaction) -> None:
            tx.table.matched = True
            for ticket, name in named:
                seating.sit(tx, name, player=ticket.player, program=ticket.program)
            seating.start(tx)

        # A public table limits pauses, and never hands a seat to someone who merely asks for it.
        options = Options().changed({"preset": PRESET, "public": True})
        await self._access.repository.create(table_id, options, set_up)


def _is_playing(table_view: TableView) -> bool:
    seat, view = table_view.my_seat, table_view.view
    if seat is None or view is None or view.outcome or view.fleets[seat].eliminated:
        return False
    return table_view.seats[seat].absence is not Absence.LEFT


def _looks_again(player: str) -> Callable[[Queue, int], None]:
    """The others were forgotten before their table was made."""

    def enter(queue: Queue, now: int) -> None:
        if own := queue.ticket_of(player):
            own.table, own.here_since = None, now

    return enter
