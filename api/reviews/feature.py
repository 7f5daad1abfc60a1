"""A finished game's chances, turning points and better moves."""

from api.features import Feature
from api.i18n import N_
from api.players.stored_data import DataKind, Lifetime
from api.reviews import graphql, pages
from api.reviews.service import Reviews
from api.reviews.store import ReviewStore
from api.reviews.worker import Reviewer
from api.services import Services


def start(services: Services) -> None:
    store = ReviewStore(services.connection)
    services.add(Reviews(store, services.rate_limiter))
    services.worker_jobs.append(Reviewer(store, services).run)
    services.stored_data.add(
        DataKind(
            name="reviews",
            description=N_("A finished game’s review, if someone asks for one. It has no names."),
            lifetime=Lifetime(N_("As long as its game.")),
            key_names="reviews",
        )
    )
    services.stored_data.add(
        DataKind(
            name="review_queue",
            description=N_("Your network address, while a review that you asked for is waiting."),
            lifetime=Lifetime(N_("Until the review is done.")),
            key_names="queue jobs",
            backed_up=False,
        )
    )


FEATURE = Feature(
    start=start,
    routes=pages.ROUTES,
    page_context={"replay": pages.review_context, "moment": pages.better_move},
    mutations=[graphql.ReviewsMutations],
    table_fields=[graphql.review],
)
