"""Making a table, taking and leaving seats, and starting the game."""

from collections.abc import Callable, Mapping, Sequence

from api.i18n import N_
from api.players.guests import Caller, Guests
from api.refusals import RefusalCode, Refused, unavailable
from api.tables.access import TableAccess
from api.tables.evenings.rematch_notice import announce_start
from api.tables.lists.service import Listing
from api.tables.lobby.matching import Matching
from api.tables.lobby.table_cap import TableCap
from api.tables.model import handover, seating, sides
from api.tables.model.codes import new_table_id
from api.tables.model.events import OptionsChanged
from api.tables.model.options import Options
from api.tables.model.spec import Person, TableSpec
from api.tables.model.table import Origin, Status
from api.tables.model.transaction import TableTransaction
from api.tables.scenarios.rules import rules_of
from api.tables.views.table import TableView, table_view_of
from engine.terms import BotLevel


class Lobby:
    def __init__(
        self, access: TableAccess, guests: Guests, listing: Listing, cap: TableCap
    ) -> None:
        self._access = access
        self._guests = guests
        self._listing = listing
        self.cap = cap
        self.matching = Matching()

    async def create(
        self,
        caller: Caller,
        options: Mapping[str, object],
        bots: Sequence[BotLevel] = (),
        start: bool = False,
        origin: Origin | None = None,
    ) -> TableView:
        player = await self._guests.current(caller)
        seats: list[Person | BotLevel] = [Person(player.id, player.name), *bots]
        spec = TableSpec(Options().changed(options), seats, start=start, origin=origin)
        return await self.open(caller, spec)

    async def open(self, caller: Caller, spec: TableSpec) -> TableView:
        """A new table, which counts towards the caller's limits."""
        table_id = new_table_id(caller.attempt)
        receipt = caller.attempt.next_receipt(table_id)
        if receipt and await self._access.repository.log.receipt(table_id, receipt) is not None:
            return await self._access.view(caller, table_id)

        def set_up(tx: TableTransaction) -> None:
            tx.receipt = (receipt, "") if receipt else None
            spec.set_up(tx)
            if scenario := rules_of(tx.table):
                scenario.prepare(tx)

        async with self.cap.new_table(caller, takes_place=spec.scenario is None):
            for player in spec.players:
                await self._listing.remember(player, table_id, scenario=spec.scenario is not None)
            snapshot = await self._access.repository.create(table_id, spec.options, set_up)
        if snapshot is None:
            raise unavailable()
        return table_view_of(self._access.repository, snapshot, caller.id, caller.language)

    async def join(self, caller: Caller, table_id: str, program: bool = False) -> TableView:
        """For a player who has, or had, a seat here, this takes it back."""
        name = (await self._guests.current(caller)).name
        before = await self._access.view(caller, table_id)

        async def join(tx: TableTransaction, player: str) -> None:
            if (number := tx.table.seat_of(player)) is not None:
                tx.table.seats[number].program |= program
                seating.arrive(tx, tx.table.seats[number])
                tx.reclaim(number)
            elif not handover.take_back(tx, player):
                seating.must_not_be_removed(tx.table, player)
                seating.must_be_open(tx)
                await self.matching.check_admission(tx.table, player, program)
                seating.sit(tx, name, player=player, program=program)
            if tx.game is None:
                seating.return_to_owner(tx, [player])

        if before.my_seat is not None:
            await self._listing.relist(caller.signed_in().id, before)
        if before.my_seat is not None or before.status is not Status.OPEN:
            return await self._access.change(caller, table_id, join)
        async with self.cap.new_seat(caller):
            await self._listing.remember(caller.signed_in().id, before.id)
            return await self._access.change(caller, table_id, join)

    async def add_bot(self, caller: Caller, table_id: str, level: BotLevel) -> TableView:
        def add(tx: TableTransaction, player: str) -> None:
            seating.must_host(tx, player)
            seating.seat_bot(tx, level)
            seating.ask_again(tx.table)

        return await self._access.change(caller, table_id, add)

    async def remove_seat(
        self, caller: Caller, table_id: str, number: int, name: str | None = None
    ) -> TableView:
        def remove(tx: TableTransaction, player: str) -> None:
            seating.must_host(tx, player)
            seat = seating.numbered(tx, number, name)
            seating.vacate(tx, number, removed=seat.player != player)
            if seat.bot:
                seating.ask_again(tx.table)

        return await self.change(caller, table_id, remove)

    async def let_back(self, caller: Caller, table_id: str, author: int) -> TableView:
        def let_back(tx: TableTransaction, player: str) -> None:
            seating.must_host(tx, player)
            seating.let_back(tx, author)

        return await self._access.change(caller, table_id, let_back)

    async def hand_on_host(self, caller: Caller, table_id: str, author: int) -> TableView:
        return await self._access.change(
            caller, table_id, lambda tx, player: seating.hand_on_host(tx, player, author)
        )

    async def move_seat(
        self, caller: Caller, table_id: str, number: int, to: int, name: str | None = None
    ) -> TableView:
        """The host can move anyone, and a player themselves."""

        def move(tx: TableTransaction, player: str) -> None:
            if seating.numbered(tx, number, name).player != player:
                seating.must_host(tx, player)
            seating.must_be_open(tx)
            seating.move(tx, number, to)

        return await self.change(caller, table_id, move)

    async def set_options(
        self, caller: Caller, table_id: str, changes: Mapping[str, object]
    ) -> TableView:
        def change(tx: TableTransaction, player: str) -> None:
            host = seating.must_host(tx, player)
            options = tx.table.options.changed(changes)
            if changed := options.differences(tx.table.options):
                tx.table.options = options
                sides.settle(tx.table)
                tx.add_non_game_event(OptionsChanged(host.name, changed, options))
                seating.ask_again(tx.table)

        return await self._access.change(caller, table_id, change)

    async def start(self, caller: Caller, table_id: str) -> TableView:
        def start(tx: TableTransaction, player: str) -> None:
            seating.must_host(tx, player)
            seating.start(tx)

        return await self.change(caller, table_id, start)

    async def leave(self, caller: Caller, table_id: str) -> TableView:
        present = (await self._access.repository.load(table_id)).present

        def leave(tx: TableTransaction, player: str) -> None:
            seating.leave(tx, tx.seat_of(player), present)

        table_view = await self.change(caller, table_id, leave)
        following = table_view.next_table
        if following and await self._access.find(caller, following):
            await self.change(caller, following, seating.stay_away)
        return table_view

    async def change(
        self, caller: Caller, table_id: str, edit: Callable[[TableTransaction, str], None]
    ) -> TableView:
        """A change that may start the game: by itself, or by leaving everyone ready."""

        def change(tx: TableTransaction, player: str) -> None:
            edit(tx, player)
            seating.start_if_all_ready(tx)

        table_view = await self._access.change(caller, table_id, change)
        await announce_start(self._access.repository, table_view.id)
        return table_view


def not_finished() -> Refused:
    return Refused(RefusalCode.NOT_FINISHED, N_("The game is not over yet."))
