"""Working out from a record's events what a player did. A record stores no moves.

Stored moves would tell who passed on a card, and so who held an answer.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from engine import events as ev
from engine.game import Game
from engine.moves import PASS, IllegalMove, Move, MoveKind

# The event that each kind of move begins with. A new kind of move needs a row.
_BEGUN_BY: dict[type[ev.Event], MoveKind] = {
    ev.ShipDeployed: MoveKind.PLACE_SHIP,
    ev.ShipPlaced: MoveKind.PLACE_SHIP,
    ev.CardDiscarded: MoveKind.DISCARD,
    ev.DeckShuffled: MoveKind.DRAW,
    ev.CardsDrawn: MoveKind.DRAW,
    ev.ResourcesPaid: MoveKind.BUILD,
    ev.ShipMoved: MoveKind.MANEUVER,
    ev.BlastFired: MoveKind.FIRE,
    ev.BlastMissed: MoveKind.FIRE,
    ev.SquadronLaunched: MoveKind.LAUNCH,
    ev.CardPlayed: MoveKind.PLAY_CARD,
    ev.HazardSwept: MoveKind.SWEEP,
    ev.AbilityUsed: MoveKind.USE_ABILITY,
    ev.CardTaken: MoveKind.TAKE_CARD,
    ev.CardAnswered: MoveKind.RESPOND,
}
# These have no event of their own, and show only in what follows from them.
_DECLINING = (MoveKind.END_PHASE, MoveKind.PASS)
_ANSWERS = (MoveKind.RESPOND, MoveKind.USE_ABILITY)
# Enough events to tell any two moves apart, and to see past the cards that a concession cancels.
_LOOK_AHEAD = 64


class NoMoveFits(IllegalMove):
    """No legal move gives the event at `position`."""

    def __init__(self, position: int, reason: str) -> None:
        super().__init__(reason)
        self.position = position


class Inferred(NamedTuple):
    seat: int
    # None for a concession.
    move: Move | None
    noise: str | None = None
    # For a move of a secret preparation: how many events of the reveal come before its own.
    ahead: int = 0

    def play(self, game: Game) -> list[ev.Event]:
        """The events that the rules give for it. A pass on a card may give none."""
        if self.move is None:
            return game.concede(self.seat)
        return game.apply_recorded(self.seat, self.move, self.noise)


def next_moves(game: Game, events: Sequence[ev.Event], position: int) -> Iterator[Inferred]:
    """The move that gives the events from `position` on, or all the moves of a preparation.

    Play each before taking the next. Raises `NoMoveFits`.
    """
    at = position
    try:
        if not (game.state.is_preparing and isinstance(events[at], ev.PreparationsRevealed)):
            yield _next_move(game, events[at : at + _LOOK_AHEAD])
            return
        start = position + 1
        for seat in [seat for seat in game.state.order if seat in game.preparing()]:
            own = game.state_for(seat)
            while seat in game.preparing():
                at = min(start + len(own.outbox), len(events) - 1)
                if at < start + len(own.outbox):
                    raise IllegalMove("the events stop before the game's end")
                move = _move_of(game, seat, events[at : at + _LOOK_AHEAD])
                yield move._replace(ahead=at - position)
            start += len(own.outbox)
    except IllegalMove as fault:
        raise NoMoveFits(at, str(fault)) from None


def _next_move(game: Game, coming: Sequence[ev.Event]) -> Inferred:
    event = coming[0]
    if (conceding := _conceding_seat(coming)) is not None:
        return Inferred(conceding, None)
    kind, waiting = _BEGUN_BY.get(type(event)), game.waiting_for()
    if spare := game.state.fleets[waiting[0]].spare:
        wants = isinstance(event, ev.CommandersChosen) and waiting[0] in event.wanting
        return Inferred(waiting[0], Move(MoveKind.TAKE_CARD, target=spare.ship) if wants else PASS)
    if game.state.asked and kind not in _ANSWERS:
        return Inferred(waiting[0], PASS)
    seat = getattr(event, "seat", waiting[0]) if kind else waiting[0]
    return _move_of(game, seat, coming)


def _move_of(game: Game, seat: int, coming: Sequence[ev.Event]) -> Inferred:
    event = coming[0]
    kind = _BEGUN_BY.get(type(event))
    if not (open_moves := game.recordable_moves(seat)):
        raise IllegalMove(f"it is not seat {seat}'s move")
    if kind:
        moves = [move for move in open_moves if move.kind is kind and _fits(move, event)]
    else:
        moves = [move for move in open_moves if move.kind in _DECLINING]
    if not moves:
        raise IllegalMove(f"no move that is open to seat {seat} leads to this")
    noise = getattr(event, "noise", None)
    if len(moves) > 1:
        # The event does not say which, as with an ability, so each is tried on a copy.
        tried = {move: _tried(game, seat, move, noise) for move in moves}
        moves = [max(moves, key=lambda move: _agreement(tried[move], coming))]
    return Inferred(seat, moves[0], noise)


def _tried(game: Game, seat: int, move: Move, noise: str | None) -> list[ev.Event]:
    twin = game.copy()
    secret = twin.state_for(seat).outbox
    before = len(secret)
    given = twin.apply_recorded(seat, move, noise)
    return secret[before:] if game.state.is_preparing else given


def _conceding_seat(coming: Sequence[ev.Event]) -> int | None:
    for event in coming:
        if isinstance(event, ev.PlayerEliminated) and event.by_seat is None:
            return event.seat
        if not (isinstance(event, ev.CardCancelled) and event.by_seat is None):
            break
    return None


def _fits(move: Move, event: ev.Event) -> bool:
    """Whether the two agree on all the facts that both state."""
    for name in ("card", "ship", "target", "zone", "cards"):
        chosen = getattr(move, name)
        if chosen is not None and chosen != () and getattr(event, name, chosen) != chosen:
            return False
    return True


def _agreement(given: Sequence[ev.Event], coming: Sequence[ev.Event]) -> int:
    pairs = zip(given, coming, strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
