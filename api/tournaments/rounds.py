"""From one round to the next, and the results in between. No I/O."""

from collections.abc import Sequence
from itertools import chain
from random import Random

from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.tables.model.codes import new_table_id
from api.tables.model.table import Table
from api.tournaments import entries
from api.tournaments.model import (
    Pairing,
    Participation,
    Placings,
    Round,
    Tournament,
    TournamentStatus,
)
from api.tournaments.pairing import pair
from api.tournaments.plan import LEAST_PLAYERS
from api.tournaments.standings import ranked
from engine.pieces import MIN_PLAYERS


def check_start(tournament: Tournament) -> None:
    if tournament.running:
        raise Refused(RefusalCode.NOT_FINISHED, N_("The present round is not over yet."))
    if tournament.status is TournamentStatus.FINISHED:
        raise Refused(RefusalCode.INVALID_INPUT, N_("This tournament is over."))
    least = MIN_PLAYERS if tournament.rounds else LEAST_PLAYERS
    if len(tournament.active) < least:
        message = N_("This round needs at least %(least)s players. Share the link.")
        raise Refused(RefusalCode.TOO_FEW_PLAYERS, message, least=least)


def draw(tournament: Tournament) -> list[list[int]]:
    """The next round's tables. Before the first round, the ranking is the lot's."""
    active = {entrant.number for entrant in tournament.active}
    ranking = [each.entrant.number for each in ranked(tournament) if each.entrant.number in active]
    plan, chance = tournament.plan, Random(f"{tournament.seed} round {len(tournament.rounds)}")
    if len(tournament.rounds) == plan.rounds:
        ranking = ranking[: plan.table_size]
    earlier = [pairing.seats for pairing in tournament.pairings]
    return pair(ranking, plan.table_size, earlier, chance)


def start(tournament: Tournament, tables: Sequence[Sequence[int]], now: int, downtime: int) -> None:
    plan = tournament.plan
    pairings = [Pairing(new_table_id(), tuple(seats)) for seats in tables]
    is_final = len(tournament.rounds) == plan.rounds
    ends_at = now + plan.round_seconds * 1000
    tournament.rounds.append(Round(pairings, now, ends_at, downtime, is_final))


def settle(tournament: Tournament, now: int) -> None:
    """What follows from any change: a round's end, and the time of the next."""
    running, pause = tournament.running, tournament.plan.break_seconds
    if running and all(pairing.played is not None for pairing in running.pairings):
        running.seated, running.ended_at = True, now
    is_between = tournament.status is TournamentStatus.BETWEEN_ROUNDS
    if not is_between or pause is None or len(tournament.active) < MIN_PLAYERS:
        tournament.next_round_at = None
    elif tournament.next_round_at is None:
        tournament.next_round_at = now + pause * 1000


def record(tournament: Tournament, table_id: str, table: Table | None) -> None:
    """Takes in a finished table, once. None stands for a damaged one, where nobody scores."""
    pairing = tournament.pairing_for(table_id)
    if pairing is None or pairing.played is not None:
        return
    pairing.played = ()
    if not (table and table.game and table.game.outcome):
        return
    pairing.played = tuple(
        came
        for sharing in table.game.outcome.placings
        if (came := tuple(pairing.seats[seat] for seat in sharing if table.seats[seat].entrant))
    )
    for number, seat in zip(pairing.seats, table.seats, strict=True):
        entrant = entries.numbered(tournament, number)
        is_absent = not seat.entrant and entrant.back_in_round != len(tournament.rounds)
        if is_absent and entrant.participation is Participation.ACTIVE:
            # Otherwise every later round would have a table that waits for them.
            entrant.participation = Participation.WITHDRAWN
        if entrant.player and seat.player and not tournament.entrant_of(seat.player):
            entries.move_to(entrant, seat.player)


def reopen(tournament: Tournament, table_id: str) -> None:
    """Takes back the result of a game that is not over after all, unless a round has followed."""
    for round_ in tournament.rounds[-1:]:
        for pairing in round_.pairings:
            if pairing.table_id == table_id:
                pairing.played = pairing.corrected = pairing.corrected_at = round_.ended_at = None


def pairing_at(tournament: Tournament, round_number: int | None, table: int | None) -> Pairing:
    """Both are counted from 1."""
    round_ = dict(enumerate(tournament.rounds, 1)).get(round_number or 0)
    pairing = dict(enumerate(round_.pairings if round_ else (), 1)).get(table or 0)
    if pairing is None:
        raise Refused(RefusalCode.NOT_FOUND, N_("This tournament has no such round or table."))
    return pairing


def correct(pairing: Pairing, placings: Sequence[Sequence[int | None]], now: int) -> None:
    if pairing.played is None:
        raise Refused(RefusalCode.NOT_FINISHED, N_("The game is not over yet."))
    named = list(chain(*placings))
    if len(set(named)) < len(named) or not set(named) <= set(pairing.seats):
        message = N_("A result names only players of that table, and each of them once.")
        raise Refused(RefusalCode.INVALID_INPUT, message)
    new: Placings = tuple(
        tuple(number for number in pairing.seats if number in sharing)
        for sharing in placings
        if sharing
    )
    if new == pairing.played:
        pairing.corrected = pairing.corrected_at = None
    elif new != pairing.corrected:
        pairing.corrected, pairing.corrected_at = new, now
