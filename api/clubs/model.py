"""A club as it is stored. Every part is bounded. Times are milliseconds since 1970."""

from enum import auto

from msgspec import Struct, field

from api import bounds
from api.store.formats import Stored
from engine.terms import BotLevel, Term


class Membership(Term):
    ACTIVE = auto()
    LEFT = auto()
    REMOVED = auto()


class Member(Struct, omit_defaults=True):
    """A former member keeps their figures, in case they return, but not their name."""

    # Never used twice in a club. Unlike the player's id, others may see it.
    number: int
    player: str
    name: str
    membership: Membership = Membership.ACTIVE
    games: int = 0
    wins: int = 0
    # The rating's mean and standard deviation, once a game has been rated.
    skill: tuple[float, float] | None = None
    # How often they finished ahead of each other member, by number.
    ahead_of: dict[int, int] = field(default_factory=dict)


class Sample(Struct, frozen=True):
    """The members' ratings, by number, after so many games."""

    games: int
    at: int
    ratings: dict[int, int]


class Club(Stored, omit_defaults=True):
    id: str
    name: str
    founded_at: int
    last_game_at: int = 0
    founder: int = 0
    closed: bool = False
    # In the order of joining or leaving.
    members: list[Member] = field(default_factory=list)
    next_number: int = 0
    games: int = 0
    # One for every `sample_step` games. When there are too many, the step is doubled.
    samples: list[Sample] = field(default_factory=list)
    sample_step: int = 1
    # For each of the latest evenings, by its id, its last table that we know of.
    tables: dict[str, str] = field(default_factory=dict)

    @property
    def expires_at(self) -> int:
        return max(self.founded_at, self.last_game_at) + bounds.CLUB_SECONDS * 1000

    @property
    def active(self) -> list[Member]:
        return [member for member in self.members if member.membership is Membership.ACTIVE]

    def entry_of(self, player: str | None) -> Member | None:
        """Present or former."""
        return next((member for member in self.members if member.player == player), None)

    def member_of(self, player: str | None) -> Member | None:
        return next((member for member in self.active if member.player == player), None)


class Finisher(Struct, frozen=True, omit_defaults=True):
    """A seat in a past game: a member, a bot, or else a guest, of whom nothing is kept."""

    place: int
    member: int | None = None
    bot: BotLevel | None = None


class PastGame(Stored):
    # Counted from 1.
    number: int
    table_id: str
    finished_at: int
    # The best first.
    finishers: tuple[Finisher, ...]
