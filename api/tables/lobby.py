"""Making a table, taking and leaving seats, starting, and playing again."""

from collections.abc import Mapping, Sequence

from api.i18n import N_
from api.players.guests import Caller, Guests
from api.refusals import RefusalCode, Refused, unavailable
from api.store.formats import FORMAT
from api.store.rate_limits import Rate
from api.store.tables import now_ms
from api.tables.access import TableAccess
from api.tables.listing import Listing
from api.tables.model.codes import new_table_id
from api.tables.model.events import (
    Absence,
    HostChanged,
    OptionsChanged,
    RematchStarted,
    SeatLeft,
    SeatTaken,
    StandInSeated,
)
from api.tables.model.options import Options
from api.tables.model.table import Seat, Status, Table
from api.tables.model.transaction import TableTransaction
from api.tables.view import TableView, table_view_of
from api.text import distinct
from engine.pieces import MAX_PLAYERS, MIN_PLAYERS
from engine.terms import BotLevel

BOT_NAMES = ("Sprocket", "Gizmo", "Ratchet", "Widget", "Servo", "Dynamo", "Piston", "Rivet")


class Lobby:
    def __init__(self, access: TableAccess, guests: Guests, listing: Listing) -> None:
        self._access = access
        self._guests = guests
        self._listing = listing

    async def create(
        self,
        caller: Caller,
        options: Mapping[str, object],
        bots: Sequence[BotLevel] = (),
        start: bool = False,
    ) -> TableView:
        player = await self._guests.current(caller)
        table = _new_table(new_table_id(), Options().changed(options))
        await self._check_table_limits(caller)

        def set_up(tx: TableTransaction) -> None:
            _sit(tx, player.name, player=player.id)
            for level in bots:
                _seat_bot(tx, level)
            if start:
                _start(tx)

        await self._listing.remember(player.id, table.id)
        snapshot = await self._access.repository.create(table, set_up)
        if snapshot is None:
            raise unavailable()
        return table_view_of(self._access.repository, snapshot, player.id)

    async def join(self, caller: Caller, table_id: str) -> TableView:
        """For a player who has a seat here already, this takes it back from a stand-in."""
        name = (await self._guests.current(caller)).name
        before = await self._access.view(caller, table_id)
        if before.my_seat is None and before.status is Status.OPEN:
            await self._listing.check_room(caller)
            await self._listing.remember(caller.signed_in().id, before.id)

        def join(tx: TableTransaction, player: str) -> None:
            if (number := tx.table.seat_of(player)) is not None:
                tx.reclaim(number)
            else:
                _must_be_open(tx)
                _sit(tx, name, player=player)

        return await self._access.change(caller, table_id, join)

    async def add_bot(self, caller: Caller, table_id: str, level: BotLevel) -> TableView:
        def add(tx: TableTransaction, player: str) -> None:
            _must_host(tx, player)
            _seat_bot(tx, level)

        return await self._access.change(caller, table_id, add)

    async def remove_seat(
        self, caller: Caller, table_id: str, number: int, name: str | None = None
    ) -> TableView:
        """Seats move up, so a `name` guards against removing the wrong one on a repeat."""

        def remove(tx: TableTransaction, player: str) -> None:
            _must_host(tx, player)
            seats = tx.table.seats
            if not 0 <= number < len(seats) or name not in (None, seats[number].name):
                raise Refused(RefusalCode.INVALID_INPUT, N_("There is no such seat any more."))
            _vacate(tx, number, removed=seats[number].player != player)

        return await self._access.change(caller, table_id, remove)

    async def set_options(
        self, caller: Caller, table_id: str, changes: Mapping[str, object]
    ) -> TableView:
        def change(tx: TableTransaction, player: str) -> None:
            host = _must_host(tx, player)
            options = tx.table.options.changed(changes)
            if options != tx.table.options:
                tx.table.options = options
                tx.add_non_game_event(OptionsChanged(host.name))

        return await self._access.change(caller, table_id, change)

    async def start(self, caller: Caller, table_id: str) -> TableView:
        def start(tx: TableTransaction, player: str) -> None:
            _must_host(tx, player)
            _start(tx)

        return await self._access.change(caller, table_id, start)

    async def leave(self, caller: Caller, table_id: str) -> TableView:
        """Once the game has started, a stand-in holds the seat."""

        def leave(tx: TableTransaction, number: int) -> None:
            seat = tx.table.seats[number]
            if tx.game is None:
                _vacate(tx, number, removed=False)
            elif seat.absence is not Absence.LEFT and not tx.game.over:
                seat.absence = Absence.LEFT
                tx.add_non_game_event(StandInSeated(number, Absence.LEFT))
                _pass_on_host(tx, seat)

        return await self._access.change_seated(caller, table_id, leave)

    async def rematch(self, caller: Caller, table_id: str) -> TableView:
        """The new table. Whoever asks first starts it, and the others get the same one.

        Two tables cannot change in one commit. So the id is settled first and announced last,
        and whoever asks next completes a rematch that was cut off in between.
        """

        def settle(tx: TableTransaction, number: int) -> None:
            if tx.table.status is not Status.FINISHED:
                raise not_finished()
            tx.table.planned_rematch = tx.table.planned_rematch or new_table_id()

        await self._check_table_limits(caller)
        await self._access.change_seated(caller, table_id, settle)
        old = (await self._access.repository.load(table_id)).table
        new_id = old.planned_rematch
        assert new_id is not None

        def announce(tx: TableTransaction, number: int) -> None:
            if tx.table.rematch is None:
                tx.table.rematch = new_id
                tx.events.append(RematchStarted(tx.table.seats[number].name, new_id))

        for seat in old.seats:
            if seat.player:
                await self._listing.remember(seat.player, new_id)
        table = _new_table(new_id, old.options)
        await self._access.repository.create(table, lambda tx: _seat_again(tx, old, caller.id))
        await self._access.change_seated(caller, table_id, announce)
        return await self.join(caller, new_id)

    async def _check_table_limits(self, caller: Caller) -> None:
        await self._access.rate_limiter.spend(Rate.TABLES_BY_PLAYER, caller.signed_in().id)
        await self._access.rate_limiter.spend(Rate.TABLES_BY_ADDRESS, caller.address)
        await self._listing.check_room(caller)


def not_finished() -> Refused:
    return Refused(RefusalCode.NOT_FINISHED, N_("The game is not over yet."))


def _new_table(table_id: str, options: Options) -> Table:
    return Table(table_id, options, created_at=now_ms(), moved_at=now_ms(), format=FORMAT)


def _must_be_open(tx: TableTransaction) -> None:
    if tx.game is not None:
        raise Refused(RefusalCode.ALREADY_STARTED, N_("The game has already started."))


def _must_host(tx: TableTransaction, player: str) -> Seat:
    if tx.table.host != player:
        raise Refused(RefusalCode.NOT_HOST, N_("Only the host can do that."))
    _must_be_open(tx)
    return tx.table.seats[tx.seat_of(player)]


def _sit(
    tx: TableTransaction, name: str, player: str | None = None, bot: BotLevel | None = None
) -> None:
    table = tx.table
    if len(table.seats) >= MAX_PLAYERS:
        raise Refused(RefusalCode.TABLE_FULL, N_("All the seats at this table are taken."))
    name = distinct(name, [seat.name for seat in table.seats])
    # Taking a seat raises this count, so no other seat has had the same author number.
    table.seats.append(Seat(name, table.non_game_events, player, bot))
    table.host = table.host or player
    tx.add_non_game_event(SeatTaken(name, bot))


def _seat_bot(tx: TableTransaction, level: BotLevel) -> None:
    taken = {seat.name for seat in tx.table.seats}
    _sit(tx, next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0]), bot=level)


def _seat_again(tx: TableTransaction, old: Table, host: str | None) -> None:
    tx.table.host = host
    for seat in old.seats:
        _sit(tx, seat.name, seat.player, seat.bot)
    _start(tx)
    pairs = list(zip(old.seats, tx.table.seats, strict=True))
    for number, (before, seat) in enumerate(pairs):
        seat.only_when_aimed_at = before.only_when_aimed_at
        seat.muted = [other.author for was, other in pairs if was.author in before.muted]
        if before.absence and seat.player != host:
            seat.absence = before.absence
            tx.events.append(StandInSeated(number, before.absence))


def _vacate(tx: TableTransaction, number: int, removed: bool) -> None:
    seat = tx.table.seats.pop(number)
    tx.events.append(SeatLeft(seat.name, removed))
    _pass_on_host(tx, seat)


def _pass_on_host(tx: TableTransaction, leaver: Seat) -> None:
    table = tx.table
    if leaver.player and leaver.player == table.host:
        heir = next((s for s in table.seats if s.player and s.absence is not Absence.LEFT), None)
        table.host = heir.player if heir else None
        if heir:
            tx.events.append(HostChanged(heir.name))


def _start(tx: TableTransaction) -> None:
    if len(tx.table.seats) < MIN_PLAYERS:
        raise Refused(
            RefusalCode.TOO_FEW_PLAYERS,
            N_("A game needs two players. Invite someone or add a bot."),
        )
    tx.start()
