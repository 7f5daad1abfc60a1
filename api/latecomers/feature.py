"""Latecomers wait for the next game, or take over a bot's fleet. The table itself lists them."""

from api.features import Feature
from api.latecomers import graphql, pages
from api.latecomers.service import Latecomers
from api.services import Services


def start(services: Services) -> None:
    services.add(Latecomers(services))


FEATURE = Feature(
    start=start,
    routes=pages.ROUTES,
    table_notice=pages.notice,
    mutations=[graphql.LatecomersMutations],
    table_fields=[graphql.latecomers, graphql.bot_takeover_allowed],
)
