"""The log's lines. Each carries the effect that the page plays when it arrives."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import escape

from api.pages.game.effects import actor_of, effect_of
from api.tables.model.events import ChatSaid, LogEvent, NoiseRecorded
from api.tables.view import Entry, TableView
from api.words.narrator import Narrator, is_minor
from api.words.recap import victim_of
from engine import events

# A page gets no more than this many of the events that it has missed.
TAIL = 80
_HEADINGS = (events.TurnStarted, events.GameEnded)


async def recent(table_view: TableView, after: int = 0) -> list[Entry]:
    return await table_view.events(max(after, table_view.cursor - TAIL))


def lines(table_view: TableView, entries: Sequence[Entry], language: str) -> str:
    html, recording = [], ""
    for _, event in entries:
        if isinstance(event, NoiseRecorded):
            recording = (
                "" if table_view.seats[event.seat].author in table_view.muted else event.recording
            )
        elif not (is_minor(event) or isinstance(event, ChatSaid)):
            html.append(
                _line(event, recording, language, table_view.names, table_view.command_ships)
            )
            recording = ""
    return "".join(html)


@lru_cache(maxsize=2048)
def _line(
    event: LogEvent, recording: str, language: str, names: tuple[str, ...], ships: tuple[int, ...]
) -> str:
    attributes = {
        "class": "heading" if isinstance(event, _HEADINGS) else None,
        "data-effect": effect_of(event, ships),
        "data-by": actor_of(event),
        "data-on": victim_of(event),
        "data-noise": event.noise if isinstance(event, events.BlastFired) else None,
        "data-recording": recording,
    }
    written = "".join(
        f' {name}="{escape(value)}"'
        for name, value in attributes.items()
        if value not in (None, "")
    )
    return f"<p{written}>{escape(Narrator(language, names, ships).event(event))}</p>"
