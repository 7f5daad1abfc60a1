"""A player's own record of games and wins."""

from api.player_records import model
from api.player_records.service import PlayerRecords
from api.web.graphql.context import Info
from api.web.graphql.declare import LIST_COST, Node, field, node, resolver
from engine.terms import Ability, BotLevel


@node
class Tally(Node[model.Tally]):
    """Finished games, and how many of them were won."""

    games: int = field("Conceded ones count, and so do those that a stand-in finished.")
    wins: int = field(
        "First places, alone or with a team. One that a stand-in finished is left out."
    )


@node
class LevelTally(Node[model.Row]):
    """The games against bots alone in which this level was the strongest opponent."""

    level: BotLevel = field("That of the strongest opponent.", "term")
    tally: Tally = field("Those games.", wrap=Tally)


@node
class CommandShipTally(Node[model.Row]):
    """The games in which the player had this command ship."""

    ability: Ability = field("Which command ship it is.", "term")
    tally: Tally = field("Those games.", wrap=Tally)


@node
class PlayerRecord(Node[model.PlayerRecord]):
    """A player's finished games, kept as long as the player is. Set deals are left out."""

    next_opponent: BotLevel = field(
        "The level above the strongest that was beaten, from `CADET` up to `ADMIRAL`."
    )
    total: Tally = field("`byLevel` and `withPeople` together.", wrap=Tally)
    with_people: Tally = field(
        "The games in which another player had a seat, with bots or without.", wrap=Tally
    )
    by_level: list[LevelTally] = field("Every level, the weakest first.", "levels", each=LevelTally)
    by_command_ship: list[CommandShipTally] = field(
        "Those that were played: most wins first, and then fewest games.",
        "command_ships",
        each=CommandShipTally,
    )


@node
class RecordQueries:
    @resolver
    async def my_record(self, info: Info) -> PlayerRecord:
        """The caller's games and wins. A game is counted a moment after its end."""
        info.spend(LIST_COST)
        return PlayerRecord(await info.services[PlayerRecords].of(info.caller))
