"""What happens at a table outside the rules. These share one log with the game's events.

Seats are renumbered while a table is open, so these events carry names.
"""

from enum import auto

from api.tables.model.options import Options
from engine.events import Event, Public
from engine.terms import BotLevel, Term


class Absence(Term):
    """Why a stand-in bot holds a seat."""

    LEFT = auto()
    IDLE = auto()
    AWAY = auto()
    PUZZLE = auto()
    REMOVED = auto()


class SeatTaken(Public, frozen=True):
    """A player or a bot sits down."""

    name: str
    bot: BotLevel | None


class SeatLeft(Public, frozen=True):
    """A seat is given up, or removed by the host, before the game starts."""

    name: str
    removed: bool


class SeatMoved(Public, frozen=True):
    """A seat gets another place in the order of play, before the game starts."""

    name: str
    seat: int


class SeatRenamed(Public, frozen=True):
    """A player changes their name."""

    author: int
    name: str
    old_name: str


class LetBack(Public, frozen=True):
    """The host lets a removed player take a seat again."""

    name: str


class HostChanged(Public, frozen=True):
    """The host's role passes on, or comes back."""

    name: str


class OptionsChanged(Public, frozen=True):
    """The host changes the table's options."""

    name: str
    # Format 1 stored neither.
    changed: tuple[str, ...] = ()
    options: Options | None = None


class TimeRanOut(Public, frozen=True):
    """A player is out of time, or of moves. A bot plays the rest of this setup or turn."""

    seat: int


class StandInSeated(Public, frozen=True):
    """A bot holds the seat until its player comes back."""

    seat: int
    absence: Absence


class RemovalAsked(Public, frozen=True):
    """At a matched table, a player votes to remove another. `count` more votes are needed."""

    seat: int
    target_seat: int
    count: int


class SeatReclaimed(Public, frozen=True):
    """A player takes their seat back from the stand-in."""

    seat: int


class PlayerLeft(Public, frozen=True):
    """A player who is out, or whose game is over, leaves. A rematch does not wait for them."""

    seat: int


class SeatHandedOver(Public, frozen=True):
    """Another browser or program now holds a seat, by its code or with two players' consent."""

    name: str
    allowed_by: str


class SeatReturned(Public, frozen=True):
    """The earlier holder of a seat that was handed over takes it back."""

    name: str


class FleetTakenOver(Public, frozen=True):
    """A latecomer takes a bot's seat for good. `old_name` is the bot's."""

    seat: int
    name: str
    old_name: str


class TablePaused(Public, frozen=True):
    """A player stops the clocks and the bots."""

    seat: int


class TableResumed(Public, frozen=True):
    """A player ends the pause."""

    seat: int


class PauseRanOut(Public, frozen=True):
    """At a public table, the player who paused has used up their time for pauses."""

    seat: int


class TimeCalled(Public, frozen=True):
    """A tournament's round is over. The game ends as it stands: all but the leader concede."""


class MoveUndone(Public, frozen=True):
    """A player takes back their last moves. Replays and records leave those moves out."""

    seat: int
    moves: int


class NoiseRecorded(Public, frozen=True):
    """The Blast that follows comes with a recording, which is kept for a short while."""

    seat: int
    recording: str


class ChatSaid(Public, frozen=True):
    """A seated player says something. `author` names the speaker at this table only."""

    author: int
    name: str
    message: str


class LobbyOpened(Public, frozen=True):
    """The group gathers at another table for its next game."""

    name: str
    table_id: str


class RematchStarted(Public, frozen=True):
    """A new game has begun at another table, with the same seats and options."""

    name: str
    table_id: str


TableEvent = (
    SeatTaken
    | SeatLeft
    | SeatMoved
    | SeatRenamed
    | LetBack
    | HostChanged
    | OptionsChanged
    | TimeRanOut
    | StandInSeated
    | RemovalAsked
    | SeatReclaimed
    | PlayerLeft
    | SeatHandedOver
    | SeatReturned
    | FleetTakenOver
    | TablePaused
    | TableResumed
    | PauseRanOut
    | TimeCalled
    | MoveUndone
    | NoiseRecorded
    | ChatSaid
    | LobbyOpened
    | RematchStarted
)
LogEvent = Event | TableEvent
