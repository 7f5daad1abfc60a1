"""Giving orders, and playing them when the attack comes.

Until one is played, nothing here adds an event or touches what another seat can see.
"""

from api import bounds
from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.tables.model.events import Absence, NoiseRecorded
from api.tables.model.order_list import Order, OrderList, OrdersStop
from api.tables.model.table import Table
from api.tables.model.transaction import TableTransaction
from engine.game import Game
from engine.moves import END_PHASE, Decision, DecisionKind, MoveKind
from engine.options import NoiseRule
from engine.orders import legal_as, opens_a_choice, plan, round_of_next_attack
from engine.terms import Phase
from engine.view import View


def key_of(round_: int) -> str:
    """Stands where a decision's key does, so that a late order cannot slip into a later attack."""
    return f"orders-{round_}"


def round_to_order_for(table: Table, view: View) -> int | None:
    """None if the view's seat can have no orders just now."""
    if view.seat is None or table.scenario or table.seats[view.seat].absence is Absence.LEFT:
        return None
    return round_of_next_attack(view)


def give(
    tx: TableTransaction,
    number: int,
    key: str,
    move_key: str,
    noise: str | None,
    recording: str | None,
) -> None:
    """Adds to the end of the list. Giving an order again only changes its noise."""
    seat, view = tx.table.seats[number], tx.running_game().view(number)
    round_ = round_to_order_for(tx.table, view)
    if round_ is None or key != key_of(round_) or seat.player is None:
        raise Refused(RefusalCode.STALE_DECISION, N_("You cannot give orders for that attack."))
    orders = seat.orders = seat.orders or OrderList(seat.player, round_)
    if move_key == END_PHASE.key:
        orders.ends_turn = True
        return
    given = [order.move for order in orders.attacks]
    ahead = plan(view, given)
    assert ahead is not None
    move = next((move for move in (*given, *ahead.moves) if move.key == move_key), None)
    if move is None:
        raise Refused(RefusalCode.ILLEGAL_MOVE, N_("That move is not among those open to you."))
    if seat.orders_given >= bounds.MAX_ORDERS_PER_SEAT:
        message = N_("You can give %(most)s orders in a game, and no more.")
        raise Refused(RefusalCode.RATE_LIMITED, message, most=bounds.MAX_ORDERS_PER_SEAT)
    seat.orders_given += 1
    if move.kind is not MoveKind.FIRE:
        order = Order(move)
    elif noise or view.rules.noise is not NoiseRule.REQUIRED:
        order = Order(move, noise and tx.write(seat.player, seat.author, noise), recording)
    else:
        raise Refused(RefusalCode.INVALID_INPUT, N_("Without a noise, that Blast would miss."))
    if move in given:
        orders.attacks = tuple(order if old.move == move else old for old in orders.attacks)
    else:
        # Its card is free only if an earlier order with it has become impossible.
        kept = (old for old in orders.attacks if move.card is None or old.move.card != move.card)
        orders.attacks = (*kept, order)


def cancel(tx: TableTransaction, number: int, key: str | None, move_key: str | None) -> None:
    """With no keys, all of them. One that has been played or cancelled is left at that."""
    seat = tx.table.seats[number]
    if (orders := seat.orders) is None or key not in (None, key_of(orders.round)):
        return
    orders.attacks = tuple(o for o in orders.attacks if move_key not in (None, o.move.key))
    orders.ends_turn &= move_key not in (None, END_PHASE.key)
    if not (orders.attacks or orders.ends_turn):
        seat.orders = None


def resume(tx: TableTransaction, number: int, key: str | None) -> None:
    """Goes on after a stop, with the orders that are still possible."""
    orders, game = tx.table.seats[number].orders, tx.running_game()
    if orders is None or orders.stopped is None or key not in (None, key_of(orders.round)):
        return
    tx.must_not_be_paused()
    decision = _attack_decision(game, number)
    ahead = plan(game.view(number), [order.move for order in orders.attacks])
    if decision is None or ahead is None:
        raise Refused(RefusalCode.STALE_DECISION, N_("It is not your move just now."))
    orders.attacks = tuple(o for o, ok in zip(orders.attacks, ahead.possible, strict=True) if ok)
    orders.stopped = None
    tx.reclaim(number)
    # At once, or the choice that was just turned down would stop the list again.
    _play(tx, orders, decision)


def are_running(table: Table, game: Game | None, number: int) -> bool:
    """Whether the seat's next move is an order, so that neither it nor its stand-in is asked."""
    orders = table.seats[number].orders
    if orders is None or orders.stopped or game is None:
        return False
    decision = _attack_decision(game, number)
    if decision is None or orders.round != game.state.round:
        return False
    return _first(orders, decision) is not None and not _stop(orders, game, decision)


def running_seat(table: Table, game: Game | None) -> int | None:
    active = game.state.active_seat if game else None
    return active if active is not None and are_running(table, game, active) else None


def idle_seat(table: Table, game: Game | None) -> int | None:
    """An attacker who can only end the turn, while a clock runs. After a preparation of everyone
    at once they may have put the phone down, so the turn is ended for them."""
    if not (game and game.state.order and table.clock.phase_ends):
        return None
    number = game.state.active_seat
    decision = None if table.bot_at(number) else _attack_decision(game, number)
    return number if decision and decision.moves == (END_PHASE,) else None


def play_next(tx: TableTransaction) -> bool:
    """False unless orders are running, or an attacker is idle."""
    if (number := running_seat(tx.table, tx.game)) is not None:
        orders, decision = tx.table.seats[number].orders, tx.running_game().decision(number)
        assert orders is not None and decision is not None
        _play(tx, orders, decision)
    elif (number := idle_seat(tx.table, tx.game)) is not None:
        # If the player sends the same move a moment later, it then counts as a repeat.
        tx.receipt = tx.running_game().decision_key(number) or "", END_PHASE.key
        tx.apply(number, END_PHASE, "player")
    return number is not None


def settle(tx: TableTransaction) -> None:
    """After any change: drops the lists that are over, and stops one that cannot go on."""
    table, game = tx.table, tx.game
    for number, seat in enumerate(table.seats):
        if game is None or (orders := seat.orders) is None:
            continue
        if (orders.player, orders.round) != (
            seat.player,
            round_to_order_for(table, game.view(number)),
        ):
            seat.orders = None
        elif not orders.stopped and (decision := _attack_decision(game, number)):
            orders.stopped = _stop(orders, game, decision)


def _attack_decision(game: Game, number: int) -> Decision | None:
    attacking = game.state.phase is Phase.ATTACK and game.state.active_seat == number
    decision = game.decision(number) if attacking else None
    return decision if decision and decision.kind is DecisionKind.TURN else None


def _first(orders: OrderList, decision: Decision) -> Order | None:
    if decision.moves == (END_PHASE,):
        # There is nothing to ask, so a player who has put the phone down keeps nobody waiting.
        return Order(END_PHASE) if orders.ends_turn or not orders.attacks else orders.attacks[0]
    return orders.attacks[0] if orders.attacks else Order(END_PHASE) if orders.ends_turn else None


def _stop(orders: OrderList, game: Game, decision: Decision) -> OrdersStop | None:
    if (order := _first(orders, decision)) is None:
        return None
    if game.state.opening and opens_a_choice(game.view(decision.seat), decision.moves):
        return OrdersStop.CHOICE
    return None if legal_as(order.move, decision.moves) else OrdersStop.IMPOSSIBLE


def _play(tx: TableTransaction, orders: OrderList, decision: Decision) -> None:
    order = _first(orders, decision)
    if order and (move := legal_as(order.move, decision.moves)):
        orders.attacks = orders.attacks[1:]
        if order.recording:
            tx.events.append(NoiseRecorded(decision.seat, order.recording))
        tx.apply(decision.seat, move, "player", order.noise)
