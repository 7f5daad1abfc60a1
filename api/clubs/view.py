"""A club as one of its members sees it. Nobody else gets one, and it shows no player's id."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from api.clubs import membership, results
from api.clubs.model import Club, Finisher, Sample
from api.tables.model.words import ANONYMOUS
from api.text import distinct
from engine.terms import BotLevel


class MemberView(NamedTuple):
    club_id: str
    number: int
    name: str
    is_founder: bool = False
    is_me: bool = False


class HeadToHead(NamedTuple):
    opponent: MemberView
    ahead: int
    behind: int


class Standing(NamedTuple):
    member: MemberView
    games: int
    wins: int
    rating: int
    provisional: bool


class ClubLink(NamedTuple):
    id: str
    name: str
    # The viewer has been invited, and has not answered yet.
    is_invitation: bool


class FinisherView(NamedTuple):
    place: int
    # With neither, a guest, an absent player or someone who is no member now.
    member: MemberView | None
    bot: BotLevel | None


class PastGameView(NamedTuple):
    number: int
    finished_at: int
    # None once the table, and so the replay, has expired.
    table_id: str | None
    finishers: list[FinisherView]


class ClubView:
    def __init__(self, club: Club, player: str, names: Mapping[str, str]) -> None:
        """`names` are the members' own, by player."""
        viewer = membership.must_be_member(club, player)
        self.id = club.id
        self.name = club.name
        self.closed = club.closed
        self.games = club.games
        self.expires_at = club.expires_at
        self.members: dict[int, MemberView] = {}
        for each in club.active:
            taken = [other.name for other in self.members.values()]
            name = distinct(names.get(each.player, ANONYMOUS), taken)
            is_founder, is_me = each.number == club.founder, each is viewer
            self.members[each.number] = MemberView(club.id, each.number, name, is_founder, is_me)
        self.can_manage = club.is_founder(player)
        self.me = self.members[viewer.number]
        # For the use cases in this package.
        self.stored = club

    @cached_property
    def standings(self) -> list[Standing]:
        """The highest rating first, and those who have not played last."""
        standings = [
            Standing(
                self.members[each.number],
                each.games,
                each.wins,
                results.rating_of(each),
                each.rated_games < results.SETTLED_AFTER,
            )
            for each in self.stored.active
        ]
        return sorted(standings, key=lambda each: (not each.games, -each.rating, -each.wins))

    def head_to_head(self, member: MemberView, other: MemberView) -> HeadToHead:
        ahead = self._ahead_of[member.number].get(other.number, 0)
        return HeadToHead(other, ahead, self._ahead_of[other.number].get(member.number, 0))

    def finisher(self, stored: Finisher) -> FinisherView:
        member = None if stored.member is None else self.members.get(stored.member)
        return FinisherView(stored.place, member, stored.bot)

    @cached_property
    def samples(self) -> list[Sample]:
        """Evenly spaced by games, and then the ratings as they are now."""
        club = self.stored
        earlier = [sample for sample in club.samples if sample.games < club.games]
        return [*earlier, results.sample_of(club, club.last_game_at)] if club.games else []

    @cached_property
    def _ahead_of(self) -> dict[int, dict[int, int]]:
        return {each.number: each.ahead_of for each in self.stored.active}
