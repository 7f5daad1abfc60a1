"""Making a table, taking and leaving seats, starting, and playing again."""

from collections.abc import Mapping, Sequence

from api.i18n import N_
from api.refusals import RefusalCode, Refused, unavailable
from api.store.rates import Rate
from api.store.tables import now_ms
from api.tables.desk import Desk
from api.tables.draft import Draft
from api.tables.events import (
    Absence,
    HostChanged,
    OptionsChanged,
    RematchStarted,
    SeatLeft,
    SeatTaken,
    StandInSeated,
)
from api.tables.formats import FORMAT
from api.tables.guests import Caller, Guests
from api.tables.listing import Listing
from api.tables.options import Options
from api.tables.record import Seat, Status, Table
from api.tables.sight import Sight, sight_of
from api.tables.text import distinct, new_table_id
from engine.pieces import MAX_PLAYERS, MIN_PLAYERS
from engine.terms import BotLevel

BOT_NAMES = ("Sprocket", "Gizmo", "Ratchet", "Widget", "Servo", "Dynamo", "Piston", "Rivet")


class Lobby:
    def __init__(self, desk: Desk, guests: Guests, listing: Listing) -> None:
        self._desk = desk
        self._guests = guests
        self._listing = listing

    async def create(
        self,
        caller: Caller,
        options: Mapping[str, object],
        bots: Sequence[BotLevel] = (),
        start: bool = False,
    ) -> Sight:
        player = await self._guests.current(caller)
        table = _new_table(new_table_id(), Options().changed(options))
        await self._admit(caller)

        def furnish(draft: Draft) -> None:
            _sit(draft, player.name, player=player.id)
            for level in bots:
                _seat_bot(draft, level)
            if start:
                _start(draft)

        await self._listing.remember(player.id, table.id)
        snapshot = await self._desk.shelf.create(table, furnish)
        if snapshot is None:
            raise unavailable()
        return sight_of(self._desk.shelf, snapshot, player.id)

    async def join(self, caller: Caller, table_id: str) -> Sight:
        """For a player who has a seat here already, this takes it back from a stand-in."""
        name = (await self._guests.current(caller)).name
        before = await self._desk.look(caller, table_id)
        if before.my_seat is None and before.status is Status.OPEN:
            await self._listing.check_room(caller)
            await self._listing.remember(caller.signed_in().id, before.id)

        def join(draft: Draft, player: str) -> None:
            if (number := draft.table.seat_of(player)) is not None:
                draft.reclaim(number)
            else:
                _must_be_open(draft)
                _sit(draft, name, player=player)

        return await self._desk.change(caller, table_id, join)

    async def add_bot(self, caller: Caller, table_id: str, level: BotLevel) -> Sight:
        def add(draft: Draft, player: str) -> None:
            _must_host(draft, player)
            _seat_bot(draft, level)

        return await self._desk.change(caller, table_id, add)

    async def remove_seat(
        self, caller: Caller, table_id: str, number: int, name: str | None = None
    ) -> Sight:
        """Seats move up, so a `name` guards against removing the wrong one on a repeat."""

        def remove(draft: Draft, player: str) -> None:
            _must_host(draft, player)
            seats = draft.table.seats
            if not 0 <= number < len(seats) or name not in (None, seats[number].name):
                raise Refused(RefusalCode.INVALID_INPUT, N_("There is no such seat any more."))
            _vacate(draft, number, removed=seats[number].player != player)

        return await self._desk.change(caller, table_id, remove)

    async def set_options(
        self, caller: Caller, table_id: str, changes: Mapping[str, object]
    ) -> Sight:
        def change(draft: Draft, player: str) -> None:
            host = _must_host(draft, player)
            options = draft.table.options.changed(changes)
            if options != draft.table.options:
                draft.table.options = options
                draft.aside(OptionsChanged(host.name))

        return await self._desk.change(caller, table_id, change)

    async def start(self, caller: Caller, table_id: str) -> Sight:
        def start(draft: Draft, player: str) -> None:
            _must_host(draft, player)
            _start(draft)

        return await self._desk.change(caller, table_id, start)

    async def leave(self, caller: Caller, table_id: str) -> Sight:
        """Once the game has started, a stand-in holds the seat."""

        def leave(draft: Draft, number: int) -> None:
            seat = draft.table.seats[number]
            if draft.game is None:
                _vacate(draft, number, removed=False)
            elif seat.absence is not Absence.LEFT and not draft.game.over:
                seat.absence = Absence.LEFT
                draft.aside(StandInSeated(number, Absence.LEFT))
                _pass_on_host(draft, seat)

        return await self._desk.change_seated(caller, table_id, leave)

    async def rematch(self, caller: Caller, table_id: str) -> Sight:
        """The new table. Whoever asks first starts it, and the others get the same one.

        Two tables cannot change in one commit. So the id is settled first and announced last,
        and whoever asks next completes a rematch that was cut off in between.
        """

        def settle(draft: Draft, number: int) -> None:
            if draft.table.status is not Status.FINISHED:
                raise not_finished()
            draft.table.planned_rematch = draft.table.planned_rematch or new_table_id()

        await self._admit(caller)
        await self._desk.change_seated(caller, table_id, settle)
        old = (await self._desk.shelf.load(table_id)).table
        new_id = old.planned_rematch
        assert new_id is not None

        def announce(draft: Draft, number: int) -> None:
            if draft.table.rematch is None:
                draft.table.rematch = new_id
                draft.events.append(RematchStarted(draft.table.seats[number].name, new_id))

        for seat in old.seats:
            if seat.player:
                await self._listing.remember(seat.player, new_id)
        table = _new_table(new_id, old.options)
        await self._desk.shelf.create(table, lambda draft: _seat_again(draft, old, caller.id))
        await self._desk.change_seated(caller, table_id, announce)
        return await self.join(caller, new_id)

    async def _admit(self, caller: Caller) -> None:
        await self._desk.rates.spend(Rate.TABLES_BY_PLAYER, caller.signed_in().id)
        await self._desk.rates.spend(Rate.TABLES_BY_ADDRESS, caller.address)
        await self._listing.check_room(caller)


def not_finished() -> Refused:
    return Refused(RefusalCode.NOT_FINISHED, N_("The game is not over yet."))


def _new_table(table_id: str, options: Options) -> Table:
    return Table(table_id, options, created_at=now_ms(), moved_at=now_ms(), format=FORMAT)


def _must_be_open(draft: Draft) -> None:
    if draft.game is not None:
        raise Refused(RefusalCode.ALREADY_STARTED, N_("The game has already started."))


def _must_host(draft: Draft, player: str) -> Seat:
    if draft.table.host != player:
        raise Refused(RefusalCode.NOT_HOST, N_("Only the host can do that."))
    _must_be_open(draft)
    return draft.table.seats[draft.seat_of(player)]


def _sit(draft: Draft, name: str, player: str | None = None, bot: BotLevel | None = None) -> None:
    table = draft.table
    if len(table.seats) >= MAX_PLAYERS:
        raise Refused(RefusalCode.TABLE_FULL, N_("All the seats at this table are taken."))
    name = distinct(name, [seat.name for seat in table.seats])
    # Each seat taken is an aside, so their count is a number that no other seat has had.
    table.seats.append(Seat(name, table.asides, player, bot))
    table.host = table.host or player
    draft.aside(SeatTaken(name, bot))


def _seat_bot(draft: Draft, level: BotLevel) -> None:
    taken = {seat.name for seat in draft.table.seats}
    _sit(draft, next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0]), bot=level)


def _seat_again(draft: Draft, old: Table, host: str | None) -> None:
    draft.table.host = host
    for seat in old.seats:
        _sit(draft, seat.name, seat.player, seat.bot)
    _start(draft)
    pairs = list(zip(old.seats, draft.table.seats, strict=True))
    for number, (before, seat) in enumerate(pairs):
        seat.only_when_aimed_at = before.only_when_aimed_at
        seat.muted = [other.author for was, other in pairs if was.author in before.muted]
        if before.absence and seat.player != host:
            seat.absence = before.absence
            draft.events.append(StandInSeated(number, before.absence))


def _vacate(draft: Draft, number: int, removed: bool) -> None:
    seat = draft.table.seats.pop(number)
    draft.events.append(SeatLeft(seat.name, removed))
    _pass_on_host(draft, seat)


def _pass_on_host(draft: Draft, leaver: Seat) -> None:
    table = draft.table
    if leaver.player and leaver.player == table.host:
        heir = next((s for s in table.seats if s.player and s.absence is not Absence.LEFT), None)
        table.host = heir.player if heir else None
        if heir:
            draft.events.append(HostChanged(heir.name))


def _start(draft: Draft) -> None:
    if len(draft.table.seats) < MIN_PLAYERS:
        raise Refused(
            RefusalCode.TOO_FEW_PLAYERS,
            N_("A game needs two players. Invite someone or add a bot."),
        )
    draft.start()
