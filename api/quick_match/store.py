"""The queue is one document, so that people who ask different processes at once still meet."""

from api.quick_match.model import Queue
from api.storage.documents import DocumentKeys, DocumentRepository

QUEUE = "queue"


class QueueRepository(DocumentRepository[Queue]):
    def keys(self, id: str) -> DocumentKeys:
        return DocumentKeys(f"mb:quick-match:{id}")

    def expires_at(self, document: Queue) -> int | None:
        return max((ticket.expires_at() for ticket in document.tickets), default=None)
