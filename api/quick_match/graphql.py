"""Finding people to play with."""

import asyncio
from collections.abc import AsyncGenerator
from typing import Annotated

import strawberry
from strawberry import Parent

from api.quick_match import service
from api.quick_match.model import BOTS_OFFERED_AFTER_MS, HERE_MS
from api.quick_match.service import QuickMatch
from api.refusals import RefusalCode, Refused
from api.tables.graphql.payloads import Payload, TablePayload, changed, refusal_of
from api.tables.graphql.table import Table
from api.web.graphql.context import Context, Info
from api.web.graphql.declare import LIST_COST, Node, about, field, node, nullable, resolver
from api.web.graphql.executor import Budget

_ASK_EVERY_SECONDS = 1


@node
class Search(Node[service.Search]):
    """How the caller's search for a quick match stands."""

    waiting: int = field("How many would play if the game began now, the caller included.")
    starts_in_seconds: int | None = field("Null until someone else is there.", "starts_in")
    bots_offered: bool = field(
        f"Whether nobody has come in {BOTS_OFFERED_AFTER_MS // 1000} seconds: see "
        "`playBotsMeanwhile`."
    )
    with_programs: bool = field("Whether the caller agrees to meet programs.")
    table: Table | None = field("The game that was found. It has started.", wrap=Table)

    @property
    def _key(self) -> str:
        """A player has one search, so a retry needs nothing to find it again."""
        return ""


@strawberry.type(description="The caller's search, or a refusal.")
class SearchPayload(Payload):
    search: Search | None = nullable("Null if refused, or if the caller is not looking.")


def _search(found: service.Search | None) -> Search | None:
    return Search(found) if found else None


@node
class QuickMatchMutations:
    @resolver
    async def quick_match(
        self,
        info: Info,
        program: Annotated[bool, about("Say so if no person makes the moves.")] = False,
        with_programs: Annotated[bool, about("Whether to be matched with programs too.")] = False,
    ) -> SearchPayload:
        """Look for others to play Friendly with. The game starts by itself.

        Follow `searchUpdates`, or ask for `mySearch` every second, until it has a table.
        A repeat keeps the caller's place.
        """
        found = await info.services[QuickMatch].look(info.caller, program, with_programs)
        return SearchPayload(search=_search(found))

    @resolver
    async def stop_quick_match(self, info: Info) -> SearchPayload:
        """Stop looking. If a game was found first, the search comes back with its table."""
        found = await info.services[QuickMatch].stop(info.caller)
        return SearchPayload(search=_search(found))

    @resolver
    async def play_bots_meanwhile(self, info: Info) -> TablePayload:
        """Start a game of Friendly with bots in the empty seats. The search goes on."""
        return changed(await info.services[QuickMatch].play_bots(info.caller))


@node
class QuickMatchQueries:
    @resolver
    async def my_search(self, info: Info) -> Search | None:
        """Null if the caller is not looking. Only those who keep asking are matched."""
        info.spend(LIST_COST)
        return _search(await info.services[QuickMatch].ask(info.caller))


@node
class QuickMatchSubscriptions:
    @strawberry.subscription(  # type: ignore[untyped-decorator]
        description="The caller's search, now and when it changes. It ends with the table, or when "
        f"the caller is not looking. Whoever neither follows it nor asks for {HERE_MS // 1000} "
        "seconds is not matched."
    )
    async def search_updates(self, info: Info) -> AsyncGenerator[SearchPayload, None]:
        return _follow(info.context)


async def _follow(context: Context) -> AsyncGenerator[SearchPayload, None]:
    services, sent = context.services, None
    while True:
        context.budget = Budget()
        try:
            await services.guests.check_still_signed_in(context.caller)
            found = await services[QuickMatch].ask(context.caller)
        except Refused as refused:
            if refused.code is not RefusalCode.UNAVAILABLE or context.auth_error:
                yield SearchPayload(refusal=refusal_of(refused, context.language))
                return
        else:
            if found is None or found != sent:
                yield SearchPayload(search=_search(sent := found))
            if found is None or found.table:
                return
        await asyncio.sleep(_ASK_EVERY_SECONDS)


@resolver
def matched(table: Parent[Table]) -> bool:
    """Whether `quickMatch` brought this evening's players together."""
    return table.source.matched


async def find_again(context: Context, kept: dict[str, str]) -> Search | None:
    return _search(await context.services[QuickMatch].ask(context.caller))
