"""Giving an absent player's seat to a bot, or to the same person in another browser."""

import hashlib
import hmac

from api import bounds
from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.tables.model import codes, seating, words
from api.tables.model.attendance import Attendance
from api.tables.model.events import Absence, SeatHandedOver, SeatReturned, StandInSeated
from api.tables.model.practice import not_for_others
from api.tables.model.table import Seat, SeatRequest, Status, Table
from api.tables.model.transaction import TableTransaction

# After a refusal, the same person may not ask again for this long.
_PATIENCE_MS = 60_000
# One would be an opponent alone, asking from a second browser.
WITNESSES_NEEDED = 2


def give_to_bot(tx: TableTransaction, number: int, attendance: Attendance) -> None:
    seat = seating.numbered(tx, number)
    tx.running_game()
    if seat.bot or seat.absence or not tx.table.in_play(number):
        return
    if tx.table.pause:
        raise Refused(RefusalCode.INVALID_INPUT, N_("Nobody is waited for during a pause."))
    # The last attendance check counts too, since it is what the pages offer this by.
    if not (attendance.has_gone(seat) or (seat.gone and attendance.is_away(seat.player))):
        raise Refused(RefusalCode.PLAYER_PRESENT, N_("That player has not been away for long."))
    seat.absence = Absence.AWAY
    tx.add_non_game_event(StandInSeated(number, Absence.AWAY))


def code_for(table: Table, seat: Seat) -> str | None:
    """Its holder's proof, for the whole evening. It follows from their id, which nobody sees."""
    if seat.player is None or table.practice:
        return None
    evening = table.evening.id if table.evening else table.id
    return codes.seat_code(hmac.digest(seat.player.encode(), evening.encode(), hashlib.sha256))


def recover(tx: TableTransaction, player: str, typed: str) -> None:
    table, code = tx.table, codes.plain(typed).encode()
    if table.seat_of(player) is not None or take_back(tx, player):
        return
    seating.must_not_be_removed(table, player)
    for seat in table.seats:
        if (own := code_for(table, seat)) and hmac.compare_digest(codes.plain(own).encode(), code):
            _hand_over(tx, seat, player, allowed_by=seat)
            return
    raise Refused(RefusalCode.INVALID_INPUT, N_("No seat at this table has that code."))


def may_vouch(seat: Seat) -> bool:
    """A seat that has changed hands may be another player's second browser."""
    is_own = not (seat.former_players or seat.changed_hands)
    return bool(seat.player) and is_own and not seat.program and seat.absence is not Absence.LEFT


def seats_to_ask_for(table: Table) -> list[int]:
    """Those with enough other people at the table. `ask` looks more closely."""
    if table.status is not Status.PLAYING or table.options.public:
        return []
    vouching = sum(map(may_vouch, table.seats))
    return [
        number
        for number, seat in enumerate(table.seats)
        if seat.player and vouching - may_vouch(seat) >= WITNESSES_NEEDED
    ]


def ask(tx: TableTransaction, player: str, seat: Seat, attendance: Attendance) -> None:
    table = tx.table
    if table.seat_of(player) is not None:
        return
    seating.must_not_be_removed(table, player)
    _must_be_free(table, seat, attendance)
    # Someone who sat down behind the holder's back may be an opponent's second browser.
    seen_at = attendance.last_seen(seat.player)
    others = [s for s in table.seats if s is not seat and s.sat_down_at <= seen_at]
    witnesses = [other.author for other in others if may_vouch(other)]
    if len(witnesses) < WITNESSES_NEEDED:
        raise Refused(
            RefusalCode.TOO_FEW_PLAYERS,
            N_("It takes two other players to let you in, who were here with that seat’s player."),
        )
    if earlier := table.request_of(player):
        if earlier.declined and tx.now - earlier.at < _PATIENCE_MS:
            raise Refused(
                RefusalCode.RATE_LIMITED, N_("You were not let in. You can ask again in a minute.")
            )
        if earlier.author == seat.author and earlier.witnesses and not earlier.declined:
            return
        table.seat_requests.remove(earlier)
    name = words.name_of_player(player)
    request = SeatRequest(table.new_request_id(), player, name, seat.author, tx.now)
    request.witnesses = witnesses
    table.seat_requests.append(request)
    del table.seat_requests[: -bounds.MAX_SEAT_REQUESTS_PER_TABLE]


def answer(
    tx: TableTransaction, by: int, request_id: int, allow: bool, attendance: Attendance
) -> None:
    """A request that has been answered, or has lapsed, is left as it is."""
    table, witness = tx.table, tx.table.seats[by]
    request = next((r for r in table.seat_requests if r.id == request_id and not r.declined), None)
    if request is None:
        return
    if not allow:
        request.declined, request.at = True, tx.now
        return
    seat = next((seat for seat in table.seats if seat.author == request.author), None)
    if seat is None or seat is witness or table.seat_of(request.player) is not None:
        raise seating.no_such_seat()
    seating.must_not_be_removed(table, request.player)
    _must_be_free(table, seat, attendance)
    if witness.author not in request.witnesses or not may_vouch(witness):
        raise Refused(RefusalCode.INVALID_INPUT, N_("You cannot vouch for that seat."))
    if witness.author not in request.allowed_by:
        request.allowed_by.append(witness.author)
    if len(request.allowed_by) >= WITNESSES_NEEDED:
        _hand_over(tx, seat, request.player, allowed_by=witness)


def _hand_over(tx: TableTransaction, seat: Seat, player: str, allowed_by: Seat) -> None:
    assert seat.player is not None
    # The first holder is always kept: theirs is the best claim.
    seat.former_players = [*seat.former_players[: bounds.MAX_FORMER_PLAYERS - 1], seat.player]
    tx.add_non_game_event(SeatHandedOver(seat.name, allowed_by.name))
    _change_hands(tx, seat, player)


def take_back(tx: TableTransaction, player: str) -> bool:
    """Reverse the handing over of this player's seat. False if there was none."""
    seat = tx.table.lost_seat_of(player)
    if seat is None:
        return False
    del seat.former_players[seat.former_players.index(player) :]
    tx.events.append(SeatReturned(seat.name))
    _change_hands(tx, seat, player)
    return True


def _change_hands(tx: TableTransaction, seat: Seat, player: str) -> None:
    table = tx.table
    if table.host == seat.player:
        table.host = player
    if table.owner == seat.player:
        table.owner = player
    seat.player, seat.muted, seat.program = player, {}, False
    table.seat_requests = [
        r for r in table.seat_requests if r.author != seat.author and r.player != player
    ]
    table.latecomers = [each for each in table.latecomers if each.player != player]
    seating.arrive(tx, seat)
    tx.reclaim(table.seats.index(seat))


def _must_be_free(table: Table, seat: Seat, attendance: Attendance) -> None:
    if table.practice:
        raise not_for_others()
    if table.options.public:
        raise Refused(
            RefusalCode.INVALID_INPUT, N_("At a public table, only its code gets a seat back.")
        )
    if table.status is Status.OPEN:
        raise Refused(
            RefusalCode.INVALID_INPUT, N_("The game has not started, so just take a new seat.")
        )
    if table.status is Status.FINISHED:
        raise Refused(RefusalCode.STALE_DECISION, N_("The game is over."))
    if seat.player is None:
        raise seating.no_such_seat()
    if seat.player in attendance.present:
        raise Refused(RefusalCode.PLAYER_PRESENT, N_("That seat’s player is online."))
