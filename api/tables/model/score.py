"""An evening's score as it is stored. evening.py keeps it."""

from msgspec import Struct

from engine.terms import BotLevel


class Standing(Struct, frozen=True):
    # A player's id, or a bot's level and name.
    key: str
    name: str
    bot: BotLevel | None
    games: int = 0
    wins: int = 0
    # The same person in other browsers, in which they recovered their seat.
    also: tuple[str, ...] = ()


class Evening(Struct, frozen=True):
    """The games that a group has played in a row. Its id is its first table's."""

    id: str
    games: int = 0
    # The finished tables, oldest first.
    tables: tuple[str, ...] = ()
    score: tuple[Standing, ...] = ()
