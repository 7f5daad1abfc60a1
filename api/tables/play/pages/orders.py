"""The region that lists a player's orders, and the offers from which they add one."""

from typing import NamedTuple

from api.tables.narration.orders import order_label
from api.tables.narration.voice import Voice
from api.tables.play.pages.buttons import buttons_of
from api.tables.play.pages.offers import as_json, offers_of, sentences_of
from api.tables.play.pages.regions import Region, cached_region, macros
from api.tables.views.orders import OrderView
from api.tables.views.table import TableView
from engine.cards import CARDS
from engine.view import View


class Chip(NamedTuple):
    """An order as a button that cancels it. The last three are the ids of what it uses."""

    move: str
    label: str
    icon: str
    possible: bool
    card: str
    source: str
    target: str


def can_order(table_view: TableView, view: View) -> bool:
    """On the page, only while the player has nothing else to do."""
    if view.seat in (None, view.active_seat) or table_view.decision_key or table_view.pause:
        return False
    return table_view.orders is not None and not table_view.seats[view.seat or 0].absence


def orders_region(table_view: TableView, view: View, language: str) -> Region:
    orders, is_open = table_view.orders, can_order(table_view, view)
    if orders is None or not (is_open or orders.given):
        return cached_region("orders", language, "orders.empty")
    voice = Voice(language, table_view.names)
    chips = tuple(_chip(order, view, voice) for order in orders.attacks)
    is_new = is_open and view.round <= 2 and not orders.any_given
    stopped = orders.stopped if table_view.decision_key and not view.frames else None
    inputs = orders.key, chips, orders.ends_turn, is_open, stopped, is_new
    return cached_region("orders", language, "orders.orders", *inputs)


def _chip(order: OrderView, view: View, voice: Voice) -> Chip:
    assert view.seat is not None
    move, own = order.move, view.fleets[view.seat]
    target = move.target
    if target is None and move.seat not in (None, view.seat):
        target = view.fleets[move.seat or 0].command_ship.id
    if move.card is not None:
        icon = CARDS[move.card].icon
    else:
        icon = "icon-sweeper" if move.ship is not None else f"emblem-{own.commander.ability}"
    return Chip(
        move.key,
        order_label(voice, view.seat, move),
        icon,
        order.possible,
        "" if move.card is None else f"c{move.card}",
        f"s{own.command_ship.id if move.ship is None else move.ship}",
        "" if target is None else f"s{target}",
    )


def plan(table_view: TableView, view: View, language: str) -> str:
    """Sent only when the page asks, since working it out for every update would double its cost."""
    if not (can_order(table_view, view) and (orders := table_view.orders)):
        return ""
    ahead, decision = orders.plan.view, orders.decision
    offers = offers_of(ahead, decision)
    html: str = macros("tables/play/orders", language).plan(
        as_json(offers),
        sentences_of(offers, language),
        buttons_of(ahead, decision.seat, offers, Voice(language, table_view.names)),
        bool(offers),
    )
    return html
