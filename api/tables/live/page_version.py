"""What a page shows, in the form in which it tells the server when it polls."""

import zlib
from functools import cache
from typing import NamedTuple

from api.tables.model.cursors import Cursor
from api.tables.model.table import Status
from api.tables.views.table import TableView
from api.text import whole_number
from api.web import assets

_TEMPLATES = zlib.crc32(
    b"".join(path.read_bytes() for path in sorted(assets.FOLDER.parent.rglob("*.html")))
)


class PageVersion(NamedTuple):
    # All the parts below, as the page has them.
    text: str
    # A `TableView.version`, how much of the log that takes in, and the last event's mark.
    table: str
    cursor: int
    mark: int
    # What only a reload can change: the release and the language, and in a game the seat.
    frame: str
    # The key of the decision that the page asks for.
    decision: str
    # A `TableView.filter_version`.
    filter_version: str

    @classmethod
    def of(cls, table_view: TableView, language: str) -> "PageVersion":
        table = table_view.version
        rest = (
            _frame(table_view, language),
            table_view.decision_key or "",
            table_view.filter_version,
        )
        return cls("_".join((table, *rest)), table, *table_view.end, *rest)

    @classmethod
    def parse(cls, text: str) -> "PageVersion":
        table, frame, decision, filter_version, *_ = f"{text}___".split("_")
        cursor, mark = [whole_number(part) or 0 for part in f"{table}.".split(".")[:2]]
        return cls(text, table, cursor, mark, frame, decision, filter_version)

    async def can_become(self, table_view: TableView, language: str) -> bool:
        """False if the page must be reloaded. After a restore, it may show another history."""
        if self.text and self.frame not in (_frame(table_view, language), _release(language)):
            return False
        return await table_view.continues(Cursor(self.cursor, self.mark))


def _frame(table_view: TableView, language: str) -> str:
    # A lobby is drawn whole at each change, so its seats may be renumbered.
    is_lobby = table_view.status is Status.OPEN
    return _release(language) if is_lobby else f"{_release(language)}-{table_view.my_seat}"


@cache
def _release(language: str) -> str:
    return f"{zlib.crc32(repr((_TEMPLATES, assets.url('art.svg'), language)).encode()):x}"
