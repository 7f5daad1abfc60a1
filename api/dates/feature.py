"""When a club or a tournament meets: who comes, a calendar file and a reminder."""

from api.dates import graphql, pages
from api.dates.repository import KEPT_SECONDS
from api.dates.service import REMINDER, Dates
from api.features import Feature
from api.i18n import N_
from api.players.stored_data import DataKind, Lifetime
from api.services import Services
from api.storage.due import run_due


def start(services: Services) -> None:
    dates = services.add(Dates(services))
    services.stored_data.add(
        DataKind(
            name="dates",
            description=N_("Whether you come to the next meeting of a club or a tournament."),
            lifetime=Lifetime(N_("%(time)s after its last meeting."), time=KEPT_SECONDS),
            key_names="date date-receipts dates-due",
            together="date date-receipts",
            player_keys=[dates.index.key],
            export=dates.export,
            erase=dates.index.erase,
        )
    )
    services.announcers[REMINDER] = dates.news
    services.worker_jobs.append(lambda: run_due(dates.repository, dates.remind, services.pubsub))


FEATURE = Feature(
    start=start,
    routes=pages.ROUTES,
    page_context={"group": pages.group_context},
    mutations=[graphql.DatesMutations],
    group_fields=graphql.group_fields,
    payload_objects={"date": ("id", graphql.find_again)},
)
