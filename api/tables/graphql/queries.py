"""Reading tables and cards."""

from base64 import b64encode
from typing import Annotated

from strawberry import ID, UNSET

from api import bounds
from api.refusals import RefusalCode, ignoring
from api.tables.graphql.cards import Catalogue
from api.tables.graphql.ids import TableId
from api.tables.graphql.payloads import Recording, TablePage
from api.tables.graphql.table import Table
from api.web.graphql.context import Info
from api.web.graphql.declare import LIST_COST, about, node, resolver
from engine.options import CardSet, Rules
from engine.presets import Preset, rules_of


@node
class TablesQueries:
    @resolver
    async def table(self, info: Info, id: TableId) -> Table | None:
        """Null if there is no such table. With no seat at it, you see what a spectator sees."""
        with ignoring(RefusalCode.NOT_FOUND):
            return Table(await info.services.view(info.caller, id))
        return None

    @resolver
    async def my_tables(self, info: Info) -> list[Table]:
        """The caller's tables: first those where it is their move, last the finished ones."""
        info.spend(LIST_COST)
        return [Table(each) for each in await info.services.listing.mine(info.caller)]

    @resolver
    async def public_tables(
        self,
        info: Info,
        first: Annotated[int, about(f"At most {bounds.MAX_TABLES_PER_PAGE}.")] = 20,
        after: Annotated[str | None, about("The `next` of the page before.")] = UNSET,
    ) -> TablePage:
        """Public tables where someone is: first those with a free seat, then those to watch."""
        info.spend(LIST_COST)
        page = await info.services.listing.public(info.caller, first, after or None)
        return TablePage(tables=[Table(s) for s in page.tables], next=page.next)

    @resolver
    def catalogue(
        self,
        info: Info,
        card_set: Annotated[CardSet, about("Whose figures.")] = CardSet.CLASSIC,
        preset: Annotated[Preset | None, about("A format's figures, in place of those.")] = None,
    ) -> Catalogue:
        """Every card, with its figures and its text."""
        return Catalogue(rules_of(preset) if preset else Rules(card_set=card_set), info.language)

    @resolver
    async def recording(
        self,
        info: Info,
        table_id: TableId,
        id: Annotated[ID, about("From a `NoiseRecorded` event.")],
    ) -> Recording | None:
        """A shouted noise; null once it is no longer kept, after two minutes, or ten if it was
        given with an order."""
        found = await info.services.play.recording(table_id, id)
        if found is None:
            return None
        return Recording(media_type=found[1], base64=b64encode(found[0]).decode())
