"""Making a club, joining and leaving it, and the founder's powers."""

from collections.abc import Callable, Sequence

from api import bounds
from api.clubs import membership
from api.clubs.model import Club, Membership
from api.clubs.repository import ClubRepository, new_club_id
from api.clubs.view import ClubView, MemberView
from api.i18n import N_
from api.players.guests import Caller, Guests, Player
from api.refusals import RefusalCode, Refused, ignoring
from api.store.rate_limits import Rate, RateLimiter
from api.store.tables import now_ms
from api.tables.model.table import Table
from api.text import clean_name

# A club is added to a player's own before they are in it, so a young entry may be about to be true.
_SETTLING_MS = 60_000


class Clubs:
    def __init__(
        self, repository: ClubRepository, guests: Guests, rate_limiter: RateLimiter
    ) -> None:
        self.repository = repository
        self._store = repository.store
        self._guests = guests
        self._rate_limiter = rate_limiter

    async def find(self, caller: Caller, club_id: str) -> ClubView | None:
        """None for anyone but a member."""
        club = await self.repository.find(club_id) if caller.player else None
        member = club and club.member_of(caller.id)
        return ClubView(club, member) if club and member else None

    async def view(self, caller: Caller, club_id: str) -> ClubView:
        caller.signed_in()
        if found := await self.find(caller, club_id):
            return found
        raise membership.no_such_club()

    async def invitation(self, caller: Caller, club_id: str) -> str:
        """The club's name, for someone who has its link and may join."""
        club = await self.repository.find(club_id)
        if club is None:
            raise membership.no_such_club()
        membership.check_admission(club, caller.id)
        return club.name

    async def mine(self, caller: Caller) -> list[ClubView]:
        """The one that played last comes first."""
        player = caller.signed_in().id
        clubs = sorted(await self._clubs_of(player), key=lambda club: -club.expires_at)
        return [_view(club, player) for club in clubs]

    async def create(
        self,
        caller: Caller,
        name: str,
        others: Sequence[str] = (),
        finished: Sequence[Table] = (),
    ) -> ClubView:
        """With the `others` as members, if they have room for it, and the `finished` games."""
        founder = await self._guests.current(caller)
        club = Club(new_club_id(), clean_name(name), now_ms())
        await self._rate_limiter.spend(Rate.DAILY_CLUBS_BY_ADDRESS, caller.address)
        await self._reserve(founder.id, club.id)
        membership.join(club, founder.id, founder.name)
        for player in others[: bounds.MAX_MEMBERS_PER_CLUB - 1]:
            known_as = await self._guests.name_of(player)
            if known_as and await self._store.add_to_player(player, club.id):
                membership.join(club, player, known_as)
        await self.repository.create(club, finished)
        return _view(club, founder.id)

    async def join(self, caller: Caller, club_id: str) -> ClubView:
        player = await self._guests.current(caller)
        await self.invitation(caller, club_id)
        await self._reserve(player.id, club_id)
        return await self.change(
            caller, club_id, lambda club: membership.join(club, player.id, player.name)
        )

    async def leave(self, caller: Caller, club_id: str) -> None:
        """Safe to repeat. The last to leave ends the club."""
        player = caller.signed_in().id
        await self._rate_limiter.spend(Rate.CHANGES_BY_PLAYER, player)

        def leave(club: Club) -> None:
            if member := club.member_of(player):
                membership.leave(club, member)

        with ignoring(RefusalCode.NOT_FOUND):
            await self.repository.change(club_id, leave)
            await self._store.drop_from_player(player, [club_id])

    async def dissolve(self, club_id: str) -> None:
        """For a club that was founded twice at once, before anyone has seen it."""
        members: list[str] = []

        def empty(club: Club) -> None:
            members[:] = [member.player for member in club.active]
            club.members.clear()

        await self.repository.change(club_id, empty)
        for player in members:
            await self._store.drop_from_player(player, [club_id])

    async def rename(self, caller: Caller, club_id: str, name: str) -> ClubView:
        def rename(club: Club) -> None:
            club.name = clean_name(name)

        return await self._change_as_founder(caller, club_id, rename)

    async def set_closed(self, caller: Caller, club_id: str, closed: bool) -> ClubView:
        def set_closed(club: Club) -> None:
            club.closed = closed

        return await self._change_as_founder(caller, club_id, set_closed)

    async def remove(self, caller: Caller, club_id: str, number: int | None) -> ClubView:
        view = await self._change_as_founder(
            caller, club_id, lambda club: membership.remove(club, number)
        )
        for member in view.stored.members:
            if member.number == number:
                await self._store.drop_from_player(member.player, [club_id])
        return view

    async def let_back(self, caller: Caller, club_id: str, number: int | None) -> ClubView:
        return await self._change_as_founder(
            caller, club_id, lambda club: membership.let_back(club, number)
        )

    async def removed(self, view: ClubView) -> list[MemberView]:
        """Those whom the founder can let back. Nobody else is shown them."""
        members = view.stored.members if view.me.is_founder else ()
        return [
            MemberView(member.number, name)
            for member in members
            if member.membership is Membership.REMOVED
            and (name := await self._guests.name_of(member.player))
        ]

    async def follow_rename(self, player: Player) -> None:
        for club in await self._clubs_of(player.id):
            with ignoring(RefusalCode.NOT_FOUND):
                await self.repository.change(
                    club.id, lambda club: membership.rename(club, player.id, player.name)
                )

    async def erase(self, caller: Caller) -> None:
        """A club keeps no name of a former member."""
        for club in await self._clubs_of(caller.signed_in().id):
            await self.leave(caller, club.id)

    async def change(self, caller: Caller, club_id: str, edit: Callable[[Club], None]) -> ClubView:
        player = caller.signed_in().id
        await self._rate_limiter.spend(Rate.CHANGES_BY_PLAYER, player)
        return _view(await self.repository.change(club_id, edit), player)

    async def _change_as_founder(
        self, caller: Caller, club_id: str, edit: Callable[[Club], None]
    ) -> ClubView:
        def change(club: Club) -> None:
            membership.must_be_founder(club, caller.signed_in().id)
            edit(club)

        return await self.change(caller, club_id, change)

    async def _reserve(self, player: str, club_id: str) -> None:
        if await self._store.add_to_player(player, club_id):
            return
        await self._clubs_of(player)
        if not await self._store.add_to_player(player, club_id):
            raise Refused(
                RefusalCode.RATE_LIMITED,
                N_("You are in %(most)s clubs. Leave one first."),
                most=bounds.MAX_CLUBS_PER_PLAYER,
            )

    async def _clubs_of(self, player: str) -> list[Club]:
        """Also forgets those that have expired. One that cannot be read may yet be mended."""
        clubs, gone, settled = [], [], now_ms() - _SETTLING_MS
        for club_id, added_at in (await self._store.of_player(player)).items():
            with ignoring(RefusalCode.UNREADABLE):
                club = await self.repository.find(club_id)
                if club and club.member_of(player):
                    clubs.append(club)
                elif added_at < settled:
                    gone.append(club_id)
        await self._store.drop_from_player(player, gone)
        return clubs


def _view(club: Club, player: str) -> ClubView:
    return ClubView(club, membership.must_be_member(club, player))
