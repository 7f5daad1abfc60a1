"""What clubs hold of a player: exporting it, and taking a forgotten player out of them."""

from api.clubs import results
from api.clubs.keys import ClubList
from api.clubs.service import Clubs
from api.players.guests import Caller
from api.refusals import RefusalCode, ignoring


async def export(clubs: Clubs, caller: Caller) -> list[object]:
    """Whoever is out of a club is not told its id, nor a name that it has taken since."""
    player, found = caller.signed_in().id, list[object]()
    lists = [await clubs.repository.store.of_player(player, kind) for kind in ClubList]
    for club_id in dict.fromkeys(club_id for each in lists for club_id in each):
        with ignoring(RefusalCode.UNREADABLE):
            club = await clubs.repository.find(club_id)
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


async def erase(clubs: Clubs, caller: Caller) -> None:
    player = caller.signed_in().id
    # Reading a club of format 1 lists it as named, so that list comes last.
    for kind in (ClubList.JOINED, ClubList.INVITED, ClubList.NAMED):
        club_ids = await clubs.repository.store.of_player(player, kind)
        for club_id in club_ids:
            with ignoring(RefusalCode.UNREADABLE):
                await clubs.take_out(player, club_id)
                await clubs.repository.drop_name(club_id, player)
        await clubs.repository.store.drop_from_player(player, club_ids, kind)


async def migrate(clubs: Clubs, club_id: str) -> None:
    """Reading an old club drops its copies of names. Its replays are kept from then on."""
    with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
        if club := await clubs.repository.find(club_id):
            await clubs.replays.keep(club)
