"""Stored dates, one for each group that has one."""

from api.dates.model import Date
from api.players.groups import GroupId
from api.settings import DAY
from api.storage.clock import now_ms
from api.storage.documents import DocumentKeys, DocumentRepository

# After its next meeting. Each reminder of a weekly date renews it.
KEPT_SECONDS = 30 * DAY
# All dates share a hash tag, so that a commit can also say when its reminder is due.
_PREFIX = "mb:{dates}"


def date_id(group_id: GroupId) -> str:
    return "-".join(group_id)


def group_of(id: str) -> GroupId:
    kind, _, own = id.partition("-")
    return GroupId(kind, own)


class DateRepository(DocumentRepository[Date]):
    id_pattern = "[a-z]+-[0-9a-f]+"
    due_key = f"{_PREFIX}:dates-due"

    def keys(self, id: str) -> DocumentKeys:
        return DocumentKeys(f"{_PREFIX}:date:{id}", receipts=f"{_PREFIX}:date-receipts:{id}")

    def expires_at(self, document: Date) -> int:
        return (document.present(now_ms()) or now_ms()) + KEPT_SECONDS * 1000

    def due_at(self, document: Date) -> int | None:
        reminder = document.next_reminder(now_ms())
        return reminder[0] if reminder else None
