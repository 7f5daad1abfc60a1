"""Rounds, pairings and standings, from one link."""

from api.features import Feature
from api.i18n import N_
from api.players.stored_data import DataKind, Lifetime
from api.services import Services
from api.storage.due import run_due
from api.tournaments import graphql, graphql_types, pages, screen
from api.tournaments.model import TOURNAMENT
from api.tournaments.repository import ID_PATTERN, KEPT_MS
from api.tournaments.service import Tournaments


def start(services: Services) -> None:
    tournaments = services.add(Tournaments(services))
    director = tournaments.director
    services.stored_data.add(
        DataKind(
            name="tournaments",
            description=N_(
                "The tournaments that you organise or play in, with your name and results. If you "
                "are forgotten, the results stay without your name."
            ),
            lifetime=Lifetime(N_("%(time)s after its last round began."), time=KEPT_MS / 1000),
            key_names="tournament tournament-receipts tournaments-due club-tournaments",
            together="tournament tournament-receipts",
            player_keys=[tournaments.index.key],
            export=tournaments.export,
            erase=tournaments.index.erase,
        )
    )
    services.guests.on_rename.append(tournaments.rename)
    services.groups.finders[TOURNAMENT] = tournaments.group
    services.groups.deleters[TOURNAMENT] = tournaments.delete
    services.groups.name_resetters[TOURNAMENT] = tournaments.reset_name
    services.groups.name_hiders.append(tournaments.hide_name)
    services.groups.on_ban.append(tournaments.withdraw)
    services.origins[TOURNAMENT] = director.report
    services.worker_jobs.append(
        lambda: run_due(tournaments.repository, director.work, services.pubsub)
    )


FEATURE = Feature(
    start=start,
    routes=[*pages.ROUTES, *screen.ROUTES],
    page_context={"my_tables": pages.own_tournaments, "group": pages.club_tournaments},
    links=[f"/tournaments/{ID_PATTERN}"],
    queries=[graphql.TournamentsQueries],
    mutations=[graphql.TournamentsMutations],
    subscriptions=[graphql.TournamentsSubscriptions],
    table_fields=[graphql.tournament_id],
    group_types={TOURNAMENT: graphql_types.Tournament},
    group_fields=graphql.club_fields,
    payload_objects={"tournament": ("id", graphql.find_again)},
)
