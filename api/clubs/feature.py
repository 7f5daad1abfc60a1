"""A lasting link for a group, with its standings."""

from functools import partial

from api import bounds
from api.clubs import graphql, graphql_types, keys, pages, stored_data
from api.clubs.following import ClubFollowing
from api.clubs.founding import Founding
from api.clubs.model import CLUB
from api.clubs.service import Clubs
from api.clubs.tables import ClubTables
from api.features import Feature
from api.i18n import N_
from api.players.stored_data import DataKind, Lifetime
from api.services import Services


def start(services: Services) -> None:
    clubs = services.add(Clubs(services))
    tables = services.add(ClubTables(clubs, services))
    services.add(Founding(clubs, tables, services.access))
    services.stored_data.add(
        DataKind(
            name="clubs",
            description=N_(
                "Your clubs and invitations, your results and rating in each, and a club’s name "
                "if you chose it. If you are forgotten, the results stay without your name."
            ),
            lifetime=Lifetime(
                N_(
                    "%(time)s after the club’s last game. The tables of its last games, with "
                    "their chat, are kept as long and up to a month longer."
                ),
                time=bounds.CLUB_SECONDS,
            ),
            key_names="club club-games club-counted club-visits player-invitations clubs-migrated",
            together="club club-games club-counted",
            player_keys=[keys.ClubList.JOINED.key, keys.ClubList.NAMED.key],
            export=partial(stored_data.export, clubs),
            erase=partial(stored_data.erase, clubs),
        )
    )
    services.add_migration(keys.ANY_CLUB, partial(stored_data.migrate, clubs), keys.CLUBS_MIGRATED)
    services.add(ClubFollowing(clubs, tables, services))
    services.groups.finders[CLUB] = clubs.group
    services.groups.deleters[CLUB] = clubs.delete
    services.groups.name_resetters[CLUB] = clubs.reset_name
    services.origins[CLUB] = tables.report
    services.evenings.on_next_table.append(tables.note)
    services.judges[CLUB] = tables.news.of_table


FEATURE = Feature(
    start=start,
    routes=pages.ROUTES,
    page_context=dict.fromkeys(("home", "my_tables"), pages.own_clubs),
    links=["/clubs/[0-9a-f]+"],
    queries=[graphql.ClubsQueries],
    mutations=[graphql.ClubsMutations],
    subscriptions=[graphql.ClubsSubscriptions],
    group_types={CLUB: graphql_types.Club},
    table_fields=[graphql.club_id],
    payload_objects={"club": ("id", graphql.find_again)},
)
