"""Quick match: one tap seats a player with others who are looking."""

from api.features import Feature
from api.i18n import N_
from api.players.stored_data import DataKind, Lifetime
from api.quick_match import graphql, pages
from api.quick_match.model import PLACE_KEPT_MS
from api.quick_match.service import QuickMatch
from api.services import Services


def start(services: Services) -> None:
    quick_match = services.add(QuickMatch(services))
    services.stored_data.add(
        DataKind(
            name="quick_match",
            description=N_("Your place in the queue for a quick match."),
            lifetime=Lifetime(N_("%(time)s at most."), time=PLACE_KEPT_MS / 1000),
            key_names="quick-match",
            export=quick_match.export,
            erase=quick_match.erase,
            backed_up=False,
        )
    )


FEATURE = Feature(
    start=start,
    routes=pages.ROUTES,
    page_context={"table": pages.table_context},
    queries=[graphql.QuickMatchQueries],
    mutations=[graphql.QuickMatchMutations],
    subscriptions=[graphql.QuickMatchSubscriptions],
    table_fields=[graphql.matched],
    payload_objects={"search": ("_key", graphql.find_again)},
)
