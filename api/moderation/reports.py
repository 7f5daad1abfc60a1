"""Reports as they are stored. Each keeps its own copy of what was said, until it is closed."""

import hashlib

from msgspec import Struct

from api import bounds
from api.moderation.sayings import Subject
from api.refusals import RefusalCode, ignoring
from api.storage.clock import now_ms
from api.storage.connection import RedisConnection
from api.storage.formats import Decoder, Stored, encode

_OPEN = "mb:open-reports"
_KEPT_MS = bounds.REPORT_KEPT_SECONDS * 1000


def _key(report_id: str) -> str:
    return f"mb:report:{report_id}"


def player_reports(player_id: str) -> str:
    return f"mb:player-reports:{player_id}"


class Quote(Struct, frozen=True):
    cursor: str
    subject: Subject
    text: str


class Report(Stored, omit_defaults=True):
    id: str
    at: int
    subject: Subject
    # Empty for a name on a club's or a tournament's page.
    table_id: str
    # Players' ids. The second is empty if nobody chose that name.
    reporter: str
    reported: str
    name: str
    # The message or the noise. For a report of a player, the last things that they said.
    quotes: tuple[Quote, ...] = ()
    recording: bytes = b""
    # The path of the club or tournament whose name it is about, or else one of its members'.
    group: str = ""
    of_member: bool = False

    @property
    def is_groups_name(self) -> bool:
        return bool(self.group) and not self.of_member


read_report = Decoder(Report)


def report_id(reporter: str, place: str, subject: Subject, what: str) -> str:
    """The same complaint by the same person has the same id, and so counts once."""
    return hashlib.sha256(ascii((reporter, place, str(subject), what)).encode()).hexdigest()[:10]


class ReportStore:
    def __init__(self, connection: RedisConnection) -> None:
        self._connection = connection

    async def add(self, report: Report) -> None:
        """It is listed first, so that a failure cannot leave one that nobody finds."""
        for key in (_OPEN, player_reports(report.reporter)):
            await self._connection.pipeline(
                ("ZADD", key, report.at, report.id),
                ("ZREMRANGEBYSCORE", key, "-inf", now_ms() - _KEPT_MS),
                ("PEXPIRE", key, _KEPT_MS),
            )
        await self._connection.command("PSETEX", _key(report.id), _KEPT_MS, encode(report))

    async def find(self, report_id: str) -> Report | None:
        data = await self._connection.command("GET", _key(report_id))
        return read_report(data) if data else None

    async def open(self, most: int) -> tuple[list[Report], int]:
        """The newest ones, and how many there are in all."""
        await self._connection.command("ZREMRANGEBYSCORE", _OPEN, "-inf", now_ms() - _KEPT_MS)
        ids = await self._connection.command("ZREVRANGE", _OPEN, 0, most - 1)
        count = await self._connection.command("ZCARD", _OPEN)
        return await self._read([each.decode() for each in ids]), count

    async def ids_by(self, reporter: str) -> list[str]:
        """Those that have been closed since, too."""
        found = await self._connection.command("ZRANGE", player_reports(reporter), 0, -1)
        return [each.decode() for each in found]

    async def open_by(self, reporter: str) -> list[Report]:
        return await self._read(await self.ids_by(reporter))

    async def exists(self, report_id: str) -> bool:
        return bool(await self._connection.command("EXISTS", _key(report_id)))

    async def delete(self, report_id: str) -> bool:
        listed = await self._connection.command("ZREM", _OPEN, report_id)
        return bool(await self._connection.command("DEL", _key(report_id)) or listed)

    async def _read(self, ids: list[str]) -> list[Report]:
        reports = []
        for each in ids:
            with ignoring(RefusalCode.UNREADABLE):
                reports.append(await self.find(each))
        return [report for report in reports if report]
