"""What an operator can do. The page and the command both call these, and each is logged."""

import ipaddress
import re

from api import bounds
from api.admin.access import OperatorAccess
from api.admin.handles import Handles, handle_of, no_such_player
from api.admin.log import ActionLog, Cause
from api.i18n import N_
from api.moderation.hiding import change_with_words, hide_earlier_chat, hide_everywhere
from api.moderation.reports import ReportStore
from api.moderation.sayings import sayings_at
from api.players.bans import Ban
from api.players.groups import GroupId
from api.records.store import UploadStore
from api.refusals import RefusalCode, Refused, ignoring
from api.services import Services
from api.settings import DAY
from api.storage.clock import now_ms
from api.tables.model import hiding, removing, seating
from api.tables.model.codes import table_id_in
from api.tables.model.cursors import Cursor
from api.tables.model.table import Status
from api.tables.model.transaction import TableTransaction
from api.tables.model.words import ANONYMOUS, Words
from api.text import clean_message, displayable, whole_number
from api.throttle import client_network

_LINK = re.compile(r"/(table|club|tournament)s/([\w-]{1,40})")


class Operator:
    def __init__(self, services: Services, log: ActionLog, handles: Handles) -> None:
        self._services = services
        self._tables, self._bans = services.repository, services.bans
        self._log = log
        self._handles = handles

    async def new_link(self, operator: str) -> str:
        async with self._log.noting(Cause(operator, "-"), "login"):
            return await self._services[OperatorAccess].new_link(operator)

    async def end_sessions(self, cause: Cause) -> None:
        async with self._log.noting(cause, "logout"):
            await self._services[OperatorAccess].end_all()

    async def close_report(self, cause: Cause, typed: str) -> None:
        """It is deleted, with the words that it has kept."""
        report_id = displayable(typed, 20)
        async with self._log.noting(cause, "close", report_id):
            if not await self._services[ReportStore].delete(report_id):
                raise Refused(RefusalCode.NOT_FOUND, N_("There is no such open report."))

    async def hide(self, cause: Cause, table_id: str, cursor: str) -> None:
        """A message or a noise, with any recent repeat of it by the same player."""
        snapshot = await self._tables.load(table_id)
        at = Cursor.from_number(whole_number(cursor) or 1)
        near = await sayings_at(self._tables, snapshot, at.position - 1, at.position)
        reference = next((each.reference for each in near if each.cursor == at), "")
        if not reference:
            raise Refused(RefusalCode.NOT_FOUND, N_("There is no such message or noise."))
        async with self._log.noting(cause, "hide", f"{snapshot.table.id} {at}"):
            await hide_everywhere(self._tables, [reference])

    async def reset_name(self, cause: Cause, target: str) -> None:
        """`target` is a player's handle, or a club's or a tournament's link."""
        if group := _group_of(target):
            if (reset := self._services.groups.name_resetters.get(group.kind)) is None:
                raise _no_such_link()
            async with self._log.noting(cause, "reset-name", group.path):
                await reset(group.id)
            return
        player = await self._handles.player_of(target)
        if await self._services.guests.name_of(player) is None:
            raise no_such_player()
        async with self._log.noting(cause, "reset-name", handle_of(player)):
            await self._make_anonymous(player)

    async def ban(self, cause: Cause, handle: str, days: int, address_hours: int = 0) -> None:
        """They lose their seats and name. With `address_hours`, their next address follows."""
        player = await self._handles.player_of(handle)
        ban = Ban(_after(days, DAY, bounds.MAX_BAN_DAYS))
        target = f"{handle_of(player)} --days {days}"
        if address_hours:
            ban.addresses_until = _after(address_hours, 3_600, bounds.MAX_ADDRESS_BAN_HOURS)
            target += f" --address-hours {address_hours}"
        async with self._log.noting(cause, "ban", target):
            await self._bans.ban_player(player, ban)
            for table_id in await self._services.table_data.tables_of(player):
                with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
                    snapshot = await change_with_words(
                        self._tables, table_id, lambda tx, own: _unseat(tx, own, player)
                    )
                    await hide_earlier_chat(self._tables, snapshot)
            await self._make_anonymous(player)
            for listener in self._services.groups.on_ban:
                await listener(player)

    async def ban_address(self, cause: Cause, typed: str, hours: int) -> None:
        address, ban = _address(typed), Ban(_after(hours, 3_600, bounds.MAX_ADDRESS_BAN_HOURS))
        if address is None:
            raise Refused(RefusalCode.INVALID_INPUT, N_("That is not an IPv4 or IPv6 address."))
        if self._bans.is_everyones(address):
            message = N_("That is this machine or its proxy, so the ban could hit everyone.")
            raise Refused(RefusalCode.INVALID_INPUT, message)
        # The log outlasts the ban, so it does not get the address.
        async with self._log.noting(cause, "ban-address", f"--hours {hours}"):
            await self._bans.ban_address(address, ban)

    async def unban(self, cause: Cause, target: str) -> None:
        """`target` is a player's handle, or an address."""
        await self._bans.mirror.refresh()
        (players, addresses), address = self._bans.mirror.value, _address(target)
        if address and address in addresses:
            async with self._log.noting(cause, "unban", "(an address)"):
                await self._bans.unban_address(address)
        elif player := next((p for p in players if handle_of(p) == target.strip().lower()), None):
            async with self._log.noting(cause, "unban", handle_of(player)):
                await self._bans.unban_player(player)
        else:
            raise Refused(RefusalCode.NOT_FOUND, N_("There is no such ban."))

    async def delete(self, cause: Cause, link: str) -> None:
        """A table, a club or a tournament, by its link. A table's code will do too."""
        group = _group_of(link)
        kind, target = group or ("table", table_id_of(link))
        delete = self._services.groups.deleters.get(kind) if group else self._delete_table
        async with self._log.noting(cause, "delete", f"/{kind}s/{target}"):
            if not (delete and await delete(target)):
                raise _no_such_link()

    async def show_notice(self, cause: Cause, typed: str, minutes: int) -> None:
        """An empty text takes the notice down."""
        text = clean_message(typed) if typed.strip() else ""
        _after(minutes, 60, bounds.MAX_NOTICE_MINUTES)
        async with self._log.noting(cause, "notice", f'"{text}"'):
            await self._services.notice.show(text, 60 * minutes)

    async def _delete_table(self, table_id: str) -> bool:
        await self._services[UploadStore].delete_all_of(table_id)
        return await self._tables.store.delete(table_id)

    async def _make_anonymous(self, player: str) -> None:
        """In their profile, which clubs show, and at every table and tournament of theirs."""
        await self._services.guests.impose_name(player, ANONYMOUS)
        for table_id in await self._services.table_data.tables_of(player):
            with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
                await self._hide_names(table_id, player)
        for hide_name in self._services.groups.name_hiders:
            await hide_name(player)

    async def _hide_names(self, table_id: str, player: str) -> None:
        snapshot = await self._tables.load(table_id)
        said = {each.reference for each in await sayings_at(self._tables, snapshot)}

        def hide(tx: TableTransaction, stored: Words) -> None:
            own = {each for each, word in stored.items() if word and word.player == player}
            # A message that only repeats a name shares its reference.
            named = {seat.name for seat in tx.table.seats} | {r.name for r in tx.table.removed}
            hiding.hide(tx, stored, own - (said - named))
            hiding.hide_in_score(tx, player)

        await change_with_words(self._tables, table_id, hide)


def table_id_of(typed: str) -> str:
    """From a table's code or its link. It is "-" if there is none."""
    link = _LINK.search(typed)
    return table_id_in(link[2] if link else typed) or "-"


def _group_of(typed: str) -> GroupId | None:
    link = _LINK.search(typed)
    return GroupId(link[1], link[2]) if link and link[1] != "table" else None


def _no_such_link() -> Refused:
    message = N_("There is no table, club or tournament with that link.")
    return Refused(RefusalCode.NOT_FOUND, message)


def _unseat(tx: TableTransaction, stored: Words, player: str) -> None:
    tx.table.latecomers = [each for each in tx.table.latecomers if each.player != player]
    number = tx.table.seat_of(player)
    if number is None or tx.table.practice:
        return
    if tx.table.status is Status.OPEN:
        seating.leave(tx, number, ())
    elif tx.table.status is Status.PLAYING:
        tx.table.seats[number].removers = []
        removing.remove(tx, number, stored)


def _after(count: int, unit_seconds: int, most: int) -> int:
    if not 1 <= count <= most:
        message = N_("The time must be a whole number from 1 to %(most)s.")
        raise Refused(RefusalCode.INVALID_INPUT, message, most=most)
    return now_ms() + count * unit_seconds * 1000


def _address(typed: str) -> str | None:
    """As the limits count it, so that an IPv6 address stands for its /64."""
    try:
        return client_network(str(ipaddress.ip_address(typed.strip().removesuffix("/64"))))
    except ValueError:
        return None
