"""An evening is a chain of tables, one for each game. This is what passes from one to the next."""

from collections.abc import Mapping, Sequence
from copy import deepcopy

from msgspec.structs import replace

from api import bounds
from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.tables.model import muting, seating, sides
from api.tables.model.attendance import Attendance
from api.tables.model.events import Absence, SeatTaken
from api.tables.model.score import Evening, Standing
from api.tables.model.table import Seat, Table
from api.tables.model.transaction import TableTransaction
from engine.pieces import MAX_PLAYERS


def so_far(table: Table) -> Evening:
    """The evening up to this table, with its game if that is over. The best come first."""
    before = table.evening or Evening(table.id)
    if table.game is None or table.game.outcome is None:
        return before
    score = list(before.score)
    for number, seat in enumerate(() if table.practice else table.seats):
        if seat.entrant or seat.bot:
            _add_result(score, seat, won=table.game.outcome.place_of(number) == 1)
    latest = score[-bounds.MAX_STANDINGS_PER_EVENING :]
    return Evening(
        before.id,
        before.games + 1,
        (*before.tables, table.id)[-bounds.MAX_TABLES_PER_EVENING :],
        tuple(sorted(latest, key=lambda standing: (-standing.wins, standing.games))),
    )


def standing_of(score: Sequence[Standing], seat: Seat) -> Standing | None:
    keys = _keys_of(seat)
    if seat.entrant:
        # Whoever takes the seat over during the game does not get its result.
        keys = [key for key in keys if key == seat.entrant or key != seat.player]
    return next((each for key in keys for each in score if key in (each.key, *each.also)), None)


def _keys_of(seat: Seat) -> list[str]:
    return seat.browsers or [f"{seat.bot} {seat.name}"]


def _add_result(score: list[Standing], seat: Seat, won: bool) -> None:
    """The standing moves to the end, so that the longest gone are the first to be dropped."""
    keys = _keys_of(seat)
    if old := standing_of(score, seat):
        score.remove(old)
    else:
        old = Standing(keys[0], seat.name, seat.bot)
    known = {key for each in (*score, old) for key in (each.key, *each.also)}
    also = (*old.also, *(key for key in keys if key not in known))[-bounds.MAX_FORMER_PLAYERS :]
    score.append(replace(old, name=seat.name, games=old.games + 1, wins=old.wins + won, also=also))


def carry_over(
    tx: TableTransaction, last: Attendance, names: Mapping[str, str], opener: str
) -> None:
    """Fill a new table from a finished one. `names` are of those who can be seated again.

    The seats are reserved until their players come. A practice table is dealt again.
    """
    table, old = tx.table, last.table
    table.origin, table.evening, table.removed = old.origin, so_far(old), list(old.removed)
    table.bot_pace = old.bot_pace
    table.bystanders = deepcopy(old.bystanders)
    table.bots_open, table.matched = old.bots_open, old.matched
    table.first_author = old.first_author + old.non_game_events
    for number, was in enumerate(old.seats):
        if was.absence is Absence.REMOVED or (was.player and was.player not in names):
            continue
        gone = was.player != opener and last.has_walked_off(was)
        if was.player != opener and was.absence is Absence.LEFT:
            muting.remember(table, replace(was, muted=dict(was.muted)))
            continue
        name = tx.free_name(names[was.player] if was.player else was.name)
        name = tx.write(was.player, was.author, name) if was.player else name
        seat = Seat(name, was.author, was.player, was.bot, gone=gone, program=was.program)
        seat.muted, seat.asking = dict(was.muted), was.asking.lasting
        seat.wants_every_question = was.wants_every_question
        seat.side, seat.sat_down_at = sides.side_of(old, number), was.sat_down_at
        seat.changed_hands = was.changed_hands or bool(was.former_players)
        seat.reserved = was.player not in (None, opener)
        table.seats.append(seat)
        if not seat.reserved:
            tx.events.append(SeatTaken(seat.name, seat.bot))
    sides.settle(table)
    stays = any(seat.player == old.host and not seat.gone for seat in table.seats)
    table.host = old.host if old.host and stays else opener
    table.owner = table.host if table.seat_of(old.owner) is None else old.owner
    _seat_latecomers(tx, last, names)
    if old.practice and old.game:
        table.practice, table.stacked = True, old.stacked
        seating.start(tx, old.game.seed, old.stacked)


def turned_away() -> Refused:
    return Refused(RefusalCode.REMOVED, N_("The host has no seat for you in the next game."))


def _seat_latecomers(tx: TableTransaction, last: Attendance, names: Mapping[str, str]) -> None:
    """A bot makes way if the table is full, or has teams. Whoever finds no seat waits on."""
    table = tx.table
    for latecomer in last.table.latecomers:
        if latecomer.turned_away:
            table.latecomers.append(replace(latecomer))
            continue
        player = latecomer.player
        is_away = last.is_away(player)
        # Friends wait for a phone that has fallen asleep, but strangers do not.
        if player not in names or (is_away and table.options.public):
            continue
        bots = [number for number, seat in enumerate(table.seats) if seat.bot]
        is_full = len(table.seats) == MAX_PLAYERS
        if is_full and not bots:
            table.latecomers.append(replace(latecomer))
            continue
        if bots and (is_full or (table.options.teams and sides.are_even(table))):
            seating.vacate(tx, bots[-1])
        seating.sit(tx, names[player], player=player, program=latecomer.program)
        seat = table.seats[tx.seat_of(player)]
        seat.ready, seat.unasked = not is_away, True
