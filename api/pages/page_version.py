"""What a page shows, in the form in which it tells the server when it polls."""

import zlib
from functools import lru_cache
from typing import NamedTuple

from api.pages import assets
from api.pages.request import PageRequest
from api.tables.model.cursors import Cursor
from api.tables.model.table import Status
from api.tables.view import TableView
from api.text import whole_number

_TEMPLATES = zlib.crc32(
    b"".join(path.read_bytes() for path in sorted(assets.FOLDER.parent.rglob("*.html")))
)


class PageVersion(NamedTuple):
    # A `TableView.version`.
    table: str
    # A digest of what only a reload can change: the release, the language and the player's seat.
    frame: str = ""
    # The key of the decision that the page asks for.
    decision: str = ""

    @classmethod
    def of(cls, request: PageRequest, table_view: TableView) -> "PageVersion":
        # A lobby is drawn whole at each change, so its seats may be renumbered.
        seat = None if table_view.status is Status.OPEN else table_view.my_seat
        return cls(
            table_view.version, _frame(request.language, seat), table_view.decision_key or ""
        )

    @classmethod
    def parse(cls, text: str) -> "PageVersion":
        return cls(*text.split("_", 2))

    def __str__(self) -> str:
        return "_".join(self)

    @property
    def cursor(self) -> int:
        """How much of the log the page has seen."""
        return whole_number(self.table.partition(".")[0]) or 0

    async def can_become(self, request: PageRequest, table_view: TableView) -> bool:
        """False if the page must be reloaded. After a restore, it may show another history."""
        _, *rest = self.table.split(".")
        if rest and self.frame != PageVersion.of(request, table_view).frame:
            return False
        mark = whole_number(rest[0]) if len(rest) > 1 else None
        return await table_view.continues(Cursor(self.cursor, mark or 0))


@lru_cache(maxsize=64)
def _frame(language: str, seat: int | None) -> str:
    return f"{zlib.crc32(repr((_TEMPLATES, assets.url('art.svg'), language, seat)).encode()):x}"
