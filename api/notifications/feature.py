"""Web Push, for the notices that commits and clubs put in the outbox."""

from api.features import Feature
from api.i18n import N_
from api.notifications import checks, graphql, news, pages
from api.notifications.service import Notifier
from api.players.stored_data import DataKind, Lifetime
from api.services import Services
from api.tables.model.awaited import Occasion


def start(services: Services) -> None:
    notifier = services.add(Notifier(services))
    services.stored_data.add(
        DataKind(
            name="notifications",
            description=N_(
                "If you turn notifications on: your device’s address at its push service, its "
                "keys and its language. That service is sent each notification, encrypted."
            ),
            lifetime=Lifetime(
                N_("Until you turn them off, or %(time)s after they were last used."),
                time=services.settings.guest_seconds,
            ),
            key_names="player-push push-key push-token push-hold",
            export=notifier.export,
            erase=notifier.erase,
        )
    )
    services.guests.on_new_token.append(notifier.follow_device)
    services.judges |= {Occasion.MOVE: news.of_move, Occasion.RESUMED: news.of_resuming}
    if notifier.enabled:
        # Its libraries are slow to import, and a server without a contact never needs them.
        from api.notifications.courier import Courier

        services.jobs.append(lambda: Courier(notifier, services).run())


FEATURE = Feature(
    start=start,
    checks=[checks.check],
    routes=pages.ROUTES,
    page_context={"profile": pages.profile_context},
    queries=[graphql.PushQueries],
    mutations=[graphql.PushMutations],
)
