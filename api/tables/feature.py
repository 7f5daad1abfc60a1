"""Tables, from the lobby to the next game. `Services` makes their use cases."""

from api.features import Feature
from api.tables import pages
from api.tables.chat import pages as chat
from api.tables.chat.graphql import ChatMutations, reactions
from api.tables.endings import pages as endings
from api.tables.endings.graphql import highlights
from api.tables.evenings.graphql import EveningsMutations
from api.tables.graphql.queries import TablesQueries
from api.tables.graphql.subscriptions import TablesSubscriptions
from api.tables.lists import news
from api.tables.lists import pages as lists
from api.tables.lobby import pages as lobby
from api.tables.lobby.graphql import LobbyMutations
from api.tables.orders import pages as orders
from api.tables.orders.graphql import OrdersMutations
from api.tables.play import pages as play
from api.tables.play.graphql import PlayMutations
from api.tables.screen import pages as screen
from api.tables.seats import pages as seats
from api.tables.seats.graphql import SeatsMutations
from api.tables.solo import pages as solo
from api.tables.solo.graphql import SoloMutations

_PAGES = play, solo, orders, lobby, seats, chat, lists, news, screen, endings, pages


FEATURE = Feature(
    routes=[route for part in _PAGES for route in part.ROUTES],
    queries=[TablesQueries],
    mutations=[
        LobbyMutations,
        PlayMutations,
        OrdersMutations,
        ChatMutations,
        SeatsMutations,
        SoloMutations,
        EveningsMutations,
    ],
    subscriptions=[TablesSubscriptions],
    table_fields=[reactions, highlights],
)
