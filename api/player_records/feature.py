"""Each player's count of games and wins."""

from api.features import Feature
from api.i18n import N_
from api.player_records import graphql, pages
from api.player_records.model import PlayerRecord
from api.player_records.service import PlayerRecords
from api.players.documents import add_player_documents
from api.services import Services


def start(services: Services) -> None:
    description = N_("Your games and wins, by opponent and by command ship.")
    documents = add_player_documents(services, "record", PlayerRecord, description)
    records = services.add(PlayerRecords(documents, services))
    services.reports.append(records.report)


FEATURE = Feature(
    start=start,
    page_context=dict.fromkeys(("home", "lobby", "profile"), pages.context),
    queries=[graphql.RecordQueries],
)
