"""The log's lines. Each carries the effect that the page plays when it arrives."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import escape

from api.tables.model.events import ChatSaid, LogEvent, NoiseRecorded
from api.tables.view import Entry, TableView
from api.words.narrator import Narrator, is_minor
from engine import events
from engine.cards import CARDS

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
        "data-effect": _effect(event, ships),
        "data-noise": event.noise if isinstance(event, events.BlastFired) else None,
        "data-recording": recording,
    }
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items() if value)
    return f"<p{written}>{escape(Narrator(language, names, ships).event(event))}</p>"


def _effect(event: LogEvent, command_ships: tuple[int, ...]) -> str | None:
    """The name of a function in effects.js, and its arguments."""
    match event:
        case events.BlastFired(card=card, ship=ship, target=target):
            return f"shot s{ship} s{target} {CARDS[card].kind.lower()}"
        case events.SquadronLaunched(seat=seat, card=card, target=target):
            return f"shot s{command_ships[seat]} s{target} {CARDS[card].kind.lower()}"
        case events.ShipHit() | events.BlastMoved():
            return f"hit s{event.target} {event.damage}"
        case events.BlastRemoved():
            return f"repair s{event.ship} {event.damage}"
        case events.ShipDestroyed():
            return f"explode s{event.ship}"
        case events.PlayerEliminated():
            return f"explode s{command_ships[event.seat]}"
        case events.ShipPlaced() | events.ShipMoved():
            return f"arrive s{event.ship}"
        case events.CardPlayed() | events.CardAnswered():
            return f"show s{command_ships[event.seat]} {CARDS[event.card].kind.lower()}"
    return None
