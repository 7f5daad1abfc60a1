"""Waiting for a table's next game, and taking over a bot's fleet in this one."""

from api import bounds
from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.tables.model import arranged, evening, muting, seating
from api.tables.model.events import FleetTakenOver
from api.tables.model.practice import not_for_others
from api.tables.model.table import Latecomer, Table
from api.tables.model.transaction import TableTransaction
from engine.variant import undamaged_hull


def wait(tx: TableTransaction, player: str, program: bool) -> None:
    table = tx.table
    if table.seat_of(player) is not None:
        return
    _must_be_welcome(table, player)
    if table.latecomer(player):
        return
    if sum(not each.turned_away for each in table.latecomers) >= bounds.MAX_LATECOMERS:
        message = N_("%(most)s people are waiting for the next game already.")
        raise Refused(RefusalCode.TABLE_FULL, message, most=bounds.MAX_LATECOMERS)
    if len(table.latecomers) >= 2 * bounds.MAX_LATECOMERS:
        table.latecomers.remove(next(each for each in table.latecomers if each.turned_away))
    table.latecomers.append(Latecomer(table.new_request_id(), player, program))


def stop_waiting(tx: TableTransaction, player: str) -> None:
    """Someone who was turned away stays on the list, or they could just ask again."""
    if (own := tx.table.latecomer(player)) and not own.turned_away:
        tx.table.latecomers.remove(own)


def turn_away(tx: TableTransaction, player: str, latecomer_id: int) -> None:
    _must_host(tx.table, player)
    for latecomer in tx.table.latecomers:
        latecomer.turned_away |= latecomer.id == latecomer_id


def open_bots(tx: TableTransaction, player: str, allowed: bool) -> None:
    _must_host(tx.table, player)
    tx.table.bots_open = allowed


def take_over(tx: TableTransaction, player: str, name: str, program: bool) -> None:
    """The latecomer gets the strongest bot's fleet. Its result is nobody's, as the bot began it."""
    table = tx.table
    if table.seat_of(player) is not None:
        return
    _must_be_welcome(table, player)
    fleets = tx.running_game().state.fleets
    if not table.bots_open:
        message = N_("The host has not allowed latecomers to take over a bot’s fleet.")
        raise Refused(RefusalCode.NOT_HOST, message)
    free = [n for n, seat in enumerate(table.seats) if seat.bot and table.in_play(n)]
    if not free:
        raise Refused(RefusalCode.TABLE_FULL, N_("No bot has a fleet left to take over."))
    number = max(free, key=lambda n: (fleets[n].score, undamaged_hull(fleets[n])))
    seat = table.seats[number]
    name, old_name = tx.free_name(name, seat), seat.name
    seat.player, seat.bot, seat.program = player, None, program
    muting.restore(table, seat)
    seat.name = tx.write(player, seat.author, name)
    seat.sat_down_at, seat.yet_to_act = tx.now, True
    table.host = table.host or (None if program else player)
    table.seat_requests = [each for each in table.seat_requests if each.player != player]
    stop_waiting(tx, player)
    tx.events.append(FleetTakenOver(number, seat.name, old_name))


def _must_be_welcome(table: Table, player: str) -> None:
    if table.practice:
        raise not_for_others()
    arranged.must_not_be_arranged(table)
    seating.must_not_be_removed(table, player)
    if table.lost_seat_of(player):
        message = N_("One of the seats was yours. Take that back instead.")
        raise Refused(RefusalCode.INVALID_INPUT, message)
    if (own := table.latecomer(player)) and own.turned_away:
        raise evening.turned_away()


def _must_host(table: Table, player: str) -> None:
    if table.host != player:
        raise Refused(RefusalCode.NOT_HOST, N_("Only the host can do that."))
