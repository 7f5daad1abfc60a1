"""A club as it is stored. Every part is bounded. Times are milliseconds since 1970."""

from enum import auto

from msgspec import Struct, field

from api import bounds
from api.clubs import upgrades
from api.storage.formats import Stored
from engine.terms import BotLevel, Term

# The kind of its tables' origin, and the occasion of its notices. Both are stored.
CLUB = "club"
# What a club is called once the player who named it has been forgotten. It suits every language.
NEUTRAL_NAME = "Mag Blast Club"


class Membership(Term):
    ACTIVE = auto()
    INVITED = auto()
    LEFT = auto()
    REMOVED = auto()
    # Removed, and has left as well. Letting them back only lets them join again.
    BARRED = auto()


class Member(Struct, omit_defaults=True):
    """Someone with figures in a club, which are shown while they are active.

    Their name is read from the player.
    """

    # Never used twice in a club. Unlike the player's id, others may see it.
    number: int
    player: str
    membership: Membership = Membership.ACTIVE
    games: int = 0
    wins: int = 0
    # The rating's mean and standard deviation, once a game has been rated.
    skill: tuple[float, float] | None = None
    rated_games: int = 0
    # How often they finished ahead of each other member, by number.
    ahead_of: dict[int, int] = field(default_factory=dict)
    # The same person in other browsers, known from a recovered seat, and whether each has joined.
    also: dict[str, bool] = field(default_factory=dict)
    # The latest times at which they joined or left by their own choice.
    came_and_went: list[int] = field(default_factory=list)
    seen_at: int = 0

    @property
    def joined_as(self) -> list[str]:
        return [self.player, *(player for player, has_joined in self.also.items() if has_joined)]

    @property
    def has_left(self) -> bool:
        return self.membership in (Membership.LEFT, Membership.BARRED)

    @property
    def is_removed(self) -> bool:
        return self.membership in (Membership.REMOVED, Membership.BARRED)

    def counts_at(self, moment: int) -> bool:
        """Whether a game that started then counts for them, whatever they have done since."""
        changes = sum(at > moment for at in self.came_and_went)
        return self.has_left == bool(changes % 2)

    def move_to(self, player: str, keep_access: bool) -> None:
        """Makes another of the person's browsers their main one."""
        if player != self.player:
            del self.also[player]
            self.also[self.player], self.player = keep_access, player


class Sample(Struct, frozen=True):
    """The members' ratings, by number, after so many games."""

    games: int
    at: int
    ratings: dict[int, int]


class Club(Stored, omit_defaults=True):
    UPGRADES = (upgrades.from_1,)

    id: str
    name: str
    founded_at: int
    last_game_at: int = 0
    # The player who typed the name. For a name from format 1, all who may have.
    named_by: list[str] = field(default_factory=list)
    # Only just upgraded from format 1, so the club is not yet on those players' lists.
    unindexed: bool = False
    founder: int = 0
    # Lost the role by being long gone, and gets it back by coming.
    absent_founder: int | None = None
    closed: bool = False
    # In the order of joining or leaving.
    members: list[Member] = field(default_factory=list)
    next_number: int = 0
    games: int = 0
    # One for every `sample_step` games. When there are too many, the step is doubled.
    samples: list[Sample] = field(default_factory=list)
    sample_step: int = 1
    # For each evening that may be going on, by its id, its last table that we know of.
    tables: dict[str, str] = field(default_factory=dict)
    # The tables of all the listed games are kept at least until then.
    replays_kept_until: int = 0

    @property
    def expires_at(self) -> int:
        return max(self.founded_at, self.last_game_at) + bounds.CLUB_SECONDS * 1000

    @property
    def active(self) -> list[Member]:
        return [member for member in self.members if member.membership is Membership.ACTIVE]

    def entry_of(self, player: str | None) -> Member | None:
        """Present, former or invited."""
        return next(
            (each for each in self.members if player in (each.player, *each.also)),
            None,
        )

    def member_of(self, player: str | None) -> Member | None:
        return next((member for member in self.active if player in member.joined_as), None)

    def invites(self, player: str | None) -> bool:
        entry = self.entry_of(player)
        return entry is not None and entry.membership is Membership.INVITED

    def is_founder(self, player: str) -> bool:
        """Only in their main browser, so that the role is never had by being given a seat."""
        return any(each.number == self.founder and each.player == player for each in self.active)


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
