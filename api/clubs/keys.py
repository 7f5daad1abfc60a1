"""Its keys in Redis. These names are part of the stored format."""

from enum import Enum

from api.storage.documents import DocumentKeys

ANY_CLUB = "mb:club:{*}"
CLUBS_MIGRATED = "mb:clubs-migrated"


class ClubList(Enum):
    """Each player has these lists of clubs."""

    JOINED = "clubs"
    INVITED = "invitations"
    # Those whose name they have typed, whether or not they are still a member.
    NAMED = "named-clubs"

    def key(self, player_id: str) -> str:
        return f"mb:player-{self.value}:{player_id}"


def club(club_id: str) -> DocumentKeys:
    """The club's id is their hash tag."""
    parts = "club", "club-counted", "club-games"
    return DocumentKeys(*(f"mb:{part}:{{{club_id}}}" for part in parts))


def visits(club_id: str) -> str:
    return f"mb:club-visits:{{{club_id}}}"
