"""Reports, blocks, and removing a player from a running game."""

from api import bounds
from api.features import Feature
from api.i18n import N_
from api.moderation import blocks, graphql, pages
from api.moderation.reports import ReportStore, player_reports
from api.moderation.service import Moderation
from api.players.stored_data import WITH_PLAYER, DataKind, Lifetime
from api.services import Services


def start(services: Services) -> None:
    connection, add = services.connection, services.add
    reports = add(ReportStore(connection))
    blocked = add(blocks.Blocks(connection, services.repository, services.rate_limiter))
    moderation = add(Moderation(services.access, services.chat, services.groups, reports, blocked))
    services.lobby.matching.filters.append(blocked.apart)
    services.stored_data.add(
        DataKind(
            name="blocks",
            description=N_("Whom you have blocked, and when."),
            lifetime=WITH_PLAYER,
            player_keys=[blocks.KEY],
            export=moderation.export_blocks,
        )
    )
    services.stored_data.add(
        DataKind(
            name="reports",
            description=N_("The list of the reports that you have made."),
            lifetime=WITH_PLAYER,
            player_keys=[player_reports],
            export=moderation.export_reports,
        )
    )
    services.stored_data.add(
        DataKind(
            name="reported",
            description=N_(
                "Each report: the random ids of both players, and a copy of the reported name, "
                "messages or noise. Only the site’s operator sees it. It stays if either player is "
                "forgotten, so that nobody can erase what they have done."
            ),
            lifetime=Lifetime(
                N_("Until the operator closes it, and %(time)s at most."),
                time=bounds.REPORT_KEPT_SECONDS,
            ),
            key_names="report open-reports",
        )
    )


FEATURE = Feature(
    start=start,
    routes=pages.ROUTES,
    page_context={"profile": pages.own_blocks},
    queries=[graphql.ModerationQueries],
    mutations=[graphql.ModerationMutations],
)
