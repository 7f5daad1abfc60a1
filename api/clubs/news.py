"""Telling members that their club has opened a table."""

from api.clubs.model import CLUB, Club
from api.clubs.repository import ClubRepository
from api.i18n import N_
from api.refusals import RefusalCode, ignoring
from api.services import Services
from api.storage.clock import now_ms
from api.storage.rate_limits import Rate
from api.tables.model.awaited import grace_ms
from api.tables.model.table import Status
from api.tables.storage.outbox import News, Notice
from api.tables.storage.snapshot import Snapshot

# A club's page asks again well within this.
HERE_MS = 15_000
_NEWS_MS = 3_600_000


class ClubNews:
    def __init__(self, clubs: ClubRepository, services: Services) -> None:
        self._clubs = clubs
        self._services = services
        self._presence = services.repository.presence

    async def announce(self, opener: str, club: Club, table_id: str) -> None:
        """The table stands even if nobody can be told of it."""
        services = self._services
        if services.settings.push_contact is None:
            return
        others = {player for member in club.active for player in member.joined_as} - {opener}
        notices = [Notice(CLUB, table_id, player) for player in others]
        with ignoring(RefusalCode.RATE_LIMITED, RefusalCode.UNAVAILABLE):
            await services.rate_limiter.spend(Rate.CLUB_NOTICES_BY_PLAYER, opener)
            await services.outbox.add(table_id, notices, now_ms() + grace_ms(services.settings))

    async def of_table(self, snapshot: Snapshot, player: str, looking: bool) -> News | None:
        table = snapshot.table
        is_open = table.status is Status.OPEN and table.host
        club_id = table.origin_id(CLUB)
        if not (is_open and club_id) or table.seat_of(player) is not None:
            return None
        club = await self._clubs.find(club_id)
        member = club and club.member_of(player)
        if not (club and member):
            return None
        for other in club.tables.values():
            if player in await self._presence.looking(other):
                return None
        on_its_page = await self._clubs.store.has_visited(club.id, member.number, HERE_MS)
        text = N_("%(club)s has opened a table.")
        return News(text, {"club": club.name}, table.created_at + _NEWS_MS, on_its_page)
