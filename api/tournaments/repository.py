"""Stored tournaments, and the lists that lead to them."""

from api.attempts import Attempt
from api.i18n import N_
from api.players.groups import GroupId
from api.refusals import RefusalCode, Refused
from api.settings import DAY
from api.storage.clock import now_ms
from api.storage.connection import RedisConnection
from api.storage.documents import DocumentKeys, DocumentRepository, Edit, Receipt
from api.tournaments import rounds
from api.tournaments.model import TOURNAMENT, Tournament

ID_PATTERN = "[0-9a-f]{12}"
# After its last round has begun.
KEPT_MS = 365 * DAY * 1000
LISTED_IN_A_CLUB = 5
# All tournaments share a hash tag, so that a commit can also say when its tournament is due.
_PREFIX = "mb:{tournaments}"
# Whoever starts a round seats it. After this long, a worker completes what was cut off.
_SEATING_MS = 3_000


def new_tournament_id(attempt: Attempt) -> str:
    return attempt.random("tournament")[:6].hex()


def no_such_tournament() -> Refused:
    return Refused(RefusalCode.NOT_FOUND, N_("There is no such tournament. It may have expired."))


class TournamentRepository(DocumentRepository[Tournament]):
    id_pattern = ID_PATTERN
    due_key = f"{_PREFIX}:tournaments-due"

    def __init__(self, connection: RedisConnection, away_seconds: float) -> None:
        super().__init__(connection, Tournament)
        self._attendance_ms = int(away_seconds * 1000 / 3)

    def keys(self, id: str) -> DocumentKeys:
        return DocumentKeys(
            f"{_PREFIX}:tournament:{id}", receipts=f"{_PREFIX}:tournament-receipts:{id}"
        )

    def channel(self, id: str) -> str:
        return GroupId(TOURNAMENT, id).channel

    def expires_at(self, document: Tournament) -> int | None:
        began = document.rounds[-1].started_at if document.rounds else document.created_at
        return None if document.deleted else began + KEPT_MS

    def due_at(self, document: Tournament) -> int | None:
        if not (running := document.running):
            return document.next_round_at
        if not running.seated:
            return running.started_at + _SEATING_MS
        if running.called:
            return now_ms()
        # On a fixed beat, so that a stream of changes cannot put the next look off for ever.
        beat = self._attendance_ms
        return min(running.ends_at, now_ms() + beat - (now_ms() - running.started_at) % beat)

    def missing(self, id: str) -> Tournament:
        raise no_such_tournament()

    async def run_edit(self, edit: Edit[Tournament], document: Tournament) -> list[Receipt]:
        receipts = await super().run_edit(edit, document)
        rounds.settle(document, now_ms())
        return receipts

    async def add_to_club(self, club_id: str, id: str) -> None:
        key = _club_key(club_id)
        await self.connection.pipeline(
            ("RPUSH", key, id), ("LTRIM", key, -4 * LISTED_IN_A_CLUB, -1), ("PEXPIRE", key, KEPT_MS)
        )

    async def of_club(self, club_id: str) -> list[str]:
        """Newest first. Some may be gone."""
        found = await self.connection.command("LRANGE", _club_key(club_id), 0, -1)
        return list(dict.fromkeys(id.decode() for id in reversed(found)))


def _club_key(club_id: str) -> str:
    return f"mb:club-tournaments:{club_id}"
