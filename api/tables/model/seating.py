"""The rules of a lobby: who sits where, who hosts, and when the game starts."""

from collections.abc import Container

from api import bounds
from api.i18n import LANGUAGES, N_
from api.refusals import RefusalCode, Refused
from api.tables.model import entrants, muting, pausing, sides
from api.tables.model.bot_words import BOT_NAMES, seat_names
from api.tables.model.events import (
    Absence,
    HostChanged,
    LetBack,
    PlayerLeft,
    SeatLeft,
    SeatMoved,
    SeatTaken,
    StandInSeated,
)
from api.tables.model.table import Removal, Seat, Status, Table
from api.tables.model.transaction import TableTransaction
from engine.pieces import MAX_PLAYERS, MIN_PLAYERS
from engine.stacking import StackedDecks
from engine.terms import BotLevel
from engine.variant import variant_of


def no_such_seat() -> Refused:
    return Refused(RefusalCode.INVALID_INPUT, N_("There is no such seat any more."))


def numbered(tx: TableTransaction, number: int, name: str | None = None) -> Seat:
    """Seats move, so a `name` guards against meaning the wrong one on a repeat."""
    seats = tx.table.seats
    if not 0 <= number < len(seats):
        raise no_such_seat()
    if name is not None:
        texts, author = [tx.text(seat.name) for seat in seats], seats[number].author
        muted_as = [tx.text(seat.muted[author]) for seat in seats if author in seat.muted]
        # Each language is loaded only if the name is in none of those before it.
        known_as = (seat_names(seats, texts, language)[number] for language in LANGUAGES)
        if name not in muted_as and name not in known_as:
            raise no_such_seat()
    return seats[number]


def must_be_open(tx: TableTransaction) -> None:
    if tx.game is not None:
        raise Refused(RefusalCode.ALREADY_STARTED, N_("The game has already started."))


def must_not_be_removed(table: Table, player: str) -> None:
    if table.removal_of(player):
        raise Refused(
            RefusalCode.REMOVED,
            N_("You have been removed from this table, and only the host can let you back."),
        )


def must_host(tx: TableTransaction, player: str) -> Seat:
    table = tx.table
    return_to_owner(tx, [player])
    if table.host != player:
        raise Refused(RefusalCode.NOT_HOST, N_("Only the host can do that."))
    must_be_open(tx)
    return table.seats[tx.seat_of(player)]


def make_host(tx: TableTransaction, seat: Seat) -> None:
    if tx.table.host != seat.player:
        tx.table.host = seat.player
        tx.events.append(HostChanged(seat.name))


def return_to_owner(tx: TableTransaction, here: Container[str]) -> None:
    table = tx.table
    if table.owner and table.owner in here and (number := table.seat_of(table.owner)) is not None:
        make_host(tx, table.seats[number])


def hand_on_host(tx: TableTransaction, player: str, author: int) -> None:
    """Someone who is host only while the owner is away cannot give away the owner's claim."""
    table = tx.table
    must_host(tx, player)
    heir = next((seat for seat in table.seats if seat.author == author), None)
    if heir is None:
        raise no_such_seat()
    if heir.player is None or heir.program:
        raise Refused(RefusalCode.INVALID_INPUT, N_("Only a person can be made the host."))
    if table.owner == player:
        table.owner = heir.player
    if heir.player != player:
        table.host = heir.player
        tx.add_non_game_event(HostChanged(heir.name))


def sit(
    tx: TableTransaction,
    name: str,
    player: str | None = None,
    bot: BotLevel | None = None,
    program: bool = False,
) -> None:
    table = tx.table
    if len(table.seats) >= MAX_PLAYERS:
        raise Refused(RefusalCode.TABLE_FULL, N_("All the seats at this table are taken."))
    name = tx.free_name(name)
    # Taking a seat raises this count, so no other seat has had the same author number.
    seat = Seat(name, table.first_author + table.non_game_events, player, bot, program=program)
    muting.restore(table, seat)
    if player:
        seat.name = tx.write(player, seat.author, name)
    table.latecomers = [each for each in table.latecomers if each.player != player]
    seat.sat_down_at, seat.side = tx.now, sides.smaller(table)
    sides.hold(table)
    table.seats.append(seat)
    sides.settle(table)
    table.host = table.host or (None if program else player)
    table.owner = table.owner or table.host
    tx.add_non_game_event(SeatTaken(seat.name, bot))


def seat_bot(tx: TableTransaction, level: BotLevel) -> None:
    taken = {tx.text(seat.name) for seat in tx.table.seats}
    sit(tx, next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0]), bot=level)


def arrive(tx: TableTransaction, seat: Seat) -> None:
    """Take the seat that was kept from the last game."""
    if seat.reserved:
        seat.reserved = False
        tx.events.append(SeatTaken(seat.name, None))


def move(tx: TableTransaction, number: int, to: int) -> None:
    seats = tx.table.seats
    numbered(tx, to)
    if sides.are_held(tx.table):
        # No order has the teams in turn, so the place only says which team is wanted.
        seat = seats[number]
        if seat.side != to % 2:
            seat.side = to % 2
            sides.settle(tx.table)
            tx.add_non_game_event(SeatMoved(seat.name, seats.index(seat)))
    elif to != number:
        seats.insert(to, seats.pop(number))
        tx.add_non_game_event(SeatMoved(seats[to].name, to))


def vacate(
    tx: TableTransaction, number: int, removed: bool = False, present: Container[str] = ()
) -> None:
    table = tx.table
    sides.hold(table)
    seat = table.seats.pop(number)
    sides.settle(table)
    muting.remember(table, seat)
    tx.events.append(SeatLeft(seat.name, removed))
    # Whoever is host for the moment may free the owner's seat, but cannot lock them out.
    if removed and seat.player and seat.player != table.owner:
        table.removed.append(Removal(seat.player, seat.author, seat.name, tx.now))
        del table.removed[: -bounds.MAX_REMOVED_PER_TABLE]
    pass_on_host(tx, seat, present)
    if table.host is None:
        # Nobody is left who could let them back.
        table.removed = []


def let_back(tx: TableTransaction, author: int) -> None:
    for removal in tx.table.removed:
        if removal.author == author:
            tx.table.removed.remove(removal)
            tx.events.append(LetBack(removal.name))
            return


def leave(tx: TableTransaction, number: int, present: Container[str]) -> None:
    """Once the game has started the seat stays, with a stand-in if there is play left for it."""
    seat = tx.table.seats[number]
    if tx.game is None:
        vacate(tx, number, present=present)
        if seat.player == tx.table.owner:
            tx.table.owner = tx.table.host
    elif tx.table.scenario:
        # No bot finishes a lesson or a puzzle for its player.
        tx.table.scenario.closed, tx.table.moved_at = True, tx.now
    elif seat.absence is not Absence.LEFT:
        seat.absence, seat.yet_to_act = Absence.LEFT, False
        playing = tx.table.in_play(number)
        tx.add_non_game_event(
            StandInSeated(number, Absence.LEFT) if playing else PlayerLeft(number)
        )
        if tx.table.status is Status.PLAYING:
            pass_on_host(tx, seat, present)
            pausing.end_if_nobody_plays(tx, number)


def stay_away(tx: TableTransaction, player: str) -> None:
    """The player has left the last game's table, so this one does not wait for them."""
    if (number := tx.table.seat_of(player)) is None:
        return
    seat = tx.table.seats[number]
    if tx.game is None:
        leave(tx, number, ())
    elif seat.unasked and not seat.absence and tx.table.in_play(number):
        seat.yet_to_act = False
        tx.seat_stand_in(number, Absence.AWAY)


def pass_on_host(tx: TableTransaction, leaver: Seat, present: Container[str]) -> None:
    table = tx.table
    if leaver.player and leaver.player == table.host:
        people = [
            seat
            for seat in table.seats
            if seat.player and not seat.program and seat.absence is not Absence.LEFT
            if seat is not leaver
        ]
        table.host = None
        if people:
            make_host(tx, min(people, key=lambda seat: seat.player not in present))


def start(
    tx: TableTransaction, seed: str | None = None, stacked: StackedDecks | None = None
) -> None:
    table = tx.table
    if len(table.seats) < MIN_PLAYERS:
        raise Refused(
            RefusalCode.TOO_FEW_PLAYERS,
            N_("A game needs two players. Invite someone or add a bot."),
        )
    if not variant_of(table.options.rules).can_seat(len(table.seats)):
        raise Refused(
            RefusalCode.TOO_FEW_PLAYERS,
            N_("Teams need 4, 6 or 8 players. Invite someone, add a bot or choose another format."),
        )
    if not sides.are_even(table):
        raise Refused(
            RefusalCode.TOO_FEW_PLAYERS,
            N_("The teams are uneven. Someone must change sides, or join the smaller team."),
        )
    missing = [number for number, seat in enumerate(table.seats) if seat.reserved and seat.gone]
    entrants.enter(table, tx.now)
    for seat in table.seats:
        arrive(tx, seat)
        seat.yet_to_act, seat.ready, seat.gone = seat.player is not None, False, False
    tx.start(seed, stacked)
    for number in missing:
        tx.seat_stand_in(number, Absence.AWAY)


def ask_again(table: Table) -> None:
    """Being ready is consent to the table as it was."""
    for seat in table.seats:
        seat.ready = False


def start_if_all_ready(tx: TableTransaction) -> None:
    """Those who have gone without saying that they are ready are left out."""
    table = tx.table
    if tx.game is not None or not any(seat.ready and not seat.gone for seat in table.seats):
        return
    unready = [seat for seat in table.seats if seat.player and not seat.ready]
    # A seat kept from the last game is given up only when its time is over.
    if any(seat.reserved or not seat.gone for seat in unready):
        return
    players = len(table.seats) - len(unready)
    fits = players >= MIN_PLAYERS and variant_of(table.options.rules).can_seat(players)
    if fits and sides.are_even(table, without=unready):
        for seat in unready:
            vacate(tx, table.seats.index(seat))
        start(tx)
