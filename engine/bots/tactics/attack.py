"""The Attack phase: what to play, and in which order."""

from msgspec.structs import astuple

from engine.bots.reasons import Reason
from engine.bots.tactics.abilities import gift, theft
from engine.bots.tactics.follow_up import direct_hit_gain, follow_up_option
from engine.bots.tactics.situation import (
    EQUIPMENT,
    KNOCKOUT,
    Option,
    Situation,
    hull_left,
    ship_worth,
)
from engine.bots.tactics.volleys import volleys
from engine.cards import CARDS, KINDS, ActionCard
from engine.moves import END_PHASE, Move, MoveKind
from engine.terms import ZONES, CardKind, Target
from engine.traits import has_minesweeper, in_asteroids, in_minefield
from engine.view import FleetView

# Added to what cannot wait, and so must come before the volleys.
_NOW_OR_NEVER = KNOCKOUT
# Multiplies what is best left until the shooting is over.
_AFTERWARDS = 0.01


def attacks(now: Situation, moves: tuple[Move, ...]) -> list[Option]:
    options = [Option(0, END_PHASE, Reason.HOLD_FIRE)]
    shots = []
    for move in moves:
        kind = move.kind
        if kind is MoveKind.FIRE or kind is MoveKind.LAUNCH:
            shots.append(move)
        elif kind is MoveKind.SWEEP:
            options += _sweep(now, move)
        elif move.card is not None:
            options += _card(now, move, move.card)
        elif kind is MoveKind.USE_ABILITY:
            score, _, reason = astuple((gift if move.cards else theft)(now, move))
            options.append(Option(score + _NOW_OR_NEVER * (score > 0), move, reason))
    return options + volleys(now, shots) if shots else options


def _card(now: Situation, move: Move, card: int) -> list[Option]:
    kind = KINDS[card]
    if kind is CardKind.STRATEGIC_ALLOCATION:
        return [Option(KNOCKOUT / 2, move, Reason.MORE_CARDS)]
    if kind is CardKind.SPACEDOCK:
        return [_repair(now, move)]
    if kind is CardKind.MINEFIELD:
        return _minefield(now, move)
    if kind is CardKind.ASTEROIDS:
        return _asteroids(now, move)
    if CARDS[card].target is not Target.SHIP_JUST_HIT:
        return _any_card(now, move, CARDS[card])
    opening = now.view.opening
    assert opening is not None
    if kind is CardKind.DIRECT_HIT:
        gain, reason = direct_hit_gain(now, opening, move), Reason.DIRECT_HIT
    else:
        effect = follow_up_option(now, opening, card, move)
        gain, reason = effect.score, effect.reason
    return [Option(gain + _NOW_OR_NEVER * (gain > 0), move, reason)]


def _any_card(now: Situation, move: Move, card: ActionCard) -> list[Option]:
    """For a card with no tactic of its own: it helps its player, or harms whom it is aimed at."""
    if move.seat is not None and all(foe.seat != move.seat for foe in now.foes):
        return []
    found = now.view.find(move.ship if move.target is None else move.target)
    # Of several ships, the most damaged.
    damage = found[1].damage if found else 0
    return [Option(_AFTERWARDS * (card.stake + damage), move, Reason.GOOD_CARD)]


def _repair(now: Situation, move: Move) -> Option:
    ship = now.locate(move.ship)[1]
    damage = ship.hit_by(move.cards[0]).damage
    worth = damage + ship_worth(ship) / hull_left(ship) / 4
    return Option(_AFTERWARDS * worth, move, Reason.REPAIR)


def _minefield(now: Situation, move: Move) -> list[Option]:
    foe = next((foe for foe in now.hunters() if foe.seat == move.seat), None)
    if foe is None or in_minefield(foe.hazards):
        return []
    if len(now.foes) == 1 and in_asteroids(now.me.hazards):
        return [Option(-_AFTERWARDS, move, Reason.MINE)]
    menace = 1 + sum([EQUIPMENT[ship.id] for ship in foe.ships])
    if has_minesweeper(foe):
        menace /= 4
    # Before any squadron flies, as a fleet in a Minefield cannot intercept.
    flying = len(now.foes) == 1 and (CardKind.FIGHTER in now.kinds or CardKind.BOMBER in now.kinds)
    return [Option(KNOCKOUT / 2 if flying else _AFTERWARDS * menace, move, Reason.MINE)]


def _asteroids(now: Situation, move: Move) -> list[Option]:
    assert move.seat is not None
    fleet = now.view.fleets[move.seat]
    if not now.is_ours(fleet.seat) or in_asteroids(fleet.hazards):
        return []
    if all(in_minefield(foe.hazards) for foe in now.hunters()):
        return [Option(-_AFTERWARDS, move, Reason.SHELTER)]
    # Of a team, the fleet that is most exposed.
    danger = _exposure(fleet) if now.view.rules.teams else 0
    reason = Reason.SHELTER if fleet is now.me else Reason.PROTECT
    return [Option(_AFTERWARDS * (1 + danger), move, reason)]


def _exposure(fleet: FleetView) -> float:
    empty = len(ZONES) - len({ship.zone for ship in fleet.ships})
    return empty + sum([ship.damage / ship.hull for ship in (fleet.command_ship, *fleet.ships)])


def _sweep(now: Situation, move: Move) -> list[Option]:
    own = now.is_ours(move.seat)
    mines = KINDS[move.cards[0]] is CardKind.MINEFIELD
    if own != mines:
        return []
    urgent = own or now.rivals == 1
    reason = Reason.PROTECT if own and move.seat != now.me.seat else Reason.SWEEP
    return [Option(KNOCKOUT / 2 if urgent else 0.5, move, reason)]
