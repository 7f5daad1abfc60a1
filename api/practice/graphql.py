"""Starting a deal that repeats."""

from typing import Annotated

from strawberry import UNSET

from api.practice.service import practice_spec
from api.tables.graphql.options import TableOptionsInput, changes_in
from api.tables.graphql.payloads import TablePayload, changed
from api.web.graphql.context import Info
from api.web.graphql.declare import about, node, resolver
from engine.terms import BotLevel


@node
class PracticeMutations:
    @resolver
    async def create_practice_table(
        self,
        info: Info,
        seed: Annotated[
            str,
            about(
                "Any text. One that is not up to 100 printable ASCII characters is replaced "
                "by its SHA-256 hash, which gives the same deal."
            ),
        ],
        seats: Annotated[
            list[BotLevel | None] | None,
            about(
                "The bots in the order of play, with null for your own seat. Without a null you "
                "take seat 0. Leave it out for one CAPTAIN."
            ),
        ] = UNSET,
        options: Annotated[TableOptionsInput | None, about("How to play. Not `public`.")] = UNSET,
    ) -> TablePayload:
        """Start a game against bots. The same seed, seats and options give the same deal.

        The table is marked `practice`, and `returnToLobby` starts the same deal again.
        """
        levels = [BotLevel.CAPTAIN] if seats is None or seats is UNSET else seats
        player = await info.services.guests.current(info.caller)
        spec = practice_spec(player, seed, levels, changes_in(options))
        return changed(await info.services.lobby.open(info.caller, spec))
