"""Joining a tournament and leaving it. No I/O."""

from api import bounds
from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.tables.model.words import ANONYMOUS
from api.text import distinct
from api.tournaments.model import (
    NEUTRAL_NAME,
    Entrant,
    Participation,
    Tournament,
    TournamentStatus,
)
from api.tournaments.plan import MOST_PLAYERS, Plan

# With those who have dropped out or been removed.
_MOST_ENTRIES = 2 * MOST_PLAYERS


def must_organise(tournament: Tournament, player: str) -> None:
    if player != tournament.organiser:
        raise Refused(RefusalCode.NOT_HOST, N_("Only the tournament’s organiser can do that."))


def check_admission(tournament: Tournament, player: str | None) -> None:
    entrant = tournament.entrant_of(player)
    if entrant and entrant.participation is Participation.REMOVED:
        message = N_("The organiser has removed you from this tournament.")
        raise Refused(RefusalCode.REMOVED, message)
    if entrant is None and not tournament.takes_newcomers:
        raise Refused(RefusalCode.ALREADY_STARTED, N_("It is too late to join this tournament."))
    if not (entrant and entrant.participation is Participation.ACTIVE):
        _check_room(tournament, is_new=entrant is None)


def _check_room(tournament: Tournament, is_new: bool) -> None:
    no_entry_left = is_new and len(tournament.entrants) >= _MOST_ENTRIES
    if no_entry_left or len(tournament.active) >= MOST_PLAYERS:
        message = N_("This tournament is full: it takes %(most)s players.")
        raise Refused(RefusalCode.TABLE_FULL, message, most=MOST_PLAYERS)


def join(tournament: Tournament, player: str, name: str, program: bool) -> None:
    """Whoever has dropped out comes back with their points."""
    check_admission(tournament, player)
    if tournament.status is TournamentStatus.FINISHED:
        return
    if entrant := tournament.entrant_of(player):
        move_to(entrant, player)
        if entrant.participation is not Participation.ACTIVE:
            entrant.back_in_round = len(tournament.rounds)
    else:
        entrant = Entrant(tournament.next_number, player, _free_name(tournament, name))
        tournament.entrants.append(entrant)
        tournament.next_number += 1
    entrant.participation, entrant.program = Participation.ACTIVE, entrant.program or program


def move_to(entrant: Entrant, player: str) -> None:
    """The next rounds seat this browser of theirs."""
    former = [each for each in entrant.browsers if each != player]
    entrant.player, entrant.former = player, former[: bounds.MAX_FORMER_PLAYERS]


def rename(tournament: Tournament, player: str, name: str) -> None:
    """A finished tournament keeps the names that it was played under."""
    entrant = tournament.entrant_of(player)
    if entrant and tournament.status is not TournamentStatus.FINISHED:
        entrant.name = _free_name(tournament, name, entrant)


def hide_name(tournament: Tournament, player: str) -> None:
    if entrant := tournament.entrant_of(player):
        entrant.name = _free_name(tournament, ANONYMOUS, entrant)


def _free_name(tournament: Tournament, name: str, own: Entrant | None = None) -> str:
    return distinct(name, [each.name for each in tournament.entrants if each is not own])


def withdraw(tournament: Tournament, player: str) -> None:
    entrant = tournament.entrant_of(player)
    if not entrant or entrant.participation is not Participation.ACTIVE:
        return
    if not _has_been_seated(tournament, entrant):
        tournament.entrants.remove(entrant)
    elif tournament.status is not TournamentStatus.FINISHED:
        entrant.participation = Participation.WITHDRAWN


def _has_been_seated(tournament: Tournament, entrant: Entrant) -> bool:
    return any(entrant.number in pairing.seats for pairing in tournament.pairings)


def numbered(tournament: Tournament, number: int | None) -> Entrant:
    for entrant in tournament.entrants:
        if entrant.number == number:
            return entrant
    raise Refused(RefusalCode.INVALID_INPUT, N_("There is no such player in this tournament."))


def remove(tournament: Tournament, number: int | None) -> None:
    numbered(tournament, number).participation = Participation.REMOVED


def let_back(tournament: Tournament, number: int | None) -> None:
    entrant = numbered(tournament, number)
    if entrant.participation is Participation.REMOVED:
        _check_room(tournament, is_new=False)
        entrant.back_in_round = len(tournament.rounds)
        entrant.participation = Participation.ACTIVE if entrant.player else Participation.WITHDRAWN


def forget(tournament: Tournament, player: str) -> None:
    """Their results stay, without a name, since the others' tie-breaks rest on them."""
    if entrant := tournament.entrant_of(player):
        entrant.player, entrant.former, entrant.name = None, [], ANONYMOUS
        if not _has_been_seated(tournament, entrant):
            tournament.entrants.remove(entrant)
        elif entrant.participation is Participation.ACTIVE:
            entrant.participation = Participation.WITHDRAWN
    if tournament.organiser == player:
        tournament.organiser, tournament.name = None, NEUTRAL_NAME
        tournament.deleted = not tournament.rounds
        if tournament.plan.break_seconds is None:
            # Nobody is left to start the rounds.
            tournament.plan = tournament.plan.changed({"break_seconds": Plan().break_seconds})
