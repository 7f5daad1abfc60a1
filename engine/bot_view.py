"""A seat's view as one document, which the server writes and `magblast play` reads.

Within a format, fields and kinds of event are only ever added. docs/bots.md describes it.
"""

import contextlib
from typing import Generic, TypeVar

import msgspec

from engine.events import Event
from engine.moves import Decision
from engine.view import View

FORMAT = 1
E = TypeVar("E")


class BotView(msgspec.Struct, Generic[E]):
    format: int
    view: View
    decision: Decision | None
    events: list[E]
    # Pass it as `after` to get only later events.
    cursor: str
    # The events start from the beginning, because those that the reader has were undone.
    resynchronised: bool


_decode_event = msgspec.json.Decoder(Event).decode


def write(seen: BotView[Event]) -> str:
    return msgspec.json.encode(seen).decode()


def read(text: str) -> BotView[Event]:
    """Raises `ValueError` for a game that this version cannot play."""
    seen = msgspec.json.decode(text, type=BotView[msgspec.Raw])
    if seen.format != FORMAT or not seen.view.decks.are_known():
        raise ValueError("it has cards that this version does not know")
    events = []
    for event in seen.events:
        with contextlib.suppress(msgspec.ValidationError):  # A later version has added it.
            events.append(_decode_event(event))
    return BotView(FORMAT, seen.view, seen.decision, events, seen.cursor, seen.resynchronised)
