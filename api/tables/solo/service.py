"""Choosing the bots' pace, skipping to the end, and playing again."""

from msgspec.structs import asdict

from api.i18n import N_
from api.players.guests import Caller
from api.refusals import RefusalCode, Refused
from api.tables.access import TableAccess
from api.tables.lobby.service import Lobby
from api.tables.model import pace, pausing
from api.tables.model.table import BotPace, Status
from api.tables.model.transaction import TableTransaction
from api.tables.views.table import TableView


class Solo:
    def __init__(self, access: TableAccess, lobby: Lobby) -> None:
        self._access = access
        self._lobby = lobby

    async def set_pace(self, caller: Caller, table_id: str, chosen: BotPace) -> TableView:
        return await self._access.change_seated(
            caller, table_id, lambda tx, seat: pace.choose(tx, seat, chosen)
        )

    async def skip_to_end(self, caller: Caller, table_id: str) -> TableView:
        def skip(tx: TableTransaction, seat: int) -> None:
            pace.skip(tx, seat)
            pausing.end_if_nobody_plays(tx, seat)

        return await self._access.change_seated(caller, table_id, skip)

    async def play_again(self, caller: Caller, table_id: str) -> TableView:
        """A new game with the same bots and options. The bots finish the old one at once."""
        old = await self._access.view(caller, table_id)
        # The bots may have finished while the player reached for the button.
        if not (old.can_play_again or (old.status is Status.FINISHED and old.is_solo)):
            message = N_("You can play again at once only when you are out of a game against bots.")
            raise Refused(RefusalCode.INVALID_INPUT, message)
        await self.skip_to_end(caller, table_id)
        # A stand-in for the caller is no opponent.
        bots = [seat.bot for seat in old.seats if seat.bot and seat.number != old.my_seat]
        new = await self._lobby.create(caller, asdict(old.options), bots, start=True)
        if old.bot_pace is BotPace.STEADY:
            return await self.set_pace(caller, new.id, old.bot_pace)
        return new
