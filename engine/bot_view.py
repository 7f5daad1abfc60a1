"""A seat's view as one document, which the server writes and `magblast play` reads.

Within a format, fields and kinds of event are only ever added. docs/bots.md describes it.
"""

import contextlib
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from engine.events import Event
from engine.moves import Decision
from engine.view import View

FORMAT = 1


class BotView(NamedTuple):
    view: View
    decision: Decision | None
    events: list[Event]
    # Pass it as `after` to get only later events.
    cursor: str
    # The events start from the beginning, because those that the reader has were undone.
    resynchronised: bool


class _Document(msgspec.Struct):
    format: int
    cursor: str
    resynchronised: bool
    view: View
    decision: Decision | None
    events: list[msgspec.Raw]


_decode_event = msgspec.json.Decoder(Event).decode


def write(seen: BotView) -> str:
    return msgspec.json.encode({"format": FORMAT, **seen._asdict()}).decode()


def read(text: str) -> BotView:
    """Raises `ValueError` for a game that this version cannot play."""
    document = msgspec.json.decode(text, type=_Document)
    if document.format != FORMAT or not document.view.decks.are_known():
        raise ValueError("it has cards that this version does not know")
    events = list(_known(document.events))
    return BotView(
        document.view, document.decision, events, document.cursor, document.resynchronised
    )


def _known(events: list[msgspec.Raw]) -> Iterable[Event]:
    for event in events:
        with contextlib.suppress(msgspec.ValidationError):  # A later version has added it.
            yield _decode_event(event)
