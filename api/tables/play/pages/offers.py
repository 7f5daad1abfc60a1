"""Legal moves as things to point at. The page's script only filters these by what was picked."""

import msgspec
from markupsafe import Markup
from msgspec import Struct

from api.tables.play.pages.shooters import Shooters, is_blast
from api.tables.play.pages.steps import Steps, sentences
from api.tables.play.suggestions import suggest
from engine.cards import CARDS
from engine.forecast import forecast
from engine.moves import Decision, DecisionKind, Move, MoveKind
from engine.options import NoiseRule
from engine.terms import CardKind, Target
from engine.view import View

# The ids of the buttons that begin a move which then has more steps.
ABILITY = "ability"
SWEEP = "sweep"
TAKE = "take-"
# These have fixed buttons.
_PLAIN = (MoveKind.END_PHASE, MoveKind.DRAW, MoveKind.PASS)


class Offer(Struct, omit_defaults=True):
    """A move, with the ids of the elements that stand for it."""

    move: str
    # To be picked in this order. The move is made with the last, unless it has a button.
    steps: tuple[str, ...] = ()
    # These may be picked too, to choose this move over those listed before it.
    may: tuple[str, ...] = ()
    # The name of the `Steps` that the prompt goes through.
    asks: str = ""
    # Of the offers with the same button, the first that fits the picks is shown.
    button: str = ""
    # Any number of these are picked, and made with the phase's button.
    several: bool = False
    # The weapon, if the move needs a noise.
    noise: str = ""
    damage: int = 0
    kills: bool = False


def offers_of(view: View, decision: Decision) -> dict[Move, Offer]:
    """The likeliest first."""
    offers = {}
    for move in decision.moves:
        if move.kind not in _PLAIN:
            offer = offers[move] = _offer(view, decision, move)
            if move.target is not None and (outcome := forecast(view, move)):
                offer.damage, offer.kills = outcome.damage, outcome.destroys
    return _likeliest_first(view, decision, offers)


def as_json(offers: dict[Move, Offer]) -> Markup:
    return Markup(msgspec.json.encode(list(offers.values())).decode())


def sentences_of(offers: dict[Move, Offer], language: str) -> Markup:
    names = sorted({offer.asks for offer in offers.values() if offer.asks})
    return Markup("".join([sentences(name, language) for name in names]))


def is_payment(move: Move) -> bool:
    return bool(move.cards) and move.ship is None


def _offer(view: View, decision: Decision, move: Move) -> Offer:
    key, card, ship, target = move.key, f"c{move.card}", f"s{move.ship}", f"s{move.target}"
    number, seat = move.card, move.seat
    match move.kind:
        case MoveKind.FIRE if number is not None:
            weapon = CARDS[number].kind
            noise = weapon.lower() if view.rules.noise is NoiseRule.REQUIRED else ""
            if weapon is CardKind.RAMMING_SPEED:
                # The ship is lost, so the player must name it.
                return Offer(key, (card, ship, target), (), Steps.RAM.name, noise=noise)
            if decision.kind is DecisionKind.FOLLOW_UP:
                # The target is known, so it may as well be tapped first.
                asks = Steps.SECOND_SHOT.name
                return Offer(key, (card, target), (ship, target), asks, noise=noise)
            return Offer(key, (card, target), (ship,), Steps.SHOT.name, noise=noise)
        case MoveKind.LAUNCH:
            return Offer(key, (card, target), asks=Steps.LAUNCH.name)
        case MoveKind.DISCARD:
            return Offer(key, (card,), several=True)
        case MoveKind.PLACE_SHIP | MoveKind.MANEUVER if zone := move.zone:
            owner = decision.seat if seat is None else seat
            return Offer(key, (ship, f"f{owner}-{zone.lower()}"), asks=Steps.ZONE.name)
        case MoveKind.SWEEP if seat is not None:
            button = f"sweep {move.cards}" if len(view.fleets[seat].hazards) > 1 else ""
            return Offer(key, (SWEEP, f"fleet{seat}"), (ship,), Steps.SWEEP.name, button)
        case MoveKind.TAKE_CARD if number is not None:
            return _take_offer(decision, move, number)
        case MoveKind.PLAY_CARD if number is not None:
            if offer := _aimed_card_offer(view, decision.seat, move, number):
                return offer
        case MoveKind.USE_ABILITY if move.ship is not None:
            button = _hit_button(view, move)
            return Offer(key, (ABILITY, ship, target), (), Steps.SHIFT.name, button)
        case MoveKind.USE_ABILITY if number is None and seat is not None:
            return Offer(key, (ABILITY, f"fleet{seat}"), asks=Steps.STEAL.name)
    return _button_offer(decision, move)


def _aimed_card_offer(view: View, seat: int, move: Move, number: int) -> Offer | None:
    key, card, printed = move.key, f"c{number}", CARDS[number]
    match printed.target:
        case Target.OWN_SHIP:
            return Offer(key, (card, f"s{move.ship}"), asks=Steps.OWN_SHIP.name)
        case Target.OWN_BLAST:
            button = _hit_button(view, move)
            return Offer(key, (card, f"s{move.ship}"), (), Steps.REPAIR.name, button)
        case Target.ENEMY_SHIP:
            return Offer(key, (card, f"s{move.target}"), asks=Steps.ENEMY_SHIP.name)
        case Target.FLEET:
            enemies = view.variant.enemies(view.fleets, seat)
            hostile = any(fleet.seat == move.seat for fleet in enemies)
            steps, backfires = {
                CardKind.MINEFIELD: (Steps.MINE, not hostile),
                CardKind.ASTEROIDS: (Steps.SHELTER, hostile),
            }.get(printed.kind, (Steps.FLEET, False))
            return Offer(key, (card, f"fleet{move.seat}"), (), steps.name, "sure" * backfires)
    return None


def _take_offer(decision: Decision, move: Move, number: int) -> Offer:
    """One button for each kind of Blast, and only then one for each set of symbols."""
    printed = CARDS[number]
    pile = [CARDS[other.card] for other in decision.moves if other.card is not None]
    if len({card.resources for card in pile if card.kind is printed.kind}) == 1:
        return Offer(move.key, button=printed.kind)
    button = " ".join((printed.kind, *printed.resources))
    return Offer(move.key, (TAKE + printed.kind.lower(),), (), Steps.TAKE.name, button)


def _button_offer(decision: Decision, move: Move) -> Offer:
    """There is nothing to choose but the cards. An answer's question stays in view."""
    if is_payment(move):
        may, steps, button = [f"c{paid}" for paid in move.cards], Steps.PAY, str(move.kind)
    elif move.card is None:
        return Offer(move.key, button=move.kind)
    else:
        may, steps = [f"c{move.card}"], Steps.CONFIRM
        button = f"{move.kind} {CARDS[move.card].kind}"
    if decision.kind is DecisionKind.FOLLOW_UP:
        may.append(f"s{move.target}")
    asks = "" if decision.kind is DecisionKind.RESPOND else steps.name
    return Offer(move.key, (), tuple(may), asks, button)


def _hit_button(view: View, move: Move) -> str:
    """If the ship's Blasts differ in damage, a button for each amount."""
    found = view.find(move.ship)
    assert found is not None
    ship = found[1]
    several = len({hit.damage for hit in ship.hits}) > 1
    return f"hit {ship.hit_by(move.cards[0]).damage}" if several else ""


def _likeliest_first(
    view: View, decision: Decision, offers: dict[Move, Offer]
) -> dict[Move, Offer]:
    if len(offers) < 2:
        return offers
    advice = suggest(view, decision) if sum(map(is_payment, offers)) > 1 else None
    shooters = Shooters(view, decision)

    def cost(move: Move) -> tuple[int, ...]:
        """Shots come first. Otherwise fewer cards are spent, and cards with fewer symbols."""
        if move.ship is not None and (is_blast(move) or move.kind is MoveKind.SWEEP):
            first = move.kind is MoveKind.SWEEP
            return first, *shooters.cost(move.ship, move.card, offers[move].kills)
        if is_payment(move):
            return 2, 0 if advice and move == advice.move else len(move.cards)
        return 2, 0 if move.card is None else len(CARDS[move.card].resources)

    return {move: offers[move] for move in sorted(offers, key=cost)}
