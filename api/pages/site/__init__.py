"""Every page outside a running game."""

from api.pages.site import (
    clubs,
    home,
    identity,
    install,
    learn,
    lists,
    lobby,
    news,
    practice,
    puzzle,
    reference,
    replay,
    review,
    rules,
    seats,
    talk,
)
from api.pages.site.lobby import lobby_page

__all__ = ["ROUTES", "lobby_page"]

ROUTES = [
    *home.ROUTES,
    *lobby.ROUTES,
    *seats.ROUTES,
    *talk.ROUTES,
    *learn.ROUTES,
    *lists.ROUTES,
    *clubs.ROUTES,
    *news.ROUTES,
    *identity.ROUTES,
    *install.ROUTES,
    *rules.ROUTES,
    *replay.ROUTES,
    *review.ROUTES,
    *practice.ROUTES,
    *puzzle.ROUTES,
    *reference.ROUTES,
]
