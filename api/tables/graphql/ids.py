"""Ids and cursors. Those of things that change start with their table's, so they are unique."""

from datetime import UTC, datetime
from typing import Annotated

from strawberry import ID

from api.tables.lists.service import bad_cursor
from api.tables.model.cursors import Cursor
from api.text import whole_number
from api.web.graphql.declare import about

TableId = Annotated[ID, about("A table's id, or its short code.")]
SeatNumber = Annotated[int, about("The seat's number.")]
SeatName = Annotated[str | None, about("Only if the seat has this name: safe to retry.")]


def moment_scope(table_id: str, position: int) -> str:
    """A replay's moment has ids of its own, or a cache would mix its values with the live ones.

    The scope of everything else is its table's id.
    """
    return f"{table_id}@{position}"


def ship(scope: str, number: int) -> ID:
    return ID(f"{scope}:s{number}")


def live_ship(scope: str, number: int) -> ID:
    return ship(scope.partition("@")[0], number)


def within(parent_id: str, key: str) -> ID:
    """A decision's id is within its table's, and a move's within its decision's."""
    return ID(f"{parent_id}:{key}")


def key_of(whole_id: str, parent_id: str) -> str:
    """The inverse of `within`. For an id from anywhere else, a key that nothing has."""
    return whole_id[len(parent_id) + 1 :] if whole_id.startswith(f"{parent_id}:") else "?"


def cursor(text: str) -> Cursor:
    number = whole_number(text)
    if number is None:
        raise bad_cursor()
    return Cursor.from_number(number)


def moment(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)
