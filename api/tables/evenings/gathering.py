"""Whether an evening's next lobby is worth going to."""

from api.tables.model.table import Status
from api.tables.views.table import TableView


def others_gather(lobby: TableView) -> bool:
    """Its kept seats and its bots stay when everyone has left, so they do not count."""
    others = (seat for seat in lobby.seats if seat.number != lobby.my_seat)
    return lobby.status is Status.OPEN and any(not (s.bot or s.reserved) for s in others)
