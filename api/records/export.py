"""The record of a table's finished game."""

from collections.abc import Sequence

from api.records.format import make_record, write_record
from api.tables.model.events import LogEvent
from api.tables.view import TableView


def export_record(table_view: TableView, events: Sequence[LogEvent]) -> bytes:
    """A seat that a stand-in held at the end is still its player's."""
    seats = [(seat.name, None if seat.absence else seat.bot) for seat in table_view.seats]
    return write_record(make_record(table_view.id, table_view.options.rules, seats, events))
