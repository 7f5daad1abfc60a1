"""What happens at a table outside the rules. These share one log with the game's events.

Seats are renumbered while a table is open, so these events carry names.
"""

from enum import auto

from engine.events import Event, Public
from engine.terms import BotLevel, Term


class Absence(Term):
    """Why a stand-in bot holds a seat."""

    LEFT = auto()
    IDLE = auto()


class SeatTaken(Public, frozen=True):
    """A player or a bot sits down."""

    name: str
    bot: BotLevel | None


class SeatLeft(Public, frozen=True):
    """A seat is given up, or removed by the host, before the game starts."""

    name: str
    removed: bool


class HostChanged(Public, frozen=True):
    """The host has left, and the role passes on."""

    name: str


class OptionsChanged(Public, frozen=True):
    """The host changes the table's options."""

    name: str


class TimeRanOut(Public, frozen=True):
    """A player is out of time, or of moves. A bot plays the rest of this setup or turn."""

    seat: int


class StandInSeated(Public, frozen=True):
    """A bot holds the seat until its player comes back."""

    seat: int
    absence: Absence


class SeatReclaimed(Public, frozen=True):
    """A player takes their seat back from the stand-in."""

    seat: int


class NoiseRecorded(Public, frozen=True):
    """The Blast that follows comes with a recording, which is kept for a short while."""

    seat: int
    recording: str


class ChatSaid(Public, frozen=True):
    """A seated player says something. `author` names the speaker at this table only."""

    author: int
    name: str
    message: str


class RematchStarted(Public, frozen=True):
    """A new game has begun at another table, with the same seats and options."""

    name: str
    table_id: str


TableEvent = (
    SeatTaken
    | SeatLeft
    | HostChanged
    | OptionsChanged
    | TimeRanOut
    | StandInSeated
    | SeatReclaimed
    | NoiseRecorded
    | ChatSaid
    | RematchStarted
)
LogEvent = Event | TableEvent
