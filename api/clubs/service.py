"""Making a club, joining and leaving it, and the founder's powers."""

from collections.abc import Callable, Sequence
from copy import deepcopy

from api import bounds
from api.clubs import founders, membership
from api.clubs.keys import ClubList
from api.clubs.model import NEUTRAL_NAME, Club, Member, Membership
from api.clubs.replays import Replays
from api.clubs.repository import ClubRepository, new_club_id
from api.clubs.view import ClubLink, ClubView, MemberView
from api.i18n import N_
from api.players.groups import Group
from api.players.groups import Member as GroupMember
from api.players.guests import Caller
from api.refusals import RefusalCode, Refused, ignoring, unavailable
from api.services import Services
from api.storage.clock import now_ms
from api.storage.rate_limits import Rate
from api.tables.model.table import Table
from api.text import clean_name

# A club is added to a player's own before they are in it, so a young entry may be about to be true.
_SETTLING_MS = 60_000


class Clubs:
    def __init__(self, services: Services) -> None:
        self.repository = ClubRepository(services)
        self.replays = Replays(self.repository, services.repository)
        self._store = self.repository.store
        self._guests = services.guests
        self._rate_limiter = services.rate_limiter

    async def find(self, caller: Caller, club_id: str) -> ClubView | None:
        """None for anyone but a member."""
        club = await self.repository.find(club_id) if caller.player else None
        if not (club and club.member_of(caller.id)):
            return None
        player, attended = caller.signed_in().id, deepcopy(club)
        founders.attend(attended, player, now_ms())
        if attended != club:
            club = await self.repository.change(
                club_id, lambda club: founders.attend(club, player, now_ms())
            )
        return await self._view(club, player)

    async def view(self, caller: Caller, club_id: str) -> ClubView:
        caller.signed_in()
        if found := await self.find(caller, club_id):
            return found
        raise membership.no_such_club()

    async def invitation(self, caller: Caller, club_id: str) -> ClubLink:
        """For someone who has the club's link and may join."""
        club = await self.repository.read(club_id)
        membership.check_admission(club, caller.id)
        return ClubLink(club.id, club.name, club.invites(caller.id))

    async def mine(self, caller: Caller) -> list[ClubView]:
        """The one that played last comes first."""
        player = caller.signed_in().id
        return [await self._view(club, player) for club in await self._clubs_of(player)]

    async def invitations(self, caller: Caller) -> list[ClubLink]:
        clubs = await self._clubs_of(caller.signed_in().id, ClubList.INVITED)
        return [ClubLink(club.id, club.name, True) for club in clubs]

    async def links(self, caller: Caller) -> list[ClubLink]:
        """The caller's clubs, and then their invitations."""
        clubs = await self._clubs_of(caller.signed_in().id)
        joined = [ClubLink(club.id, club.name, False) for club in clubs]
        return joined + await self.invitations(caller)

    async def create(
        self,
        caller: Caller,
        name: str,
        fill: Callable[[Club], None] = lambda club: None,
        finished: Sequence[Table] = (),
    ) -> ClubView:
        """`fill` may invite people, before the `finished` games are counted."""
        founder, now = (await self._guests.current(caller)).id, now_ms()
        club = Club(new_club_id(caller.attempt), clean_name(name), now, named_by=[founder])
        if caller.attempt.is_repeat and await self.repository.find(club.id):
            return await self.view(caller, club.id)
        await self._rate_limiter.spend(Rate.DAILY_CLUBS_BY_ADDRESS, caller.address)
        await self._reserve(founder, club.id)
        # As for the others, the games from before the founding count.
        membership.invite(club, [founder])
        membership.join(club, founder, now)
        fill(club)
        for player in await self._store.names_of(_browsers(club.members[1:])):
            await self._store.add_to_player(player, club.id, ClubList.INVITED)
        async with self.repository.naming(club.id, founder):
            games = self.repository.count(club, finished)
            if not await self.repository.create(club.id, club, games):
                raise unavailable()
        return await self._view(club, founder)

    async def join(self, caller: Caller, club_id: str) -> ClubView:
        player = (await self._guests.current(caller)).id
        await self.invitation(caller, club_id)
        await self._reserve(player, club_id)
        return await self._change(
            caller, club_id, lambda club: membership.join(club, player, now_ms())
        )

    async def leave(self, caller: Caller, club_id: str) -> None:
        """The last to leave ends the club."""
        player = caller.signed_in().id
        await self._rate_limiter.spend(Rate.CHANGES_BY_PLAYER, player)
        await self.take_out(player, club_id, caller.attempt.next_receipt(club_id))

    async def take_out(self, player: str, club_id: str, receipt: str | None = None) -> None:
        before = await self.repository.find(club_id)
        if before is None:
            return
        games = await self.replays.games_of(club_id) if before.member_of(player) else []
        with ignoring(RefusalCode.NOT_FOUND):
            club = await self.repository.change(
                club_id, lambda club: membership.leave(club, player, now_ms()), receipt=receipt
            )
            if not club.member_of(player):
                await self._store.drop_from_player(player, [club_id])
            if not club.active:
                await self.replays.release(games)

    async def delete(self, club_id: str) -> bool:
        """For the site's operator. False if there is none."""
        if await self.repository.find(club_id) is None:
            return False
        games = await self.replays.games_of(club_id)
        await self.dissolve(club_id)
        await self.replays.release(games)
        return True

    async def reset_name(self, club_id: str) -> None:
        """For the site's operator."""

        def reset(club: Club) -> None:
            club.name, club.named_by = NEUTRAL_NAME, []

        await self.repository.change(club_id, reset)

    async def dissolve(self, club_id: str) -> None:
        """It leaves the club's tables alone, as one that was founded twice at once needs."""
        members: list[str] = []

        def empty(club: Club) -> None:
            members[:] = [member.player for member in club.active]
            club.members.clear()

        await self.repository.change(club_id, empty)
        for player in members:
            await self._store.drop_from_player(player, [club_id])

    async def rename(self, caller: Caller, club_id: str, name: str) -> ClubView:
        player = caller.signed_in().id
        founders.must_be_founder((await self.view(caller, club_id)).stored, player)

        def rename(club: Club) -> None:
            club.name, club.named_by = clean_name(name), [player]

        async with self.repository.naming(club_id, player):
            return await self._change_as_founder(caller, club_id, rename)

    async def set_closed(self, caller: Caller, club_id: str, closed: bool) -> ClubView:
        def set_closed(club: Club) -> None:
            club.closed = closed

        return await self._change_as_founder(caller, club_id, set_closed)

    async def hand_on(self, caller: Caller, club_id: str, number: int | None) -> ClubView:
        return await self._change_as_founder(
            caller, club_id, lambda club: founders.hand_on(club, number, now_ms())
        )

    async def remove(self, caller: Caller, club_id: str, number: int | None) -> ClubView:
        view = await self._change_as_founder(
            caller, club_id, lambda club: membership.remove(club, number, now_ms())
        )
        removed = [m for m in view.stored.members if m.number == number and m.is_removed]
        for player in _browsers(removed):
            await self._store.drop_from_player(player, [club_id])
        return view

    async def let_back(self, caller: Caller, club_id: str, number: int | None) -> ClubView:
        club = (await self.view(caller, club_id)).stored
        founders.must_be_founder(club, caller.signed_in().id)
        member = membership.numbered(club, number)
        players = await self._store.names_of(member.joined_as)
        if not players:
            raise membership.no_such_member()
        for player in players if member.membership is Membership.REMOVED else ():
            await self._store.add_to_player(player, club_id, past_limit=True)
        return await self._change_as_founder(
            caller, club_id, lambda club: membership.let_back(club, number)
        )

    async def removed(self, view: ClubView) -> list[MemberView]:
        """Those whom the founder can let back. Nobody else is shown them."""
        members = [each for each in view.stored.members if view.can_manage and each.is_removed]
        names = await self._store.names_of([each.player for each in members])
        return [
            MemberView(view.id, m.number, names[m.player]) for m in members if m.player in names
        ]

    async def group(self, club_id: str) -> Group | None:
        club = await self.repository.find(club_id)
        if club is None:
            return None
        founder = next(each.player for each in club.active if each.number == club.founder)
        names = (await self._view(club, founder)).members
        members = {
            m.number: GroupMember(names[m.number].name, (*m.joined_as,)) for m in club.active
        }
        return Group(club.name, members, founder, named_by=next(iter(club.named_by), None))

    async def _view(self, club: Club, player: str) -> ClubView:
        names = await self._store.names_of([member.player for member in club.active])
        return ClubView(club, player, names)

    async def _change(self, caller: Caller, club_id: str, edit: Callable[[Club], None]) -> ClubView:
        player = caller.signed_in().id
        await self._rate_limiter.spend(Rate.CHANGES_BY_PLAYER, player)
        receipt = caller.attempt.next_receipt(club_id)
        club = await self.repository.change(club_id, edit, receipt=receipt)
        return await self._view(club, player)

    async def _change_as_founder(
        self, caller: Caller, club_id: str, edit: Callable[[Club], None]
    ) -> ClubView:
        player = caller.signed_in().id

        def change(club: Club) -> None:
            founders.attend(club, player, now_ms())
            founders.must_be_founder(club, player)
            edit(club)

        return await self._change(caller, club_id, change)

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

    async def _clubs_of(self, player: str, kind: ClubList = ClubList.JOINED) -> list[Club]:
        """Also forgets those that have expired. One that cannot be read may yet be mended."""
        clubs, gone, settled = [], [], now_ms() - _SETTLING_MS
        belongs = Club.invites if kind is ClubList.INVITED else Club.member_of
        for club_id, added_at in (await self._store.of_player(player, kind)).items():
            with ignoring(RefusalCode.UNREADABLE):
                club = await self.repository.find(club_id)
                if club and belongs(club, player):
                    clubs.append(club)
                elif added_at < settled:
                    gone.append(club_id)
        await self._store.drop_from_player(player, gone, kind)
        return sorted(clubs, key=lambda club: -club.expires_at)


def _browsers(members: Sequence[Member]) -> list[str]:
    return [player for member in members for player in (member.player, *member.also)]
