"""The operator's page, and the use cases of `magblast admin`."""

from datetime import UTC, datetime

from api import bounds
from api.admin import access, graphql, handles, log, pages, service
from api.admin.overview import Overview
from api.features import Feature
from api.i18n import N_
from api.moderation.reports import ReportStore
from api.players.guests import Caller
from api.players.stored_data import DataKind, Lifetime
from api.services import Services


def start(services: Services) -> None:
    connection, bans, add = services.connection, services.bans, services.add
    names, actions = handles.Handles(connection), add(log.ActionLog(connection))
    add(access.OperatorAccess(connection))
    add(Overview(services.repository, services[ReportStore], bans, names))
    add(service.Operator(services, actions, names))
    services.worker_jobs.append(actions.keep_trimming)

    async def export(caller: Caller) -> object:
        ban = bans.mirror.value.players.get(caller.signed_in().id)
        return ban and {"until": datetime.fromtimestamp(ban.until / 1000, UTC)}

    async def erase(caller: Caller) -> None:
        await bans.drop_player(caller.signed_in().id)
        await names.drop(caller.signed_in().id)

    for kind in (
        DataKind(
            name="ban",
            description=N_(
                "Whether the site’s operator has banned you, and the short id under which they "
                "have been shown you."
            ),
            lifetime=Lifetime(
                N_("Until the ban ends. The short id lasts %(time)s after it was last shown."),
                time=handles.KEPT_SECONDS,
            ),
            key_names="banned-players admin-player",
            export=export,
            erase=erase,
        ),
        DataKind(
            name="banned_addresses",
            description=N_(
                "A network address that the operator has banned, and the id of the banned player "
                "who came from it."
            ),
            lifetime=Lifetime(
                N_("Until the ban ends, and %(time)s at most."),
                time=bounds.MAX_ADDRESS_BAN_HOURS * 3_600,
            ),
            key_names="banned-addresses",
            backed_up=False,
        ),
        DataKind(
            name="operator_log",
            description=N_(
                "What the operator has done and why, with the short ids of the players concerned."
            ),
            lifetime=Lifetime(N_("%(time)s at most."), time=log.KEPT_SECONDS),
            key_names="admin-log",
        ),
        DataKind(
            name="operator_sessions",
            description=N_("The operator’s own sessions, and their notice to everyone."),
            lifetime=Lifetime(N_("%(time)s at most."), time=access.SESSION_SECONDS),
            key_names="admin-access notice",
            backed_up=False,
        ),
    ):
        services.stored_data.add(kind)


FEATURE = Feature(start=start, routes=pages.ROUTES, queries=[graphql.AdminQueries])
