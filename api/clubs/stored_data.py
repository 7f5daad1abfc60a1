"""What clubs hold of a player: exporting it, and taking a forgotten player out of them."""

from api.clubs import results
from api.clubs.keys import ClubList
from api.clubs.service import Clubs
from api.players.guests import Caller
from api.refusals import RefusalCode, ignoring


class ClubData:
    def __init__(self, clubs: Clubs) -> None:
        self._clubs = clubs
        self._repository = clubs.repository
        self._store = clubs.repository.store

    async def export(self, caller: Caller) -> list[object]:
        """Whoever is out of a club is not told its id, nor a name that it has taken since."""
        player, found = caller.signed_in().id, list[object]()
        lists = [await self._store.of_player(player, kind) for kind in ClubList]
        for club_id in dict.fromkeys(club_id for each in lists for club_id in each):
            with ignoring(RefusalCode.UNREADABLE):
                club = await self._repository.find(club_id)
                if club and (entry := club.entry_of(player)):
                    is_in = club.member_of(player) or club.invites(player)
                    found.append(
                        {
                            "id": club.id if is_in else None,
                            "name": club.name if is_in or player in club.named_by else None,
                            "membership": entry.membership,
                            "games": entry.games,
                            "wins": entry.wins,
                            "rating": results.rating_of(entry),
                        }
                    )
        return found

    async def erase(self, caller: Caller) -> None:
        player = caller.signed_in().id
        # Reading a club of format 1 lists it as named, so that list comes last.
        for kind in (ClubList.JOINED, ClubList.INVITED, ClubList.NAMED):
            club_ids = await self._store.of_player(player, kind)
            for club_id in club_ids:
                with ignoring(RefusalCode.UNREADABLE):
                    await self._clubs.take_out(player, club_id)
                    await self._repository.drop_name(club_id, player)
            await self._store.drop_from_player(player, club_ids, kind)

    async def migrate(self, club_id: str) -> None:
        """Reading an old club drops its copies of names. Its replays are kept from then on."""
        with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
            if club := await self._repository.find(club_id):
                await self._clubs.replays.keep(club)
