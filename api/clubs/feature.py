"""A lasting link for a group, with its standings."""

from api.clubs import graphql, keys, pages
from api.clubs.erasing import ClubEraser
from api.clubs.founding import Founding
from api.clubs.model import CLUB
from api.clubs.news import ClubNews
from api.clubs.replays import Replays
from api.clubs.repository import ClubRepository
from api.clubs.service import Clubs
from api.clubs.store import ClubStore
from api.clubs.tables import ClubTables
from api.features import Feature
from api.services import Services


def start(services: Services) -> None:
    store = ClubStore(services.connection, services.settings.guest_seconds)
    repository = ClubRepository(
        services.connection, store, services.repository.authors, services.settings
    )
    replays, news = Replays(repository, services.repository), ClubNews(repository, services)
    clubs = services.add(Clubs(repository, replays, services.guests, services.rate_limiter))
    tables = services.add(ClubTables(clubs, services.access, services.lobby, news))
    services.add(Founding(clubs, tables, services.access))
    eraser = ClubEraser(clubs)
    services.forgetting.erasers.append(eraser.erase)
    services.add_migration(keys.ANY_CLUB, eraser.migrate, keys.CLUBS_MIGRATED)
    services.origins[CLUB] = tables.report
    services.evenings.on_next_table.append(tables.note)
    services.judges[CLUB] = news.of_table


FEATURE = Feature(
    start=start,
    player_keys=[keys.player_clubs, keys.player_named_clubs],
    routes=pages.ROUTES,
    page_context=dict.fromkeys(("home", "my_tables"), pages.own_clubs),
    links=["/clubs/[0-9a-f]+"],
    queries=[graphql.ClubsQueries],
    mutations=[graphql.ClubsMutations],
    table_fields=[graphql.club_id],
    payload_objects={"club": ("id", graphql.find_again)},
)
