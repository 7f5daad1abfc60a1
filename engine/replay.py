"""A game rebuilt from its stored events. It never runs the rules, so it outlives a rule fix."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

from msgspec import field
from msgspec.structs import replace

from engine import events as ev
from engine.board import Board
from engine.cards import BLASTS, CARDS, SHIPS
from engine.fleet import Fleet
from engine.options import Rules
from engine.outcome import last_one_left
from engine.pieces import Frame, Hazard, Hit, Opening, Placing, Played, Ship, Taking
from engine.terms import Ability, Arrival, CardKind, Deck, Phase, Termination
from engine.view import View

T = TypeVar("T")
_ATTACKS = ev.BlastFired | ev.BlastMissed | ev.SquadronLaunched | ev.CardPlayed | ev.HazardSwept


class _Board(Board):
    deck_sizes: dict[Deck, int] = field(default_factory=lambda: dict.fromkeys(Deck, 0))
    # Whether the last seat to go out conceded.
    conceded: bool = False
    # Whether everyone is preparing or choosing in secret. The events never say who is ready.
    in_secret: bool = False

    def play(self, played: Played) -> None:
        self.fleet_at(played.seat).hand.remove(played.card)
        if not played.is_answer:
            # It may be the follow-up that a Direct Hit was waiting for.
            self.frames.clear()
        self.frames.append(played)

    def unstack(self, card: int) -> Played:
        played = self.top(Played)
        if played.card != card:
            raise LookupError(f"card {card} is not on top of the stack")
        self.frames.pop()
        return played


class Replay:
    """Feed it unredacted events in order. One that does not fit is a ValueError or LookupError."""

    def __init__(self, rules: Rules, events: Iterable[ev.Fact] = ()) -> None:
        self._board = _Board(rules)
        for event in events:
            self.apply(event)

    def apply(self, event: ev.Fact) -> None:
        """Events that are not the engine's, such as chat, change nothing."""
        if isinstance(event, ev.Event):
            if not isinstance(event, ev.PlayerEliminated):
                self._board.opening = None
            for fold in (_fold_cards, _fold_ships, _fold_stack, _fold_turns):
                fold(self._board, event)

    def view(self) -> View:
        """A spectator's view, but with every ship shown during setup too."""
        board, sizes = self._board, self._board.deck_sizes
        preparing = tuple(f.seat for f in board.fleets if board.in_secret and not f.eliminated)
        return board.view(None, preparing, sizes[Deck.ACTION], sizes[Deck.SHIP], hidden=False)

    @property
    def hands(self) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(fleet.hand) for fleet in self._board.fleets)


def _fold_cards(board: _Board, event: ev.Event) -> None:
    """Action cards move between piles, hands and fleets."""
    match event:
        case ev.DeckShuffled():
            board.deck_sizes[event.deck] += event.size
            if event.deck is Deck.ACTION:
                del board.action_discards[: event.size]
            elif event.deck is Deck.SHIP:
                del board.ship_discards[: event.size]
        case ev.CardsDrawn():
            board.deck_sizes[Deck.ACTION] -= event.count
            board.fleet_at(event.seat).hand += _unredacted(event.cards)
        case ev.CardDiscarded() | ev.BlastMissed():
            _move([event.card], board.fleet_at(event.seat).hand, board.action_discards)
        case ev.ResourcesPaid():
            _move(event.cards, board.fleet_at(event.seat).hand, board.action_discards)
        case ev.CardsStolen():
            thief, victim = board.fleet_at(event.seat), board.fleet_at(event.target_seat)
            _move(_unredacted(event.cards), victim.hand, thief.hand)
        case ev.CardTaken():
            _move([event.card], board.action_discards, board.fleet_at(event.seat).hand)
        case ev.SquadronsReturned():
            fleet = board.fleet_at(event.seat)
            _move(event.cards, fleet.squadrons_out, fleet.hand)
        case ev.HazardLaid():
            board.fleet_at(event.target_seat).hazards.append(Hazard(event.card, event.seat))
        case ev.HazardSwept() | ev.HazardEnded():
            board.discard_hazard(board.fleet_at(event.target_seat), event.card)
        case ev.CardResolved() | ev.CardCancelled():
            board.put_away(event.seat, event.card, event.flies_home)
        case ev.ShipHit(lasting=False):
            board.fleet_at(event.seat).squadrons_out.append(event.card)
        case ev.BlastRemoved():
            board.action_discards.append(event.card)


def _fold_ships(board: _Board, event: ev.Event) -> None:
    """Ships arrive, move, fire, take damage and go."""
    match event:
        case ev.ShipsDrawn():
            board.deck_sizes[Deck.SHIP] -= event.count
            board.fleet_at(event.seat).drawn += _unredacted(event.ships)
        case ev.ShipDeployed():
            fleet, ship = board.fleet_at(event.seat), _unredacted(event.ship)
            fleet.drawn.remove(ship)
            fleet.ships.append(Ship(ship, SHIPS[ship].hull, event.zone))
        case ev.FleetRevealed():
            fleet = board.fleet_at(event.seat)
            fleet.ships = [fleet.ship(ship) for ship in event.ships]
            _move(event.discarded, fleet.drawn, board.ship_discards)
        case ev.ShipPlaced():
            _place(board, event)
        case ev.ShipMoved():
            fleet = board.fleet_at(event.seat)
            start = fleet.ship(event.ship).moved_from or event.from_zone
            fleet.change(event.ship, zone=event.zone, moved_from=start)
        case ev.BlastFired() | ev.BlastMissed() | ev.HazardSwept():
            board.fleet_at(event.seat).change(event.ship, fired=True)
        case ev.ShipHit(lasting=True):
            board.fleet_at(event.target_seat).add_hit(event.target, Hit(event.card, event.damage))
        case ev.ShipHit():
            fleet = board.fleet_at(event.target_seat)
            before = fleet.ship(event.target).squadron_damage
            fleet.change(event.target, squadron_damage=before + event.damage)
        case ev.BlastRemoved():
            board.fleet_at(event.seat).remove_hit(event.ship, event.card)
        case ev.BlastMoved():
            board.fleet_at(event.seat).remove_hit(event.ship, event.card)
            board.fleet_at(event.target_seat).add_hit(event.target, Hit(event.card, event.damage))
        case ev.ShipDestroyed():
            owner = board.fleet_at(event.owner)
            board.scrap(owner, owner.ship(event.ship))


def _place(board: _Board, event: ev.ShipPlaced) -> None:
    owner = board.fleet_at(event.owner)
    if event.arrival is Arrival.BOARDED:
        loser = board.fleet_at(board.top(Placing).owner)
        _move([loser.ship(event.ship)], loser.ships, owner.ships)
    elif event.arrival is not Arrival.SCATTERED:
        salvaged = event.arrival is Arrival.SALVAGED
        (board.ship_discards if salvaged else owner.drawn).remove(event.ship)
        owner.ships.append(Ship(event.ship, SHIPS[event.ship].hull))
        _move(event.discarded, owner.drawn, board.ship_discards)
    owner.change(event.ship, zone=event.zone)


def _fold_stack(board: _Board, event: ev.Event) -> None:
    """What is in progress: played cards, and the choices that they open."""
    match event:
        case ev.BlastFired():
            board.play(Played(event.seat, event.card, event.ship, event.target, event.target_seat))
        case ev.SquadronLaunched():
            board.play(Played(event.seat, event.card, None, event.target, event.target_seat))
        case ev.CardPlayed(seat, card, target, target_seat, ship, repairs):
            board.play(Played(seat, card, ship, target, target_seat, repairs))
        case ev.CardAnswered(seat, card, _, target_seat):
            board.play(Played(seat, card, target_seat=target_seat, is_answer=True))
        case ev.CardCancelled() | ev.HazardLaid():
            board.unstack(event.card)
        case ev.CardResolved():
            _open_choice(board, board.unstack(event.card))
        case ev.ShipHit():
            ship = board.unstack(event.card).ship
            hit = board.fleet_at(event.target_seat).ship(event.target)
            if ship is not None and CARDS[event.card].kind in BLASTS and hit.damage < hit.hull:
                board.opening = Opening(ship, event.target, event.target_seat)
        case ev.BlastMissed() | ev.FollowUpPassed() | ev.PhaseStarted() | ev.GameEnded():
            board.frames.clear()
        case ev.ShipsDrawn() if board.phase is not Phase.SETUP:
            board.frames.append(Placing(Arrival.BUILT, event.seat))
        case ev.AbilityUsed(ability=Ability.TRI_BOT):
            board.frames.append(Placing(Arrival.SALVAGED, event.seat))
        case ev.AbilityUsed(ability=Ability.OVERSEERS):
            board.frames.append(Taking(board.fleet_at(event.seat).commander.cards))
        case ev.CardTaken():
            board.frames[-1] = Taking(board.top(Taking).left - 1)
        case ev.ShipPlaced() if event.arrival is not Arrival.REDEPLOYED:
            placing = board.top(Placing)
            rest = tuple(ship for ship in placing.ships if ship != event.ship)
            board.frames[-1:] = [replace(placing, ships=rest)] if rest else []
        case ev.PlayerEliminated(seat):
            board.frames = [frame for frame in board.frames if not _is_choice_about(frame, seat)]
            if board.opening and board.opening.target_seat == seat:
                board.opening = None


def _is_choice_about(frame: Frame, seat: int) -> bool:
    if isinstance(frame, Opening):
        return frame.target_seat == seat
    return isinstance(frame, Placing) and frame.owner == seat


def _open_choice(board: _Board, played: Played) -> None:
    if played.target is None or played.target_seat is None:
        return
    kind, seat = CARDS[played.card].kind, played.target_seat
    if kind is CardKind.DIRECT_HIT:
        board.frames.append(Opening(_unredacted(played.ship), played.target, seat))
    elif kind is CardKind.BOARDING_PARTY:
        board.frames.append(Placing(Arrival.BOARDED, seat, (played.target,)))
    elif kind is CardKind.CONCUSSIVE_BLAST:
        fleet = board.fleet_at(seat)
        zone = tuple(ship.id for ship in fleet.ships if ship.zone is fleet.ship(played.target).zone)
        board.frames.append(Placing(Arrival.SCATTERED, seat, zone))


def _fold_turns(board: _Board, event: ev.Event) -> None:
    """Who plays, and whose turn it is."""
    match event:
        case ev.GameStarted():
            for seat, commander in enumerate(event.commanders):
                command_ship = Ship(event.command_ships[seat], commander.hull)
                board.fleets.append(Fleet(seat, commander, command_ship, commander.uses))
            board.decks = event.decks
        case ev.SparesOffered():
            board.in_secret = True
            for fleet, spare in zip(board.fleets, event.spares, strict=True):
                fleet.spare = spare
        case ev.CommandersChosen():
            board.in_secret = False
            board.end_choice(event.takers)
        case ev.StarterChosen():
            board.first_seat = event.seat
        case ev.PreparationStarted():
            if sorted(event.attack_order) != list(range(len(board.fleets))):
                raise ValueError("the order of the attacks must name each seat once")
            board.round, board.order, board.in_secret = event.round, event.attack_order, True
            board.phase = Phase.MANEUVER
            board.turn += 1
            board.rest()
        case ev.FleetPrepared():
            board.active_seat, board.in_secret = board.fleet_at(event.seat).seat, False
        case ev.TurnStarted():
            board.active_seat, board.round = event.seat, event.round
            board.turn += 1
            board.rest()
        case ev.PhaseStarted():
            board.phase = event.phase
        case _ if board.order and isinstance(event, _ATTACKS):
            board.attack_begun = board.phase is Phase.ATTACK
        case ev.AbilityUsed():
            board.fleet_at(event.seat).uses_left = event.uses_left
        case ev.PointsScored():
            board.fleet_at(event.seat).score = event.score
        case ev.FleetWrecked():
            board.wreck(board.fleet_at(event.seat))
        case ev.FleetReturned():
            board.fleet_at(event.seat).wrecked = False
        case ev.PlayerEliminated():
            board.eliminate(board.fleet_at(event.seat))
            board.conceded = event.by_seat is None
        case ev.GameEnded():
            board.phase, board.winner, board.in_secret = Phase.OVER, event.winner, False
            board.end_choice()
            players = len(board.fleets)
            board.outcome = event.outcome or last_one_left(players, board.exits, board.conceded)
            if board.outcome.termination is Termination.POINTS:
                board.rest()


def _move(pieces: Iterable[T], source: list[T], destination: list[T]) -> None:
    for piece in pieces:
        source.remove(piece)
        destination.append(piece)


def _unredacted(secret: T | None) -> T:
    if secret is None:
        raise ValueError("a replay needs unredacted events")
    return secret


# Events that only lead up to one that is worth a look.
_PRELUDES = (
    ev.DeckShuffled
    | ev.ShipsDrawn
    | ev.PreparationsRevealed
    | ev.FleetPrepared
    | ev.TurnStarted
    | ev.PhaseStarted
    | ev.AbilityUsed
    | ev.ResourcesPaid
    | ev.CardResolved
    | ev.SquadronsReturned
    | ev.HazardEnded
    | ev.TieBroken
)
_DONE_IN_SETUP = (ev.CommandersChosen, ev.ShipDeployed, ev.PlayerEliminated)


def steps(events: Sequence[ev.Fact]) -> list[int]:
    """The event counts to stop at: the deal, each turn's start, each thing done, and the end."""
    counted = [(n, event) for n, event in enumerate(events, 1) if isinstance(event, ev.Event)]
    stops: list[int] = []
    in_setup = True
    for (earlier, before), (count, event) in pairwise(counted):
        deal_is_over = not stops and isinstance(event, _DONE_IN_SETUP)
        # The Overseers may take nothing, and then no event follows their ability.
        came_to_nothing = isinstance(before, ev.AbilityUsed) and isinstance(event, ev.PhaseStarted)
        if deal_is_over or came_to_nothing:
            stops.append(earlier)
        if isinstance(before, ev.TurnStarted) or isinstance(event, ev.PreparationStarted):
            in_setup = False
            stops.append(count)
        elif isinstance(event, _DONE_IN_SETUP) or not (in_setup or isinstance(event, _PRELUDES)):
            if _continues(before, event) and not isinstance(before, _PRELUDES):
                stops.pop()
            stops.append(count)
    if in_setup and stops and isinstance(counted[-1][1], ev.GameEnded):
        # The concession that ended the game in its setup is told with that end.
        stops.pop()
    if counted and counted[-1][0] not in stops[-1:]:
        stops.append(counted[-1][0])
    return stops


def _continues(before: ev.Event, event: ev.Event) -> bool:
    """Whether two events read as one step, such as a hit and the wreck that it leaves."""
    if isinstance(event, ev.PlayerEliminated):
        return event.by_seat is not None
    if isinstance(event, ev.ShipDeployed):
        return isinstance(before, ev.ShipDeployed) and before.seat == event.seat
    if isinstance(event, ev.CardDiscarded | ev.CardTaken):
        return type(before) is type(event)
    if isinstance(event, ev.GameEnded):
        return not (event.outcome and event.outcome.termination is Termination.POINTS)
    return isinstance(event, ev.ShipDestroyed | ev.FleetWrecked | ev.PointsScored)
