"""Legal moves as things to point at. The page's script only filters these by what was picked."""

from collections import Counter

from msgspec import Struct

from api.tables.suggestions import suggest
from api.words.narrator import Narrator
from engine.cards import CARDS, SHIPS
from engine.forecast import forecast
from engine.moves import Decision, Move, MoveKind
from engine.terms import CardKind, NoiseRule, Target
from engine.view import View

# The id of the button that begins an ability which is then aimed on the board.
ABILITY = "ability"
# A button that the move shares only with moves of the same label.
_OWN = "own"
# These have fixed buttons.
_PLAIN = (MoveKind.END_PHASE, MoveKind.DRAW, MoveKind.PASS)


class Offer(Struct, omit_defaults=True):
    """A move, with the ids of the elements that stand for it."""

    move: str
    # To be picked in this order. The move is made with the last, unless it has a button.
    steps: tuple[str, ...] = ()
    # These may be picked too, to choose this move over those listed before it.
    may: tuple[str, ...] = ()
    # Of the offers with the same button, the first that fits the picks is shown.
    button: str = ""
    # Any number of these are picked, and made with the phase's button.
    several: bool = False
    # The weapon, if the move is made by making its noise.
    noise: str = ""
    damage: int = 0
    kills: bool = False


def offers_of(
    view: View, decision: Decision, narrator: Narrator
) -> tuple[list[Offer], dict[Move, str]]:
    """The offers, the likeliest first, and by move the labels of those that have a button."""
    offers, labels = [], {}
    groups: dict[str, str] = {}
    for move in _likeliest_first(view, decision):
        offer = _offer(view, decision.seat, move)
        if offer.button:
            label = labels[move] = narrator.move(view, decision, move)
            group = label if offer.button == _OWN else offer.button
            offer.button = groups.setdefault(group, str(len(groups)))
        if move.target is not None and (outcome := forecast(view, move)):
            offer.damage, offer.kills = outcome.damage, outcome.destroys
        offers.append(offer)
    return offers, labels


def _offer(view: View, seat: int, move: Move) -> Offer:
    key, card, ship, target = move.key, f"c{move.card}", f"s{move.ship}", f"s{move.target}"
    match move:
        case Move(kind=MoveKind.FIRE, card=int(number)):
            weapon = CARDS[number].kind
            noise = weapon.lower() if view.rules.noise is NoiseRule.REQUIRED else ""
            if weapon is CardKind.RAMMING_SPEED:
                # The ship is lost, so the player must name it.
                return Offer(key, (card, ship, target), noise=noise)
            return Offer(key, (card, target), (ship,), noise=noise)
        case Move(kind=MoveKind.LAUNCH):
            return Offer(key, (card, target))
        case Move(kind=MoveKind.DISCARD):
            return Offer(key, (card,), several=True)
        case Move(kind=MoveKind.PLACE_SHIP | MoveKind.MANEUVER, zone=zone) if zone:
            owner = seat if move.seat is None else move.seat
            return Offer(key, (ship, f"f{owner}-{zone.lower()}"))
        case Move(kind=MoveKind.SWEEP):
            return Offer(key, may=(ship,), button=f"sweep {move.cards}")
        case Move(kind=MoveKind.PLAY_CARD, card=int(number)):
            return _card_offer(view, move, CARDS[number].target)
        case Move(kind=MoveKind.USE_ABILITY, ship=int()):
            button = _OWN if _several_hits(view, move) else ""
            return Offer(key, (ABILITY, ship, target), button=button)
        case Move(kind=MoveKind.USE_ABILITY, card=None, seat=int(other)):
            return Offer(key, (ABILITY, f"s{view.fleets[other].command_ship.id}"))
        case _ if is_payment(move):
            return Offer(key, may=tuple(f"c{paid}" for paid in move.cards), button=move.kind)
    in_hand = move.card in (view.hand or ())
    return Offer(key, may=(card,) if in_hand else (), button=_OWN)


def _card_offer(view: View, move: Move, target: Target) -> Offer:
    key, card = move.key, f"c{move.card}"
    match target:
        case Target.OWN_SHIP:
            return Offer(key, (card, f"s{move.ship}"))
        case Target.OWN_BLAST:
            button = _OWN if _several_hits(view, move) else ""
            return Offer(key, (card, f"s{move.ship}"), button=button)
        case Target.ENEMY_SHIP:
            return Offer(key, (card, f"s{move.target}"))
        case Target.FLEET:
            assert move.seat is not None
            return Offer(key, (card, f"s{view.fleets[move.seat].command_ship.id}"))
    # There is nothing to choose but the card.
    return Offer(key, may=(card,), button=_OWN)


def is_payment(move: Move) -> bool:
    return bool(move.cards) and move.ship is None


def _several_hits(view: View, move: Move) -> bool:
    found = view.find(move.ship)
    return found is not None and len(found[1].hits) > 1


def _likeliest_first(view: View, decision: Decision) -> list[Move]:
    moves = [move for move in decision.moves if move.kind not in _PLAIN]
    payments = sum(map(is_payment, moves))
    advice = suggest(view, decision) if payments > 1 else None
    shots = {(move.ship, move.card) for move in moves if move.kind is MoveKind.FIRE}
    cards_of = Counter(ship for ship, _ in shots)

    def cost(move: Move) -> tuple[int, int]:
        """A ship that can do less is used first, and a payment of fewer cards."""
        if move.kind in (MoveKind.FIRE, MoveKind.SWEEP) and move.ship is not None:
            return cards_of[move.ship], len(SHIPS[move.ship].turrets)
        return 0, 0 if advice and move == advice.move else len(move.cards)

    return sorted(moves, key=cost)
