"""The picture of a result, for a link's preview. It is never stored, so no name lives on in it."""

import asyncio
import hashlib
import logging
import re
import subprocess
import sys
from pathlib import Path

from cachetools import TTLCache

from api import throttle
from api.i18n import N_
from api.refusals import RefusalCode, Refused, rate_limited
from api.storage.rate_limits import Rate, RateLimiter
from api.tables.endings.places import places_of
from api.tables.narration.names import ship_name
from api.tables.views.table import TableView
from api.web import assets
from api.web.rendering import render

log = logging.getLogger(__name__)

_GIVE_UP_SECONDS = 10
_MOST_KEPT = 32
_MOST_WAITING = 16
_COLOURS = re.findall(r"--player: (#\w+)", assets.content("tables/play/players.css").decode())
# The font has Latin, Greek and Cyrillic.
_NOT_IN_FONT = re.compile(
    "[^ -~\u00a1-\u017f\u0218-\u021b\u0386-\u03ce\u0400-\u04ff\u1ea0-\u1ef9\u2010-\u2026]"
)


def has_picture(table_view: TableView) -> bool:
    return bool(table_view.view and table_view.view.outcome and not table_view.scenario)


def drawing_of(table_view: TableView) -> str:
    """SVG. It has nothing that the table's page does not show to the same reader."""
    view, language = table_view.view, table_view.language
    assert view is not None
    names = [
        _drawable(name) or ship_name(ship, language)
        for name, ship in zip(table_view.names, table_view.command_ships, strict=True)
    ]
    return render(
        "tables/endings/picture.html",
        language,
        view=view,
        places=places_of(view),
        names=names,
        ships=table_view.command_ships,
        practice=table_view.practice,
        colours=_COLOURS,
        shorten=_shorten,
    )


def digest_of(drawing: str) -> str:
    return hashlib.sha256(drawing.encode()).hexdigest()[:24]


def _drawable(name: str) -> str:
    """Emoji are left out. A name in another script would be a row of boxes, and gives nothing."""
    if any(character.isalnum() for character in _NOT_IN_FONT.findall(name)):
        return ""
    return " ".join(_NOT_IN_FONT.sub("", name).split())


def _shorten(name: str, most: int) -> str:
    return name if len(name) <= most else f"{name[: most - 1].rstrip()}…"


class _Pictures:
    """Makes one at a time, in a process that ends with it."""

    def __init__(self) -> None:
        # By the digest of the drawing, which changes with a name.
        self._made: TTLCache[str, bytes] = TTLCache(_MOST_KEPT, ttl=300)
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def png(self, drawing: str, rate_limiter: RateLimiter, address: str) -> bytes:
        key = digest_of(drawing)
        if png := self._made.get(key):
            return png
        await rate_limiter.spend(Rate.PICTURES_BY_ADDRESS, address)
        if self._waiting >= _MOST_WAITING:
            raise rate_limited(2)
        self._waiting += 1
        try:
            async with self._turn:
                png = self._made.get(key) or await throttle.in_thread(lambda: _rasterise(drawing))
                self._made[key] = png
                return png
        finally:
            self._waiting -= 1


png_of = _Pictures().png


def _rasterise(drawing: str) -> bytes:
    command = sys.executable, "-P", str(Path(__file__).with_name("rasterise.py"))
    try:
        return subprocess.run(
            command,
            input=drawing.encode(),
            capture_output=True,
            timeout=_GIVE_UP_SECONDS,
            check=True,
        ).stdout
    except (OSError, subprocess.SubprocessError) as error:
        log.warning("a picture could not be made: %s", error)
        message = N_("The picture could not be made. Try again in a moment.")
        raise Refused(RefusalCode.UNAVAILABLE, message) from None
