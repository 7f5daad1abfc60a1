"""The mutations, one file for each area. Each turns a refusal into data."""

from api.schema.declare import node
from api.schema.resolvers.mutations.chat import ChatMutations
from api.schema.resolvers.mutations.clubs import ClubsMutations
from api.schema.resolvers.mutations.evenings import EveningsMutations
from api.schema.resolvers.mutations.lessons import LessonsMutations
from api.schema.resolvers.mutations.lobby import LobbyMutations
from api.schema.resolvers.mutations.play import PlayMutations
from api.schema.resolvers.mutations.players import PlayersMutations
from api.schema.resolvers.mutations.puzzles import PuzzlesMutations
from api.schema.resolvers.mutations.reviews import ReviewsMutations
from api.schema.resolvers.mutations.seats import SeatsMutations


@node
class Mutation(
    LessonsMutations,
    PuzzlesMutations,
    ReviewsMutations,
    ClubsMutations,
    SeatsMutations,
    EveningsMutations,
    PlayersMutations,
    LobbyMutations,
    PlayMutations,
    ChatMutations,
):
    """Changing things. All but `createGuest` and `redeemTransfer` need a token."""
