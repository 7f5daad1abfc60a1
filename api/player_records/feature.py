"""Each player's count of games and wins."""

from functools import partial

from api.features import Feature
from api.i18n import N_
from api.player_records import graphql, pages
from api.player_records.model import PlayerRecord
from api.player_records.service import PlayerRecords
from api.players.documents import PlayerDocuments
from api.players.stored_data import WITH_PLAYER, DataKind
from api.services import Services
from api.storage.keys import player_document

KEY = partial(player_document, "record")


def start(services: Services) -> None:
    documents = PlayerDocuments(services.connection, KEY, PlayerRecord)
    records = services.add(PlayerRecords(documents, services))
    services.reports.append(records.report)
    services.stored_data.add(
        DataKind(
            name="record",
            description=N_("Your games and wins, by opponent and by command ship."),
            lifetime=WITH_PLAYER,
            player_keys=[KEY],
            export=lambda caller: documents.read(caller.signed_in().id),
        )
    )


FEATURE = Feature(
    start=start,
    page_context=dict.fromkeys(("home", "lobby", "profile"), pages.context),
    queries=[graphql.RecordQueries],
)
