"""The record of a table's finished game."""

from collections.abc import Sequence

from api.records.format import make_record, write_record
from api.tables.events import LogEvent
from api.tables.sight import Sight


def export_record(sight: Sight, events: Sequence[LogEvent]) -> bytes:
    """A seat that a stand-in held at the end is still its player's."""
    seats = [(seat.name, None if seat.absence else seat.bot) for seat in sight.seats]
    return write_record(make_record(sight.id, sight.options.rules, seats, events))
